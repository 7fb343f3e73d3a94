"""Moves in a DataFrame. pandas would print a card as (R, 7), and Altair would chart it so."""

from collections.abc import Iterable
from typing import Any

from prophecies.core.words import spelled


class Notation(str):
    """A move's text, which equals the move too. In a set or a dict, it counts as text."""

    __slots__ = ()
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return super().__eq__(spelled(other) if isinstance(other, tuple) else other)

    def __ne__(self, other: object) -> bool:
        return super().__ne__(spelled(other) if isinstance(other, tuple) else other)


def column(moves: Iterable[object]) -> Any:
    import pandas

    # As objects, since a column of text would keep only the letters.
    return pandas.Series([Notation(m) if isinstance(m, str) else m for m in moves], dtype=object)
