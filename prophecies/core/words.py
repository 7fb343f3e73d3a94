"""Small pieces of plain text. `listed` and `counted` are for what is never translated."""

import re
from collections.abc import Iterable

# Control characters, and the marks that reverse the direction of the text after them.
_COMMANDS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str, keep: str = "") -> str:
    """Spell out the characters that a terminal would obey rather than show."""
    return _COMMANDS.sub(
        lambda match: match[0] if match[0] in keep else ascii(match[0])[1:-1], text
    )


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join as a sentence would: "a, b and c"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    """Return "1 cube" or "2 cubes"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def parse_count(text: object, default: int = 0) -> int:
    """Read a whole number from an address or a page. Anything else gives the default."""
    text = str(text)
    return int(text) if text.isdecimal() and len(text) < 10 else default


def spelled(move: object) -> str:
    """Give a move's notation. A plain tuple or list, such as (2, 1, 1, 3), is its words."""
    is_plain = type(move) in (tuple, list)  # a Card is a tuple too
    return " ".join(map(str, move)) if is_plain and isinstance(move, Iterable) else str(move)
