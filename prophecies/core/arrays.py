"""Sequences of moves that `np.random.choice` can choose from, though most moves are tuples.

A card itself stays a pair to numpy, since programs may read `np.array(view.hand)` as a table.
"""

import sys
from collections.abc import Sized
from typing import Any

from prophecies.core.rules import M


def _as_array(self: Sized, *args: object, **kwargs: object) -> Any:
    return sys.modules["numpy"].fromiter(self, object, len(self))  # only numpy calls this


class Moves(list[M]):
    __slots__ = ()
    __array__ = _as_array


class FrozenMoves(tuple[M, ...]):
    __slots__ = ()
    __array__ = _as_array
