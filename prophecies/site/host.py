"""Runs in the browser's worker: what a widget does for a session, with messages as JSON."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from prophecies.core.languages import speaking
from prophecies.library.home import Home
from prophecies.pages.framework.session import LIMITS, Packet, Session, charts_reply

APP = Path(__file__).parents[2]  # where the parts are unpacked
_UNREAD = [".ods"]  # its reader needs lxml

Answer = tuple[str, list[bytes]]


class Visit(NamedTuple):
    """What an entry is given. It returns the session to show."""

    site: str  # the address of the page itself
    address: str  # within it, such as /play?new=1
    home: Home


_entry: Callable[[Visit], Session]
_session: Session
_css: str | None = None  # as last sent


def within_the_page(html: str) -> str:
    """Point the links at this page. People's text has its quotation marks escaped."""
    return html.replace(' href="/', ' href="#/')


def start(entry: str) -> None:
    global _entry
    _entry = resolve_name(entry)


def open(page: str, address: str, language: str) -> Answer:
    global _session, _css
    with speaking(language):
        _session, _css = _entry(Visit(page.partition("#")[0], address, Home())), None
    _session.language = language
    return _answer({**_drawn(), "_limits": {**LIMITS, "unread": _UNREAD}})


def receive(text: str, buffers: Sequence[bytes]) -> Answer:
    message, kit = json.loads(text), _session.component.kit
    if message["name"] == "charts" and kit:
        return _answer({}, *charts_reply(kit.stats.chart_module, message))
    if message["name"] == "file":
        _session.collect(message, buffers)
        return _answer({})
    if download := _session.act(message):
        reply = {"name": "download", "file": download.name, "to": message["from"]}
        return _answer(_drawn(), reply, [download.content])
    return _answer(_drawn())


def _drawn() -> Packet:
    global _css
    frame = _session.frame()
    frame["html"] = within_the_page(frame["html"])
    frame["address"] = frame["address"] and f"#{frame['address']}"
    before, _css = _css, _session.component.css()
    return {"frame": frame} if _css == before else {"frame": frame, "css": _css}


def _answer(changes: Packet, reply: Packet | None = None, buffers: Sequence[bytes] = ()) -> Answer:
    return json.dumps({"changes": changes, "reply": reply}), list(buffers)
