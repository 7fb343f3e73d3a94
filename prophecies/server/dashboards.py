"""The dashboards on loopback, with a front page and short addresses."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler

from prophecies import bundled, catalog
from prophecies.kit import AnyKit
from prophecies.pages import documents
from prophecies.pages.play.bot_files import BotFiles
from prophecies.server.kernels import KernelPage
from prophecies.server.viewers import language_of, speaking_to
from prophecies.server.voila_app import App, Call

PAGES = {"learn": "tutorial.ipynb", "play": "play.ipynb", "replay": "replay.ipynb"}


class _Document(JupyterHandler):
    def initialize(self, draw: Callable[[AnyKit], str]) -> None:
        self._draw = draw

    def get(self) -> None:
        kit = catalog.kit_or_default(self.get_argument("kind", ""))
        self.set_header("Cache-Control", "no-store")  # Back must not show the language before
        with speaking_to(self):
            self.finish(self._draw(kit))


class _Dashboard(KernelPage):
    def chosen_language(self) -> str:
        return language_of(self.request)


class _Dashboards(App):
    def routes(self) -> list[Any]:
        kits = list(map(catalog.kit_for, catalog.GAMES))
        return [
            ("/", _Document, {"draw": lambda _: documents.front_page(kits)}),
            ("/rules", _Document, {"draw": documents.rules_page}),
            ("/sheet", _Document, {"draw": documents.printable}),
            *((f"/{name}/?", _Dashboard, self.page(book)) for name, book in PAGES.items()),
        ]


def run(
    port: int | None,
    open_browser: bool,
    notebooks: Path | str = bundled.NOTEBOOKS,
    bots: BotFiles | None = None,
) -> None:
    app = _Dashboards(notebooks)
    # The Learn page shows the tutorial's outputs, and runs none of its cells. Bots go to every
    # page, since each can turn into the play page.
    app.calls = {
        book: Call("prophecies.widgets.pages", "section", (name, bots or {}))
        for name, book in PAGES.items()
        if bots or name == "learn"
    }
    app.serve_here(port, open_browser, "to learn, play and replay")
