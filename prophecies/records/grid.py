"""CSV and TSV as rows of text cells, whatever the delimiter, line end or title rows."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from prophecies.core.errors import RecordError
from prophecies.core.messages import Message, Words, headed
from prophecies.core.terms import Term
from prophecies.records.limits import MAX_CELL, MAX_COLUMNS, MAX_ROWS

IsHeader: TypeAlias = Callable[[Sequence[str]], bool]
Cell: TypeAlias = str | float

NOTE = Term.within("typed: the column of notes", "note")
LONG_CELL = Message("A cell is longer than the limit of {most:,} characters.", most=MAX_CELL)


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    """The table in a file: what stands above its header, the header, and the rows below."""

    above: list[Row]
    header: Row
    rows: list[Row]
    worksheet: str = ""
    warnings: tuple[Words, ...] = ()

    def as_csv(self) -> bytes:
        """Write the table as it stands, slips and all, with each row at its own number."""
        rows: list[Sequence[Cell]] = []
        for number, cells in (*self.above, self.header, *self.rows):
            rows += [[]] * (number - 1 - len(rows))
            if number > self.header.number:
                cells = [*cells, *[""] * (len(self.header.cells) - len(cells))]
            rows.append([guarded(cell) if _FORMULA.match(cell) else cell for cell in cells])
        return write_csv(rows)


_EDGE = " \t\r\n\xa0\u3000\u202f\u2009\u200b\ufeff"
_FORMULA = re.compile(r"[=+\-@＝＋－＠]")
# What a spreadsheet would run as a formula, or turn into a number, date or truth value.
_NOT_TEXT = re.compile(r"'*(?:[=+\-@＝＋－＠].*|[\d\s.,:/%e-]*\d[\s.%]*|true|false)", re.S | re.I)


def in_row(number: int, what: Words) -> Message:
    return headed(Message.within("of a table", "row {number}", number=number), what)


def too_wide(row: int) -> RecordError:
    refusal = Message("More than the limit of {most} columns.", most=MAX_COLUMNS)
    return RecordError(in_row(row, refusal))


def filled_rows(rows: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    """Keep the rows that hold anything, stripped, and enforce the limits."""
    kept: list[Row] = []
    for number, raw in rows:
        if not "".join(raw).strip(_EDGE):
            continue
        if "".join(raw[MAX_COLUMNS:]).strip(_EDGE):
            raise too_wide(number)
        if len(kept) == MAX_ROWS:
            raise RecordError(
                Message("The sheet has more than the limit of {most:,} filled rows.", most=MAX_ROWS)
            )
        kept.append(Row(number, [cell.strip(_EDGE) for cell in raw[:MAX_COLUMNS]]))
    return kept


def find_table(rows: list[Row], is_header: IsHeader) -> Grid | None:
    for index, row in enumerate(rows):
        if is_header(row.cells):
            return Grid(rows[:index], row, rows[index + 1 :])
    return None


def read_csv(text: str, is_header: IsHeader) -> Grid | None:
    """Return the table under the first delimiter that yields a header, if any does."""
    declared = re.match(r'"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)', text, re.I)
    if declared:
        text = text[declared.end() :]
    text = text.replace("\n\ufeff", "\n")  # files that were joined keep their marks
    text = text.rstrip(",;\t\r\n ")  # Excel can write a million empty rows below the table
    refusal = None
    for delimiter in dict.fromkeys([*(declared[1].strip('" ') if declared else ""), *",;\t|"]):
        if delimiter not in text:
            continue
        try:
            grid = find_table(filled_rows(_split(text, delimiter)), is_header)
        except RecordError as error:
            refusal = refusal or error
            continue
        if grid:
            _check_quotes(text, delimiter, grid)
            return grid
    if refusal:
        raise refusal
    return None


def _split(text: str, delimiter: str, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text.replace("\r\r\n", "\r\n"), newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells:
                yield number, cells
    except csv.Error as error:
        reason = (
            LONG_CELL
            if "limit" in str(error)
            else Message("A quotation mark opens a cell and does not close it.")
        )
        raise RecordError(in_row(number + 1, reason)) from None


def _check_quotes(text: str, delimiter: str, grid: Grid) -> None:
    """A stray quotation mark swallows the rows below it, which would pass for a shorter game."""
    if any("\n" in cell or "\r" in cell for row in (grid.header, *grid.rows) for cell in row.cells):
        for _ in _split(text, delimiter, strict=True):
            pass


def guarded(cell: Cell) -> Cell:
    """Put an apostrophe before text that a spreadsheet would not leave as text."""
    return f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.fullmatch(cell.strip()) else cell


def unguarded(cell: str) -> str:
    """Undo `guarded`."""
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.fullmatch(cell) else cell


def write_csv(rows: Iterable[Sequence[Cell]], delimiter: str = ",") -> bytes:
    """Write rows whose free text the caller has guarded."""
    out = io.StringIO()
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter).writerow(row)  # its own line end makes it quote \r
        out.write(line.getvalue()[:-2] + "\n")
    text = out.getvalue()
    # Excel takes UTF-8 for the local code page unless it is marked.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")
