"""The notebooks that show the widgets. nbval runs them, but it cannot click or read."""

import nbformat
import pytest

import prophecies
from prophecies import bundled, widgets


def code_cells(name):
    book = nbformat.read(bundled.NOTEBOOKS / f"{name}.ipynb", 4)
    return [cell for cell in book.cells if cell.cell_type == "code"]


@pytest.mark.parametrize("name", ["play", "replay"])
def test_a_dashboards_notebook_serves_one_call_and_is_saved_with_pictures(name):
    cells = code_cells(name)
    (served,) = (cell for cell in cells if "page" in cell.metadata.get("tags", ()))
    assert served.source.split() == ["import", "prophecies", f"prophecies.{name}()"]
    assert all(cell.outputs for cell in cells) and "image/svg+xml" in cells[-1].outputs[0].data


def test_the_toolkits_position_goes_on_after_the_bid():
    names = {"prophecies": prophecies, **vars(widgets), "VBox": list, "HBox": list}
    for cell in code_cells("toolkit"):
        if cell.id in ("tour-3", "tour-7"):
            exec(cell.source, names)
    position = names["position"]
    position.play("2 2 2 1", "North")
    assert position.awaited == (0,) and not position.view().bidding
