"""Decks as spreadsheets: the built-in one, and a teacher's own."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from prophecies.core.errors import RecordError, quoted
from prophecies.core.messages import Message, Words, paragraph
from prophecies.core.rules import BuiltIn
from prophecies.core.words import counted, listed
from prophecies.games.biblical.engine.cards import (
    ANGEL_FOR,
    DEMON_FOR,
    DOUBLE,
    GUARDIAN,
    PLAYER_COUNTS,
    USUAL_TARGET,
    Card,
    Pair,
    key_of,
)
from prophecies.games.biblical.engine.content import check_pairs, content_of, deck_of
from prophecies.records.grid import Grid, read_csv, unguarded

HEADER_HINT = "the columns prophet, topic, prophecy and fulfillment"
MIX = {**dict.fromkeys(ANGEL_FOR, 3), **dict.fromkeys(DEMON_FOR, 4), GUARDIAN: 4, DOUBLE: 3}
_NEEDED = {"prophet", "topic", "prophecy", "fulfillment"}
_HEADINGS = {
    "prophet": "prophets?",
    "topic": "topics?|theme|subject",
    "prophecy": "prophe[cs]y(ref|reference)?",
    "prophecy_text": "prophe[cs]y(text|verse)",
    "fulfillment": "fulfill?ment(ref|reference)?",
    "fulfillment_text": "fulfill?ment(text|verse)",
}


def _field(heading: str) -> str | None:
    letters = re.sub(r"[\W_]", "", heading.casefold())
    return next((field for field, words in _HEADINGS.items() if re.fullmatch(words, letters)), None)


def is_header(cells: Sequence[str]) -> bool:
    return _NEEDED.issubset(map(_field, cells))


def _pairs(grid: Grid) -> dict[str, Pair]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(grid.header.cells):
        if (field := _field(heading)) and columns.setdefault(field, index) != index:
            raise RecordError(f"row {grid.header.number}: {quoted(heading)} heads two columns.")
    pairs, prophet = {}, ""
    spellings: dict[str, str] = {}
    for number, cells in grid.rows:
        row = dict.fromkeys(Pair._fields, "") | {
            field: " ".join(unguarded(cells[index]).split())
            for field, index in columns.items()
            if index < len(cells)
        }
        if is_header(cells):  # repeated at the top of each printed page
            continue
        # A Prophet may be named on his first row only, or on a row of his own.
        named = row.pop("prophet")
        prophet = spellings.setdefault(key_of(named), named) or prophet
        if any(row.values()):
            pairs[f"row {number}"] = Pair(prophet, **row)
    return pairs


@cache
def _built_in() -> tuple[Pair, ...]:
    text = Path(__file__).with_name("deck.tsv").read_text("utf-8")
    grid = read_csv(text, is_header)
    assert grid
    return tuple(_pairs(grid).values())


def built_in() -> BuiltIn:
    return BuiltIn(content_of(_built_in(), MIX))


def example() -> list[Sequence[str]]:
    return [[field.replace("_", " ") for field in Pair._fields], *_built_in()]


def read(grid: Grid) -> dict[str, object]:
    """Return a teacher's deck. A verse left blank is filled in if the built-in deck has it."""
    known = {key_of(c): p.text(c) for p in _built_in() for c in (p.prophecy, p.fulfillment)}
    pairs = _pairs(grid)
    check_pairs(pairs)
    filled = [
        pair._replace(
            prophecy_text=pair.prophecy_text or known.get(key_of(pair.prophecy), ""),
            fulfillment_text=pair.fulfillment_text or known.get(key_of(pair.fulfillment), ""),
        )
        for pair in pairs.values()
    ]
    return content_of(filled, mix(len(filled)))


def doubts(content: Mapping[str, object]) -> list[Words]:
    deck = deck_of(content)
    blank = [card for card, pair in deck.pair_of.items() if not pair.text(card)]
    named = blank if len(blank) < 7 else [*blank[:5], f"{len(blank) - 5} more"]
    text = (
        f"The verse is blank on {counted(len(blank), 'card')}: {listed(named)}. Such a card shows "
        'only its topic and reference. Verses go in the columns "prophecy text" and '
        '"fulfillment text".'
    )
    short = [
        Message(
            "With {players} players, this deck suits a target of {target}.", players=n, **suited
        )
        for n in PLAYER_COUNTS
        if deck.is_enough_for(n) and (suited := suggested(content, n))["target"] < USUAL_TARGET
    ]
    why = Message("With a higher one, many games end before anyone reaches it.")
    return [*([paragraph(*short, why)] if short else []), *([text] if blank else [])]


def suggested(content: Mapping[str, object], players: int) -> dict[str, int]:
    """Return the target that someone must reach if all but one of the pairs are made."""
    return {"target": min((len(deck_of(content).pairs) - 2) // players + 1, USUAL_TARGET)}


def check_target(content: Mapping[str, object], options: Mapping[str, int]) -> None:
    """Refuse to begin a game whose target nobody can reach."""
    pairs, target = len(deck_of(content).pairs), options.get("target", USUAL_TARGET)
    if pairs < target:
        raise RecordError(
            f"This deck has {pairs} pairs, so nobody can reach {target} prophecies. "
            f"Play to {pairs} or fewer, or add pairs."
        )


def mix(pairs: int) -> dict[Card, int]:
    """Keep angels and demons in proportion, so that they do not swamp a small deck."""
    return {card: max(1, round(n * pairs / len(_built_in()))) for card, n in MIX.items()}
