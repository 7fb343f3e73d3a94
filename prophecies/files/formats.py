"""Any file to the games in it, and a record to any kind of file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from prophecies import catalog
from prophecies.core.errors import RecordError, quoted
from prophecies.core.events import Notes
from prophecies.core.rules import Audience, Viewer
from prophecies.core.words import counted, listed
from prophecies.kit.parts import SheetKit
from prophecies.records import storage
from prophecies.records.disk import read_bytes
from prophecies.records.grid import Grid, IsHeader, guarded, read_csv, write_csv
from prophecies.records.limits import MAX_GAMES, check_size
from prophecies.records.reading import Reading
from prophecies.records.record import Record, bare
from prophecies.records.text import decode, doubts
from prophecies.records.timeline import checked
from prophecies.records.workbook import is_workbook, read_workbook, write_workbook
from prophecies.tables.note_changes import with_changes, without

READ_ENDINGS = (".json", ".csv", ".tsv", ".txt", ".xlsx", ".ods", ".xls")
SHEET_ENDINGS = (".csv", ".tsv", ".xlsx")
WRITE_ENDINGS = (".json", *SHEET_ENDINGS, ".html")
_AS_WRITTEN = "as_written"

FoundSheet: TypeAlias = tuple[str, SheetKit, Grid]  # the game, its kind of sheet, and the cells


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Begin the message of any RecordError with the file's name."""
    try:
        yield
    except RecordError as error:
        error.args = (f"{name}: {error}",)
        raise


@dataclass(frozen=True)
class FoundGame:
    """One game of a file. It is read on demand, so that a bad one spoils no other."""

    source: Reading | FoundSheet
    number: int = 1
    count: int = 1  # of games in the file
    doubts: tuple[str, ...] = ()  # about the file's encoding
    written: tuple[str, bytes] | None = None  # what `alone` gives, if a record stops at a slip

    @property
    def sheet(self) -> FoundSheet | None:
        return None if isinstance(self.source, Reading) else self.source

    @property
    def place(self) -> str:
        """Say where the game stands in its file, if there are others."""
        if not self.sheet or self.count == 1:
            return ""
        grid = self.sheet[2]
        worksheet = f"worksheet {quoted(grid.worksheet)}" if grid.worksheet else ""
        row = f"from row {(grid.rows or [grid.header])[0].number}"
        return f"{worksheet}, {row}" if worksheet and grid.header.number > 9 else worksheet or row

    def name(self, file: str) -> str:
        """Name the game in messages and lists. A file's first game goes by the file's name."""
        return file if self.number == 1 else f"{file} (game {self.number})"

    def read(self) -> Reading:
        if isinstance(self.source, Reading):
            return self.source
        _, sheet, grid = self.source
        reading = sheet.read(grid)
        return replace(reading, warnings=(*self.doubts, *reading.warnings))

    def alone(self) -> tuple[str, bytes]:
        """Return the ending and contents of a file of this game only. It keeps its slips."""
        if isinstance(self.source, Reading):
            return self.written or (".json", storage.dumps(self.source.record))
        return ".csv", self.source[2].as_csv()


def games_in(data: bytes, encoding: str | None = None) -> list[FoundGame]:
    """Find every game in a file: at least one. The contents decide its kind, as endings lie."""
    first, *others = _games_in(data, encoding)
    return [_unwrapped(first), *others]


def with_slips(record: Record, written: bytes) -> bytes:
    """Write a record that stops at a slip, with all of the file that it was read from."""
    annotations = {**record.notes.annotations, _AS_WRITTEN: written.decode("utf-8-sig")}
    return storage.dumps(replace(record, notes=replace(record.notes, annotations=annotations)))


def _unwrapped(found: FoundGame) -> FoundGame:
    """Undo `with_slips`. The moves and slips are read again, and the notes go onto them."""
    if not isinstance(found.source, Reading):
        return found
    noted = found.source.record
    if not isinstance(text := noted.notes.annotations.get(_AS_WRITTEN), str):
        return found
    with naming(_AS_WRITTEN):
        inner = _games_in(text.encode(), None)[0]
        record = (reading := inner.read()).record
        if len({(r.game, len(r.players), repr(r.content)) for r in (record, noted)}) > 1:
            raise RecordError("This is another game than the record's own.")
    noted = replace(noted, notes=without(noted.notes, _AS_WRITTEN))
    if bare(noted.events) != bare(record.events):
        noted = with_changes(catalog.kit_for(record.game), catalog.rules_for(record), record, noted)
    return FoundGame(replace(reading, record=noted), written=inner.alone())


