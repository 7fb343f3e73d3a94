"""Any file to the games in it, and a record to any kind of file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import TypeAlias

from prophecies import catalog
from prophecies.core.errors import RecordError, quoted
from prophecies.core.rules import Audience, Viewer
from prophecies.core.words import counted, listed
from prophecies.files.moving_notes import with_notes_of
from prophecies.kit.parts import SheetKit
from prophecies.records import storage
from prophecies.records.disk import clear_parts, read_bytes, write_bytes
from prophecies.records.grid import Grid, IsHeader, guarded, read_csv, write_csv
from prophecies.records.limits import MAX_GAMES, check_size
from prophecies.records.notes import with_topic, without, without_notes
from prophecies.records.reading import Reading, Written
from prophecies.records.record import READ_ID, Record, bare, new_id
from prophecies.records.text import EncodingError, decode
from prophecies.records.timeline import checked
from prophecies.records.workbook import is_workbook, read_workbook, write_workbook

READ_ENDINGS = (".json", ".csv", ".tsv", ".txt", ".xlsx", ".ods", ".xls")
SHEET_ENDINGS = (".csv", ".tsv", ".xlsx")
WRITE_ENDINGS = (".json", *SHEET_ENDINGS, ".html")
_AS_WRITTEN = "as_written"

FoundSheet: TypeAlias = tuple[str, SheetKit, Grid]  # the game, its kind of sheet, and the cells


class _NoGame(RecordError):
    """The whole file could be read, and has no score sheet in it."""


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
            return _identified(self.source, self.source.written)
        _, sheet, grid = self.source
        return _identified(sheet.read(grid), grid.rows)

    def read_as_written(self) -> Reading:
        """Read it for keeping: with all of its sheet, slips and all."""
        if not self.sheet:
            return self.read()
        text = self.sheet[2].as_csv().decode("utf-8-sig")
        return replace(self.read(), written=Written(text, is_sheet=True))


def _identified(reading: Reading, cells: object) -> Reading:
    """Give a game with no id one that is the same whenever the file is read."""
    record = reading.record
    if record.id:
        return reading
    moves = [(event.seat, event.move) for event in record.events]
    facts = record.game, record.names, moves, bool(reading.slips) and cells
    # A blank sheet may become any game.
    is_blank = not reading.slips and all(seat is None for seat, _ in moves)
    mark = new_id() if is_blank else sha256(ascii(facts).encode()).hexdigest()[:16]
    return replace(reading, record=replace(record, id=READ_ID + mark))


def games_in(data: bytes, encoding: str | None = None) -> list[FoundGame]:
    """Find every game in a file: at least one. The contents decide its kind, as endings lie."""
    first, *others = _games_in(data, encoding)
    return [
        FoundGame(_unpacked(first.source)) if isinstance(first.source, Reading) else first,
        *others,
    ]


def packed(reading: Reading) -> bytes:
    """Write one record with a game's moves, its notes and its file as written."""
    record = reading.record
    if reading.written:
        record = replace(record, notes=with_topic(record.notes, _AS_WRITTEN, reading.written.text))
    return storage.dumps(record)


def check_notes(reading: Reading) -> None:
    """Refuse what could not be opened again, such as side lines that are nested too deep."""
    read(storage.dumps(reading.record)).require_no_slips("The notes")


def _unpacked(outer: Reading) -> Reading:
    """Undo `packed`. The moves and slips are read again, and the notes go onto them."""
    noted = outer.record
    if not isinstance(text := noted.notes.annotations.get(_AS_WRITTEN), str):
        return outer
    with naming(_AS_WRITTEN):
        record = (reading := _games_in(text.encode(), None)[0].read_as_written()).record
        if len({(r.game, len(r.players), repr(r.content)) for r in (record, noted)}) > 1:
            raise RecordError("This is another game than the record's own.")
    noted = replace(noted, notes=without(noted.notes, _AS_WRITTEN))
    if bare(noted.events) != bare(record.events):
        moves = replace(record, id=noted.id, title=noted.title, date=noted.date)
        noted = with_notes_of(moves, noted, is_corrected=True)
        edited = f'The events differ from the text in "{_AS_WRITTEN}", which counts.'
        reading = replace(reading, warnings=(*reading.warnings, edited))
    return replace(reading, record=noted)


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
                written = Written(text, is_sheet=False) if reading.slips else None
                return [FoundGame(replace(reading, written=written))]
    sheets = _sheets_in(data, encoding)
    return [FoundGame(sheet, n, len(sheets)) for n, sheet in enumerate(sheets, 1)]


