"""The cards as a record carries them, and as the rules use them."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from prophecies.core.frozen import FrozenDict
from prophecies.core.rules import BuiltIn
from prophecies.games.adventure.engine.cards import Box, Card, Effect
from prophecies.games.adventure.engine.ring import slug

VERSION = 1
_KINDS = ("creature", "opportunity", "lesser", "greater", "common", "rare", "ability", "artifact")


def built_in() -> BuiltIn:
    """Return today's cards, as a new record stores them."""
    content = BuiltIn(version=VERSION)
    for path in sorted(Path(__file__).with_name("decks").glob("*.toml")):
        content |= tomllib.loads(path.read_text("utf-8"))
    return content


def read_box(content: Mapping[str, Any]) -> Box:
    """The content is built in, or has been checked."""
    cards = (card_of(kind, *card) for kind in _KINDS for card in content[kind].items())
    return Box({card.id: card for card in cards})


def card_of(kind: str, name: str, fields: Mapping[str, Any]) -> Card:
    effects = tuple(Effect(**_frozen(effect)) for effect in fields.get("effects", ()))
    return Card(slug(name), name, kind, **_frozen({**fields, "effects": effects}))


def _frozen(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: FrozenDict(v) if isinstance(v, dict) else v for key, v in fields.items()}