def _games_in(data: bytes, encoding: str | None) -> list[FoundGame]:
    check_size(len(data))
    if not is_workbook(data):
        text = decode(data, encoding)
        if text.lstrip().startswith(("{", "[")) or f'"{storage.FORMAT}"' in text:
            try:
                record = storage.loads(text)
            except RecordError:
                if not _is_sheet(data, encoding):  # a sheet's title may begin with a bracket
                    raise
            else:
                reading = checked(catalog.rules_for(record), record)
                whole = (".json", text.encode()) if reading.slips else None
                return [FoundGame(reading, written=whole)]
    sheets = _sheets_in(data, encoding)
    unsure = () if encoding or is_workbook(data) else doubts(data)
    return [FoundGame(sheet, n, len(sheets), unsure) for n, sheet in enumerate(sheets, 1)]


def read_file(
    path: Path, encoding: str | None = None, number: int | None = None, how: str = ""
) -> Reading:
    with naming(path.name):
        return read(read_bytes(path), encoding, number, how)


def read(
    data: bytes, encoding: str | None = None, number: int | None = None, how: str = ""
) -> Reading:
    """Read a file's game of this number, or its first with a warning of `how` to reach others."""
    games = games_in(data, encoding)
    if number is not None:
        if type(number) is not int or not 1 <= number <= len(games):
            raise RecordError(
                f"There is no game {quoted(number)}. The file holds "
                f"{counted(len(games), 'game')}, numbered from 1."
            )
        return games[number - 1].read()
    if len(games) == 1:
        return games[0].read()
    others = listed(f"game {game.number} ({game.place})" for game in games[1:4])
    others = others if len(games) < 5 else f"games 2 to {len(games)}"
    note = f"The file holds {len(games)} games. Only the first was read, not {others}. {how}"
    try:
        reading = games[0].read()
    except RecordError as error:
        raise RecordError(f"{error}\n{note.strip()}") from None
    return replace(reading, warnings=(note.strip(), *reading.warnings))


def sheet_in(data: bytes, encoding: str | None = None) -> FoundSheet:
    """Return the game whose score sheet a file holds first, and that sheet's cells."""
    return _sheets_in(data, encoding)[0]


def _is_sheet(data: bytes, encoding: str | None) -> bool:
    try:
        return bool(sheet_in(data, encoding))
    except RecordError:
        return False


def _sheets_in(data: bytes, encoding: str | None) -> list[FoundSheet]:
    hints = []
    for game in catalog.GAMES:
        if not (sheet := catalog.kit_for(game).sheet):
            continue
        hints.append(sheet.header_hint)
        if tables := _tables(data, sheet.is_header, encoding):
            grids = sheet.split(tables)
            if len(grids) > MAX_GAMES:
                raise RecordError(f"The file has more than the limit of {MAX_GAMES} games.")
            return [(game, sheet, grid) for grid in grids]
    if not data.strip():
        raise RecordError("The file is empty.")
    raise RecordError(
        f"No header row was found. A score sheet has the columns {listed(hints, 'or')}."
    )


def read_grid(data: bytes, is_header: IsHeader, encoding: str | None = None) -> Grid | None:
    """Return a file's first table, or None if no row is its header."""
    tables = _tables(data, is_header, encoding)
    if len(tables) < 2:
        return tables[0] if tables else None
    first, *others = tables
    unread = listed(quoted(grid.worksheet) for grid in others)
    note = f"Only the worksheet {quoted(first.worksheet)} was read, not {unread}."
    return replace(first, warnings=(note, *first.warnings))


def _tables(data: bytes, is_header: IsHeader, encoding: str | None) -> list[Grid]:
    if is_workbook(data):
        return read_workbook(data, is_header)
    grid = read_csv(decode(data, encoding), is_header)
    return [grid] if grid else []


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
        return write_workbook({"Score sheet": kit.sheet.write(record, lambda cell: cell)})
    return write_csv(kit.sheet.write(record, guarded), "\t" if ending == ".tsv" else ",")


def without_notes(record: Record) -> Record:
    return record.with_notes([Notes()] * len(record.all_notes))


def left_out(record: Record, ending: str) -> str:
    """Say what a file with this ending cannot hold of a record, if anything."""
    if ending.lower() in SHEET_ENDINGS and (record.has_side_lines or record.notes.annotations):
        return "A score sheet holds the main line only. For side lines and reviews, use .json."
    return ""
