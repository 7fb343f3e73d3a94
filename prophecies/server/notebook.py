"""A user's own notebook as a page: all its cells, no code, and no outside host."""

from pathlib import Path
from typing import Any

import nbformat

from prophecies.core import wishes
from prophecies.core.errors import RecordError
from prophecies.server.kernels import KernelPage
from prophecies.server.slides import in_slides
from prophecies.server.voila_app import FOR_PAGES, App


class _Notebook(App):
    look, kept = "notebook", (*FOR_PAGES, "voila/templates/", "voila/files/")

    def __init__(self, path: Path) -> None:
        super().__init__(path.parent)
        self._name = path.name
        # It is the user's own code, so it may use any widget, and they need to see its errors.
        self.config.VoilaConfiguration.update(
            extension_allowlist=[],
            show_tracebacks=True,
            theme="dark",
            http_header_envs=["Accept-Language"],
        )

    def routes(self) -> list[Any]:
        return [("/", KernelPage, self.page(self._name))]


class _Slides(_Notebook):
    look = "slides"

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.config.VoilaConfiguration.resources = {"in_slides": in_slides}


def run(path: Path, port: int | None, open_browser: bool, as_slides: bool = False) -> None:
    try:
        nbformat.reads(path.read_text("utf-8"), as_version=4)
    except OSError as error:
        raise RecordError(f"{path}: The notebook cannot be read: {error.strerror}.") from None
    except Exception:  # nbformat raises whatever its JSON, version or schema check does
        raise RecordError(f"{path}: This is no Jupyter notebook, or a damaged one.") from None
    wishes.of_author()  # a wrong code is told now, and not on each page
    app = _Slides if as_slides else _Notebook
    app(path.resolve()).serve_here(port, open_browser, f"to see {path.name}")
