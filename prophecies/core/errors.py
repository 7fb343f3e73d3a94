"""Errors whose message is written for the person at the table."""


class PropheciesError(Exception):
    """Something a user did or supplied cannot be accepted. The message says why."""


class NotationError(PropheciesError, ValueError):
    """Text that spells no card or move."""


class IllegalMove(PropheciesError):
    """A move that the rules do not allow now."""


class RecordError(PropheciesError):
    """A file that cannot be read or written."""


def quoted(value: object) -> str:
    """Quote a user's value for a message, cut short so that it cannot flood a page."""
    text = str(value)
    return f'"{text if len(text) <= 40 else text[:40] + "…"}"'
