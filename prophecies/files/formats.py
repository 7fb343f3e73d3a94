"""Any file to the games in it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import TypeAlias

from prophecies import catalog
from prophecies.core.errors import RecordError, quoted
from prophecies.core.messages import Message, Words, all_of, any_of, headed, in_english, series
from prophecies.core.words import counted, listed
from prophecies.files.moving_notes import with_notes_of
from prophecies.kit.parts import SheetKit
from prophecies.records import storage
from prophecies.records.disk import read_bytes
from prophecies.records.grid import Grid, IsHeader, read_csv
from prophecies.records.limits import MAX_GAMES, check_size
from prophecies.records.notes import with_topic, without
from prophecies.records.reading import Reading, Written
from prophecies.records.record import READ_ID, bare, new_id
from prophecies.records.text import EncodingError, decode
from prophecies.records.timeline import checked
from prophecies.records.workbook import is_workbook, read_workbook

READ_ENDINGS = (".json", ".csv", ".tsv", ".txt", ".xlsx", ".ods", ".xls")
_AS_WRITTEN = "as_written"

FoundSheet: TypeAlias = tuple[str, SheetKit, Grid]  # the game, its kind of sheet, and the cells


class _NoGame(RecordError):
    """The whole file could be read, and has no score sheet in it."""


@contextmanager
def naming(name: Words) -> Iterator[None]:
    """Begin the message of any RecordError with the file's name."""
    try:
        yield
    except RecordError as error:
        error.args = (headed(name, error.words),)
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
    def place(self) -> Words:
        """Say where the game stands in its file, if there are others."""
        if not self.sheet or self.count == 1:
            return ""
        grid = self.sheet[2]
        # Translators: Where a game stands in a workbook, within brackets.
        worksheet = Message("worksheet {name}", name=quoted(grid.worksheet))
        row = Message("from row {row}", row=(grid.rows or [grid.header])[0].number)
        if not grid.worksheet:
            return row
        return series([worksheet, row]) if grid.header.number > 9 else worksheet

    def said(self, file: Words) -> Words:
        """Name the game in a message. A file's first game goes by the file's name."""
        numbered = Message("{file} (game {number})", file=file, number=self.number)
        return file if self.number == 1 else numbered

    def name(self, file: str) -> str:
        """The same as a key, which no language changes."""
        return in_english(self.said(file))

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


def games_in_one_of_many(data: bytes, encoding: str | None) -> list[FoundGame]:
    """An encoding that is named for many files is meant for those that are not UTF-8."""
    try:
        return games_in(data)
    except EncodingError:
        return games_in(data, encoding)


def packed(reading: Reading) -> bytes:
    """Write one record with a game's moves, its notes and its file as written."""
    record = reading.record
    if reading.written:
        record = replace(record, notes=with_topic(record.notes, _AS_WRITTEN, reading.written.text))
    return storage.dumps(record)


def check_notes(reading: Reading) -> None:
    """Refuse what could not be opened again, such as side lines that are nested too deep."""
    read(storage.dumps(reading.record)).require_no_slips(Message("The notes"))


def _unpacked(outer: Reading) -> Reading:
    """Undo `packed`. The moves and slips are read again, and the notes go onto them."""
    noted = outer.record
    if not isinstance(text := noted.notes.annotations.get(_AS_WRITTEN), str):
        return outer
    with naming(_AS_WRITTEN):
        record = (reading := _games_in(text.encode(), None)[0].read_as_written()).record
        if len({(r.game, len(r.players), repr(r.content)) for r in (record, noted)}) > 1:
            raise RecordError(Message("This is another game than the record's own."))
    noted = replace(noted, notes=without(noted.notes, _AS_WRITTEN))
    if bare(noted.events) != bare(record.events):
        moves = replace(record, id=noted.id, title=noted.title, date=noted.date)
        noted = with_notes_of(moves, noted, is_corrected=True)
        edited = Message(
            "The events differ from the text in {key}, which counts.", key=quoted(_AS_WRITTEN)
        )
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
                raise RecordError(
                    Message("The file has more than the limit of {most} games.", most=MAX_GAMES)
                )
            return [(game, sheet, grid) for grid in grids]
    if not data.strip():
        raise _NoGame(Message("The file is empty."))
    no_header = Message("No header row was found. A score sheet has the columns {columns}.")
    raise _NoGame(no_header.filled(columns=any_of(hints)))


def read_grid(data: bytes, is_header: IsHeader, encoding: str | None = None) -> Grid | None:
    """Return a file's first table, or None if no row is its header."""
    tables = _tables(data, is_header, encoding)
    if len(tables) < 2:
        return tables[0] if tables else None
    first, *others = tables
    unread = all_of(quoted(grid.worksheet) for grid in others)
    note = Message(
        "Only the worksheet {name} was read, not {others}.",
        name=quoted(first.worksheet),
        others=unread,
    )
    return replace(first, warnings=(note, *first.warnings))


def _tables(data: bytes, is_header: IsHeader, encoding: str | None) -> list[Grid]:
    if is_workbook(data):
        return read_workbook(data, is_header)
    grid = read_csv(decode(data, encoding), is_header)
    return [grid] if grid else []


def sheet_count(data: bytes, encoding: str | None = None) -> int:
    """Count the score sheets in a file, in whichever encoding."""
    try:
        return len(_sheets_in(data, encoding))
    except _NoGame:
        return 0
    except EncodingError as doubt:  # any that fits will do for counting
        return sheet_count(data, next(iter(doubt.previews)))
