"""The one widget. It shows a page's frames, and hands the page what the user does."""

import logging
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

import anywidget
import traitlets

from prophecies import catalog
from prophecies.core.errors import PropheciesError
from prophecies.drawing.chart_cache import chart_assets
from prophecies.drawing.html import h, joined
from prophecies.drawing.layout import SECTIONS, top_bar
from prophecies.drawing.theme import DARK_CHARTS, page_css, web_files
from prophecies.files import READ_ENDINGS
from prophecies.records.limits import MAX_BYTES, MAX_FILES, MAX_UPLOAD_BYTES
from prophecies.ui.page import Action, Download, Frame, Go, Page, Upload
from prophecies.ui.routes import open_page

log = logging.getLogger(__name__)


class Screen(anywidget.AnyWidget):
    """An ipywidget that holds a whole page, which repaints far faster than many small ones."""

    _esm = web_files("paint.js", "controls.js", "charts.js") + (
        Path(__file__).with_suffix(".js").read_text("utf-8")
    )
    _css = page_css()

    frame: Any = traitlets.Dict(read_only=True).tag(sync=True)
    game_css: Any = traitlets.Unicode(read_only=True).tag(sync=True)
    limits: Any = traitlets.Dict(
        {
            "bytes": MAX_BYTES,
            "files": MAX_FILES,
            "total": MAX_UPLOAD_BYTES,
            "endings": READ_ENDINGS,
        },
        read_only=True,
    ).tag(sync=True)

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._serial = 0  # makes every frame differ, so that every action gets an answer
        self._answered = 0
        self._pages_opened = 0
        self._uploads: list[Upload] = []
        self._show()
        self.on_msg(self._receive)

    @property
    def _token(self) -> str:
        return f"{self._pages_opened} {self._page.token}"

    def _receive(self, _: object, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        name = message.get("name")
        if name == "charts":
            # The first time on a machine this takes seconds, and play must not wait for it.
            threading.Thread(target=self._send_charts, args=(message,), daemon=True).start()
        elif name == "file":
            self._guarded(lambda: self._collect(message, buffers))
        else:
            if name == "go" or message.get("token") == self._token:
                self._guarded(lambda: self._act(message))
            self._answered += name != "tick"
            self._show()

    def _guarded(self, work: Callable[[], None]) -> None:
        """An exception in a widget callback shows nowhere, so put it on the page."""
        try:
            work()
        except PropheciesError as error:
            self._page.notice = str(error)
        except Exception as error:
            log.exception("A page failed")
            self._page.notice = (
                "Something went wrong inside prophecies, and that step was not carried out. "
                f"Saved games are not harmed. ({type(error).__name__}: {error})"
            )

    def _collect(self, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        del self._uploads[message["index"] :]
        if len(self._uploads) < MAX_FILES:
            content = b"".join(buffers)
            self._uploads.append(Upload(str(message["file"]), int(message["size"]), content))

    def _act(self, message: dict[str, Any]) -> None:
        fields = {key: _text(value) for key, value in message.get("fields", {}).items()}
        uploads: list[Upload] = []
        if message.get("files"):
            uploads, self._uploads = self._uploads, []
        action = Action(str(message["name"]), _text(message.get("arg", "")), fields, uploads)
        if action.name == "go":
            section, _, query = action.arg.partition("?")
            outcome: object = Go(
                section,
                {"kind": self._page.kit.id, **dict(parse_qsl(query, keep_blank_values=True))},
            )
        else:
            outcome = self._page.handle(action)
        if isinstance(outcome, Go):
            outcome = open_page(outcome.section, outcome.query)
        if isinstance(outcome, Page):
            self._page = outcome
            self._pages_opened += 1
        elif isinstance(outcome, Download):
            reply = {"name": "download", "file": outcome.name, "to": message.get("from")}
            self.send(reply, [outcome.content])

    def _show(self) -> None:
        page = self._page
        frames = [Frame(h("p.pp-sheet", "This page could not be drawn."))]
        self._guarded(lambda: frames.append(page.frame()))
        frame, notice, page.notice = frames[-1], page.notice, ""
        game = "" if page.kit.id == catalog.DEFAULT_GAME else page.kit.id
        query = urlencode({k: v for k, v in {**frame.query, "kind": game}.items() if v != ""})
        self.set_trait("game_css", page.kit.css())
        self._serial += 1
        kind = type(page).__name__
        self.set_trait(
            "frame",
            {
                "html": str(
                    joined(
                        top_bar(page.section, live=True), h("main", frame.body, data_id=kind + game)
                    )
                ),
                "notice": notice,
                "spoken": frame.spoken,
                "token": self._token,
                "serial": self._serial,
                "answered": self._answered,
                "tick": frame.tick,
                "charts": frame.charts,
                "chart_module": page.kit.chart_module if frame.charts else "",
                "title": f"{SECTIONS[page.section]} · {page.kit.title}",
                "place": f"{kind} {game} {frame.place}",
                "address": f"/{page.section}{'?' * bool(query)}{query}",
            },
        )

    def _send_charts(self, message: dict[str, Any]) -> None:
        reply = {"name": "charts", "to": message.get("from")}
        try:
            specs, runtime = chart_assets(self._page.kit.chart_module)
        except (PropheciesError, OSError) as error:
            self.send({**reply, "error": str(error)})
        else:
            buffers = [runtime.encode()] if message.get("runtime") else []
            self.send({**reply, "specs": specs, "theme": DARK_CHARTS}, buffers)


def _text(value: object) -> str:
    """A browser can send half an emoji, which no file could store."""
    return str(value).encode(errors="replace").decode()
