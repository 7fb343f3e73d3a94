"""A grid of cells to a Sheet. A cell that cannot be read becomes a slip, and reading goes on."""

from collections.abc import Iterator
from contextlib import contextmanager

from prophecies.core.errors import NotationError, quoted
from prophecies.core.messages import Message, any_of, paragraph
from prophecies.core.rules import Seat
from prophecies.games.seven.engine.cards import TRICKS, Suit
from prophecies.games.seven.sheet import house
from prophecies.games.seven.sheet.cells import (
    is_blank,
    is_blank_or_zero,
    is_sum,
    plain,
    read_bid,
    read_card,
    read_cards,
    read_line,
    read_sum,
    suits_language,
    whole_number,
)
from prophecies.games.seven.sheet.columns import bad_header, columns_of, player_name
from prophecies.games.seven.sheet.model import (
    BID_LINE,
    UNPLAYED_LINE,
    Sheet,
    SheetRound,
    Slip,
    SumRow,
    line_name,
)
from prophecies.games.seven.sheet.terms import BID, HEADINGS, UNPLAYED
from prophecies.records.grid import Grid, Row, in_row, unguarded
from prophecies.records.record import name_key


def read_sheet(grid: Grid) -> Sheet:
    reader = _Reader(grid, frozenset())
    if reader.astray:
        reader = _Reader(grid, frozenset(reader.astray))
    sheet = reader.sheet
    reader.check_everyone_plays()
    while sheet.rounds and sheet.rounds[-1].is_blank:  # a form's rounds that were never played
        spare = sheet.rounds.pop().notes.values()
        sheet.comment = "\n".join(filter(None, [sheet.comment, *spare]))
    return sheet


