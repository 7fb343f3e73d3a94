"""What a game's coach gives the pages, and a stored review as every viewer of it draws it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple

from prophecies.core.errors import RecordError
from prophecies.core.rules import Audience, M, Seat, V, Viewer
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Html, h, signal_button, table
from prophecies.kit.board import Names, Picks
from prophecies.kit.parts import Chart, Hint, Rows
from prophecies.records.record import Record

REVIEWS = "reviews"  # the record's annotation: by seat, a review as its coach wrote it


class ReviewedMove(NamedTuple):
    """One reviewed decision, made after `step` events. Moves are in the game's notation."""

    step: int
    label: str
    played: str
    best: str
    cost: float
    margin: float
    mistake: bool
    answers: Sequence[str]
    values: Mapping[str, float]


class Shares(NamedTuple):
    """A seat's score over a game: what the cards were worth, what the choices cost, the rest."""

    deal: float
    skill: float
    luck: float


class Report(NamedTuple, Generic[V]):
    """A stored review, read."""

    seat: Seat
    moves: Sequence[ReviewedMove]
    parts: Mapping[str, Mapping[str, float]]  # by round: the causes of its score, then the score
    parts_key: str  # what those causes mean
    shares: Shares
    missing: Sequence[str]
    chart: Chart[V]
    remarks: Callable[[V], Html]  # stand below the chart

    @property
    def mistakes(self) -> list[ReviewedMove]:
        return sorted((v for v in self.moves if v.mistake), key=lambda v: -v.cost)


@dataclass(frozen=True)
class CoachKit(Generic[V, M]):
    """For a game whose hints have values. Only `review` and the rows may be slow."""

    unit: str  # of the values, such as "expected points"
    odds: Callable[[V, Sequence[Hint[M]], Picks], Html]
    review: Callable[[Sequence[V], Mapping[int, M], int], dict[str, Any]]  # moves by step; a seed
    report: Callable[[object, Names], Report[V]]  # raises RecordError
    puzzles: Path
    hint_rows: Callable[[V, Names, int], Rows]  # for `Game.hint`; a seed
    odds_rows: Callable[[V, Names, int], Rows]  # for `Game.odds`; likewise


def reports_for(
    coach: CoachKit[V, M] | None, record: Record, viewer: Viewer
) -> list[Report[V] | str]:
    """Return the stored reviews that a viewer may read; for a damaged one, what is wrong."""
    stored = record.notes.annotations.get(REVIEWS)
    found: list[Report[V] | str] = []
    for seat in range(len(record.players)):
        if (
            coach
            and isinstance(stored, dict)
            and str(seat) in stored
            and viewer in (seat, Audience.ALL)
        ):
            try:
                found.append(_matching(coach.report(stored[str(seat)], record.names), record, seat))
            except RecordError as error:
                found.append(str(error))
    return found


def _matching(report: Report[V], record: Record, seat: Seat) -> Report[V]:
    made = {(step, event.move) for step, event in enumerate(record.events) if event.seat == seat}
    if report.seat != seat or any((v.step, v.played) not in made for v in report.moves):
        raise RecordError("The saved review is of other moves than these. Review the game again.")
    return report


def review_words(move: ReviewedMove) -> str:
    if move.played == move.best:
        return f"{move.played} is the coach's choice too."
    cost = f"{move.cost:.2f} ± {move.margin:.2f} points"
    if move.mistake:
        return f"{move.played} is a mistake: {move.best} is better by {cost}."
    return f"{move.played} is fine. It is {cost} from {move.best}."


def summary(report: Report[V]) -> Content:
    """Draw where the points came from, and the costliest decisions first."""

    def signed(name: str, value: float) -> str:
        return f"{value:g}" if name == names[-1] else f"{value + 0:+.2f}"

    names = list(next(iter(report.parts.values()), ()))
    parts = (
        [label, *(signed(*item) for item in part.items())] for label, part in report.parts.items()
    )
    mistakes = (
        [
            signal_button(v.label, "seek", v.step, ".link"),
            v.played,
            h("b", v.best),
            f"{v.cost:.2f} ± {v.margin:.2f}",
        ]
        for v in report.mistakes
    )
    count = (
        f"{counted(len(report.mistakes), 'mistake')} in {counted(len(report.moves), 'decision')}."
    )
    return [
        (h("p.pp-alert", line) for line in report.missing),
        bool(names) and table(["", *map(str.title, names)], parts),
        bool(names) and h("p.pp-soft.pp-small", report.parts_key),
        h("p", h("b", count)),
        bool(report.mistakes) and table(["When", "Played", "Better", "Cost"], mistakes),
    ]
