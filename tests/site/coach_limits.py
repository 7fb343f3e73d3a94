"""Calls that kernel.wasm must refuse. They run in Pyodide."""

import numpy as np

from prophecies.games.seven.coach.kernel.deals import HOLDERS, count_deals
from prophecies.games.seven.coach.kernel.tally import play_on
from prophecies.games.seven.coach.kernel.wasm import MEMORY


def count(rows=2, stride=1, kind=np.int64, shares=None):
    """Count the ways to deal one card to one seat."""
    gaps, strides = np.array([[1, 0, 0, 0, 0], [stride, 2, 2, 2, 2]], kind)
    shares = np.zeros((rows, HOLDERS)) if shares is None else shares
    try:
        return count_deals(np.ones(1, kind), gaps, 0, strides, shares)
    except Exception:
        assert not shares.any()
        raise


def overlapping():
    starts = np.zeros((1, 4), np.int64)
    play_on(starts, starts, 7, np.zeros((1, 4)))


CALLS = {
    "arguments too large": lambda: count(rows=MEMORY // 40),
    "no room for its own arrays": lambda: count(rows=MEMORY // 44),
    "an index outside its memory": lambda: count(stride=1 << 27),
    "NumPy's 32-bit default": lambda: count(kind=int),
    "strided": lambda: count(shares=np.zeros((4, HOLDERS))[::2]),
    "overlapping": overlapping,
    "an error of its own": lambda: play_on(
        np.zeros((1, 3), np.int64), np.zeros((1, 1), np.int64), 7, np.zeros((1, 4))
    ),
}


def refusals():
    """Give each call's kind of error. The kernel must work again after each."""
    found = {}
    for name, call in CALLS.items():
        try:
            found[name] = call()
        except Exception as error:
            found[name] = type(error).__name__
        assert count() == 1
    return found
