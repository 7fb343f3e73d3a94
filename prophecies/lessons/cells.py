"""A notebook's file as cells of a known shape."""

from pathlib import Path
from typing import Any

from voluptuous import In, Invalid, Optional, Or

from prophecies.core.errors import RecordError, quoted
from prophecies.lessons.pictures import KINDS
from prophecies.records import limits, storage
from prophecies.records.disk import read_bytes
from prophecies.records.shapes import by_key, shape, shaped

Cell = dict[str, Any]

RUN_ALL = "In JupyterLab, choose Run All Cells, and then save."


def _text(lines: Any) -> str:
    """A notebook may keep a text as a list of its lines."""
    if isinstance(lines, str):
        return lines
    if not isinstance(lines, list) or set(map(type, lines)) - {str}:
        raise Invalid("must be text")
    return "".join(lines)


_TEXTS = ("text/plain", "text/html", "text/markdown", "text/latex")
_BUNDLE = {Optional(kind): _text for kind in (*_TEXTS, *KINDS)}
_OUTPUT = {Optional("text", default=""): _text, Optional("data", default=dict): _BUNDLE}
_CELL = shape(
    {
        "cell_type": In(("markdown", "code", "raw"), msg="must be markdown, code or raw"),
        Optional("source", default=""): _text,
        Optional("metadata", default=dict): {Optional("tags"): list},
        Optional("attachments"): Or(shape(by_key(_BUNDLE)), None),
        Optional("outputs", default=list): [_OUTPUT],
    }
)


def check_size(size: int) -> None:
    if size > limits.MAX_NOTEBOOK_BYTES:
        raise RecordError(
            f"The notebook is larger than the limit of {limits.MAX_NOTEBOOK_BYTES // 10**6} MB. "
            "Delete its largest images, or split it into two lessons."
        )


def bytes_at(path: Path) -> bytes:
    return read_bytes(path, limits.MAX_NOTEBOOK_BYTES, check_size)


def notebook_in(data: bytes) -> dict[str, Any]:
    check_size(len(data))
    # Three bytes of JSON can become a hundred in memory, so count before parsing.
    if data.count(b",") + 4 * (data.count(b"{") + data.count(b"[")) > limits.MAX_NOTEBOOK_VALUES:
        raise RecordError(
            f"The notebook holds more than a lesson's limit of {limits.MAX_NOTEBOOK_VALUES:,} "
            "lines and values. Clear its longest outputs, or split it into two lessons."
        )
    try:
        book = storage.parse_json(data.decode("utf-8-sig"), nan_as_null=True)  # as in a data frame
    except UnicodeError:
        raise RecordError("This is no Jupyter notebook: it is not UTF-8 text.") from None
    except RecordError as error:
        raise RecordError(f"{error} Save the notebook again from JupyterLab.") from None
    if not isinstance(book, dict) or not isinstance(version := book.get("nbformat"), int):
        raise RecordError("This is no Jupyter notebook.")
    if version != 4 or not isinstance(book.get("cells"), list):
        raise RecordError("This notebook is not in format 4. Save it again from JupyterLab.")
    if len(book["cells"]) > limits.MAX_CELLS:
        raise RecordError(
            f"Cell {limits.MAX_CELLS + 1} is past the limit of {limits.MAX_CELLS} cells. "
            "Split the notebook into two lessons."
        )
    return book


def cells_in(data: bytes) -> list[Cell]:
    cells, outputs = [], 0
    for number, cell in enumerate(notebook_in(data)["cells"], 1):
        held = [cell.get("outputs"), cell.get("attachments")] if isinstance(cell, dict) else []
        outputs += sum(len(each) for each in held if isinstance(each, list | dict))
        if outputs > limits.MAX_OUTPUTS:
            raise RecordError(
                f"{where(number, cell)}: Here the lesson passes the limit of "
                f"{limits.MAX_OUTPUTS:,} outputs and attachments. Split it in two."
            )
        try:
            cells.append(dict(shaped(cell, _CELL, "The cell")))
        except RecordError as error:
            raise RecordError(f"{where(number, cell)}: {error} {RUN_ALL}") from None
    return cells


def cell_id(number: int, cell: Cell) -> str:
    return str(cell.get("id") or f"cell-{number}")  # none before nbformat 4.5


def where(number: int, cell: object) -> str:
    """Quote a cell's first line too, since JupyterLab does not number Markdown cells."""
    source = cell.get("source") if isinstance(cell, dict) else None
    first = source[0] if source and isinstance(source, list) else source
    line = first.strip().partition("\n")[0] if isinstance(first, str) else ""
    return f"Cell {number} ({quoted(line)})" if line else f"Cell {number}"
