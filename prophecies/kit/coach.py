"""What a game's coach gives the pages, and a stored review as every viewer of it draws it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from prophecies.core.errors import RecordError
from prophecies.core.rules import Audience, Seat, Viewer
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Html, button, h, table
from prophecies.records.record import Record

REVIEWS = "reviews"  # the record's annotation: by seat, a review as its coach wrote it


class Hint(NamedTuple):
    """One move, as the coach sees it."""

    move: Any
    reason: str  # facts that the player can check
    value: float | None = None  # in expected points, if the game has them
    error: float = 0.0
    near_best: bool = True  # as good as the best, as far as the coach can tell
    blunder: bool = False
    odds: tuple[float, ...] = ()  # for the same coach's `odds`


class Verdict(NamedTuple):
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


class Report(NamedTuple):
    """A stored review, read."""

    seat: Seat
    verdicts: Sequence[Verdict]
    parts: Mapping[str, Mapping[str, float]]  # by round: deal, bid, play, luck and points
    missing: Sequence[str]
    chances: Callable[[Any], tuple[Html, dict[str, Any]]]  # for a view: remarks, and chart data

    @property
    def mistakes(self) -> list[Verdict]:
        return sorted((v for v in self.verdicts if v.mistake), key=lambda v: -v.cost)


@dataclass(frozen=True)
class Coach:
    """For a game whose hints have values. Only `review` may be slow."""

    odds: Callable[[Any, Sequence[Hint], Sequence[str]], Html]  # a view, its hints and a draft
    review: Callable[[Sequence[Any], Mapping[int, Any], int], dict[str, Any]]
    report: Callable[[Any, Sequence[str]], Report]  # raises RecordError
    puzzles: Path


def reports_for(coach: Coach | None, record: Record, viewer: Viewer) -> list[Report | str]:
    """Return the stored reviews that a viewer may read; for a damaged one, what is wrong."""
    stored = record.notes.annotations.get(REVIEWS)
    found: list[Report | str] = []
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


def _matching(report: Report, record: Record, seat: Seat) -> Report:
    made = {(step, event.move) for step, event in enumerate(record.events) if event.seat == seat}
    if report.seat != seat or any((v.step, v.played) not in made for v in report.verdicts):
        raise RecordError("The saved review is of other moves than these. Review the game again.")
    return report


def verdict_words(verdict: Verdict) -> str:
    if verdict.played == verdict.best:
        return f"{verdict.played} is the coach's choice too."
    cost = f"{verdict.cost:.2f} ± {verdict.margin:.2f} points"
    if verdict.mistake:
        return f"{verdict.played} is a mistake: {verdict.best} is better by {cost}."
    return f"{verdict.played} is fine. It is {cost} from {verdict.best}."


def summary(report: Report) -> Content:
    """Draw where the points came from, and the costliest decisions first."""

    def signed(name: str, value: float) -> str:
        return f"{value:g}" if name == "points" else f"{value + 0:+.2f}"

    names = list(next(iter(report.parts.values()), ()))
    parts = (
        [label, *(signed(*item) for item in part.items())] for label, part in report.parts.items()
    )
    mistakes = (
        [
            button(v.label, "seek", v.step, ".link"),
            v.played,
            h("b", v.best),
            f"{v.cost:.2f} ± {v.margin:.2f}",
        ]
        for v in report.mistakes
    )
    count = (
        f"{counted(len(report.mistakes), 'mistake')} in "
        f"{counted(len(report.verdicts), 'decision')}."
    )
    return [
        (h("p.pp-alert", line) for line in report.missing),
        bool(names) and table(["", *map(str.title, names)], parts),
        bool(names)
        and h(
            "p.pp-soft.pp-small",
            "Deal is what the hand was worth. Bid and play are what the choices cost. "
            "Luck is the rest.",
        ),
        h("p", h("b", count)),
        bool(report.mistakes) and table(["When", "Played", "Better", "Cost"], mistakes),
    ]
