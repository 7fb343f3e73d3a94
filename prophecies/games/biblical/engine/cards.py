"""The cards. Each is known by its name: a reference, a Prophet, an angel or a demon."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

Card: TypeAlias = str

PLAYER_COUNTS = (2, 3, 4)
TARGETS = (1, 2, 3, 4, 5, 6)
USUAL_TARGET = 4
HAND = 7
PROPHETS_EACH = 2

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

    def text(self, card: Card) -> str:
        return self.prophecy_text if card == self.prophecy else self.fulfillment_text


class Deck:
    """The cards of one game. `content.deck_of` checks a record's deck and builds this."""

    def __init__(self, pairs: Sequence[Pair], mix: Mapping[Card, int]) -> None:
        self.pairs = tuple(pairs)
        self.prophets = tuple(dict.fromkeys(pair.prophet for pair in pairs))
        self.pair_of = {card: pair for pair in pairs for card in (pair.prophecy, pair.fulfillment)}
        self.prophet_of = {card: pair.prophet for card, pair in self.pair_of.items()}
        self.passages = {
            prophet: tuple(card for card, whose in self.prophet_of.items() if whose == prophet)
            for prophet in self.prophets
        }
        specials = (card for card in SPECIALS for _ in range(mix.get(card, 0)))
        self.cards = (*self.prophets, *self.pair_of, *specials)
        self.by_key = {key_of(card): card for card in (*self.cards, *SPECIALS)}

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
