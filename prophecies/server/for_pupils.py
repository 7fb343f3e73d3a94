"""A notebook as Voilà is to run it. Our templates name this class, so stock Voilà uses it too."""

from typing import Any

from nbconvert.preprocessors import Preprocessor
from nbformat.v4 import new_code_cell

from prophecies.core.languages import language
from prophecies.core.messages import Message
from prophecies.drawing.html import joined
from prophecies.lessons.stored import model_ids
from prophecies.lessons.visibility import is_on_a_served_page
from prophecies.server.own_words import for_the_head
from prophecies.server.typesetting import Typesetting

_STOCK = "prophecies"  # the name of our template in stock Voilà
_FAILED = Message(
    "A hidden cell has failed, so the page ends here. Run the notebook in JupyterLab to see why."
)


def _own_cell(source: str) -> Any:
    """It is never shown, and it does not stop a kernel that lacks this package."""
    return new_code_cell(source, metadata={"tags": ["remove-cell", "raises-exception"]})


class ForPupils(Preprocessor):
    """Hidden code is run, since later cells may need it, but nothing of it is sent."""

    def preprocess(self, nb: Any, resources: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        # A dashboard's other cells are for its readers in JupyterLab, and would slow the page.
        page = [cell for cell in nb.cells if "page" in cell.metadata.get("tags", ())]
        cells = [c for c in page or nb.cells if c.cell_type == "code" or is_on_a_served_page(c)]
        code = [cell for cell in cells if cell.cell_type == "code"]
        shows_all_code = all(map(is_on_a_served_page, code))
        resources["hides_cells"] = cells != nb.cells or not shows_all_code
        if any("altair" in cell.source for cell in code):
            cells.insert(0, _own_cell('__import__("prophecies").offline_charts()'))
        gate = _Gate()
        nb.cells = cells if shows_all_code else [*cells, gate.last_cell]
        is_our_server = resources.get("template") != _STOCK
        resources.update(
            admits=gate.admits,
            typesetting=Typesetting(),
            language_code=language(),
            is_our_server=is_our_server,
            own_words=for_the_head(knows_viewer=is_our_server),
            hidden_cell_failed=joined(_FAILED),
        )
        return nb, resources


class _Gate:
    """The template asks about each cell as soon as it has run, and before the next one is."""

    def __init__(self) -> None:
        self.last_cell = _own_cell("")
        self._widgets: dict[bool, list[str]] = {True: [], False: []}  # by whether they are shown

    def admits(self, cell: Any) -> bool:
        """A browser is sent every open widget, shown or not, so the last cell closes the hidden."""
        is_shown = is_on_a_served_page(cell)
        self._widgets[is_shown] += model_ids(cell.get("outputs", ()))
        if hidden := self._widgets[False]:
            self.last_cell.source = (
                "from prophecies.widgets.unseen import close_unseen\n"
                f"close_unseen({hidden!r}, {self._widgets[True]!r})"
            )
        return is_shown
