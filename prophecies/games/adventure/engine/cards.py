"""The kinds of card, and the closed set of things that a card can do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from prophecies.core.frozen import FrozenDict

Goods: TypeAlias = Mapping[str, int]

PURSE = ("gold", "experience", "health", "magic")
GAINS = (*PURSE, "strength", "willpower", "common", "rare")  # the last two are items to draw
PENALTIES = (*PURSE, "damage")

STRENGTH, WILLS = BATTLES = ("strength", "wills")
BREEDS = ("beast", "outlaw", "undead", "spirit", "giant")
FOES = (*BREEDS, "creature", "guardian", "character")
SLOTS = ("weapon", "two-handed", "shield", "headgear", "potion", "scroll", "gear")
DISCOUNTS = ("horse", "boat", "gate", "buy", "fee", "wills")

ACTIVE = ("boost", "action", "work", "travel")  # a card has at most one, so its name says which


@dataclass(frozen=True, eq=False)
class Effect:
    """One thing that a card does. `wording` spells out each kind."""

    do: str
    strength: int = 0
    wills: int = 0
    against: str = ""
    on: str = ""
    cost: Goods = field(default_factory=FrozenDict)
    gain: Goods = field(default_factory=FrozenDict)
    reach: int = 0
    to: str = ""
    what: str = ""
    amount: int = 0

    def adds(self, battle: str) -> int:
        return self.strength if battle == STRENGTH else self.wills

    def fits(self, foe: str) -> bool:
        """`foe` is a breed, "guardian" or "character"."""
        return self.against in ("", foe) or (self.against == "creature" and foe in BREEDS)


@dataclass(frozen=True, eq=False)
class Card:
    id: str
    name: str
    kind: str  # creature, opportunity, lesser, greater, common, rare, ability or artifact
    # A creature or Guardian:
    breed: str = "guardian"
    strength: int = 0
    willpower: int = 0
    lives: int = 1
    free_wills: bool = False
    penalty: Goods = field(default_factory=FrozenDict)
    # Its reward, or an opportunity's:
    gain: Goods = field(default_factory=FrozenDict)
    cost: Goods = field(default_factory=FrozenDict)
    # What a character can hold:
    price: int = 0
    slot: str = ""
    guild: str = ""
    effects: tuple[Effect, ...] = ()

    @property
    def is_used_up(self) -> bool:
        return self.slot in ("potion", "scroll")

    @property
    def deck(self) -> str:
        return "adventure" if self.kind in ("creature", "opportunity") else self.guild or self.kind

    @property
    def active(self) -> Effect:
        return next(effect for effect in self.effects if effect.do in ACTIVE)

    def number(self, battle: str) -> int:
        return self.strength if battle == STRENGTH else self.willpower


class Box(FrozenDict[str, Card]):
    """Every card of one game, by id. It hashes by identity, so that results can be cached."""

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return id(self)

    def deck(self, name: str) -> tuple[str, ...]:
        return tuple(card.id for card in self.values() if card.deck == name)
