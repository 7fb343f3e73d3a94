"""The cards. Each is known by its name: a reference, a Prophet, an angel or a demon."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from prophecies.core.frozen import FrozenDict

Card: TypeAlias = str

REVISION = 2  # in revision 1, a Double Measure that was played went to the discards
PLAYER_COUNTS = (2, 3, 4)
TARGETS = (1, 2, 3, 4, 5, 6)
USUAL_TARGET = 4
HAND = 7
PICKS = 2  # the Prophets that each player picks before the deal

ATTACK, DISCOURAGE, WEAKEN, WANDERLUST = "Attack", "Discourage", "Weaken", "Wanderlust"
DEFEND, ENCOURAGE, STRENGTHEN, GUIDE = "Defend", "Encourage", "Strengthen", "Guide"
GUARDIAN, DOUBLE = "Guardian Angel", "Double Measure"
ANGEL_FOR = {ATTACK: DEFEND, DISCOURAGE: ENCOURAGE, WEAKEN: STRENGTHEN, WANDERLUST: GUIDE}
DEMON_FOR = {angel: demon for demon, angel in ANGEL_FOR.items()}
SPECIALS = (*ANGEL_FOR, *DEMON_FOR, GUARDIAN, DOUBLE)

EFFECTS = {
    ATTACK: "The Prophet's cards make no pairs.",
    DISCOURAGE: "Nobody can ask for the Prophet's cards.",
    WEAKEN: "Face down: no attaching and no asking.",
    WANDERLUST: "The Prophet joins the attacker.",
    DEFEND: "Blocks Attack, or frees the captive cards.",
    ENCOURAGE: "Blocks Discourage, or undoes it.",
    STRENGTHEN: "Blocks Weaken, or turns the Prophet face up.",
    GUIDE: "Blocks Wanderlust, or calls the Prophet home.",
    GUARDIAN: "Keeps demons off a Prophet.",
    DOUBLE: "Take two more turns in a row.",
}


class Pair(NamedTuple):
    """A prophecy, and the passage that Christian tradition reads as its fulfilment."""

    prophet: str
    topic: str
    prophecy: Card
    prophecy_text: str
    fulfillment: Card
    fulfillment_text: str

    def partner(self, card: Card) -> Card:
        return self.fulfillment if card == self.prophecy else self.prophecy

    def side(self, card: Card) -> str:
        return "prophecy" if card == self.prophecy else "fulfillment"

    def text(self, card: Card) -> str:
        return self.prophecy_text if card == self.prophecy else self.fulfillment_text


@dataclass(frozen=True, eq=False)
class Deck:
    """The cards of one game."""

    pairs: tuple[Pair, ...]
    prophets: tuple[str, ...]
    cards: tuple[Card, ...]
    pair_of: FrozenDict[Card, Pair]
    prophet_of: FrozenDict[Card, str]
    passages: FrozenDict[str, tuple[Card, ...]]  # by Prophet
    by_key: FrozenDict[str, Card]

    def is_enough_for(self, players: int) -> bool:
        return len(self.prophets) >= PICKS * players and len(self.cards) >= (PICKS + HAND) * players

    def kind(self, card: Card) -> str:
        if pair := self.pair_of.get(card):
            return "Prophecy" if card == pair.prophecy else "Fulfillment"
        if card in ANGEL_FOR:
            return "Demon"
        if card in DEMON_FOR:
            return "Warrior angel"
        return {GUARDIAN: "Guardian angel", DOUBLE: "Special"}.get(card, "Prophet")


def key_of(name: str) -> str:
    return " ".join(name.casefold().split())
