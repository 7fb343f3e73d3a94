"""How rated moves are stored."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from voluptuous import All, Optional

from prophecies.core.messages import Words
from prophecies.kit.rated import RatedMove, Ratings
from prophecies.records.shapes import between, number, shape
from prophecies.records.stored_words import stored_words, words_data

POINTS, SHARE = between(number, -100, 100), between(number, 0, 1)
_STORED = ("move", "right", "points", "win", "reason")
_FIELDS = {
    "move": str,
    "right": bool,
    Optional("points"): POINTS,
    Optional("win"): SHARE,
    Optional("reason"): stored_words,
}
RATINGS = [All(shape(_FIELDS), lambda row: RatedMove(**{k: row[k] for k in _STORED if k in row}))]
"""The shape of what `ratings_data` gives. It reads them back."""


def ratings_data(moves: Iterable[RatedMove[Any]]) -> list[dict[str, Any]]:
    rows = (
        each._replace(move=str(each.move), reason=words_data(each.reason))._asdict()
        for each in moves
    )
    return [{key: row[key] for key in _STORED if row[key] not in (None, "")} for row in rows]


def from_columns(
    best: str,
    right: Collection[str],
    points: Mapping[str, float | None],
    wins: Mapping[str, float],
    reasons: Mapping[str, Words],
) -> Ratings:
    """Read a form that has a mapping for each field: a review, or an earlier puzzle or poll."""
    moves = sorted(points, key=lambda m: (m != best, -wins.get(m, 0), -(points[m] or 0)))
    return [RatedMove(m, reasons.get(m, ""), m in right, points[m], wins.get(m)) for m in moves]
