"""XLSX as rows of text cells."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, time, timedelta
from typing import Any

from prophecies.core.errors import RecordError, quoted
from prophecies.records.grid import Cell, Grid, IsHeader, Row, filled_rows, find_table, guarded
from prophecies.records.limits import MAX_UNPACKED_BYTES, MAX_WORKBOOK_PARTS, MAX_WORKBOOK_TAGS

_LAST_ROW = 1_048_576  # Excel's own
_MAX_CELL = 32_767  # likewise
# XML cannot hold control characters, so workbooks spell them as _x001B_.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPE = re.compile(r"_x((?![Dd][89A-Fa-f])[0-9A-Fa-f]{4})_")


def read_workbook(data: bytes, is_header: IsHeader) -> list[Grid]:
    """Return the table on each worksheet that has one, the visible worksheets first."""
    try:
        _check_archive(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            tabs = _worksheets(data)
    except RecordError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for damaged files
        raise RecordError(
            "This is not a readable XLSX workbook. Open it in a spreadsheet program and save "
            "it as XLSX or CSV."
        ) from error
    grids, notes = [], []
    for name, rows in tabs:
        if grid := find_table(rows, is_header):
            grids.append(replace(grid, worksheet=name))
        elif sum(len(set(row.cells)) > 4 for row in rows) > 2:  # more than a page of remarks
            notes.append(f"The worksheet {quoted(name)} has no header row, and was not read.")
    return [replace(grid, warnings=tuple(notes)) for grid in grids[:1]] + grids[1:]


def _check_archive(data: bytes) -> None:
    # Counted before the directory is parsed, which is slow for a huge one.
    if data.count(b"PK\x01\x02") > MAX_WORKBOOK_PARTS:
        raise RecordError(f"The workbook has more than the limit of {MAX_WORKBOOK_PARTS:,} parts.")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than a part declares, so the declared sizes are a true bound.
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise RecordError(
                f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB. "
                "Copy the score sheet into a new workbook, or save it as CSV."
            )
        texts = (part for part in archive.infolist() if "/media/" not in part.filename)
        if sum(archive.read(part).count(b"<") for part in texts) > MAX_WORKBOOK_TAGS:
            raise RecordError(
                f"The workbook has more than the limit of {MAX_WORKBOOK_TAGS:,} XML tags. "
                "Copy the score sheet into a new workbook, or save it as CSV."
            )


def _worksheets(data: bytes) -> list[tuple[str, list[Row]]]:
    from openpyxl import load_workbook  # slow to import, and most files are not workbooks

    def cells(sheet: Any) -> Iterator[tuple[int, Sequence[str]]]:
        sheet.reset_dimensions()  # some programs declare too small a range
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if number > _LAST_ROW:
                raise ValueError(number)
            if values.count(None) < len(values):
                yield number, ["" if value is None else _text(value) for value in values]

    def read(results: bool) -> list[tuple[str, list[Row]]]:
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
        sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
        return [(sheet.title, filled_rows(cells(sheet))) for sheet in sheets]

    tabs = read(results=False)
    if any(cell.startswith("=") for _, rows in tabs for row in rows for cell in row.cells):
        # A formula with no stored result stays as text, so that it cannot pass for an empty cell.
        for (_, rows), (_, computed) in zip(tabs, read(results=True), strict=True):
            results = dict(computed)
            for number, row in rows:
                for column, result in enumerate(results.get(number, ())):
                    row[column] = result or row[column]
    return tabs


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value.year:04}-{value.month:02}-{value.day:02}"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, time | timedelta | int | float):
        return str(value)
    text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), str(value))
    # A cell's own apostrophe is part of its text, so it must survive `unguarded`.
    return str(guarded(text)) if text.startswith("'") else text


def write_workbook(rows: Sequence[Sequence[Cell]], name: str) -> bytes:
    """Write one worksheet in which text is stored as text, never as a formula."""
    from openpyxl import Workbook
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = name, "A2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column)
            if not isinstance(value, str):
                cell.value = value
                continue
            cell.number_format = "@"  # so that a bid typed here later does not become a date
            if value:
                text = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
                if len(text) > _MAX_CELL:
                    raise RecordError(f"row {number}: The text is too long for a workbook cell.")
                cell.value, cell.data_type = text, "s"
    for column, cells in enumerate(zip(*rows, strict=True), 1):
        width = max(len(str(value)) for value in cells) + 3
        sheet.column_dimensions[get_column_letter(column)].width = min(width, 60)
        sheet.cell(1, column).font = Font(bold=True)
        sheet.cell(1, column).fill = PatternFill("solid", fgColor="E8E2F7")
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
