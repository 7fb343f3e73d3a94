"""Moves as numpy should see them: whole, though most are tuples."""

from collections.abc import Sequence
from typing import Any

from prophecies.core.rules import M


def as_array(items: Sequence[object]) -> Any:
    import numpy  # which whoever asks has imported already

    return numpy.fromiter(items, object, len(items))


class Moves(list[M]):
    """A list that `np.random.choice` can choose from."""

    __slots__ = ()

    def __array__(self, *args: object, **kwargs: object) -> Any:
        return as_array(self)
