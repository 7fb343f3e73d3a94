"""From what the policy's playouts give to what happens between experts.

The policy plays each round for its own points. Experts play for the game, so they hold back
whoever is ahead, and the playouts are too sure. What is certain stays certain.
"""

from collections.abc import Sequence
from functools import cache
from math import fsum

from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK

# Fitted to `benchmarks.calibration`, run with all three at 1, and with the seeds 11, 101 and 102.
_WIN_POWER = 0.9
_ODDS_POWER = 0.88
_BIDDING_FACTOR = 0.9


def corrected_wins(shares: Sequence[float]) -> tuple[float, ...]:
    """Correct the seats' shares of the game's win."""
    weights = [share**_WIN_POWER for share in shares]
    return tuple(round(weight / fsum(weights), 3) for weight in weights)


@cache  # it is given thousandths, some two thousand times for a bid
def corrected_odds(chance: float, bidding: bool) -> float:
    """Correct the chance of fulfilling a prophecy."""
    power, factor = (1.0, _BIDDING_FACTOR) if bidding else (_ODDS_POWER, 1.0)
    weight = factor * chance**power
    return round(float(weight / (weight + (1 - chance) ** power)), 3)


def corrected_points(points: float, sampled: Sequence[float], odds: Sequence[float]) -> float:
    """Move expected points along with the odds, so that the two still agree."""

    def for_fulfilling(by_trick: Sequence[float]) -> float:
        steps = zip(POINTS_BY_TRICK.values(), by_trick, (0, *by_trick), strict=False)
        return fsum(worth * (now - before) for worth, now, before in steps)

    for_second = max(points - for_fulfilling(sampled), 0) / max(1 - sampled[-1], 0.01)
    return round(for_fulfilling(odds) + min(for_second, 1) * (1 - odds[-1]), 2)
