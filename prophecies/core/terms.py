"""Words that people type. They are read in every language, whichever one is being spoken."""

import json
import re
from collections.abc import Mapping
from functools import cache
from unicodedata import normalize

from prophecies.core.languages import ENGLISH, FOLDER
from prophecies.core.messages import Message, filled_in

TYPED = "typed: "  # begins a term's context, which is also its key


def folded(text: str) -> str:
    """Drop what never matters in a typed word: letter case, width and spacing."""
    return " ".join(normalize("NFKC", text).lower().split())


@cache
def _compiled() -> Mapping[str, Mapping[str, str]]:
    """Every language's terms are in one small file, since a site loads only one catalogue."""
    return {ENGLISH: {}, **json.loads((FOLDER / "terms.json").read_bytes())}


def codes() -> list[str]:
    """List the languages that are read, with English first."""
    return list(_compiled())


class Term(Message):
    """Several spellings with | between them. All are read, and the first is the one that is said.

    Make one with `Term.within("typed: …", …)`.
    """

    __slots__ = ()

    def translated(self) -> str:
        return super().translated().partition("|")[0].strip()

    def __str__(self) -> str:
        return filled_in(self.translated(), self.values)

    def written(self, code: str) -> list[str]:
        """Give one language's spellings as its translator wrote them."""
        listing = _compiled().get(code, {}).get(self.context, self.sentence)
        return [each.strip() for each in listing.split("|") if each.strip()]

    def spellings(self, *languages: str) -> list[str]:
        """Give the folded spellings of these languages or of all, the longest first."""
        found = (folded(each) for code in languages or codes() for each in self.written(code))
        return sorted(dict.fromkeys(found), key=len, reverse=True)

    def pattern(self, gap: str = " ?", **values: str) -> str:
        """Match any spelling in folded text. `gap` is for what stands between its pieces.

        Each value is a pattern too, and `values_in` tells what it matched.
        """

        def piece(text: str, index: int) -> str:
            name = text[1:-1]
            return f"(?P<{name}_{index}>{values[name]})" if name in values else re.escape(text)

        spelled = (re.findall(r"\{\w+\}|[^ {]+", each) for each in self.spellings())
        ways = (gap.join(piece(text, n) for text in pieces) for n, pieces in enumerate(spelled))
        return f"(?:{'|'.join(ways)})"


def values_in(match: re.Match[str]) -> dict[str, str]:
    """Give the values of a match of `Term.pattern`, by their names."""
    return {key.rpartition("_")[0]: text for key, text in match.groupdict().items() if text}
