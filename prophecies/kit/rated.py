"""A rated move: the one form for hints, puzzles, polls, reviews, lessons and guesses."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias

from voluptuous import All, Optional

from prophecies.core.messages import Words
from prophecies.core.rules import M
from prophecies.records.shapes import between, number, shape


class RatedMove(NamedTuple, Generic[M]):
    move: M
    reason: Words = ""  # what speaks for or against it
    right: bool = True  # to a coach: as good as the best, as far as it can tell
    points: float | None = None  # in the coach's unit, if the game has a coach
    win: float | None = None  # the chance of winning the game, by which a coach ranks moves
    # Only advice during a game needs these, so they are not stored.
    blunder: bool = False
    odds: tuple[float, ...] = ()  # for the same coach's `odds`


Ratings: TypeAlias = Sequence[RatedMove[str]]
"""The moves of one position, in the game's notation, the best first."""

POINTS, SHARE = between(number, -100, 100), between(number, 0, 1)
_STORED = ("move", "right", "points", "win", "reason")
_FIELDS = {
    "move": str,
    "right": bool,
    Optional("points"): POINTS,
    Optional("win"): SHARE,
    Optional("reason"): str,
}
RATINGS = [All(shape(_FIELDS), lambda row: RatedMove(**{k: row[k] for k in _STORED if k in row}))]
"""The shape of what `ratings_data` gives. It reads them back."""


def ratings_data(moves: Iterable[RatedMove[Any]]) -> list[dict[str, Any]]:
    rows = (each._replace(move=str(each.move), reason=str(each.reason))._asdict() for each in moves)
    return [{key: row[key] for key in _STORED if row[key] not in (None, "")} for row in rows]


def from_columns(
    best: str,
    right: Collection[str],
    points: Mapping[str, float | None],
    wins: Mapping[str, float],
    reasons: Mapping[str, str],
) -> Ratings:
    """Read a form that has a mapping for each field: a review, or an earlier puzzle or poll."""
    moves = sorted(points, key=lambda m: (m != best, -wins.get(m, 0), -(points[m] or 0)))
    return [RatedMove(m, reasons.get(m, ""), m in right, points[m], wins.get(m)) for m in moves]


def rating_of(moves: Iterable[RatedMove[M]], move: object) -> RatedMove[M] | None:
    return next((each for each in moves if each.move == move), None)
