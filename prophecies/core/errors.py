"""Errors whose message is written for the person at the table."""


class PropheciesError(Exception):
    """Something a user did or supplied cannot be accepted. The message says why.

    >>> try:
    ...     prophecies.new_game(9)
    ... except prophecies.PropheciesError as error:
    ...     print(error)
    Seven Prophecies is for 3 or 4 players, not 9.
    """


class NotationError(PropheciesError, ValueError):
    """Text that spells no card or move.

    >>> prophecies.Suit.parse("pink")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    prophecies.core.errors.NotationError: "pink" is not a suit. ...
    """


class IllegalMove(PropheciesError):
    """A move that the rules do not allow now.

    >>> prophecies.new_game(3).play("2 2 2")
    Traceback (most recent call last):
    prophecies.core.errors.IllegalMove: A bid is exactly 7 cubes, and this one has 6.
    """


class RecordError(PropheciesError):
    """A file that cannot be read or written.

    >>> prophecies.load("lost.csv")
    Traceback (most recent call last):
    prophecies.core.errors.RecordError: lost.csv: There is no such file.
    """


def quoted(value: object) -> str:
    """Quote a user's value for a message, cut short so that it cannot flood a page."""
    text = str(value)
    return f'"{text if len(text) <= 40 else text[:40] + "…"}"'
