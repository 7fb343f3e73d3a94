"""Text that is written right to left would reorder the words and numbers beside it.

So it is isolated at the last moment, in what is about to be shown. Sentences are then made in one
way for a page, a terminal and a file, and only the page has the marks. charts.js does the same for
a chart's rows.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape, unescape

# The blocks of right-to-left scripts, and the marks that force that direction.
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_ASCII = bytes(range(128))
_NOT_SENTENCES = r"<(?P<tag>textarea|style|script|bdi)\b.*?</(?P=tag)>|<[^>]*>"
_MARKED = re.compile(r"<bdi\b[^>]*>([^<]*)</bdi>")


def has_right_to_left(text: str) -> bool:
    """Every frame is searched. Dropping its ASCII first saves a tenth of the time to draw it."""
    rest = text.encode(errors="ignore").translate(None, _ASCII).decode()
    return bool(_RIGHT_TO_LEFT.search(rest))


def marked_in(markup: str) -> list[str]:
    """List what a drawing marks as people's own text, such as the names beside their cubes."""
    return list(map(unescape, _MARKED.findall(markup)))


def isolated(text: str, own: Iterable[str]) -> str:
    """Isolate each of people's `own` texts wherever it stands in plain text."""
    return _fenced(text, own, "(?!)")


def closed(line: str) -> str:
    """Mend the isolation of a line that was cut, or broken, within someone's text."""
    marks = re.findall("[\u2068\u2069]", line)
    return "\u2068" * (marks[:1] == ["\u2069"]) + line + "\u2069" * (marks[-1:] == ["\u2068"])


def isolated_in_markup(markup: str, own: Iterable[str] = ()) -> str:
    """Do the same in HTML or SVG, also for whatever it marks with `bdi` anywhere."""
    if not has_right_to_left(markup):
        return markup
    return _fenced(markup, map(escape, (*own, *marked_in(markup))), _NOT_SENTENCES)


def _fenced(text: str, own: Iterable[str], skipped: str) -> str:
    if not (texts := frozenset(filter(has_right_to_left, own))):
        return text
    return _pattern(texts, skipped).sub(lambda m: f"\u2068{m[0]}\u2069" if m["own"] else m[0], text)


@lru_cache(maxsize=16)
def _pattern(texts: frozenset[str], skipped: str) -> re.Pattern[str]:
    """Only whole words count, since a mark within a word would part its letters."""
    longest_first = "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
    return re.compile(rf"{skipped}|(?<![\w\u2068])(?P<own>{longest_first})(?!\w)", re.DOTALL)
