"""The cells of XLSX, ODS and XLS files. Each library is slow to import, so it waits for a file."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from typing import Any, NamedTuple

from prophecies.core.errors import RecordError
from prophecies.core.messages import Message
from prophecies.records.grid import LONG_CELL, guarded, too_wide
from prophecies.records.limits import MAX_CELL, MAX_COLUMNS, MAX_WORKBOOK_PARTS

MANY_PARTS = Message(
    "The workbook has more than the limit of {most:,} parts.", most=MAX_WORKBOOK_PARTS
)
_LAST_ROW = 1_048_576  # Excel's own
_ESCAPE = re.compile(r"_x((?![Dd][89A-Fa-f])[0-9A-Fa-f]{4})_")
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")


class Merged(NamedTuple):
    """Cells that were merged into one. Rows count from 1, and columns from 0."""

    rows: range
    columns: range


class Worksheet(NamedTuple):
    name: str
    is_hidden: bool
    rows: Iterable[tuple[int, Sequence[str]]]  # read lazily, so that a limit stops the work
    merged: list[Merged]  # complete once the rows have been read


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, date):
        return f"{value.year:04}-{value.month:02}-{value.day:02}"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, time | timedelta | int | float):
        return str(value)
    text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), str(value))
    # A cell's own apostrophe is part of its text, so it must survive `unguarded`.
    return str(guarded(text)) if text.startswith("'") else text


def in_xlsx(data: bytes) -> Iterator[Worksheet]:
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.worksheet.cell_range import CellRange

    def load(results: bool) -> Any:
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
        reader.read()
        return reader

    book, formulas = load(results=True), None
    parts = {sheet.name: link.target for sheet, link in book.parser.find_sheets()}
    for index, sheet in enumerate(book.wb.worksheets):
        # Only read-only mode reads a large sheet in bounded time, and it leaves merges out.
        xml = book.archive.read(parts[sheet.title])
        spans = (CellRange(found.decode()) for found in _MERGED.findall(xml))
        merged = [
            Merged(range(span.min_row, span.max_row + 1), range(span.min_col - 1, span.max_col))
            for span in spans
        ]
        written = None
        if _FORMULA.search(xml):
            formulas = formulas or load(results=False)
            written = formulas.wb.worksheets[index]
        rows = _xlsx_rows(sheet, written)
        yield Worksheet(sheet.title, sheet.sheet_state != "visible", rows, merged)


def _xlsx_rows(results: Any, written: Any) -> Iterator[tuple[int, list[str]]]:
    def value(result: Any, formula: Any) -> object:
        # A formula with no stored result stays as text, so that it cannot pass for an empty cell.
        if result.value is None and result.data_type != "str":
            return getattr(formula, "text", formula)
        return result.value

    for sheet in filter(None, (results, written)):
        sheet.reset_dimensions()  # some programs declare too small a range
    cells = results.iter_rows() if written else None
    for number, values in enumerate((written or results).iter_rows(values_only=True), 1):
        if number > _LAST_ROW:
            raise ValueError(number)
        computed = next(cells) if cells else None
        if values.count(None) < len(values):
            row = map(value, computed, values) if computed else values
            yield number, list(map(_text, row))
        elif values:
            yield number, []  # so that the way to a far, empty cell counts towards the limit


def in_ods(data: bytes) -> Iterator[Worksheet]:
    from odfdo import Document
    from odfdo.security import SecurityError, security

    try:
        body = Document(io.BytesIO(data)).body
    except SecurityError:
        raise RecordError(
            Message(
                "The workbook unpacks to more than the limit of {most} "
                "times its size. Save the score sheet as CSV.",
                most=security.max_compression_ratio,
            )
        ) from None
    for table in body.get_elements("table:table"):
        merged: list[Merged] = []
        name = table.get_attribute_string("table:name") or ""
        yield Worksheet(name, False, _ods_rows(table, merged), merged)


def _ods_rows(table: Any, merged: list[Merged]) -> Iterator[tuple[int, list[str]]]:
    """Walk the elements, since odfdo's own rows would spell out a million repeats."""

    def times(element: Any, what: str) -> int:
        return max(1, int(element.get_attribute_string(f"table:number-{what}") or 1))

    number = 1
    for row in table.get_elements("descendant::table:table-row"):
        cells: list[str] = []
        column = 0
        for cell in row.get_elements("table:table-cell|table:covered-table-cell"):
            repeats = times(cell, "columns-repeated")
            if cell.tag == "table:table-cell" and (text := _ods_text(cell)):
                if column + repeats > MAX_COLUMNS:
                    raise too_wide(number)
                cells += [""] * (column - len(cells)) + [text] * repeats
                down, across = times(cell, "rows-spanned"), times(cell, "columns-spanned")
                if (down, across) != (1, 1):
                    rows = range(number, number + down)
                    spots = range(column, column + repeats)
                    merged += (Merged(rows, range(at, at + across)) for at in spots)
            column += repeats
        last = number + times(row, "rows-repeated")
        if cells:
            if last > 16 * _LAST_ROW:  # LibreOffice's largest
                raise ValueError(last)
            yield from ((at, cells) for at in range(number, last))
        number = last


def _ods_text(cell: Any) -> str:
    kind = cell.get_attribute_string("office:value-type")
    if kind == "float":
        return _text(float(cell.get_attribute_string("office:value")))
    if kind == "date":
        return _text(cell.get_attribute_string("office:date-value")[:10])
    if sum(abs(int(spaces)) for spaces in cell.xpath("text:p//text:s/@text:c")) > MAX_CELL:
        raise RecordError(LONG_CELL)
    lines = [line.inner_text for line in cell.get_elements("text:p")]
    if not lines and kind is None:  # as in XLSX, a formula that was never worked out is text
        return (cell.get_attribute_string("table:formula") or "").removeprefix("of:")
    return _text("\n".join(lines) or cell.get_attribute_string("office:string-value"))


def in_xls(data: bytes) -> Iterator[Worksheet]:
    import xlrd

    _check_short_streams(xlrd.compdoc.CompDoc(data, logfile=io.StringIO()))
    book = xlrd.open_workbook(
        file_contents=data,
        logfile=io.StringIO(),  # or it prints its doubts amid `replay --json`
        formatting_info=True,  # for merged cells
        on_demand=True,
        ragged_rows=True,
    )
    if book.nsheets > MAX_WORKBOOK_PARTS:
        raise RecordError(MANY_PARTS)

    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < _LAST_ROW:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment if cell.value >= 1 else moment.time()
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    def rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
        for number, cells in enumerate(sheet.get_rows(), 1):
            if cells or number == sheet.nrows:
                yield number, [_text(value(cell)) for cell in cells]

    for index in range(book.nsheets):
        sheet = book.sheet_by_index(index)
        merged = [
            Merged(range(top + 1, bottom + 1), range(left, right))
            for top, bottom, left, right in sheet.merged_cells
        ]
        yield Worksheet(sheet.name, bool(sheet.visibility), rows(sheet), merged)
        book.unload_sheet(index)


def _check_short_streams(document: Any) -> None:
    """xlrd would follow a damaged file's ring of short sectors for ever."""
    for entry in document.dirlist:
        is_book = entry.name.lower() in ("workbook", "book")
        if is_book and entry.tot_size < document.min_size_std_stream:
            sector, seen = entry.first_SID, set[int]()
            while sector >= 0:
                if sector in seen or len(seen) > entry.tot_size:
                    raise ValueError(sector)
                seen.add(sector)
                sector = document.SSAT[sector]
