"""A pupil's phone without the browser: the real join form, page and websocket."""

import html
import http.client
import json
import re
import sys
import threading
import time
from collections import deque
from contextlib import ExitStack, suppress
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.harness import Server, until

PROGRAM = (sys.executable, "-m", "prophecies")


class ClassServer(Server):
    """It serves the one class in `classroom.sqlite`, or with `every` all that the home holds."""

    def __init__(self, home, *more, port="0", command="classroom", program=PROGRAM, every=False):
        if command == "classroom" and not every:
            more = ("--data", f"{home}/classroom.sqlite", *more)
        super().__init__(command, "--port", port, "--no-browser", *more, home=home, command=program)
        until(lambda: "Ctrl+C" in self.log.read_text("utf-8"))
        self.codes = re.findall(r"the code (\w+)", self.log.read_text("utf-8"))
        self.code = next(iter(self.codes), "")
        self.root = f"http://127.0.0.1:{self.port}/"

    def teacher(self, key=None, page="teach"):
        """Open a link with a key, and the page to which it leads."""
        entered = request(self.port, f"/{page}", {"key": key or self.key})
        return Phone(self.port, page, cookie_of(entered), entered.getheader("Location")[1:])


def cookie_of(response):
    return response.getheader("Set-Cookie").partition(";")[0]


def request(port, path, form=None, cookie="", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", int(port), timeout=300)
    headers |= {"Cookie": cookie, "Content-Type": "application/x-www-form-urlencoded"}
    connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
    response = connection.getresponse()
    response.body = response.read()
    response.text = response.body.decode(errors="replace")
    connection.close()
    return response


class Phone:
    def __init__(self, port, name, cookie, path="/class", keeps_traffic=True):
        self.port, self.name, self.cookie, self.path = port, name, cookie, path
        self.downloads = []  # their addresses
        self.traffic = [] if keeps_traffic else deque(maxlen=0)  # (when, raw message)
        self.changed = threading.Condition()
        self.frame, self.closed = None, False
        assert request(port, path, cookie=cookie).status == 200
        page, mark, query = path.partition("?")
        self._open = ExitStack()
        socket = connect(
            f"ws://127.0.0.1:{port}{page}/socket{mark}{query}",
            additional_headers={"Cookie": cookie},
            max_size=None,
            proxy=None,
            open_timeout=120,
        )
        self.socket = self._open.enter_context(socket)
        threading.Thread(target=self._listen, daemon=True).start()
        if not self.wait(lambda: self.frame or self.closed) or not self.frame:
            raise ConnectionResetError

    @classmethod
    def join(cls, server, name, code=None, **more):
        code = code or server.code
        assert request(server.port, f"/?code={code}").status == 200
        response = request(server.port, "/", {"code": code, "name": name})
        assert response.status == 303, response.status
        return cls(
            server.port, name, cookie_of(response), response.getheader("Location")[1:], **more
        )

    def again(self, path=None):
        """Open another tab, or reload."""
        return Phone(
            self.port, self.name, self.cookie, path or self.path, isinstance(self.traffic, list)
        )

    def _listen(self):
        with suppress(ConnectionClosed):
            for raw in self.socket:
                with self.changed:
                    self.traffic.append((time.perf_counter(), raw))
                    message = json.loads(raw)
                    self.frame = message.get("frame", self.frame)
                    if "download" in message:
                        self.downloads.append(message["download"]["href"])
                    self.changed.notify_all()
        with self.changed:
            self.closed = True
            self.changed.notify_all()

    def wait(self, condition, seconds=90):
        with self.changed:
            found = self.changed.wait_for(condition, seconds)
            assert found, self.frame and self.text
            return found

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.frame["html"])).split())

    def sees(self, words):
        self.wait(lambda: words in self.text)

    def send(self, name, arg="", token=None, files=0, **fields):
        action = {"name": name, "arg": str(arg), "fields": fields, "files": files}
        self.socket.send(json.dumps({**action, "token": token or self.frame["token"]}))

    def act(self, name, arg="", **more):
        answered = self.frame["answered"]
        self.send(name, arg, **more)
        self.wait(lambda: self.frame["answered"] > answered or self.closed)
        assert "went wrong inside" not in self.frame["notice"], self.frame["notice"]
        return self

    def offered(self, act):
        tags = re.findall(rf'<[^>]*data-act="{act}"[^>]*>', self.frame["html"])
        return [html.unescape("".join(re.findall('data-arg="([^"]*)"', tag))) for tag in tags]

    def click(self, name, arg="", **fields):
        self.wait(lambda: str(arg) in self.offered(name), 20)
        return self.act(name, arg, **fields).settle()

    def settle(self):
        """Tick, as a teacher's browser does, until the page's slow work is done."""
        while not self.closed and (tick := self.frame["tick"]) and tick[0] < 500:
            serial = self.frame["serial"]
            time.sleep(0.03)
            self.send("tick", tick[1])
            self.wait(lambda serial=serial: self.frame["serial"] > serial or self.closed)
        return self

    def upload(self, action, name, content):
        self.socket.send(json.dumps({"name": "file", "file": name, "size": len(content)}))
        for at in range(0, len(content), 250_000):
            self.socket.send(content[at : at + 250_000])
        return self.act(action, files=1).settle()

    def download(self, name, arg=""):
        address = self.click(name, arg).downloads.pop()
        return request(self.port, f"/{address}", cookie=self.cookie).body

    def due(self):
        """Return what the page asks of a Seven Prophecies player now, as actions."""
        page = self.frame["html"]
        if "sv-drop" in page:
            return [("pick", f"cube:{place}") for place in "1122333"] + [("pick", "seal")]
        if card := re.search(r'legal"[^>]*data-arg="(\w+)"', page):
            return [("pick", card[1])]
        return [("resume", step) for step in re.findall(r'"resume" data-arg="(\d+)"', page)]

    @property
    def finished(self):
        return "sv-final" in self.frame["html"]

    def close(self):
        self._open.close()
