"""What a game's coach gives the pages, and a stored review as every viewer of it draws it."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, NamedTuple

from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.messages import Message, Words
from prophecies.core.rules import Audience, M, Seat, V, Viewer
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Html, h, signal_button, table
from prophecies.kit.board import Names, Picks
from prophecies.kit.parts import Chart, Rows
from prophecies.kit.rated import RatedMove, Ratings
from prophecies.records.record import Record

REVIEWS = "reviews"  # the record's annotation: by seat, a review as its coach wrote it


class ReviewedMove(NamedTuple):
    """One reviewed decision, made after `step` events."""

    step: int
    label: Words
    played: RatedMove[str]
    moves: Ratings  # after a mistake, the best has the reason why it is better

    @property
    def best(self) -> RatedMove[str]:
        return self.moves[0]

    @property
    def cost(self) -> float:
        """In the chance of winning, or in points for a review that went by points alone."""
        best, played = self.best, self.played
        if best.win is None or played.win is None:
            return round((best.points or 0) - (played.points or 0), 2)
        return round(best.win - played.win, 3)


class Comparison(NamedTuple):
    """A better move beside another."""

    why: Words  # for the better
    why_not: Words  # against the other, without giving the better away
    watch: Html  # how play typically goes on after each


class ReviewChart(NamedTuple, Generic[V]):
    chart: Chart[V]
    remarks: Callable[[V], Html]  # stand below it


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
    parts_key: Words  # what those causes mean
    shares: Shares
    missing: Sequence[str]
    charts: Sequence[ReviewChart[V]]
    draw_move: Callable[[str], Html]

    @property
    def slots(self) -> dict[str, ReviewChart[V]]:
        """The charts, by their names on a page."""
        return {f"review{self.seat}{f'-{n}' if n else ''}": c for n, c in enumerate(self.charts)}

    @property
    def mistakes(self) -> list[ReviewedMove]:
        return sorted((v for v in self.moves if not v.played.right), key=lambda v: -v.cost)


@dataclass(frozen=True)
class CoachKit(Generic[V, M]):
    """For a game whose hints have values. Only its drawing and reading are sure to be quick."""

    unit: str  # of the values, such as "expected points"
    odds: Callable[[V, Sequence[RatedMove[M]], Picks], Html]
    draw_move: Callable[[str], Html]  # from its notation, small enough for a line of text
    say_move: Callable[[str], str]
    compare: Callable[[V, Names, str, str | None], Comparison]  # None: a move worth comparing
    # A seat's views, its moves by step, and a seed.
    review: Callable[[Sequence[V], Mapping[int, M], int, Names], dict[str, Any]]
    # Makes a review with seed 0 quick at this view, and leaves so many cores to others.
    think_ahead: Callable[[V, int], None]
    report: Callable[[object, Names], Report[V]]  # raises RecordError
    puzzles: Path
    hint_rows: Callable[[V, Names, int], Rows]  # for `Game.hint`; a seed
    odds_rows: Callable[[V, Names, int], Rows]  # for `Game.odds`; likewise
    warm_up: Callable[[], None]  # does the slow part of a first question
    is_compiling: Callable[[], bool]

    def waiting_words(self, doing: str) -> str:
        if self.is_compiling():
            return "The coach is setting itself up on this computer. That takes up to a minute."
        return doing


def failure_words(error: Exception) -> str:
    """Say why the coach gave no answer. A fault of its own also goes to the log."""
    if isinstance(error, PropheciesError):
        return str(error)
    logging.getLogger(__name__).error("The coach failed", exc_info=error)
    return f"The coach has failed ({type(error).__name__}). You can go on without it."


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
    if report.seat != seat or any((v.step, v.played.move) not in made for v in report.moves):
        raise RecordError("The saved review is of other moves than these. Review the game again.")
    return report


def review_words(move: ReviewedMove, show: Callable[[str], str]) -> Message:
    """Judge a move. `show` gives a move in words, or draws it."""
    played, best = move.played, move.best
    say = partial(Message, played=show(played.move), best=show(best.move))
    if played == best:
        return say("{played} is the coach's choice too.")
    if played.right:
        return say("{played} is fine. The coach would choose {best}, by a little.")
    if best.win is None:
        return say("{played} is a mistake: {best} is better by {cost:.2f} points.", cost=move.cost)
    return say(
        "{played} is a mistake: {best} wins the game more often ({more:.0%} against {less:.0%}). "
        "{reason}",
        more=best.win,
        less=played.win,
        reason=best.reason,
    )


def summary(report: Report[V]) -> Content:
    """Draw where the points came from, and the costliest decisions first."""

    def signed(name: str, value: float) -> str:
        return f"{value:g}" if name == names[-1] else f"{value + 0:+.2f}"

    def rated(each: RatedMove[str]) -> Content:
        worth = f"{each.points:.2f} points" if each.win is None else f"wins {each.win:.0%}"
        return [h("div", report.draw_move(each.move)), h("small.pp-soft", worth)]

    names = list(next(iter(report.parts.values()), ()))
    parts = (
        [label, *(signed(*item) for item in part.items())] for label, part in report.parts.items()
    )
    mistakes = (
        [signal_button(v.label, "seek", v.step, ".link"), rated(v.played), rated(v.best)]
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
        bool(report.mistakes)
        and h("div.pp-mistakes", table(["When", "Played", "Better"], mistakes)),
    ]
