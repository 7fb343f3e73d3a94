"""Any game file to a record, and a record to any kind of file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from prophecies import catalog
from prophecies.core.errors import RecordError, quoted
from prophecies.core.rules import Audience, Viewer
from prophecies.core.words import listed
from prophecies.kit.parts import SheetKit
from prophecies.records import storage
from prophecies.records.disk import read_bytes
from prophecies.records.grid import Grid, IsHeader, guarded, read_csv, write_csv
from prophecies.records.limits import check_size
from prophecies.records.reading import Reading
from prophecies.records.record import Record
from prophecies.records.text import decode, doubts
from prophecies.records.timeline import checked
from prophecies.records.workbook import read_workbook, write_workbook

READ_ENDINGS = (".json", ".csv", ".tsv", ".txt", ".xlsx")
SHEET_ENDINGS = (".csv", ".tsv", ".xlsx")
WRITE_ENDINGS = (".json", *SHEET_ENDINGS, ".html")

FoundSheet: TypeAlias = tuple[str, SheetKit, Grid]  # the game, its kind of sheet, and the cells


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Begin the message of any RecordError with the file's name."""
    try:
        yield
    except RecordError as error:
        error.args = (f"{name}: {error}",)
        raise


def read_file(path: Path, encoding: str | None = None) -> Reading:
    with naming(path.name):
        return read(read_bytes(path), encoding)


def read(data: bytes, encoding: str | None = None) -> Reading:
    """Read a record or a sheet. The contents decide which it is, since endings often lie."""
    check_size(len(data))
    if not _is_workbook(data):
        text = decode(data, encoding)
        if text.lstrip().startswith(("{", "[")) or f'"{storage.FORMAT}"' in text:
            try:
                record = storage.loads(text)
            except RecordError:
                if not find_sheet(data, encoding):  # a sheet's title may begin with a bracket
                    raise
            else:
                return checked(catalog.rules_for(record), record)
    _, sheet, grid = sheet_in(data, encoding)
    reading = sheet.read(grid)
    if encoding or _is_workbook(data):
        return reading
    return replace(reading, warnings=(*doubts(data), *reading.warnings))


def sheet_in(data: bytes, encoding: str | None = None) -> FoundSheet:
    """Return the game whose score sheet a file holds, and that sheet's cells."""
    if found := find_sheet(data, encoding, strict=True):
        return found
    if not data.strip():
        raise RecordError("The file is empty.")
    hints = listed((sheet.header_hint for _, sheet in _sheets()), "or")
    raise RecordError(f"No header row was found. A score sheet has the columns {hints}.")


def _sheets() -> Iterator[tuple[str, SheetKit]]:
    return ((game, sheet) for game in catalog.GAMES if (sheet := catalog.kit_for(game).sheet))


def find_sheet(data: bytes, encoding: str | None, strict: bool = False) -> FoundSheet | None:
    for game, sheet in _sheets():
        try:
            grid = read_grid(data, sheet.is_header, encoding)
        except RecordError:
            if strict:
                raise
            return None
        if grid:
            return game, sheet, grid
    return None


def read_grid(data: bytes, is_header: IsHeader, encoding: str | None = None) -> Grid | None:
    """Return the table in a CSV, TSV or XLSX file, or None if no row is its header."""
    if _is_workbook(data):
        return read_workbook(data, is_header)
    return read_csv(decode(data, encoding), is_header)


def _is_workbook(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise RecordError(
            "This is an old XLS workbook, or one with a password. Save it as plain XLSX or CSV."
        )
    return data.startswith(b"PK\x03\x04")


def written(record: Record, ending: str, viewer: Viewer = Audience.ALL) -> bytes:
    """Return the contents of a file with this ending."""
    ending = ending.lower()
    if ending not in WRITE_ENDINGS:
        raise RecordError(
            f"The ending {quoted(ending)} names no format. Use {listed(WRITE_ENDINGS, 'or')}."
        )
    if ending == ".html":
        from prophecies.files.export import export  # loads the charts' runtime

        return export(record, viewer).encode()
    if viewer is not Audience.ALL:
        raise RecordError("Only an .html replay can be made for one player's view.")
    if ending == ".json":
        return storage.dumps(record)
    kit = catalog.kit_for(record.game)
    if kit.sheet is None:
        raise RecordError(f"{kit.title} has no score sheet. Use .json or .html.")
    if ending == ".xlsx":
        return write_workbook(kit.sheet.write(record, lambda cell: cell), "Score sheet")
    return write_csv(kit.sheet.write(record, guarded), "\t" if ending == ".tsv" else ",")


def left_out(record: Record, ending: str) -> str:
    """Say what a file with this ending cannot hold of a record, if anything."""
    if ending.lower() in SHEET_ENDINGS and (record.has_side_lines or record.notes.annotations):
        return "A score sheet holds the main line only. For side lines and reviews, use .json."
    return ""
