"""From the score to each seat's chance of winning the game, under its house rules.

The rounds still to come are taken to end as they do between such players, whatever the score.
"""

import json
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations, product
from math import fsum
from pathlib import Path
from random import Random

import numpy as np

from prophecies.games.seven.coach.correction import ending_factor
from prophecies.games.seven.coach.kernel.arrays import Doubles, Ints
from prophecies.games.seven.coach.kernel.rules import SEATS
from prophecies.games.seven.coach.kernel.tally import POINT_BITS, play_on
from prophecies.games.seven.coach.seats import Kinds
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK, SECOND_PLACE_POINTS
from prophecies.games.seven.engine.view import View

ENDINGS = Path(__file__).with_name("weights") / "endings.json"
_FUTURES = 8_192


def _packed(points: Sequence[int]) -> int:
    return sum(own << POINT_BITS * seat for seat, own in enumerate(points))


@lru_cache(16)
def _futures(kinds: Kinds, rounds: int) -> Ints:
    """Return ways for the rounds to end. In each round, every ending has its due share of them.

    The kinds are sorted. The file has one ending for all in which seats of one kind trade points.
    """
    shares: dict[int, float] = {}
    orders = [o for o in permutations(range(len(kinds))) if tuple(kinds[n] for n in o) == kinds]
    for text, times in json.loads(ENDINGS.read_text("utf-8"))[" ".join(kinds)].items():
        seatings = sorted({tuple(int(text[n]) for n in order) for order in orders})
        share = times * ending_factor(seatings[0], kinds) / len(seatings)
        shares |= dict.fromkeys(map(_packed, seatings), share)
    bounds = np.cumsum(list(shares.values()))
    evenly = np.searchsorted(bounds, (np.arange(_FUTURES) + 0.5) / _FUTURES * bounds[-1])
    endings, rng = np.array(list(shares))[evenly].tolist(), Random(0)
    futures = np.zeros((_FUTURES if rounds else 1, rounds), np.int64)
    for number in range(rounds):
        rng.shuffle(endings)
        futures[:, number] = endings
    return futures


def _wins_from(
    scores: Sequence[Sequence[int]], kinds: Kinds, target: int, rounds: int
) -> list[list[float]]:
    """For each list of totals, give the seats' chances with at most so many rounds to come."""
    tables = [list(zip(kinds, totals, strict=True)) for totals in scores]
    ranked = sorted({tuple(sorted(table)) for table in tables})
    starts = np.array([[*(total for _, total in table), -1][:SEATS] for table in ranked], np.int64)
    wins: Doubles = np.zeros(starts.shape)
    play_on(starts, _futures(tuple(sorted(kinds)), rounds), target, wins)
    by_table = dict(zip(ranked, wins.tolist(), strict=True))

    def chance(table: Sequence[tuple[str, int]], own: tuple[str, int]) -> float:
        """Seats of one kind that are level have the same chance."""
        order = tuple(sorted(table))
        first, level = order.index(own), order.count(own)
        return fsum(by_table[order][first : first + level]) / level

    return [[chance(table, own) for own in table] for table in tables]


def _rounds_after(view: View) -> int:
    return max(view.house.most_rounds(view.players) - view.round.number, 0)


def wins_between_rounds(view: View, kinds: Kinds) -> list[float]:
    """Return each seat's chance once the round on the table is over."""
    return _wins_from([view.totals], kinds, view.house.target, _rounds_after(view))[0]


def wins_by_ending(view: View, kinds: Kinds) -> Doubles:
    """Return each seat's chance for each way in which the round under way can end."""
    return _by_ending(view.totals, kinds, view.house.target, _rounds_after(view))


@lru_cache(64)
def _by_ending(totals: tuple[int, ...], kinds: Kinds, target: int, rounds: int) -> Doubles:
    endings = {
        points
        for most in POINTS_BY_TRICK.values()
        for points in product((0, SECOND_PLACE_POINTS, most), repeat=len(totals))
    }
    scores = [list(map(sum, zip(totals, points, strict=True))) for points in endings]
    wins = np.zeros((1 << POINT_BITS * len(totals), len(totals)))
    wins[list(map(_packed, endings))] = _wins_from(scores, kinds, target, rounds)
    return wins
