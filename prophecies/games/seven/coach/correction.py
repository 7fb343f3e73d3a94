"""From what the playouts give to what happens. What is certain stays certain.

The policy plays each round for its own points. Good players play for the game, so they hold back
whoever is ahead, and playouts between them are too sure. They also think ahead, and so do better
than the policy. Between good players that cancels out, but against the weaker bots it does not.
"""

from collections.abc import Sequence
from functools import cache
from math import fsum
from statistics import fmean

from prophecies.games.seven.coach.seats import GOOD, Kinds
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK

# Between good players. Fitted to `benchmarks.calibration`, run with all three at 1, and with the
# seeds 11, 101 and 102.
_WIN_POWER = 0.9
_ODDS_POWER = 0.88
_BIDDING_FACTOR = 0.9

# Against weaker bots, in play and in the bids. Fitted to its games with `--against` and seed 11.
_GOOD_FACTORS = (1.2, 1.43)  # on the odds of a good player among bots
_BOT_FACTORS = (0.82, 0.7)  # on those of a bot among good players
_BOT_WIN_FACTORS = (0.88, 0.75)
_A_POINT_OF_LEAD = 1.13  # how much more common it makes a later round's ending


def _part(full: float, share: float) -> float:
    """Go part of the way from 1 to a factor or a power."""
    return full * share + (1 - share)


def _good_share(kinds: Kinds) -> float:
    """Return the share of a good player's rivals that are good too."""
    return max(kinds.count(GOOD) - 1, 0) / (len(kinds) - 1)


def corrected_wins(
    shares: Sequence[float], kinds: Kinds, bidding: bool | None
) -> tuple[float, ...]:
    """Correct the seats' shares of the game's win. `bidding` is None once the round is over."""
    power = _part(_WIN_POWER, _good_share(kinds))
    is_shared = max(shares) - min(filter(None, shares)) < 0.002  # level shares are a sure tie
    factor = 1.0 if bidding is None or is_shared else _BOT_WIN_FACTORS[bidding]
    pairs = zip(shares, kinds, strict=True)
    weights = [share**power * (1 if kind == GOOD else factor) for share, kind in pairs]
    return tuple(round(weight / fsum(weights), 3) for weight in weights)


@cache
def odds_terms(kinds: Kinds, bidding: bool) -> list[tuple[float, float]]:
    """Return the power and the factor for each seat's odds."""
    share = _good_share(kinds)
    power = 1.0 if bidding else _part(_ODDS_POWER, share)
    good = _part(_BIDDING_FACTOR if bidding else 1, share) * _part(
        _GOOD_FACTORS[bidding], 1 - share
    )
    bot = _part(_BOT_FACTORS[bidding], kinds.count(GOOD) / (len(kinds) - 1))
    return [(power, good if kind == GOOD else bot) for kind in kinds]


@cache  # it is given thousandths, some two thousand times for a bid
def corrected_odds(chance: float, power: float, factor: float) -> float:
    """Correct the chance of fulfilling a prophecy."""
    weight = factor * chance**power
    return round(float(weight / (weight + (1 - chance) ** power)), 3)


def ending_factor(points: Sequence[int], kinds: Kinds) -> float:
    """Say how much more often a round ends so than it does in playouts."""
    good = [own for own, kind in zip(points, kinds, strict=True) if kind == GOOD]
    bots = [own for own, kind in zip(points, kinds, strict=True) if kind != GOOD]
    return float(_A_POINT_OF_LEAD ** (fmean(good) - fmean(bots))) if good and bots else 1.0


def corrected_points(points: float, sampled: Sequence[float], odds: Sequence[float]) -> float:
    """Move expected points along with the odds, so that the two still agree."""

    def for_fulfilling(by_trick: Sequence[float]) -> float:
        steps = zip(POINTS_BY_TRICK.values(), by_trick, (0, *by_trick), strict=False)
        return fsum(worth * (now - before) for worth, now, before in steps)

    for_second = max(points - for_fulfilling(sampled), 0) / max(1 - sampled[-1], 0.01)
    return round(for_fulfilling(odds) + min(for_second, 1) * (1 - odds[-1]), 2)