class _Reader:
    def __init__(self, grid: Grid, misplaced: frozenset[int]) -> None:
        """`misplaced` are the rows that an earlier reading found `astray`."""
        self.grid, self._misplaced = grid, misplaced
        self.astray: set[int] = set()  # rows that are out of order, and take another's place
        self._leaps: set[int] = set()  # rows that do not follow on from the row above
        self.columns, warnings = columns_of(grid)
        language, seats = self.columns.language, self.columns.seats
        names = tuple(player_name(grid.header.cells[index], language) for index in seats)
        self.sheet = Sheet(names, columns=self.columns, warnings=[*grid.warnings, *warnings])
        named = self.columns.named
        played = (row for row in grid.rows if read_line(row.at(named["trick"])) is not None)
        suits = {row.at(index) for row in played for index in (named["future"], *seats)}
        self.sheet.suits_language = suits_language(suits, language)
        self.round, self.line = 1, BID_LINE - 1
        self.taken: set[int] = set()  # the rows of house rules, which come before all else
        for row in (*grid.above, *grid.rows):
            self._house_rules(row)
        title = (row.cells for row in grid.above if row.number not in self.taken)
        self.sheet.title = " · ".join(", ".join(map(unguarded, filter(None, c))) for c in title)
        for row in grid.rows:
            if row.number not in self.taken:
                self._read(row)

    def _house_rules(self, row: Row) -> None:
        sheet, is_title = self.sheet, row.number < self.grid.header.number
        note = None if is_title else self.columns.named.get("note")
        skipped = () if is_title else (note, *self.columns.left_out)
        cells = [cell for index, cell in enumerate(row.cells) if cell and index not in skipped]
        if not house.names_rules(cells):
            return
        try:
            rules = house.read_rules(cells)
        except NotationError as error:
            if is_title or len(cells) == 1:  # it may be a remark, as it is on older sheets
                kept = paragraph(error.words, Message("The row is kept as a remark."))
                sheet.warnings.append(in_row(row.number, kept))
                return
            sheet.slips.append(Slip(1, BID_LINE, None, error.words, row.number, "rules"))
        else:
            sheet.options = house.differing({**sheet.options, **rules}, len(sheet.names))
            sheet.rule_rows.append(row.number)
            self._remark(row, note)
        self.taken.add(row.number)

    def check_everyone_plays(self) -> None:
        """A player with nothing written would otherwise make every bid and trick look wrong."""
        rounds = self.sheet.rounds
        cells = [cell for now in rounds for cell in (*now.cards, *now.unreadable)]
        playing = {seat for now in rounds for seat in now.bids} | {seat for _, seat in cells}
        for seat, name in enumerate(self.sheet.names):
            if seat not in playing and any(now.last_trick > 1 and now.cards for now in rounds):
                raise bad_header(
                    self.grid,
                    Message(
                        "The column {name} has no bid and no card, "
                        "though the game has {players} players.",
                        name=quoted(name),
                        players=len(self.sheet.names),
                    ),
                )

    def _read(self, row: Row) -> None:
        named = {column: row.at(self.columns.named.get(column)) for column in HEADINGS}
        seats = [row.at(index) for index in self.columns.seats]
        if [plain(cell) for cell in seats] == [
            plain(self.grid.header.at(i)) for i in self.columns.seats
        ]:
            return  # the header again, above another round
        note = self.columns.named.get("note")
        labels = [named["round"], named["trick"] or named["future"] or named["lead"]]
        if label := next(filter(is_sum, labels), ""):
            below = self.round if self.sheet.rows else 0
            number = whole_number(named["round"], "round") or below
            numbers = list(map(read_sum, seats))
            self.sheet.sums.append(SumRow(row.number, label, number, seats, numbers))
            self._remark(row, note)
            return
        known, left_out = self.columns.known, self.columns.left_out
        stray = [cell for index, cell in enumerate(row.cells) if cell and index not in known]
        words = [cell for index, cell in enumerate(row.cells) if cell and index not in left_out]
        if len(words) == 1 and self._is_prose(words[0], named):
            self._remark(row, note if named["note"] else self.columns.named["round"])
            return
        try:
            self._place(row, named, seats)
        except NotationError as error:
            self.sheet.slips.append(Slip(self.round, self.line + 1, None, error.words, row.number))
            return
        if stray:
            text = Message("{text} stands in a column that has no heading.", text=quoted(stray[0]))
            self.sheet.slips.append(Slip(self.round, self.line, None, text, row.number))

    @staticmethod
    def _is_prose(cell: str, named: dict[str, str]) -> bool:
        """Tell a remark on a row of its own from a row of the game with a single cell."""
        if cell == named["note"]:
            return True
        unsplit = max(map(cell.count, ",;\t")) >= 4  # a row saved with another delimiter
        return cell == named["round"] and whole_number(cell, "round") is None and not unsplit

    def _remark(self, row: Row, column: int | None) -> None:
        """Keep a remark with the row above it."""
        text = unguarded(row.at(column))
        if text and column is not None and self.line >= BID_LINE:
            self.sheet.remarks.append(((self.round, self.line), row.number, column))
            notes = self.sheet.rounds[self.round - 1].notes
            notes[self.line] = "\n".join(filter(None, [notes.get(self.line), text]))
        elif text:
            self.sheet.comment = "\n".join(filter(None, [self.sheet.comment, text]))

    def _place(self, row: Row, named: dict[str, str], seats: list[str]) -> None:
        """Work out which line of which round a row is, and read its cells."""
        empty = all(map(is_blank, [named["future"], named["lead"], *seats]))
        above, note = (self.round, self.line), self.columns.named.get("note")
        if not is_blank(named["round"]):
            number = whole_number(named["round"], "round")
            if number is None or not 1 <= number <= self.sheet.most_rounds:
                raise NotationError(
                    Message(
                        "{text} is not a round. A game has at most as many rounds "
                        "as players, or as its house rules say, numbered from 1.",
                        text=quoted(named["round"]),
                    )
                )
            if number != self.round:
                self.round, self.line = number, BID_LINE - 1
        if empty and is_blank(named["trick"]):
            self._remark(row, note)
            return
        line = read_line(named["trick"])
        if line is None:
            raise NotationError(
                Message(
                    "{text} is not a trick. "
                    "The trick column holds {bid}, 1 to {last}, or {unplayed}.",
                    text=quoted(named["trick"]),
                    bid=BID,
                    last=TRICKS,
                    unplayed=UNPLAYED,
                )
            )
        self._check_place(row, line, above)
        while len(self.sheet.rounds) < self.round:
            self.sheet.rounds.append(SheetRound())
        self.line, self.sheet.rows[self.round, line] = line, row.number
        self._remark(row, note)
        self._cells(self.sheet.rounds[self.round - 1], named, seats)

    def _check_place(self, row: Row, line: int, above: tuple[int, int]) -> None:
        """Of two rows for one place, the slip is in the one that is out of order."""
        place = number, _ = self.round, line
        opens = line == BID_LINE and number == above[0] + 1
        if not (opens or (number == above[0] and line in (above[1] + 1, UNPLAYED_LINE))):
            self._leaps.add(row.number)
        taken = self.sheet.rows.get(place)
        if taken in self._leaps:
            self.astray.add(taken)
        if taken or row.number in self._misplaced:
            self.round, self.line = above
            # Translators: {line} is the name of a row: bid, trick 3 or unplayed.
            text = Message("Round {round} already has its {line} row, row {taken}.", taken=taken)
            if not taken:
                text = Message(
                    "This row is out of order, and round {round} has its {line} row further down."
                )
            raise NotationError(text.filled(round=number, line=line_name(line)))

    def _cells(self, now: SheetRound, named: dict[str, str], seats: list[str]) -> None:
        line, future, lead = self.line, named["future"], named["lead"]
        language = self.sheet.suits_language
        if not is_blank_or_zero(future):
            with self._cell(None):
                if line in (BID_LINE, UNPLAYED_LINE):
                    raise NotationError(
                        Message("The Future card {text} needs a trick's row.", text=quoted(future))
                    )
                now.future[line] = Suit.parse(plain(future), language)
        keys = [name_key(name) for name in self.sheet.names]
        spellings = (name_key(player_name(lead, self.columns.language)), str(whole_number(lead)))
        leader = next((keys.index(key) for key in spellings if key in keys), None)
        if leader is not None:
            now.leads[line] = leader
        elif not is_blank_or_zero(lead):
            text = Message(
                "The leader {text} is none of {names}.",
                text=quoted(lead),
                names=any_of(self.sheet.names),
            )
            self.sheet.slips.append(Slip(self.round, line, None, text, column="lead"))
        for seat, cell in enumerate(seats):
            if is_blank_or_zero(cell):
                continue
            with self._cell(seat):
                if line == BID_LINE:
                    now.bids[seat] = read_bid(cell, len(seats))
                elif line == UNPLAYED_LINE:
                    now.unplayed[seat] = read_cards(cell, language)
                else:
                    now.cards[line, seat] = read_card(cell, language)

    @contextmanager
    def _cell(self, seat: Seat | None) -> Iterator[None]:
        try:
            yield
        except NotationError as error:
            column = "future" if seat is None else ""
            self.sheet.slips.append(Slip(self.round, self.line, seat, error.words, column=column))
            self.sheet.rounds[self.round - 1].unreadable.add((self.line, seat))
