"""Checks the deck that a record carries. docs/biblical.md describes the format."""

from collections.abc import Mapping

from voluptuous import Optional

from prophecies.games.biblical.engine.cards import SPECIALS, Pair
from prophecies.games.biblical.engine.content import VERSION, check_pairs
from prophecies.records.shapes import between, only, shape, shaped, version_of, whole

MAX_COPIES = 40
_MIX = only({Optional(card): between(whole, 0, MAX_COPIES) for card in SPECIALS})
_DECK = shape({"mix": _MIX, "pairs": [dict.fromkeys(Pair._fields, str)]})


def check(content: Mapping[str, object]) -> None:
    version_of(content, "The deck", VERSION)
    pairs = [Pair(*map(p.get, Pair._fields)) for p in shaped(content, _DECK, "The deck")["pairs"]]
    check_pairs({f"The deck, pair {number}": pair for number, pair in enumerate(pairs, 1)})
