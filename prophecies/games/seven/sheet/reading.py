"""A grid of cells to a Sheet. A cell that cannot be read becomes a slip, and reading goes on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from prophecies.core.errors import NotationError, RecordError, quoted
from prophecies.core.rules import Seat
from prophecies.core.words import listed
from prophecies.games.seven.engine.cards import PLAYER_COUNTS, TRICKS, Suit
from prophecies.games.seven.sheet.cells import (
    is_blank,
    is_sum,
    plain,
    read_bid,
    read_card,
    read_cards,
    read_line,
    whole_number,
)
from prophecies.games.seven.sheet.model import (
    BID_LINE,
    NAMED_COLUMNS,
    UNPLAYED_LINE,
    Sheet,
    SheetRound,
    Slip,
    line_name,
)
from prophecies.records.grid import Grid, Row, unguarded
from prophecies.records.record import check_names, name_key


def column_name(cell: str) -> str | None:
    """Return the named column that a header cell stands for, or None for a player."""
    key = name_key(cell).removesuffix("s")
    return key if key in NAMED_COLUMNS else None


def is_header(cells: Sequence[str]) -> bool:
    return len({column_name(cell) for cell in cells if len(cell) < 10} - {None}) >= 3


def read_sheet(grid: Grid) -> Sheet:
    reader = _Reader(grid)
    for row in grid.rows:
        reader.read(row)
    sheet = reader.sheet
    reader.check_everyone_plays()
    while sheet.rounds and sheet.rounds[-1].is_blank:  # a form's rounds that were never played
        spare = sheet.rounds.pop().notes.values()
        sheet.comment = "\n".join(filter(None, [sheet.comment, *spare]))
    return sheet


def _title(rows: Sequence[Row]) -> str:
    return " · ".join(", ".join(map(unguarded, filter(None, row.cells))) for row in rows)


def _name(cell: str) -> str:
    """A player who shares a named column's name is written with an apostrophe before it."""
    return cell[1:] if cell.startswith("'") and column_name(cell.lstrip("'")) else unguarded(cell)


