"""A sheet that is being written or mended: its cells as they stand, and what follows from them.

An edit changes only the cells that it is about. So whatever else was written, readable or not,
is still there afterwards.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from prophecies.core.rules import Seat
from prophecies.games.seven.engine.spelling import SUITS
from prophecies.games.seven.sheet import house
from prophecies.games.seven.sheet.audit import RoundAudit, audit
from prophecies.games.seven.sheet.blame import likeliest
from prophecies.games.seven.sheet.convert import name_cell, to_rows
from prophecies.games.seven.sheet.editing import Spot, copied, spots
from prophecies.games.seven.sheet.model import BID_LINE, UNPLAYED_LINE, Sheet, SheetRound, Slip
from prophecies.games.seven.sheet.reading import read_sheet
from prophecies.games.seven.sheet.sums import Disagreement, disagreements
from prophecies.games.seven.sheet.terms import BID, HEADINGS, UNPLAYED
from prophecies.records.grid import Grid, Row, guarded

_MOST_TRICKS_TRIED = 40  # a whole game by the rulebook; each trial checks the whole sheet


class Swap(NamedTuple):
    """Two cards of one trick, each under the other's player."""

    round: int
    trick: int
    seats: tuple[Seat, Seat]

    def applied(self, now: SheetRound) -> SheetRound:
        now, (a, b) = copied(now), ((self.trick, seat) for seat in self.seats)
        now.cards[a], now.cards[b] = now.cards[b], now.cards[a]
        return now


