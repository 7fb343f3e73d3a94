"""The learned policy's weights, from the file to the kernel."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prophecies.games.seven.coach.kernel.arrays import ONE, WIDTH, Weights
from prophecies.games.seven.coach.kernel.features import MOST_FACTS, ROWS
from prophecies.games.seven.coach.kernel.policy import BIDS, Policy
from prophecies.games.seven.engine.cards import TRICKS

_CACHE_LINE = 64


def weights_file(players: int, of_medium: bool = False) -> Path:
    return Path(__file__).with_name("weights") / f"{'medium-' * of_medium}{players}.npz"


def blank_weights(kind: type = np.float32, rows: int = ROWS) -> NDArray[Any]:
    """Return zeros whose rows start on cache lines, since a load across two is slower."""
    room: NDArray[Any] = np.zeros(rows * WIDTH + _CACHE_LINE, kind)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    return room[start : start + rows * WIDTH].reshape(rows, WIDTH)


@cache
def weights_for(players: int) -> Weights:
    """Return the good player's rows, and then those that imitate `medium`."""
    weights = blank_weights(np.int16, 2 * ROWS)
    for of_medium, own in enumerate(np.split(weights, 2)):
        with np.load(weights_file(players, bool(of_medium))) as stored:
            own[:] = np.round(stored["steps"] * stored["scale"] * ONE)
    return weights


def policy_with(weights: Weights) -> Policy:
    """Return a policy for one thread's use."""
    shares, factors = np.zeros((2, len(BIDS)))
    return Policy(
        weights, np.zeros(MOST_FACTS, np.int64), np.zeros(TRICKS, np.int64), shares, factors
    )