class _Reader:
    def __init__(self, grid: Grid) -> None:
        self.header = grid.header
        self.columns: dict[str, int] = {}
        self.seats: list[int] = []
        for index, cell in enumerate(grid.header.cells):
            if column := column_name(cell):
                if column in self.columns:
                    raise self._bad_header(f"There are two {quoted(column)} columns.")
                self.columns[column] = index
            elif cell:
                self.seats.append(index)
        names = tuple(_name(grid.header.cells[index]) for index in self.seats)
        for needed in ("round", "trick", "future"):
            if needed not in self.columns:
                raise self._bad_header(f"The header has no {quoted(needed)} column.")
        if len(names) not in PLAYER_COUNTS:
            raise self._bad_header(
                f"The game is for 3 or 4 players, and the header has {len(names)}: "
                f"{listed(map(quoted, names[:8])) or 'none'}. Every column other than "
                f"{listed(NAMED_COLUMNS)} is a player."
            )
        try:
            check_names(names)
        except RecordError as error:
            raise self._bad_header(str(error)) from None
        self.used = {*self.columns.values(), *self.seats, *self._row_numbers(grid)}
        self.sheet = Sheet(names, title=_title(grid.above))
        self.round, self.line = 1, BID_LINE - 1

    def check_everyone_plays(self) -> None:
        """A column such as "Winner" would otherwise make every bid and trick look wrong."""
        rounds = self.sheet.rounds
        playing = {seat for now in rounds for seat in (*now.bids, *(s for _, s in now.cards))}
        for seat, name in enumerate(self.sheet.names):
            if seat not in playing and any(now.last_trick > 1 and now.cards for now in rounds):
                raise self._bad_header(
                    f"The column {quoted(name)} has no bid and no card. Every column other than "
                    f"{listed(NAMED_COLUMNS)} is a player, so remove it, or call it note."
                )

    def _bad_header(self, text: str) -> RecordError:
        return RecordError(f"row {self.header.number}: {text}")

    @staticmethod
    def _row_numbers(grid: Grid) -> list[int]:
        """Find the unnamed first column in which pandas and R number the rows."""
        first = [row.cells[0] for row in grid.rows]
        return [0] if not grid.header.cells[0] and all(map(str.isdigit, first)) else []

    def read(self, row: Row) -> None:
        named = {column: row.at(self.columns.get(column)) for column in NAMED_COLUMNS}
        seats = [row.at(index) for index in self.seats]
        if [plain(cell) for cell in seats] == [plain(self.header.cells[i]) for i in self.seats]:
            return  # the header again, above another round
        labels = [named["round"], named["trick"] or named["future"] or named["lead"]]
        if any(map(is_sum, labels)):
            numbers = [n for cell in seats if (n := whole_number(cell)) is not None]
            if len(numbers) == len(seats):
                self.sheet.scores[row.number] = numbers
            self._remark(named["note"])
            return
        stray = [cell for index, cell in enumerate(row.cells) if cell and index not in self.used]
        words = [cell for cell in row.cells if cell]
        if len(words) == 1 and self._is_prose(words[0], named):
            self._remark(words[0])
            return
        try:
            self._place(row, named, seats)
        except NotationError as error:
            self.sheet.slips.append(Slip(self.round, self.line + 1, None, str(error), row.number))
            return
        if stray:
            text = f"{quoted(stray[0])} stands in a column that has no heading."
            self.sheet.slips.append(Slip(self.round, self.line, None, text, row.number))

    @staticmethod
    def _is_prose(cell: str, named: dict[str, str]) -> bool:
        """Tell a remark on a row of its own from a row of the game with a single cell."""
        if cell == named["note"]:
            return True
        unsplit = max(map(cell.count, ",;\t")) >= 4  # a row saved with another delimiter
        return cell == named["round"] and whole_number(cell, "round") is None and not unsplit

    def _remark(self, text: str) -> None:
        """Keep a remark with the row above it."""
        text = unguarded(text)
        if text and self.line >= BID_LINE:
            notes = self.sheet.rounds[self.round - 1].notes
            notes[self.line] = "\n".join(filter(None, [notes.get(self.line), text]))
        elif text:
            self.sheet.comment = "\n".join(filter(None, [self.sheet.comment, text]))

    def _place(self, row: Row, named: dict[str, str], seats: list[str]) -> None:
        """Work out which line of which round a row is, and read its cells."""
        empty = all(map(is_blank, [named["future"], named["lead"], *seats]))
        if not is_blank(named["round"]):
            number = whole_number(named["round"], "round")
            if number is None or not 1 <= number <= max(PLAYER_COUNTS):
                raise NotationError(
                    f"{quoted(named['round'])} is not a round. A game has at most as many rounds "
                    "as players, numbered from 1."
                )
            if number != self.round:
                self.round, self.line = number, BID_LINE - 1
        if empty and is_blank(named["trick"]):
            self._remark(named["note"])
            return
        line = read_line(named["trick"])
        if line is None:
            raise NotationError(
                f"{quoted(named['trick'])} is not a trick. The trick column holds bid, "
                f"1 to {TRICKS}, or unplayed."
            )
        while len(self.sheet.rounds) < self.round:
            self.sheet.rounds.append(SheetRound())
        now = self.sheet.rounds[self.round - 1]
        if line in now.rows:
            raise NotationError(
                f"Round {self.round} already has its {line_name(line)} row, row {now.rows[line]}."
            )
        self.line, now.rows[line] = line, row.number
        self._remark(named["note"])
        self._cells(now, named, seats)

    def _cells(self, now: SheetRound, named: dict[str, str], seats: list[str]) -> None:
        line, future, lead = self.line, named["future"], named["lead"]
        if not is_blank(future):
            with self._cell(None):
                if line in (BID_LINE, UNPLAYED_LINE):
                    raise NotationError(f"The Future card {quoted(future)} needs a trick's row.")
                now.future[line] = Suit.parse(plain(future))
        keys = [name_key(name) for name in self.sheet.names]
        spellings = (name_key(_name(lead)), str(whole_number(lead)))
        leader = next((keys.index(key) for key in spellings if key in keys), None)
        if leader is not None:
            now.leads[line] = leader
        elif not is_blank(lead):
            text = f"The leader {quoted(lead)} is none of {listed(self.sheet.names, 'or')}."
            self.sheet.slips.append(Slip(self.round, line, None, text))
        for seat, cell in enumerate(seats):
            if is_blank(cell):
                continue
            with self._cell(seat):
                if line == BID_LINE:
                    now.bids[seat] = read_bid(cell, len(seats))
                elif line == UNPLAYED_LINE:
                    now.unplayed[seat] = read_cards(cell)
                else:
                    now.cards[line, seat] = read_card(cell)

    @contextmanager
    def _cell(self, seat: Seat | None) -> Iterator[None]:
        try:
            yield
        except NotationError as error:
            self.sheet.slips.append(Slip(self.round, self.line, seat, str(error)))
            self.sheet.rounds[self.round - 1].unreadable.add((self.line, seat))
