"""A notebook's file as cells of a known shape."""

from pathlib import Path
from typing import Any

from voluptuous import In, Invalid, Optional, Or

from prophecies.core.errors import RecordError, quoted
from prophecies.core.messages import Message, Words, paragraph
from prophecies.lessons.pictures import KINDS
from prophecies.records import limits, storage
from prophecies.records.disk import read_bytes
from prophecies.records.shapes import by_key, shape, shaped

Cell = dict[str, Any]

# Translators: Leave JupyterLab's menu in English, as it is shown.
RUN_ALL = Message("In JupyterLab, choose Run All Cells, and then save.")
SAVE_AGAIN = Message("Save the notebook again from JupyterLab.")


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
            Message(
                "The notebook is larger than the limit of {limit} MB. "
                "Delete its largest images, or split it into two lessons.",
                limit=limits.MAX_NOTEBOOK_BYTES // 10**6,
            )
        )


def bytes_at(path: Path) -> bytes:
    return read_bytes(path, limits.MAX_NOTEBOOK_BYTES, check_size)


def notebook_in(data: bytes) -> dict[str, Any]:
    check_size(len(data))
    # Three bytes of JSON can become a hundred in memory, so count before parsing.
    if data.count(b",") + 4 * (data.count(b"{") + data.count(b"[")) > limits.MAX_NOTEBOOK_VALUES:
        raise RecordError(
            Message(
                "The notebook holds more than a lesson's limit of {limit:,} "
                "lines and values. Clear its longest outputs, or split it into two lessons.",
                limit=limits.MAX_NOTEBOOK_VALUES,
            )
        )
    try:
        book = storage.parse_json(data.decode("utf-8-sig"), nan_as_null=True)  # as in a data frame
    except UnicodeError:
        raise RecordError(Message("This is no Jupyter notebook: it is not UTF-8 text.")) from None
    except RecordError as error:
        raise RecordError(paragraph(error.words, SAVE_AGAIN)) from None
    if not isinstance(book, dict) or not isinstance(version := book.get("nbformat"), int):
        raise RecordError(Message("This is no Jupyter notebook."))
    if version != 4 or not isinstance(book.get("cells"), list):
        raise RecordError(paragraph(Message("This notebook is not in format 4."), SAVE_AGAIN))
    if len(book["cells"]) > limits.MAX_CELLS:
        raise RecordError(
            Message(
                "Cell {number} is past the limit of {limit} cells. "
                "Split the notebook into two lessons.",
                number=limits.MAX_CELLS + 1,
                limit=limits.MAX_CELLS,
            )
        )
    return book


def cells_in(data: bytes) -> list[Cell]:
    cells, outputs = [], 0
    for number, cell in enumerate(notebook_in(data)["cells"], 1):
        held = [cell.get("outputs"), cell.get("attachments")] if isinstance(cell, dict) else []
        outputs += sum(len(each) for each in held if isinstance(each, list | dict))
        if outputs > limits.MAX_OUTPUTS:
            fault = Message(
                "Here the lesson passes the limit of {limit:,} outputs and attachments. "
                "Split it in two.",
                limit=limits.MAX_OUTPUTS,
            )
            raise RecordError(in_cell(number, cell, fault))
        try:
            cells.append(dict(shaped(cell, _CELL, "The cell")))
        except RecordError as error:
            raise RecordError(in_cell(number, cell, paragraph(error.words, RUN_ALL))) from None
    return cells


def cell_id(number: int, cell: Cell) -> str:
    return str(cell.get("id") or f"cell-{number}")  # none before nbformat 4.5


def in_cell(number: int, cell: object, fault: Words) -> Message:
    """Quote a cell's first line too, since JupyterLab does not number Markdown cells."""
    source = cell.get("source") if isinstance(cell, dict) else None
    first = source[0] if source and isinstance(source, list) else source
    line = first.strip().partition("\n")[0] if isinstance(first, str) else ""
    where = (
        Message("Cell {number} ({line}): {fault}") if line else Message("Cell {number}: {fault}")
    )
    return where.filled(number=number, line=quoted(line), fault=fault)
