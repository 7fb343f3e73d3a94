"""The widget that holds a page. It shows a session's frames, and hands it what the user does."""

import threading
from collections.abc import Sequence
from typing import Any

import anywidget
import traitlets

from prophecies.drawing.theme import page_css, page_script
from prophecies.files.formats import READ_ENDINGS
from prophecies.pages.framework.page import Page
from prophecies.pages.framework.session import Message, Router, Session, charts_reply
from prophecies.records.limits import MAX_BYTES, MAX_FILES, MAX_UPLOAD_BYTES

_LIMITS = {
    "bytes": MAX_BYTES,
    "files": MAX_FILES,
    "total": MAX_UPLOAD_BYTES,
    "endings": READ_ENDINGS,
}


class PageWidget(anywidget.AnyWidget):
    """An ipywidget that holds a whole page, which repaints far faster than many small ones."""

    _esm = page_script() + "export default { render };"
    _css = page_css()

    frame: Any = traitlets.Dict(read_only=True).tag(sync=True)
    game_css: Any = traitlets.Unicode(read_only=True).tag(sync=True)
    limits: Any = traitlets.Dict(_LIMITS, read_only=True).tag(sync=True)

    def __init__(self, page: Page, router: Router | None = None) -> None:
        super().__init__()
        self._session = Session(page, router)
        self._show()
        self.on_msg(self._receive)

    def _receive(self, _: object, message: Message, buffers: Sequence[bytes]) -> None:
        name, module = message.get("name"), self._session.page.kit.stats.chart_module
        if name == "charts":  # play must not wait for them
            threading.Thread(
                target=lambda: self.send(*charts_reply(module, message)), daemon=True
            ).start()
        elif name == "file":
            self._session.collect(message, buffers)
        else:
            if download := self._session.act(message):
                reply = {"name": "download", "file": download.name, "to": message.get("from")}
                self.send(reply, [download.content])
            self._show()

    def _show(self) -> None:
        frame = self._session.frame()
        self.set_trait("game_css", self._session.page.kit.board.css())
        self.set_trait("frame", frame)
