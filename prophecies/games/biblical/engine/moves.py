"""Moves and their notation, such as "attach Isaiah 7:14" and "ask seat 1 for Moses"."""

import re
from enum import StrEnum
from typing import NamedTuple

from prophecies.core.errors import NotationError, quoted
from prophecies.games.biblical.engine.cards import Card, Deck, key_of


class Verb(StrEnum):
    PICK = "pick"
    PLACE = "place"
    ATTACH = "attach"
    ASK = "ask"
    GIVE = "give"
    PLAY = "play"
    BLOCK = "block"
    ALLOW = "allow"
    DISCARD = "discard"
    PASS = "pass"
    DEAL = "deal"
    DRAW = "draw"
    FILL_GAPS = "guess"


class Move(NamedTuple):
    """A player's move. Each is public once it is made."""

    verb: Verb
    card: Card = ""  # the card that leaves the hand
    prophet: str = ""
    asked: int = 0

    def __str__(self) -> str:
        if self.verb is Verb.ASK:
            return f"ask seat {self.asked} for {self.prophet}"
        if self.verb is Verb.GIVE:
            return f"give {self.card or 'nothing'}"
        if self.verb is Verb.BLOCK:
            return f"block with {self.card}"
        on = "on" if self.card and self.prophet else ""
        return " ".join(filter(None, (self.verb, self.card, on, self.prophet)))


class Dealt(NamedTuple):
    """Chance's move: the deal, a draw, or unknown cards filled in. None is an unknown card."""

    verb: Verb
    cards: tuple[Card | None, ...]

    def __str__(self) -> str:
        return f"{self.verb} {' | '.join(card or '?' for card in self.cards) or 'nothing'}"


PASS, ALLOW, GIVE_NOTHING = Move(Verb.PASS), Move(Verb.ALLOW), Move(Verb.GIVE)
_BARE = {str(move): move for move in (PASS, ALLOW, GIVE_NOTHING)}


def parse(deck: Deck, text: str) -> Move | Dealt:
    def card(name: str) -> Card:
        if name.strip() not in deck.by_key:
            raise NotationError(f"This deck has no card {quoted(name.strip())}.")
        return deck.by_key[name.strip()]

    def prophet(name: str) -> str:
        if card(name) not in deck.passages:
            raise NotationError(f"{quoted(card(name))} is not a Prophet.")
        return card(name)

    words = key_of(text)
    verb, _, rest = words.partition(" ")
    if words in _BARE:
        return _BARE[words]
    if verb in (Verb.DEAL, Verb.DRAW, Verb.FILL_GAPS) and rest:
        names = [] if rest == "nothing" else rest.split("|")
        return Dealt(Verb(verb), tuple(None if n.strip() == "?" else card(n) for n in names))
    if verb == Verb.PICK and rest:
        return Move(Verb.PICK, prophet=prophet(rest))
    if verb in (Verb.PLACE, Verb.ATTACH, Verb.GIVE, Verb.DISCARD) and rest:
        return Move(Verb(verb), card(rest))
    if found := re.fullmatch("ask seat ([0-9]) for (.+)", words):
        return Move(Verb.ASK, prophet=prophet(found[2]), asked=int(found[1]))
    if verb == Verb.BLOCK and rest.startswith("with "):
        return Move(Verb.BLOCK, card(rest.removeprefix("with ")))
    if verb == Verb.PLAY and rest:
        played, _, target = rest.partition(" on ")
        return Move(Verb.PLAY, card(played), prophet(target) if target else "")
    raise NotationError(
        f'{quoted(text)} is not a move. Moves look like "attach Isaiah 7:14", '
        '"ask seat 1 for Moses", "play Weaken on David" and "pass".'
    )