@dataclass(frozen=True)
class WorkingSheet:
    grid: Grid
    least_rounds: int = 1  # a round that was just begun has no row yet

    @classmethod
    def blank(cls, names: Sequence[str], options: Mapping[str, int]) -> "WorkingSheet":
        rows = to_rows(Sheet(tuple(names), [SheetRound()], options=options), guarded)
        header, *body = (Row(n, list(map(str, row))) for n, row in enumerate(rows, 1))
        return cls(Grid([], header, body))

    @cached_property
    def sheet(self) -> Sheet:
        sheet = read_sheet(self.grid)
        sheet.rounds += [SheetRound() for _ in range(self.least_rounds - len(sheet.rounds))]
        return sheet

    @cached_property
    def _checked(self) -> tuple[list[RoundAudit], list[Slip]]:
        return audit(self.sheet)

    @property
    def audits(self) -> list[RoundAudit]:
        return self._checked[0]

    @cached_property
    def slips(self) -> list[Slip]:
        return likeliest(self.sheet, *self._checked)

    @cached_property
    def disagreements(self) -> list[Disagreement]:
        """The sums that are wrong. While there are slips, the cards give none to compare."""
        return [] if self.slips else disagreements(self.sheet, self.audits)

    @cached_property
    def swaps(self) -> list[Swap]:
        """Find swaps that would each settle the first slip, or the sums, and spoil nothing."""
        if self.slips:
            first = self._checked[1][0]
            tricks = [] if first.row else [(first.round, n) for n in range(1, first.line + 1)]
        else:
            played = self.audits if self.disagreements else []
            tricks = [(a.number, n) for a in played for n in range(1, a.tricks + 1)]
        swaps = [
            Swap(number, trick, seats)
            for number, trick in (tricks if len(tricks) <= _MOST_TRICKS_TRIED else ())
            for seats in combinations(range(len(self.sheet.names)), 2)
            if all((trick, seat) in self.sheet.rounds[number - 1].cards for seat in seats)
        ]
        left = {swap: n for swap in swaps if (n := self._left_after(swap)) is not None}
        return [swap for swap, n in left.items() if n == min(left.values())]

    def _left_after(self, swap: Swap) -> int | None:
        """Count what a swap would leave to mend, or return None if it is no help."""
        rounds = list(self.sheet.rounds)
        now = rounds[swap.round - 1] = swap.applied(rounds[swap.round - 1])
        # Where only a sum objects, the next leader may have been written to fit the cards.
        leader = None if self.slips else now.leads.pop(swap.trick + 1, None)
        audits, slips = audit(replace(self.sheet, rounds=rounds))
        wrong = [] if slips else disagreements(self.sheet, audits)
        if self.slips:
            broken = [slip[:3] for slip in self._checked[1]]
            others = {*broken} - {broken[0]}
            return len(slips) + len(wrong) if {slip[:3] for slip in slips} <= others else None
        if slips or wrong:
            return None
        return 0 if leader in (None, audits[swap.round - 1].leaders.get(swap.trick + 1)) else 1

    @property
    def _language(self) -> str:
        return self.sheet.columns.language

    def row(self, number: int) -> Row:
        return next(row for row in (*self.grid.above, *self.grid.rows) if row.number == number)

    def written(self, number: int, spot: Spot) -> str:
        """Return a cell of a round as it was typed."""
        row = self.sheet.rows.get((number, spot.line))
        return self.row(row).at(self._column(spot)) if row else ""

    def _column(self, spot: Spot) -> int | None:
        columns = self.sheet.columns
        is_named = spot.kind in ("lead", "future", "note")
        return columns.named.get(spot.kind) if is_named else columns.seats[spot.seat]

    def with_round(self, number: int, now: SheetRound) -> "WorkingSheet":
        """Write the cells in which a round has changed."""
        draft, old = self, self.sheet.rounds[number - 1]
        for spot in spots(len(self.sheet.names)).values():
            if (value := spot.value_in(now)) != spot.value_in(old):
                draft = draft.with_cell(number, spot, value)
        return draft

    def cleared(self, number: int, cells: Iterable[Spot]) -> "WorkingSheet":
        """Empty these cells, readable or not."""
        draft = self
        for spot in cells:
            if self.written(number, spot):
                draft = draft.with_cell(number, spot, "")
        return draft

    def with_cell(self, number: int, spot: Spot, text: str) -> "WorkingSheet":
        """Write a value as `Spot.value_in` gives it, in the sheet's own language."""
        column = self._column(spot)
        if column is None:
            return self._with_column(spot.kind).with_cell(number, spot, text)
        if spot.kind == "lead" and text:
            text = str(name_cell(self.sheet.names[int(text)], guarded, self._language))
        elif spot.kind != "note":
            language = self.sheet.suits_language
            text = "".join(SUITS[c].written(language)[0] if c in SUITS else c for c in text)
        if row := self.sheet.rows.get((number, spot.line)):
            return self.with_cells(row, {column: text})
        cells = self._place(number, spot.line) | {column: text}
        earlier = [(at, row) for at, row in self.sheet.rows.items() if at < (number, spot.line)]
        later = [row for at, row in self.sheet.rows.items() if at > (number, spot.line)]
        if earlier and max(earlier)[0][0] == number:
            return self._inserted(max(earlier)[1] + 1, cells)
        end = (self.grid.rows or [self.grid.header])[-1].number + 1
        return self._inserted(min(later, default=end), cells)

    def _place(self, number: int, line: int) -> dict[int, str]:
        term = {BID_LINE: BID, UNPLAYED_LINE: UNPLAYED}.get(line)
        label = term.written(self._language)[0] if term else str(line)
        named = self.sheet.columns.named
        return {named["round"]: str(number), named["trick"]: label}

    def _with_column(self, name: str) -> "WorkingSheet":
        width = max(len(row.cells) for row in (self.grid.header, *self.grid.rows))
        heading = HEADINGS[name].written(self._language)[0]
        return self._with(header=_filled(self.grid.header, {width: heading}))

    def _with(self, rows: list[Row] | None = None, header: Row | None = None) -> "WorkingSheet":
        rows = self.grid.rows if rows is None else rows
        return replace(self, grid=replace(self.grid, rows=rows, header=header or self.grid.header))

    def _inserted(self, number: int, cells: Mapping[int, str]) -> "WorkingSheet":
        new = _filled(Row(number, [""] * len(self.grid.header.cells)), cells)
        above = [row for row in self.grid.rows if row.number < number]
        below = [Row(row.number + 1, row.cells) for row in self.grid.rows[len(above) :]]
        return self._with([*above, new, *below])

    def _without(self, numbers: set[int]) -> "WorkingSheet":
        gone = [number for number in numbers if number > self.grid.header.number]
        rows = [
            Row(row.number - sum(number < row.number for number in gone), row.cells)
            for row in self.grid.rows
            if row.number not in numbers
        ]
        above = [row for row in self.grid.above if row.number not in numbers]
        return replace(self, grid=replace(self.grid, above=above, rows=rows))

    def with_cells(self, number: int, cells: Mapping[int, str]) -> "WorkingSheet":
        return self._with([_filled(r, cells) if r.number == number else r for r in self.grid.rows])

    def with_sum(self, wrong: Disagreement) -> "WorkingSheet":
        numbers = map(str, wrong.by_cards)
        cells = dict(zip(self.sheet.columns.seats, numbers, strict=True))
        return self.with_cells(wrong.row.number, cells)

    def with_rules(self, options: Mapping[str, int]) -> "WorkingSheet":
        draft = self._without(set(self.sheet.rule_rows))
        cells = house.rules_row(options, len(self.sheet.names), self._language)
        columns = self.sheet.columns
        free = sorted({*columns.named.values(), *columns.seats} - {columns.named.get("note")})
        row = dict(zip(free, cells, strict=False))
        return draft._inserted(self.grid.header.number + 1, row) if cells else draft

    def without_last_round(self) -> "WorkingSheet":
        last = len(self.sheet.rounds)
        rows = {row for (number, _), row in self.sheet.rows.items() if number == last}
        return replace(self._without(rows), least_rounds=1)

    def is_placed(self, row: int) -> bool:
        return row in self.sheet.rows.values()

    def places_for(self, row: int) -> Iterator[tuple[int, int]]:
        """Offer the rounds and lines that a row which fits none may have been meant for."""
        rows = self.sheet.rows
        above = [(at, place) for place, at in rows.items() if at < row]
        number, line = max(above)[1] if above else (1, BID_LINE - 1)
        places = [(number, min(line + 1, UNPLAYED_LINE)), (number, UNPLAYED_LINE)]
        places += [(number + 1, BID_LINE)] if number < self.sheet.most_rounds else []
        return (place for place in dict.fromkeys(places) if place not in rows)

    def with_row_placed(self, row: int, number: int, line: int) -> "WorkingSheet":
        return self.with_cells(row, self._place(number, line))

    def with_row_as_note(self, number: int) -> "WorkingSheet":
        """Move what could not be read of a row into its note, so that it is settled but kept."""
        draft = self if "note" in self.sheet.columns.named else self._with_column("note")
        columns, row = draft.sheet.columns, self.row(number)
        note = columns.named["note"]
        kept = columns.known if self.is_placed(number) else {note}
        moved = {i: cell for i, cell in enumerate(row.cells) if cell and i not in kept}
        text = " ".join(filter(None, [row.at(note), *moved.values()]))
        return draft.with_cells(number, dict.fromkeys(moved, "") | {note: str(guarded(text))})


def _filled(row: Row, cells: Mapping[int, str]) -> Row:
    width = max(len(row.cells), max(cells) + 1)
    return Row(row.number, [cells.get(index, row.at(index)) for index in range(width)])