def read_file(path: Path, encoding: str | None = None, number: int | None = None) -> Reading:
    with naming(path.name):
        return read(read_bytes(path), encoding, number)


def read(data: bytes, encoding: str | None = None, number: int | None = None) -> Reading:
    return one_game(data, encoding, number).read()


def one_game(data: bytes, encoding: str | None = None, number: int | None = None) -> FoundGame:
    """Return a file's only game, or its game of this number."""
    games = games_in(data, encoding)
    if number is None and len(games) > 1:
        raise RecordError(
            f"The file holds {len(games)} games. Choose one with --number, or in Python with "
            f"load(…, number=).{''.join(map(_listed_game, games))}"
        )
    if number is not None and (type(number) is not int or not 1 <= number <= len(games)):
        raise RecordError(
            f"There is no game {quoted(number)}. The file holds "
            f"{counted(len(games), 'game')}, numbered from 1."
        )
    return games[(number or 1) - 1]


def _listed_game(found: FoundGame) -> str:
    with suppress(RecordError):
        return f"\n  game {found.number} ({found.place}): {listed(found.read().record.names)}"
    return f"\n  game {found.number} ({found.place})"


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
        raise _NoGame("The file is empty.")
    raise _NoGame(f"No header row was found. A score sheet has the columns {listed(hints, 'or')}.")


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


def written(
    record: Record, ending: str, viewer: Viewer = Audience.ALL, notes: bool | None = None
) -> bytes:
    """Return the contents of a file with this ending.

    Comments can give a hand away, so a file for one viewer has them only if `notes` is true.
    """
    if notes is False:
        record = without_notes(record)
    elif not notes and viewer is not Audience.ALL:
        record = record.with_notes([replace(own, comment="") for own in record.all_notes])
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


def save(
    record: Record, path: Path, viewer: Viewer = Audience.ALL, notes: bool | None = None
) -> str:
    """Write a game to a file, and say what that kind of file cannot hold, if anything."""
    with naming(path.name):
        data = written(record, path.suffix, viewer, notes)
        if path.suffix.lower() in SHEET_ENDINGS and path.is_file():
            _check_replaceable(read_bytes(path))
    write_bytes(path, data)
    clear_parts(path.parent)
    return "" if notes is False else left_out(record, path.suffix)


def _check_replaceable(data: bytes) -> None:
    advice = "It is unchanged. Save under another name."
    try:
        count = _count(data)
    except RecordError as error:
        raise RecordError(f"The file may hold other games. {error} {advice}") from None
    if count > 1:
        raise RecordError(f"The file holds {count} games, which this one would replace. {advice}")


def _count(data: bytes, encoding: str | None = None) -> int:
    try:
        return len(_sheets_in(data, encoding))
    except _NoGame:
        return 0
    except EncodingError as doubt:  # any that fits will do for counting
        return _count(data, next(iter(doubt.previews)))


def file_name(record: Record, ending: str) -> str:
    """Name a download for its game."""
    words = record.title or " ".join([*record.names, record.date])
    return (re.sub(r"\W+", "-", words.lower()).strip("-")[:60] or "game") + ending


def left_out(record: Record, ending: str) -> str:
    """Say what a file with this ending cannot hold of a record, if anything."""
    if ending.lower() in SHEET_ENDINGS and (record.has_side_lines or record.notes.annotations):
        return "A score sheet holds the main line only. For side lines and reviews, use .json."
    return ""
