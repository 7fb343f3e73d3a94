"""The base of every widget. It shows a session's frames, and hands it what the user does."""

import os
import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from ipywidgets import Box, HBox, Widget

from prophecies.drawing.stack import stacked
from prophecies.drawing.theme import page_css, page_script, web_files
from prophecies.files.formats import READ_ENDINGS
from prophecies.lessons import stored
from prophecies.pages.framework.page import Page
from prophecies.pages.framework.session import Message, Router, Session, charts_reply
from prophecies.records.limits import MAX_BYTES, MAX_FILES, MAX_UPLOAD_BYTES
from prophecies.tables.live import LiveTable
from prophecies.widgets.shared import loader, shared

_LIMITS = {
    "bytes": MAX_BYTES,
    "files": MAX_FILES,
    "total": MAX_UPLOAD_BYTES,
    "endings": READ_ENDINGS,
}


class Checked(traitlets.Any):
    """A trait whose validator sees every value. A plain `Any` lets None past it."""

    allow_none = False


class PageWidget(anywidget.AnyWidget):
    """One widget for a whole page, which repaints far faster than many small ones."""

    _esm = traitlets.Unicode().tag(sync=True)
    frame: Any = traitlets.Dict(read_only=True).tag(sync=True)
    _styles: Any = traitlets.List().tag(sync=True)
    _limits: Any = traitlets.Dict(_LIMITS).tag(sync=True)
    _live: LiveTable | None = None

    def __init__(self, page: Page, router: Router | None = None, **traits: Any) -> None:
        self._session: Session | None = Session(page, router)
        self._show()  # first, so that a page that cannot be made leaves no widget behind
        super().__init__(_esm=loader(page_script() + web_files("widget.js")), **traits)
        self.on_msg(self._receive)
        _picture_boxes()

    def _follow(self, live: LiveTable | None) -> None:
        """Be drawn again whenever this table changes."""
        if live is not self._live:
            if self._live:
                self._live.watchers.remove(self._changed)
            if live:
                live.watchers.append(self._changed)
            self._live = live

    def _changed(self) -> None:
        self._show()

    def _receive(self, _: object, message: Message, buffers: Sequence[bytes]) -> None:
        if not (session := self._session):
            return
        name, module = message.get("name"), session.page.kit.stats.chart_module
        if name == "charts":  # play must not wait for them
            threading.Thread(
                target=lambda: self.send(*charts_reply(module, message)), daemon=True
            ).start()
        elif name == "file":
            session.collect(message, buffers)
        else:
            with self._locked():
                if download := session.act(message):
                    reply = {"name": "download", "file": download.name, "to": message.get("from")}
                    self.send(reply, [download.content])
                self._show()

    def _locked(self) -> AbstractContextManager[object]:
        return self._live.table.lock if self._live else nullcontext()

    def _show(self) -> None:
        with self._locked():
            if session := self._session:
                frame = session.frame()
                self._styles = [
                    shared(page_css()),
                    shared(web_files("widgets.css")),
                    shared(session.page.kit.board.css()),
                ]
                self.set_trait("frame", frame)

    def close(self) -> None:
        self._follow(None)
        self._session = None
        super().close()

    def __repr__(self) -> str:
        if not self._session:
            return "A closed widget."
        return f"{self._session.page.about()}\nRun this cell to use it."

    def _picture(self) -> str:
        return self._session.page.picture() if self._session else ""

    def _lesson_parts(self) -> list[stored.Part]:
        """Say what a class is to show in this widget's place."""
        return [{"kind": "live", "name": type(self).__name__}]

    def _repr_mimebundle_(self, **more: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**more) or ({}, {})
        return data | _for_saving(self), metadata


def _within(widget: Widget) -> list[Widget]:
    if isinstance(widget, Box):
        return [each for child in widget.children for each in _within(child)]
    return [widget]


def _picture_of(widget: Widget) -> str:
    if isinstance(widget, Box):
        pictures = list(filter(None, map(_picture_of, widget.children)))
        return stacked(pictures, across=isinstance(widget, HBox)) if pictures else ""
    return str(widget._picture()) if isinstance(widget, PageWidget) else ""


def _for_saving(shown: Widget) -> dict[str, Any]:
    """Return what makes an output worth reading with no kernel: a picture, and a lesson's data."""
    widgets = _within(shown)
    ours = [widget for widget in widgets if isinstance(widget, PageWidget) and widget._session]
    if not ours or is_served():
        return {}
    parts = [
        part
        for widget in widgets
        for part in (
            widget._lesson_parts()
            if widget in ours
            else [{"kind": "live", "name": type(widget).__name__}]
        )
    ]
    words = "\n".join(widget._session.page.about() for widget in ours if widget._session)
    return {
        "text/plain": f"{words}\nRun this cell to use it.",
        "image/svg+xml": _picture_of(shown),
        stored.MIME: stored.packed(parts),
    }


def _picture_boxes() -> None:
    """A box would otherwise save only its own name, and lose the questions within it."""
    if (shell := get_ipython()) and shell.display_formatter:
        shell.display_formatter.mimebundle_formatter.for_type(
            Box, lambda box: box._repr_mimebundle_() | _for_saving(box)
        )


def is_served() -> bool:
    """Under Voilà no output is saved, so pictures would only slow the page."""
    return "VOILA_KERNEL_ID" in os.environ
