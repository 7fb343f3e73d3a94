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


def weights_file(players: int) -> Path:
    return Path(__file__).with_name("weights") / f"{players}.npz"


def blank_weights(kind: type = np.float32) -> NDArray[Any]:
    """Return zeros whose rows start on cache lines, since a load across two is slower."""
    room: NDArray[Any] = np.zeros(ROWS * WIDTH + _CACHE_LINE, kind)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    return room[start : start + ROWS * WIDTH].reshape(ROWS, WIDTH)


@cache
def weights_for(players: int) -> Weights:
    weights = blank_weights(np.int16)
    with np.load(weights_file(players)) as stored:
        weights[:] = np.round(stored["steps"] * stored["scale"] * ONE)
    return weights


def policy_with(weights: Weights) -> Policy:
    """Return a policy for one thread's use."""
    shares, factors = np.zeros((2, len(BIDS)))
    return Policy(
        weights, np.zeros(MOST_FACTS, np.int64), np.zeros(TRICKS, np.int64), shares, factors
    )
