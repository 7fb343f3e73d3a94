"""The base of every widget. It shows a session's frames, and hands it what the user does."""

import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import anywidget
import traitlets

from prophecies.core.errors import PropheciesError, quoted
from prophecies.drawing.theme import page_css, page_script, web_files
from prophecies.files.formats import READ_ENDINGS
from prophecies.lessons import stored
from prophecies.pages.framework.page import Page
from prophecies.pages.framework.session import Message, Router, Session, charts_reply
from prophecies.records.limits import MAX_BYTES, MAX_FILES, MAX_UPLOAD_BYTES
from prophecies.tables.runner import Runner
from prophecies.widgets import saving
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
    _runner: Runner | None = None

    def __init__(self, page: Page, router: Router | None = None, **traits: Any) -> None:
        for name in traits:  # ipywidgets lets a typo pass, and `playr=0` would show all hands
            if not self.has_trait(name):
                raise PropheciesError(f"{type(self).__name__} has no argument {quoted(name)}.")
        self._session: Session | None = Session(page, router)
        self._show()  # first, so that a page that cannot be made leaves no widget behind
        super().__init__(_esm=loader(page_script() + web_files("widget.js")), **traits)
        self.on_msg(self._receive)
        saving.save_boxes_too()

    def _follow(self, runner: Runner | None) -> None:
        """Be drawn again whenever this table changes."""
        if runner is not self._runner:
            if self._runner:
                self._runner.watchers.remove(self._changed)
            if runner:
                runner.watchers.append(self._changed)
            self._runner = runner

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
        return self._runner.table.lock if self._runner else nullcontext()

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

    def _for_saving(self) -> saving.Still | None:
        if not self._session:
            return None
        return saving.Still(self._session.page.about(), self._picture(), self._lesson_parts())

    def _repr_mimebundle_(self, **more: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**more) or ({}, {})
        return data | saving.bundle(self), metadata
