"""A rated move: the one form for hints, puzzles, polls, reviews, lessons and guesses."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeAlias

from prophecies.core.messages import Words
from prophecies.core.rules import M


class RatedMove(NamedTuple, Generic[M]):
    move: M
    reason: Words = ""  # what speaks for or against it
    right: bool = True  # to a coach: as good as the best, as far as it can tell
    points: float | None = None  # in the coach's unit, if the game has a coach
    win: float | None = None  # the chance of winning the game, by which a coach ranks moves
    # Only advice during a game needs these, so they are not stored.
    blunder: bool = False
    odds: tuple[float, ...] = ()  # for the same coach's `odds`
    beside: str | None = None  # a reason that does not name the move, if `reason` does


Ratings: TypeAlias = Sequence[RatedMove[str]]
"""The moves of one position, in the game's notation, the best first."""


def rating_of(moves: Iterable[RatedMove[M]], move: object) -> RatedMove[M] | None:
    return next((each for each in moves if each.move == move), None)
