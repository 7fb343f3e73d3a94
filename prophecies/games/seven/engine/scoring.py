"""Cubes, the end of a round, its points, and the end of the game."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

from prophecies.core.rules import Seat
from prophecies.games.seven.engine.cards import TRICKS
from prophecies.games.seven.engine.house import RULEBOOK, HouseRules
from prophecies.games.seven.engine.house import TARGET as TARGET

POINTS_BY_TRICK = {7: 5, 8: 3, 9: 2, 10: 1}
SECOND_PLACE_POINTS = 1

Cubes: TypeAlias = tuple[tuple[int, ...], ...]
"""By seat, the cubes on each Prophecy card."""


def after_trick(cubes: Cubes, places: Sequence[int]) -> Cubes:
    """Take one cube off the place that each seat got, if it has one there."""
    return tuple(map(_one_off, cubes, places))


@cache  # there are only 330 ways in which a seat's cubes can lie
def _one_off(own: tuple[int, ...], place: int) -> tuple[int, ...]:
    return (*own[: place - 1], max(own[place - 1] - 1, 0), *own[place:])


def round_points(cubes: Cubes, tricks: int) -> tuple[int, ...] | None:
    """Return each seat's points if the round ends after this many tricks, or else None."""
    left = list(map(sum, cubes))
    if 0 not in left and tricks < TRICKS:
        return None
    fewest = min((count for count in left if count), default=0)

    def points(count: int) -> int:
        if count == 0:
            return POINTS_BY_TRICK[tricks]
        return SECOND_PLACE_POINTS if count == fewest and tricks < TRICKS else 0

    return tuple(map(points, left))


def winners_after(
    totals: Sequence[int], rounds: int, house: HouseRules = RULEBOOK
) -> tuple[Seat, ...]:
    """Return the winners if the game ends after this many rounds, or else nobody."""
    best = max(totals)
    if best < house.target and rounds < house.most_rounds(len(totals)):
        return ()
    return tuple(seat for seat, total in enumerate(totals) if total == best)
