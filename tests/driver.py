"""Drives the widget as a browser would, through its messages, with no browser."""

import html
import json
import re
import time
from urllib.parse import parse_qsl

from prophecies.pages.context import Context
from prophecies.pages.routes import open_page
from prophecies.widgets.page_widget import PageWidget
from prophecies.widgets.pages import Dashboard
from prophecies.widgets.threads import new_workers

WORKERS = new_workers()


class Driver:
    def __init__(self, address):
        """Open an address, a page that has none, or a page's widget."""
        if isinstance(address, str):
            section, _, query = address.lstrip("/").partition("?")
            context = Context(workers=WORKERS)
            self.screen = Dashboard(context, open_page(context, section, dict(parse_qsl(query))))
        else:
            self.screen = address if isinstance(address, PageWidget) else PageWidget(address)
        self._check_controls()
        self.downloads = []
        self.screen.send = lambda message, buffers: self.downloads.append(
            (message["file"], buffers[0])
        )

    def _check_controls(self):
        """Every control on every page that a test meets has a handler, and only one."""
        handlers = {}
        for control in self.screen._session.controls:
            assert handlers.setdefault(control[:2], control.handler) == control.handler, control
        named = {name for name, _ in handlers} | {"go", "speak"}
        live = re.sub(r"<[^>]* disabled=[^>]*>", "", self.frame["html"])
        if " inert=" not in live:  # a lesson on the projector is only to look at
            assert set(re.findall(r'data-(?:act|change|upload)="(\w+)"', live)) <= named

    @property
    def frame(self):
        return self.screen.frame

    @property
    def page(self):
        return self.screen._session.page

    @property
    def notice(self):
        return self.frame["notice"]

    @property
    def sent(self):
        """All that the browser gets."""
        return json.dumps(self.frame)

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.frame["html"])).split())

    def offered(self, act="pick"):
        tags = re.findall(rf'<[^>]*data-act="{act}"[^>]*>', self.frame["html"])
        found = (re.search('data-arg="([^"]*)"', tag) for tag in tags if " disabled=" not in tag)
        return [html.unescape(arg[1]) if arg else "" for arg in found]

    def act(self, name, arg="", token=None, files=0, **fields):
        message = {"name": name, "arg": str(arg), "fields": fields, "files": files}
        self.screen._receive(None, {**message, "token": token or self.frame["token"]}, [])
        assert "went wrong inside" not in self.notice, self.notice
        self._check_controls()
        return self

    def click(self, name, arg="", **fields):
        assert str(arg) in self.offered(name), f"{name} {arg} is not on the page: {self.text}"
        return self.act(name, arg, **fields)

    def pick(self, *picks):
        for pick in picks:
            self.click("pick", pick)
        return self

    def upload(self, action, files):
        for index, (name, content) in enumerate(files.items()):
            message = {"name": "file", "index": index, "file": name, "size": len(content)}
            self.screen._receive(None, message, [content])
        return self.act(action, files=len(files))

    def wait(self):
        """Let chance and the bots move."""
        while self.frame["tick"]:
            self.act("tick", self.frame["tick"][1])
            time.sleep(0.001)  # leaves the interpreter to a thinking coach
        return self

    def go_on(self):
        """Pass the pauses too, until a person has a choice."""
        while steps := self.wait().offered("resume"):
            self.click("resume", steps[0])
        return self

    def reloaded(self):
        return Driver(self.frame["address"])

    def given(self, kept, **typed):
        """Hand over what a tab has kept, as keeping.js does, if it is of this page and moment."""
        now = self.frame["kept"]
        if now["trail"] is not None and (now["name"], now["at"]) == (kept["name"], kept["at"]):
            message = {"trail": json.loads(json.dumps(kept["trail"])), "fields": typed}
            message |= {"name": "follow trail", "answered": self.frame["answered"]}
            self.screen._receive(None, message, [])
        return self

    def resumed(self, **typed):
        """Reload in the same tab."""
        return self.reloaded().given(self.frame["kept"], **typed)
