"""What a game's coach gives the pages, and a stored review as every viewer of it draws it."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple

from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.messages import Message, Words
from prophecies.core.rules import Audience, M, Seat, V, Viewer
from prophecies.drawing.html import Content, Html
from prophecies.kit import AnyKit, stamps
from prophecies.kit.board import Names, Picks
from prophecies.kit.parts import Chart, Rows
from prophecies.kit.rated import Picture, RatedMove, Ratings
from prophecies.records.record import Record

THINKING = Message("The coach is thinking…")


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
    """One move beside another."""

    why: Words  # which is better, and why
    why_not: Words  # on the second alone; it gives no better move away
    watch: Picture  # how play typically goes on after each
    picture: Picture | None  # goes with `why`


class ReviewChart(NamedTuple, Generic[V]):
    chart: Chart[V]
    remarks: Callable[[V], Content] = lambda view: None  # stand below it
    is_of_whole_game: bool = False  # and not of the round on show


class Shares(NamedTuple):
    """A seat's score over a game: what the cards were worth, what the choices cost, the rest."""

    deal: float
    skill: float
    luck: float


class TurningPoint(NamedTuple):
    key: int  # of its moment
    label: Words
    words: Words


class Report(NamedTuple, Generic[V]):
    """A stored review, read."""

    seat: Seat
    moves: Sequence[ReviewedMove]
    parts: Mapping[Words, Mapping[str, float]]  # by round: the causes of its score, then the score
    parts_head: Sequence[Words]  # the names of those
    parts_key: Words  # what those causes mean
    shares: Shares
    missing: Sequence[Words]
    charts: Sequence[ReviewChart[V]]
    draw_move: Callable[[str], Html]
    turning_point: TurningPoint | None = None
    steps: int = 0  # the events that it covers, if it is stamped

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

    unit: Words  # of the values, such as "expected points"
    odds: Callable[[V, Sequence[RatedMove[M]], Picks], Html]
    draw_move: Callable[[str], Html]  # from its notation, small enough for a line of text
    say_move: Callable[[str], Words]
    # A move, another or None for the best other, and a seed.
    explain: Callable[[V, Names, str, str | None, int], Words]
    compare: Callable[[V, Names, str, str | None], Comparison]  # None: a move worth comparing
    seat_chart: Chart[V]  # for `Game.chart`, from the view of the seat that is to move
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

    def waiting_words(self, doing: Words = THINKING) -> Words:
        if self.is_compiling():
            return Message(
                "The coach is setting itself up on this computer. That takes up to a minute."
            )
        return doing


def failure_words(error: Exception) -> Words:
    """Say why the coach gave no answer. A fault of its own also goes to the log."""
    if isinstance(error, PropheciesError):
        return error.words
    logging.getLogger(__name__).error("The coach failed", exc_info=error)
    return Message(
        "The coach has failed ({error}). You can go on without it.", error=type(error).__name__
    )


def reports_for(kit: AnyKit, record: Record, viewer: Viewer) -> list[Report[Any] | Words]:
    """Return the stored reviews that a viewer may read, or in the place of one, what is wrong."""
    found: list[Report[Any] | Words] = []
    for seat, stored in stamps.reviews_in(record).items():
        if kit.coach and viewer in (seat, Audience.ALL):
            try:
                report = kit.coach.report(stored, record.names)
            except RecordError as error:
                found.append(error.words)
            else:
                found.append(_if_of_this_game(kit, record, seat, stored, report))
    return found


def _if_of_this_game(
    kit: AnyKit, record: Record, seat: Seat, stored: Any, report: Report[V]
) -> Report[V] | Words:
    """Of a review with no stamp, only the seat's own moves can be compared."""
    steps = stamps.steps_covered(kit, record, seat, stored)
    made = {(step, event.move) for step, event in enumerate(record.events) if event.seat == seat}
    has_moves = report.seat == seat and all((v.step, v.played.move) in made for v in report.moves)
    if not (has_moves and (steps or stamps.is_unstamped(stored))):
        return Message(
            "The game has changed since {name} was reviewed, so that review is not shown.",
            name=record.names[seat],
        )
    if steps and stored[stamps.STAMP].get("names") != list(record.names):
        return report._replace(moves=list(map(_without_reasons, report.moves)))  # they name players
    return report._replace(steps=steps)


def _without_reasons(move: ReviewedMove) -> ReviewedMove:
    moves = [each._replace(reason="") for each in move.moves]
    return move._replace(played=move.played._replace(reason=""), moves=moves)


def review_words(move: ReviewedMove, show: Callable[[str], Words]) -> Message:
    """Judge a move. `show` gives a move in words, or draws it."""
    played, best = move.played, move.best
    if played == best:
        said = Message("{played} is the coach's choice too.")
    elif played.right:
        said = Message("{played} is fine. The coach would choose {best}, by a little.")
    elif best.win is None and not best.reason:
        said = Message("{played} is a mistake: {best} is better by {cost:.2f} points.")
    else:
        said = Message("{played} is a mistake: {best} is better. {reason}", reason=best.reason)
    return said.filled(played=show(played.move), best=show(best.move), cost=move.cost)
