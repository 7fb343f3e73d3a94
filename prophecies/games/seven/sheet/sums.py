"""A sheet's own total and score rows, against what its cards give."""

from collections.abc import Sequence
from typing import NamedTuple

from prophecies.core.messages import Message
from prophecies.games.seven.sheet.audit import RoundAudit
from prophecies.games.seven.sheet.model import Sheet, SumRow
from prophecies.records.grid import in_row


class Disagreement(NamedTuple):
    row: SumRow
    by_cards: tuple[int, ...]

    @property
    def words(self) -> Message:
        own = " ".join("?" if n is None else str(n) for n in self.row.numbers)
        text = Message("The sheet's own score is {own}, but the cards give {right}.", own=own)
        return in_row(self.row.number, text.filled(right=" ".join(map(str, self.by_cards))))


def disagreements(sheet: Sheet, audits: Sequence[RoundAudit]) -> list[Disagreement]:
    """A row may give its round's points, the totals after that round, or the final totals."""
    zeros = (0,) * len(sheet.names)
    points, totals = [zeros], [zeros]
    for found in audits:
        points.append(found.points or zeros)
        totals.append(tuple(map(sum, zip(totals[-1], points[-1], strict=True))))
    wrong = []
    for row in sheet.sums:
        after = min(row.round, len(audits)) or len(audits)
        right = [totals[after], points[after], totals[-1]]
        if row is not sheet.sums[-1] and row.round == sheet.sums[-1].round:
            right += points + totals  # a block at the foot, with a row for each round
        if row.round > len(audits):
            right.append(zeros)  # a form's round that was not played
        misses = [
            sum(own not in (None, n) for own, n in zip(row.numbers, numbers, strict=True))
            for numbers in right
        ]
        if min(misses):
            is_last = row is sheet.sums[-1] and all(r.round == row.round for r in sheet.sums)
            nearest = 0 if is_last or misses[0] <= misses[1] else 1
            wrong.append(Disagreement(row, right[nearest]))
    return wrong
