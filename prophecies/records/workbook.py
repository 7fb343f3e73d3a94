"""The tables in a workbook, within the limits, and a table as XLSX."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from prophecies.core.errors import RecordError, quoted
from prophecies.core.messages import Message, paragraph
from prophecies.core.terms import folded
from prophecies.records import worksheets
from prophecies.records.grid import NOTE, Cell, Grid, IsHeader, filled_rows, find_table, in_row
from prophecies.records.limits import (
    MAX_UNPACKED_BYTES,
    MAX_WORKBOOK_CELLS,
    MAX_WORKBOOK_PARTS,
    MAX_WORKBOOK_SPAN,
    MAX_WORKBOOK_TAGS,
)

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MAX_CELL = 32_767  # Excel's own
# XML cannot hold control characters, so workbooks spell them as _x001B_.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_PICTURE = re.compile(r"(/media/|^Pictures/|^Thumbnails/).*(?<!\.xml)$")
_SHEET_PART = re.compile(r"xl/(work|chart)sheets/[^/]+\.xml")
_ADVICE = Message("Copy the score sheet into a new workbook, or save it as CSV.")
_SPAN = Message("The workbook has more than the limit of {most:,} rows and cells.")
_CELLS = Message("The workbook has more than the limit of {most:,} filled cells.")
_CHARACTERS = Message("The workbook has more than the limit of {most:,} characters.")
_TAGS = Message("The workbook has more than the limit of {most:,} XML tags.")
_UNPACKED = Message("The workbook unpacks to more than the limit of {most} MB.")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def has_several_worksheets(data: bytes) -> bool:
    """Those of an XLSX file count even if no cell is filled, as they may hold a chart."""
    parts = _checked_parts(data) if data.startswith(_ZIP) else []
    in_xlsx = sum(bool(_SHEET_PART.fullmatch(part)) for part in parts)
    return (in_xlsx or len(read_workbook(data, lambda cells: True))) > 1


def read_workbook(data: bytes, is_header: IsHeader) -> list[Grid]:
    """Return the table on each worksheet that has one, the visible worksheets first."""
    kind, read = (
        ("XLSX", worksheets.in_xlsx) if data.startswith(_ZIP) else ("XLS", worksheets.in_xls)
    )
    shown: list[Grid] = []
    hidden: list[Grid] = []
    notes, budget = [], _Budget()
    try:
        if kind == "XLSX" and "content.xml" in _checked_parts(data):
            kind, read = "ODS", worksheets.in_ods
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            for sheet in read(data):
                rows = filled_rows(budget.counted(sheet.rows))
                if grid := find_table(rows, is_header):
                    _unmerge(grid, sheet.merged, budget)
                    (hidden if sheet.is_hidden else shown).append(
                        replace(grid, worksheet=sheet.name)
                    )
                elif sum(len(set(row.cells)) > 4 for row in rows) > 2:  # not just remarks
                    unread = Message("The worksheet {name} has no header row, and was not read.")
                    notes.append(unread.filled(name=quoted(sheet.name)))
    except RecordError:
        raise
    except ImportError:  # as in a browser, whose Python lacks the XML library for ODS
        raise RecordError(
            Message(
                "{kind} files cannot be read here. Save the score sheet as XLSX or CSV.", kind=kind
            )
        ) from None
    except Exception as error:  # the libraries have no error class of their own for damaged files
        raise RecordError(
            Message(
                "This is not a readable {kind} workbook: it may be damaged, or have a password. "
                "Open it in a spreadsheet program and save it as plain XLSX or CSV.",
                kind=kind,
            )
        ) from error
    grids = shown + hidden
    return [replace(grid, warnings=tuple(notes)) for grid in grids[:1]] + grids[1:]


def _past(limit: Message, most: int) -> RecordError:
    return RecordError(paragraph(limit.filled(most=most), _ADVICE))


@dataclass
class _Budget:
    """What a workbook may still unfold to. A few bytes can repeat a cell a million times."""

    span: int = MAX_WORKBOOK_SPAN
    cells: int = MAX_WORKBOOK_CELLS
    characters: int = MAX_UNPACKED_BYTES

    def spend(self, cells: Sequence[str]) -> None:
        self.span -= len(cells)
        self.cells -= len(cells) - cells.count("")
        self.characters -= sum(map(len, cells))
        for left, refusal, most in (
            (self.span, _SPAN, MAX_WORKBOOK_SPAN),
            (self.cells, _CELLS, MAX_WORKBOOK_CELLS),
            (self.characters, _CHARACTERS, MAX_UNPACKED_BYTES),
        ):
            if left < 0:
                raise _past(refusal, most)

    def counted(
        self, rows: Iterable[tuple[int, Sequence[str]]]
    ) -> Iterator[tuple[int, Sequence[str]]]:
        last = 0
        for number, cells in rows:
            self.span, last = self.span - (number - last), number
            self.spend(cells)
            yield number, cells


def _unmerge(grid: Grid, merged: Iterable[worksheets.Merged], budget: _Budget) -> None:
    """Give a merged cell's text to each row that it covers, and its figures to each column.

    Words across several columns are one label, and a note beside several rows is one note.
    """
    numbers = [row.number for row in grid.rows]
    headings, spellings = map(folded, grid.header.cells), NOTE.spellings()
    notes = {at for at, heading in enumerate(headings) if heading.removesuffix("s") in spellings}
    for rows, columns in merged:
        covered = range(bisect_left(numbers, rows.start), bisect_left(numbers, rows.stop))
        if not covered or numbers[covered.start] != rows.start:
            continue
        text = grid.rows[covered.start].at(columns.start)
        if not text or columns.start in notes:
            continue
        is_figures = not any(map(str.isalpha, text))
        across = columns[1 : len(grid.header.cells)] if is_figures else ()
        targets = [columns.start, *filter(grid.header.at, across)]
        for index in covered:
            budget.spend([text] * len(targets))
            cells = grid.rows[index].cells
            cells += [""] * (targets[-1] + 1 - len(cells))
            for column in targets:
                cells[column] = text


def _checked_parts(data: bytes) -> list[str]:
    # Counted before the directory is parsed, which is slow for a huge one.
    if data.count(b"PK\x01\x02") > MAX_WORKBOOK_PARTS:
        raise RecordError(worksheets.MANY_PARTS)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than a part declares, so the declared sizes are a true bound.
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise _past(_UNPACKED, MAX_UNPACKED_BYTES // 10**6)
        texts = (part for part in archive.infolist() if not _PICTURE.search(part.filename))
        if sum(archive.read(part).count(b"<") for part in texts) > MAX_WORKBOOK_TAGS:
            raise _past(_TAGS, MAX_WORKBOOK_TAGS)
        return archive.namelist()


def write_workbook(sheets: Mapping[str, Sequence[Sequence[Cell]]]) -> bytes:
    """Write worksheets, by name, in which text is stored as text and never as a formula."""
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        _fill(book.create_sheet(name), rows)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _fill(sheet: Any, rows: Sequence[Sequence[Cell]]) -> None:
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    sheet.freeze_panes = "A2"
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
                    refusal = Message("The text is too long for a workbook cell.")
                    raise RecordError(in_row(number, refusal))
                cell.value, cell.data_type = text, "s"
    for column, cells in enumerate(zip(*rows, strict=True), 1):
        width = max(len(str(value)) for value in cells) + 3
        sheet.column_dimensions[get_column_letter(column)].width = min(width, 60)
        sheet.cell(1, column).font = Font(bold=True)
        sheet.cell(1, column).fill = PatternFill("solid", fgColor="E8E2F7")
