"""What a card does in the present trick, which is where every reason for a card begins."""

from collections.abc import Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from prophecies.core.messages import Message
from prophecies.core.words import ordinal
from prophecies.games.seven.coach.estimates import Advice
from prophecies.games.seven.coach.events import (
    NEARLY,
    OFTEN,
    Claim,
    Cleared,
    Event,
    Fact,
    Reason,
    Turn,
)
from prophecies.games.seven.coach.facts import possible_places
from prophecies.games.seven.engine.cards import CUBES, Card
from prophecies.games.seven.engine.view import View

# By how sure it is, whether a cube is earned, and whether the place is named.
_ONE = {
    (Claim.SURE, True, True): "{card} is sure to come {place} and earn a cube.",
    (Claim.SURE, True, False): "{card} is sure to earn a cube.",
    (Claim.SURE, False, True): "{card} is sure to come {place}, where you have no cube.",
    (Claim.SURE, False, False): "{card} cannot earn a cube here.",
    (Claim.ALMOST, True, True): "{card} is almost sure to come {place} and earn a cube.",
    (Claim.ALMOST, True, False): "{card} is almost sure to earn a cube.",
    (Claim.USUAL, True, True): "{card} usually comes {place} and earns a cube.",
    (Claim.USUAL, True, False): "{card} usually earns a cube here.",
    (Claim.USUAL, False, True): "{card} usually comes {place}, where you have no cube.",
    (Claim.USUAL, False, False): "{card} usually earns no cube here.",
}
_BOTH = {
    (Claim.SURE, True): "{one} and {other} are both sure to earn a cube.",
    (Claim.SURE, False): "Neither {one} nor {other} can earn a cube here.",
    (Claim.ALMOST, True): "{one} and {other} both almost always earn a cube.",
    (Claim.USUAL, True): "{one} and {other} both usually earn a cube here.",
    (Claim.USUAL, False): "{one} and {other} both usually earn no cube here.",
}


class _Now(NamedTuple):
    """What a card does in this trick. If it may well go either way, there is no claim."""

    reason: Reason
    claim: Claim | None = None
    earns: bool | None = None


class Cards:
    """The playouts of a position's cards, to be asked about."""

    def __init__(self, view: View, names: Sequence[str], advice: Advice) -> None:
        assert view.seat is not None
        self.view, self.seat, self.names, self.advice = view, view.seat, names, advice
        self.trick, self.places = len(view.tricks), range(1, view.players + 1)
        self.cubes = view.round.cubes[view.seat]
        self.here = partial(Turn, self.seat, (self.trick,))

    def fact(self, card: Card, event: Event, claim: Claim = Claim.USUAL) -> Fact:
        if isinstance(event, Turn):
            return Fact(card, event, claim, self.advice.turns[card].share(event))
        outlook = self.advice.option(card).outlook
        if isinstance(event, Cleared):
            return Fact(card, event, claim, 1 - outlook.short[event.place - 1])
        return Fact(card, event, claim, outlook.odds[event.seat][event.by - CUBES])

    def usual_place(self, card: Card, turn: Turn) -> tuple[int, Fact] | None:
        facts = ((place, self.fact(card, turn._replace(place=place))) for place in self.places)
        return next((found for found in facts if found[1].share >= OFTEN), None)

    def now(self, card: Card) -> _Now:
        possible = possible_places(self.view, card)
        earned = self.fact(card, self.here(earns=True)).share
        earns = earned > 0.5
        if len({self.cubes[place - 1] > 0 for place in possible}) == 1:
            claim, enough = Claim.SURE, 1.0 if len(possible) == 1 else inf
        elif earned >= NEARLY:
            claim, enough = Claim.ALMOST, NEARLY
        elif max(earned, 1 - earned) >= OFTEN:
            claim, enough = Claim.USUAL, OFTEN
        else:
            return _Now(Reason(Message("{card} may earn a cube here.", card=card.words)))
        usual = self.usual_place(card, turn := self.here(earns=earns))
        place, fact = usual if usual and usual[1].share >= enough else (0, self.fact(card, turn))
        words = Message(_ONE[claim, earns, bool(place)], card=card.words, place=ordinal(place))
        return _Now(Reason(words, (fact._replace(claim=claim),)), claim, earns)

    def both_now(self, first: Card, second: Card) -> Reason:
        """Say what both cards do in this trick if that is the same, or else what the first does."""
        own, other = self.now(first), self.now(second)
        if own.claim is None or own.earns is None or own[1:] != other[1:]:
            return own.reason
        facts = (self.fact(card, self.here(earns=own.earns), own.claim) for card in (first, second))
        words = Message(_BOTH[own.claim, own.earns], one=first.words, other=second.words)
        return Reason(words, tuple(facts))
