"""From the score to each seat's chance of winning the game, under its house rules.

The rounds still to come are taken to end as rounds between experts do, whatever the score.
"""

import json
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations, product
from math import fsum
from pathlib import Path
from random import Random

import numpy as np

from prophecies.games.seven.coach.kernel.arrays import Doubles, Ints
from prophecies.games.seven.coach.kernel.rules import SEATS
from prophecies.games.seven.coach.kernel.tally import POINT_BITS, play_on
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK, SECOND_PLACE_POINTS
from prophecies.games.seven.engine.view import View

ENDINGS = Path(__file__).with_name("weights") / "endings.json"
_FUTURES = 8_192


def _packed(points: Sequence[int]) -> int:
    return sum(own << POINT_BITS * seat for seat, own in enumerate(points))


@lru_cache(8)
def _futures(players: int, rounds: int) -> Ints:
    """Return ways for the rounds to end. In each round, every ending has its due share of them."""
    shares: dict[int, float] = {}
    for text, times in json.loads(ENDINGS.read_text("utf-8"))[str(players)].items():
        seatings = sorted(set(permutations(map(int, text.split()))))
        shares |= {_packed(points): times / len(seatings) for points in seatings}
    bounds = np.cumsum(list(shares.values()))
    evenly = np.searchsorted(bounds, (np.arange(_FUTURES) + 0.5) / _FUTURES * bounds[-1])
    endings, rng = np.array(list(shares))[evenly].tolist(), Random(0)
    futures = np.zeros((_FUTURES if rounds else 1, rounds), np.int64)
    for number in range(rounds):
        rng.shuffle(endings)
        futures[:, number] = endings
    return futures


def _wins_from(scores: Sequence[Sequence[int]], target: int, rounds: int) -> list[list[float]]:
    """For each list of totals, give the seats' chances with at most so many rounds to come."""
    players = len(scores[0])
    ranked = sorted({tuple(sorted(totals)) for totals in scores})
    starts = np.array([[*totals, -1][:SEATS] for totals in ranked], np.int64)
    wins: Doubles = np.zeros(starts.shape)
    play_on(starts, _futures(players, rounds), target, wins)
    by_totals = dict(zip(ranked, wins.tolist(), strict=True))

    def chance(totals: Sequence[int], own: int) -> float:
        """Seats that are level have the same chance."""
        order = tuple(sorted(totals))
        first, level = order.index(own), order.count(own)
        return fsum(by_totals[order][first : first + level]) / level

    return [[chance(totals, own) for own in totals] for totals in scores]


def _rounds_after(view: View) -> int:
    return max(view.house.most_rounds(view.players) - view.round.number, 0)


def wins_between_rounds(view: View) -> list[float]:
    """Return each seat's chance once the round on the table is over."""
    return _wins_from([view.totals], view.house.target, _rounds_after(view))[0]


def wins_by_ending(view: View) -> Doubles:
    """Return each seat's chance for each way in which the round under way can end."""
    return _by_ending(view.totals, view.house.target, _rounds_after(view))


@lru_cache(64)
def _by_ending(totals: tuple[int, ...], target: int, rounds: int) -> Doubles:
    endings = {
        points
        for most in POINTS_BY_TRICK.values()
        for points in product((0, SECOND_PLACE_POINTS, most), repeat=len(totals))
    }
    scores = [list(map(sum, zip(totals, points, strict=True))) for points in endings]
    wins = np.zeros((1 << POINT_BITS * len(totals), len(totals)))
    wins[list(map(_packed, endings))] = _wins_from(scores, target, rounds)
    return wins
