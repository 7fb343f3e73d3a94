"""What a card does in the present trick, which is where every reason for a card begins."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from prophecies.core.messages import Message, Words, any_of, ordinal
from prophecies.games.seven.coach.estimates import Advice
from prophecies.games.seven.coach.events import (
    NEARLY,
    USUALLY,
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

# By how sure it is, and whether a cube is earned.
_ONE = {
    # Translators: in the coach's reasons, {places} is a list such as "1st or 2nd".
    (Claim.SURE, True): Message("{card} is sure to come {places} and earn a cube."),
    (Claim.SURE, False): Message("{card} is sure to come {places}, where you have no cube."),
    (Claim.ALMOST, True): Message("{card} almost always comes {places} and earns a cube."),
    (Claim.USUAL, True): Message("{card} usually comes {places} and earns a cube."),
    (Claim.USUAL, False): Message("{card} usually comes {places}, where you have no cube."),
}
_BOTH = {
    (Claim.SURE, True): Message("{one} and {other} both earn a cube, coming {places}."),
    (Claim.SURE, False): Message("Neither {one} nor {other} can earn a cube here."),
    (Claim.ALMOST, True): Message("{one} and {other} almost always earn a cube, coming {places}."),
    (Claim.USUAL, True): Message("{one} and {other} usually earn a cube, coming {places}."),
    (Claim.USUAL, False): Message("{one} and {other} usually earn no cube here."),
}
# One list for both would seem to say that either card can take any of the places.
_APART = {
    # Translators: {one} and {other} are cards, and {own} and {others} the places that they take.
    Claim.SURE: Message("{one} ({own}) and {other} ({others}) both earn a cube."),
    Claim.ALMOST: Message("{one} ({own}) and {other} ({others}) almost always earn a cube."),
    Claim.USUAL: Message("{one} ({own}) and {other} ({others}) usually earn a cube."),
}


class _Now(NamedTuple):
    """What a card does in this trick. If it may well go either way, there is no claim."""

    reason: Reason
    claim: Claim | None = None
    earns: bool | None = None
    places: Sequence[int] = ()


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
        return next((found for found in facts if found[1].share >= USUALLY), None)

    def now(self, card: Card) -> _Now:
        possible = possible_places(self.view, card)
        earned = self.fact(card, self.here(earns=True)).share
        earns = earned > 0.5
        places = [place for place in possible if (self.cubes[place - 1] > 0) == earns]
        if len(places) == len(possible):
            claim, enough = Claim.SURE, None
        elif earned >= NEARLY:
            claim, enough = Claim.ALMOST, NEARLY
        elif max(earned, 1 - earned) >= USUALLY:
            claim, enough = Claim.USUAL, USUALLY
        else:
            return _Now(Reason(Message("{card} may earn a cube here.", card=card.said)))
        usual = self.usual_place(card, turn := self.here(earns=earns))
        if usual and (len(places) == 1 or (enough and usual[1].share >= enough)):
            places, turn = [usual[0]], turn._replace(place=usual[0])
        sentence = _ONE[claim, earns]
        if len(places) == self.view.players:
            sentence = Message("{card} earns a cube, since you have one on every place.")
        elif len(places) > 1 and claim is Claim.SURE and earns:
            sentence = Message("{card} must come {places}, and you have a cube on each.")
        words = sentence.filled(card=card.said, places=_any_of(places))
        return _Now(Reason(words, (self.fact(card, turn, claim),)), claim, earns, places)

    def both_now(self, first: Card, second: Card) -> Reason:
        """Say what both cards do in this trick if that is the same, or else what the first does."""
        own, other = self.now(first), self.now(second)
        if own.claim is None or own.earns is None or own[1:3] != other[1:3]:
            return own.reason
        sentence, places = _BOTH[own.claim, own.earns], sorted({*own.places, *other.places})
        if len(places) > 2 and all(self.cubes):
            sentence = Message("With cubes on every place, any card earns one.")
        elif own.earns and own.places != other.places:
            sentence = _APART[own.claim]
        words = sentence.filled(
            one=first.said,
            other=second.said,
            places=_any_of(places),
            own=_any_of(own.places),
            others=_any_of(other.places),
        )
        return Reason(words, (*own.reason.facts, *other.reason.facts))


def _any_of(places: Sequence[int]) -> Words:
    return any_of(map(ordinal, places))
