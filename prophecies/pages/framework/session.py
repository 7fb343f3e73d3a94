"""One viewer's conversation with a component: messages in, frames out. It knows no transport."""

import logging
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeAlias
from urllib.parse import parse_qsl, urlencode

from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.core.errors import PropheciesError
from prophecies.core.languages import ENGLISH, language, speaking
from prophecies.core.messages import Message, Words
from prophecies.core.wishes import best
from prophecies.core.words import parse_count
from prophecies.drawing.chart_cache import chart_assets
from prophecies.drawing.direction import has_right_to_left, isolated, isolated_in_markup, marked_in
from prophecies.drawing.html import h, joined
from prophecies.drawing.script_words import script_words
from prophecies.drawing.theme import DARK_CHARTS
from prophecies.files.formats import READ_ENDINGS
from prophecies.pages.framework.controls import Action, Control, Upload
from prophecies.pages.framework.page import Component, Download, Frame, Go, Page, Query
from prophecies.records.limits import MAX_BYTES, MAX_FILES, MAX_NOTEBOOK_BYTES, MAX_UPLOAD_BYTES

Packet: TypeAlias = dict[str, Any]
Router: TypeAlias = Callable[[str, Query], Page]

# On uploads, which the page's script checks before it sends a file.
LIMITS: Packet = {
    "bytes": MAX_BYTES,
    "notebook": MAX_NOTEBOOK_BYTES,
    "files": MAX_FILES,
    "total": MAX_UPLOAD_BYTES,
    "endings": READ_ENDINGS,
}

log = logging.getLogger(__name__)


class Session:
    def __init__(
        self, component: Component, router: Router | None = None, notices: list[Words] | None = None
    ) -> None:
        """With no router no address opens a page. The next frame takes what `notices` gathers."""
        self.component, self._router = component, router
        self._notices = [] if notices is None else notices
        self.language = ENGLISH  # the viewer's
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

    @property
    def _is_translated(self) -> bool:
        return not self.component.kit or self.component.kit.is_translated

    def speaking(self) -> AbstractContextManager[None]:
        return speaking(self.language, self._is_translated)

    def open(self, page: Page) -> None:
        self.component = page
        self._pages_opened += 1

    def collect(self, message: Packet, buffers: Sequence[bytes]) -> None:
        """Keep one file of an upload, or its next piece, until the action that uses them all."""
        begun = self._uploads[message["index"] :][:1] if message.get("goes_on") else []
        del self._uploads[message["index"] :]
        if len(self._uploads) < MAX_FILES:
            content = b"".join([*(upload.content for upload in begun), *buffers])
            self._uploads.append(Upload(_text(message["file"]), int(message["size"]), content))

    def act(self, message: Packet) -> Download | None:
        """Carry out an action, unless it is out of date or the last frame did not offer it."""
        name = message.get("name")
        is_untouched = message.get("answered") == self._answered
        if name != "tick":
            self._answered += 1
        with self.guard():
            if name == "speak":  # which means the same under any token
                self.language = best(str(message.get("arg")).split(","), self.language)
            elif name == "follow trail":  # with a space, so that no handler can have this name
                self._follow(message["trail"] if is_untouched else (), message.get("fields", {}))
            elif name == "go" or message.get("token") == self._token:
                return self._act(message)
        return None

    def _follow(self, trail: Sequence[Packet], typed: Packet) -> None:
        """Do again what the tab has kept. Each action must be on offer in its turn."""
        for step in trail:
            files = [(_text(name), b64decode(text)) for name, text in step["files"]]
            self._uploads = [Upload(name, len(content), content) for name, content in files]
            self.controls = self.component.frame().body.controls
            self._act({**step, "fields": {**typed, **step["fields"]}})

    @contextmanager
    def guard(self) -> Iterator[None]:
        """An exception in a widget callback shows nowhere, so put it into the next frame."""
        try:
            with self.speaking():
                yield
        except PropheciesError as error:
            self.component.notice = error.words
        except Exception as error:
            log.exception("A page failed")
            # Only the kind: the text of an error might quote what this viewer may not see.
            self.component.notice = Message(
                "Something went wrong inside prophecies ({kind}), and that step was not carried "
                "out. Saved games are not harmed.",
                kind=type(error).__name__,
            )

    def _act(self, message: Packet) -> Download | None:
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

    def frame(self) -> Packet:
        with self.speaking():
            return self._frame()

    def _frame(self) -> Packet:
        shown, drawn, was_translated = self.component, None, self._is_translated
        with self.guard():
            drawn = shown.frame()
        if self._is_translated != was_translated:  # a class's page finds its game as it draws
            return self.frame()
        frame = drawn or Frame(h("p.pp-sheet", Message("This page could not be drawn.")))
        kit, notices = shown.kit, [self._notices.pop(0) for _ in self._notices[:]]
        notice, shown.notice = "\n".join(map(str, filter(None, [*notices, shown.notice]))), ""
        game = kit.id if kit and kit.id != catalog.DEFAULT_GAME else ""
        kind, bar, title, address = type(shown).__name__ + game, None, "", ""
        if isinstance(shown, Page):
            query = urlencode({k: v for k, v in {**frame.query, "kind": game}.items() if v != ""})
            address = f"/{shown.section}?{query}" if query else f"/{shown.section}"
            bar, title = shown.bar(), f"{shown.section_title} · {shown.kit.title}"
        kept = None
        if isinstance(shown, Page) and self._router:
            name, at = shown.kept_as()
            kept = for_the_tab(name, at or f"{address} {frame.place}", shown.trail())
        html = joined(bar, h("main", frame.body, data_id=kind))
        self.controls = html.controls
        own = _own_words(shown, html) if has_right_to_left(html + notice) else []
        self._serial += 1
        return {
            "html": str(isolated_in_markup(html, own) if own else html),
            "notice": isolated(notice, own),
            "spoken": str(frame.spoken),
            "language": language(),
            "wished": self.language,
            "words": script_words(),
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
            "kept": kept,
        }


def _own_words(shown: Component, html: str) -> list[str]:
    return [*marked_in(html), *(record_of(shown.game).own_words if shown.game else ())]


def for_the_tab(name: str, at: str, trail: Sequence[Action] | None) -> Packet:
    """Write a trail as `keeping.js` stores it."""
    steps = [
        {
            "name": step.name,
            "arg": step.arg,
            "fields": dict(step.fields),
            "files": [[each.name, b64encode(each.content).decode()] for each in step.uploads],
        }
        for step in trail or ()
    ]
    return {"name": name, "at": at, "trail": None if trail is None else steps}


def charts_reply(module: str, request: Packet) -> tuple[Packet, list[bytes]]:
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
