"""One viewer's conversation with a page: messages in, frames out. It knows no transport."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias
from urllib.parse import parse_qsl, urlencode

from prophecies import catalog
from prophecies.core.errors import PropheciesError
from prophecies.core.words import parse_count
from prophecies.drawing.chart_cache import chart_assets
from prophecies.drawing.html import h, joined
from prophecies.drawing.theme import DARK_CHARTS
from prophecies.pages.framework.component import Action, Control, Upload
from prophecies.pages.framework.page import Download, Frame, Go, Page, Query
from prophecies.records.limits import MAX_FILES

Message: TypeAlias = dict[str, Any]
Router: TypeAlias = Callable[[str, Query], Page]

log = logging.getLogger(__name__)


class Session:
    def __init__(self, page: Page, router: Router | None) -> None:
        """With no router the viewer stays on this page, and no address opens another."""
        self.page, self._router = page, router
        self._serial = 0  # makes every frame differ, so that every action gets an answer
        self._answered = 0
        self._pages_opened = 0
        self._uploads: list[Upload] = []
        self.controls: tuple[Control, ...] = ()  # those of the latest frame

    @property
    def _token(self) -> str:
        return f"{self._pages_opened} {self.page.token}"

    def open(self, page: Page) -> None:
        self.page = page
        self._pages_opened += 1

    def collect(self, message: Message, buffers: Sequence[bytes]) -> None:
        """Keep one file of an upload, until the action that uses them all."""
        del self._uploads[message["index"] :]
        if len(self._uploads) < MAX_FILES:
            content = b"".join(buffers)
            self._uploads.append(Upload(_text(message["file"]), int(message["size"]), content))

    def act(self, message: Message) -> Download | None:
        """Carry out an action, unless it is out of date or the page does not offer it."""
        name, reply = message.get("name"), []
        if name != "tick":
            self._answered += 1
        if name == "go" or message.get("token") == self._token:
            self._guarded(lambda: reply.append(self._act(message)))
        return reply[0] if reply else None

    def _guarded(self, work: Callable[[], None]) -> None:
        """An exception in a widget callback shows nowhere, so put it on the page."""
        try:
            work()
        except PropheciesError as error:
            self.page.notice = str(error)
        except Exception as error:
            log.exception("A page failed")
            # Only the kind: the text of an error might quote what this viewer may not see.
            self.page.notice = (
                f"Something went wrong inside prophecies ({type(error).__name__}), and that step "
                "was not carried out. Saved games are not harmed."
            )

    def _act(self, message: Message) -> Download | None:
        fields = {key: _text(value) for key, value in message.get("fields", {}).items()}
        uploads: list[Upload] = []
        if message.get("files"):
            uploads, self._uploads = self._uploads, []
        action = Action(str(message["name"]), _text(message.get("arg", "")), fields, uploads)
        if action.name == "go":
            self.page.leave(action)
            section, _, query = action.arg.partition("?")
            asked = dict(parse_qsl(query, keep_blank_values=True))
            reply: object = Go(section, {"kind": self.page.kit.id, **asked})
        elif action.name == "tick":
            reply = self.page.handle(action, lambda _: self.page.tick(parse_count(action.arg)))
        else:
            offered = (
                c for c in self.controls if c.name == action.name and c.arg in (action.arg, None)
            )
            control = next(offered, None)
            reply = control and self.page.handle(action, control.run)
        if isinstance(reply, Go) and self._router:
            reply = self._router(reply.section, reply.query)
        if isinstance(reply, Page):
            self.open(reply)
        return reply if isinstance(reply, Download) else None

    def frame(self) -> Message:
        page = self.page
        frames = [Frame(h("p.pp-sheet", "This page could not be drawn."))]
        self._guarded(lambda: frames.append(page.frame()))
        frame, notice, page.notice = frames[-1], page.notice, ""
        game = "" if page.kit.id == catalog.DEFAULT_GAME else page.kit.id
        query = urlencode({k: v for k, v in {**frame.query, "kind": game}.items() if v != ""})
        kind = type(page).__name__ + game
        self._serial += 1
        shown = joined(page.bar(), h("main", frame.body, data_id=kind))
        self.controls = shown.controls
        address = f"/{page.section}?{query}" if query else f"/{page.section}"
        return {
            "html": str(shown),
            "notice": notice,
            "spoken": frame.spoken,
            "token": self._token,
            "serial": self._serial,
            "answered": self._answered,
            "hand": frame.hand,
            "part": not page.section,
            "tick": frame.tick,
            "charts": frame.charts,
            "chart_module": page.kit.stats.chart_module if frame.charts else "",
            "title": f"{page.section.title()} · {page.kit.title}",
            "place": f"{kind} {frame.place}",
            "address": address if self._router else "",
        }


def charts_reply(module: str, request: Message) -> tuple[Message, list[bytes]]:
    """Answer a request for chart specs. The first time on a machine, this takes seconds."""
    reply = {"name": "charts", "module": module, "to": request.get("from")}
    try:
        specs, runtime = chart_assets(module)
    except (PropheciesError, OSError) as error:
        return {**reply, "error": str(error)}, []
    buffers = [runtime.encode()] if request.get("runtime") else []
    return {**reply, "specs": specs, "theme": DARK_CHARTS}, buffers


def _text(value: object) -> str:
    """A browser can send half an emoji, which no file could store."""
    return str(value).encode(errors="replace").decode()
