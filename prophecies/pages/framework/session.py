"""One viewer's conversation with a component: messages in, frames out. It knows no transport."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias
from urllib.parse import parse_qsl, urlencode

from prophecies import catalog
from prophecies.core.errors import PropheciesError
from prophecies.core.words import parse_count
from prophecies.drawing.chart_cache import chart_assets
from prophecies.drawing.html import h, joined
from prophecies.drawing.theme import DARK_CHARTS
from prophecies.files.formats import READ_ENDINGS
from prophecies.pages.framework.controls import Action, Control, Upload
from prophecies.pages.framework.page import Component, Download, Frame, Go, Page, Query
from prophecies.records.limits import MAX_BYTES, MAX_FILES, MAX_NOTEBOOK_BYTES, MAX_UPLOAD_BYTES

Message: TypeAlias = dict[str, Any]
Router: TypeAlias = Callable[[str, Query], Page]

# On uploads, which the page's script checks before it sends a file.
LIMITS: Message = {
    "bytes": MAX_BYTES,
    "notebook": MAX_NOTEBOOK_BYTES,
    "files": MAX_FILES,
    "total": MAX_UPLOAD_BYTES,
    "endings": READ_ENDINGS,
}
_UNDRAWN = Frame(h("p.pp-sheet", "This page could not be drawn."))

log = logging.getLogger(__name__)


class Session:
    def __init__(
        self, component: Component, router: Router | None = None, notices: list[str] | None = None
    ) -> None:
        """With no router no address opens a page. The next frame takes what `notices` gathers."""
        self.component, self._router = component, router
        self._notices = [] if notices is None else notices
        self._serial = 0  # makes every frame differ, so that every action gets an answer
        self._answered = 0
        self._pages_opened = 0
        self._uploads: list[Upload] = []
        self.controls: tuple[Control, ...] = ()  # those of the latest frame

    @property
    def page(self) -> Page:
        """The component, for an owner that has given the session a page."""
        assert isinstance(self.component, Page)
        return self.component

    @property
    def _token(self) -> str:
        return f"{self._pages_opened} {self.component.token}"

    def open(self, page: Page) -> None:
        self.component = page
        self._pages_opened += 1

    def collect(self, message: Message, buffers: Sequence[bytes]) -> None:
        """Keep one file of an upload, or its next piece, until the action that uses them all."""
        begun = self._uploads[message["index"] :][:1] if message.get("goes_on") else []
        del self._uploads[message["index"] :]
        if len(self._uploads) < MAX_FILES:
            content = b"".join([*(upload.content for upload in begun), *buffers])
            self._uploads.append(Upload(_text(message["file"]), int(message["size"]), content))

    def act(self, message: Message) -> Download | None:
        """Carry out an action, unless it is out of date or the last frame did not offer it."""
        name = message.get("name")
        if name != "tick":
            self._answered += 1
        if name == "go" or message.get("token") == self._token:
            with self.guard():
                return self._act(message)
        return None

    @contextmanager
    def guard(self) -> Iterator[None]:
        """An exception in a widget callback shows nowhere, so put it into the next frame."""
        try:
            yield
        except PropheciesError as error:
            self.component.notice = str(error)
        except Exception as error:
            log.exception("A page failed")
            # Only the kind: the text of an error might quote what this viewer may not see.
            self.component.notice = (
                f"Something went wrong inside prophecies ({type(error).__name__}), and that step "
                "was not carried out. Saved games are not harmed."
            )

    def _act(self, message: Message) -> Download | None:
        fields = {key: _text(value) for key, value in message.get("fields", {}).items()}
        uploads: list[Upload] = []
        if message.get("files"):
            uploads, self._uploads = self._uploads, []
        action = Action(str(message["name"]), _text(message.get("arg", "")), fields, uploads)
        shown = self.component
        if action.name == "go" and isinstance(shown, Page):
            shown.leave(action)
            section, _, query = action.arg.partition("?")
            asked = dict(parse_qsl(query, keep_blank_values=True))
            reply: object = Go(section, {"kind": shown.kit.id, **asked})
        elif action.name == "tick":
            reply = shown.handle(action, lambda _: shown.tick(parse_count(action.arg)))
        else:
            offered = (
                c for c in self.controls if c.name == action.name and c.arg in (action.arg, None)
            )
            control = next(offered, None)
            reply = control and shown.handle(action, control.run)
        if isinstance(reply, Go) and self._router:
            reply = self._router(reply.section, reply.query)
        if isinstance(reply, Page):
            self.open(reply)
        return reply if isinstance(reply, Download) else None

    def frame(self) -> Message:
        shown, frame = self.component, _UNDRAWN
        with self.guard():
            frame = shown.frame()
        kit, notices = shown.kit, [self._notices.pop(0) for _ in self._notices[:]]
        notice, shown.notice = "\n".join(filter(None, [*notices, shown.notice])), ""
        game = kit.id if kit and kit.id != catalog.DEFAULT_GAME else ""
        kind, bar, title, address = type(shown).__name__ + game, None, "", ""
        if isinstance(shown, Page):
            query = urlencode({k: v for k, v in {**frame.query, "kind": game}.items() if v != ""})
            address = f"/{shown.section}?{query}" if query else f"/{shown.section}"
            bar, title = shown.bar(), f"{shown.section.title()} · {shown.kit.title}"
        html = joined(bar, h("main", frame.body, data_id=kind))
        self.controls = html.controls
        self._serial += 1
        return {
            "html": str(html),
            "notice": notice,
            "spoken": frame.spoken,
            "token": self._token,
            "serial": self._serial,
            "answered": self._answered,
            "shares": frame.shares,
            "part": not isinstance(shown, Page),
            "tick": frame.tick,
            "charts": frame.charts,
            "chart_module": kit.stats.chart_module if kit and frame.charts else "",
            "title": title,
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
