"""Bots, odds, hints and reviews. The names here load neither numba nor numpy.

`bots`, `advice` and `review` do the thinking, and load both.
"""

from prophecies.games.seven.coach.estimates import Advice, Chances, RatedMove
from prophecies.games.seven.coach.facts import points_lost, reason
from prophecies.games.seven.coach.report import Decision, Review, RoundReview, Split
from prophecies.games.seven.coach.threads import set_threads

__all__ = [
    "Advice",
    "Chances",
    "Decision",
    "RatedMove",
    "Review",
    "RoundReview",
    "Split",
    "points_lost",
    "reason",
    "set_threads",
    "warm_up",
]


def warm_up() -> None:
    """Compile the kernel, or load it from the cache, so that the first question need not wait."""
    from prophecies.games.seven.coach.simulation import run_once

    run_once()
