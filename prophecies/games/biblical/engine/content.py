"""The deck as a record carries it. docs/biblical.md describes the format."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from prophecies.core.errors import RecordError, quoted
from prophecies.core.frozen import FrozenDict
from prophecies.games.biblical.engine.cards import PICKS, SPECIALS, Card, Deck, Pair, key_of

VERSION = 1
MAX_PAIRS = 200
MAX_PROPHETS = 20
MIN_PROPHETS = 2 * PICKS
_LONGEST = Pair._fields, (30, 80, 60, 1_500, 60, 1_500)
_RESERVED = {key_of(name) for name in (*SPECIALS, "nothing")}


def content_of(pairs: Sequence[Pair], mix: Mapping[Card, int]) -> dict[str, object]:
    return {"version": VERSION, "mix": dict(mix), "pairs": [pair._asdict() for pair in pairs]}


def deck_of(content: Mapping[str, Any]) -> Deck:
    """The content is built in, or has been checked."""
    pairs = tuple(Pair(*map(pair.get, Pair._fields)) for pair in content["pairs"])
    prophets = tuple(dict.fromkeys(pair.prophet for pair in pairs))
    pair_of = FrozenDict({c: pair for pair in pairs for c in (pair.prophecy, pair.fulfillment)})
    whose = FrozenDict({card: pair.prophet for card, pair in pair_of.items()})
    passages = FrozenDict({p: tuple(c for c in whose if whose[c] == p) for p in prophets})
    specials = (card for card in SPECIALS for _ in range(int(content["mix"].get(card, 0))))
    cards = (*prophets, *pair_of, *specials)
    by_key = FrozenDict({key_of(card): card for card in (*cards, *SPECIALS)})
    return Deck(pairs, prophets, cards, pair_of, whose, passages, by_key)


def check_pairs(pairs: Mapping[str, Pair]) -> None:
    """Raise a RecordError that lists every slip. The keys say where each pair stands."""
    if len(pairs) > MAX_PAIRS:
        raise RecordError(f"The deck has more than the limit of {MAX_PAIRS} pairs.")
    slips = [f"{where}: {slip}" for where, pair in pairs.items() for slip in _slips(pair)]
    prophets = dict.fromkeys(pair.prophet for pair in pairs.values() if pair.prophet)
    taken: dict[str, str] = {}
    for prophet in prophets:
        if key_of(prophet) in taken:
            slips.append(f"The Prophet {quoted(prophet)} is spelt in two ways.")
        taken[key_of(prophet)] = "a Prophet"
    for where, pair in pairs.items():
        for card in filter(None, (pair.prophecy, pair.fulfillment)):
            if key_of(card) in taken:
                slips.append(
                    f"{where}: {quoted(card)} is already the name of {taken[key_of(card)]}. "
                    "Each card needs its own reference: add a letter, as in Isaiah 53:5b."
                )
            taken.setdefault(key_of(card), f"a card ({where})")
    if not MIN_PROPHETS <= len(prophets) <= MAX_PROPHETS:
        slips.append(
            f"A deck needs {MIN_PROPHETS} to {MAX_PROPHETS} Prophets, since each player picks "
            f"{PICKS}. This one has {len(prophets)}."
        )
    if slips:
        raise RecordError("\n".join(slips))


def _slips(pair: Pair) -> Iterator[str]:
    for field, longest, value in zip(*_LONGEST, pair, strict=True):
        column = field.replace("_", " ")
        if len(value) > longest:
            yield f"The {column} {quoted(value)} is over the limit of {longest:,} characters."
        elif field.endswith("_text"):
            continue
        elif not value.strip():
            yield f"The {column} is missing."
        elif field == "topic":
            continue
        elif not any(letter.isalpha() for letter in value):
            example = "Isaiah" if field == "prophet" else "Isaiah 7:14"
            yield f"The {column} {quoted(value)} has no name in it. Write it like {example}."
        elif "|" in value or any(unicodedata.category(letter) == "Cc" for letter in value):
            yield f'The {column} {quoted(value)} cannot hold "|" or a control character.'
        elif key_of(value) in _RESERVED:
            yield f"The {column} cannot be {quoted(value)}: the game uses that word."
