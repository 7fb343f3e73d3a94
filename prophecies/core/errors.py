"""Errors whose message is written for the person at the table."""

from prophecies.core.messages import Message, Words, in_english


class PropheciesError(Exception):
    """Something a user did or supplied cannot be accepted. The message says why.

    >>> try:
    ...     prophecies.new_game(9)
    ... except prophecies.PropheciesError as error:
    ...     print(error)
    Seven Prophecies is for 3 or 4 players, not 9.
    """

    @property
    def words(self) -> Words:
        """The message for a page, which says it in its viewer's language."""
        said = self.args[0] if len(self.args) == 1 else None
        return said if isinstance(said, Message) else str(self)

    def __str__(self) -> str:
        return in_english(self.args[0]) if len(self.args) == 1 else super().__str__()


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


def quoted(value: object) -> Message:
    """Quote a user's value for a message, cut short so that it cannot flood a page."""
    text = str(value)
    return Message('"{text}"', text=text if len(text) <= 40 else text[:40] + "…")
