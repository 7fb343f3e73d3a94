"""Which moves are allowed, and why the others are not."""

from collections.abc import Iterator, Sequence

from prophecies.core.errors import quoted
from prophecies.core.rules import Seat
from prophecies.games.biblical.engine.cards import (
    ANGEL_FOR,
    DEMON_FOR,
    DISCOURAGE,
    DOUBLE,
    GUARDIAN,
    GUIDE,
    SPECIALS,
    WEAKEN,
    Card,
    Deck,
)
from prophecies.games.biblical.engine.moves import ALLOW, GIVE_NOTHING, PASS, Move, Verb
from prophecies.games.biblical.engine.tableau import Phase, Tableau
from prophecies.games.biblical.engine.view import View

DUE = {
    Phase.PICK: "A Prophet must be picked now.",
    Phase.DEAL: "The cards must be dealt now.",
    Phase.DRAW: "A card must be drawn now.",
    Phase.ACT: "An action must be chosen now.",
    Phase.GIVE: "The request for a card must be answered now.",
    Phase.BLOCK: "The demon must be blocked or allowed now.",
    Phase.OVER: "The game is over.",
}
_PHASE_OF = {
    Verb.PICK: Phase.PICK,
    Verb.GIVE: Phase.GIVE,
    Verb.BLOCK: Phase.BLOCK,
    Verb.ALLOW: Phase.BLOCK,
}


def moves(view: View) -> list[Move]:
    deck, table, seat = view.deck, view.table, view.seat
    if seat is None or seat != table.awaited or None in view.hands[seat]:
        return []
    hand = view.hand
    return [move for move in _candidates(view) if not refusal(deck, table, seat, hand, move)]


def _candidates(view: View) -> Iterator[Move]:
    deck, table, cards = view.deck, view.table, dict.fromkeys(view.hand)
    if table.phase is Phase.PICK:
        yield from (Move(Verb.PICK, prophet=name) for name in deck.prophets)
    elif table.phase is Phase.GIVE:
        yield from (*(Move(Verb.GIVE, card) for card in cards), GIVE_NOTHING)
    elif table.phase is Phase.BLOCK:
        yield from (*(Move(Verb.BLOCK, card) for card in cards if card in DEMON_FOR), ALLOW)
    else:
        for card in cards:
            yield from uses(deck, table, card)
        for prophet in table.held_by(view.seat):
            yield from (Move(Verb.ASK, "", prophet.name, seat) for seat in range(table.players))
        yield from (*(Move(Verb.DISCARD, card) for card in cards), PASS)


def uses(deck: Deck, table: Tableau, card: Card) -> list[Move]:
    """List the actions that a card is for, whether or not they are allowed now."""
    if card in deck.pair_of:
        return [Move(Verb.ATTACH, card)]
    if card in deck.passages:
        return [Move(Verb.PLACE, card)]
    if card == DOUBLE:
        return [Move(Verb.PLAY, card)]
    return [Move(Verb.PLAY, card, prophet.name) for prophet in table.prophets]


def refusal(deck: Deck, table: Tableau, seat: Seat, hand: Sequence[Card], move: Move) -> str:
    """Give the rule that forbids the awaited seat a move, if any. Its card is taken as held."""
    if _PHASE_OF.get(move.verb, Phase.ACT) is not table.phase:
        return DUE[table.phase]
    whose = deck.prophet_of.get(move.card, "")
    match move.verb:
        case Verb.DISCARD if table.find(whose):
            return f"A card cannot be discarded while its Prophet, {whose}, is on the table."
        case Verb.ATTACH if not whose:
            return "Only a Prophecy or Fulfillment card can be attached."
        case Verb.ATTACH:
            return _unusable(table, seat, whose)
        case Verb.PLAY:
            return _unplayable(table, seat, move)
        case Verb.ASK if move.asked == seat or move.asked >= table.players:
            return "Ask one of the other players."
        case Verb.ASK:
            return _unusable(table, seat, move.prophet, asking=True)
        case Verb.PICK if table.find(move.prophet):
            return f"{move.prophet} has already been picked."
        case Verb.PLACE if move.card not in deck.passages:
            return "Only a Prophet card can be put down."
        case Verb.GIVE if move.card and whose != table.pending.prophet:
            return f"The request was for a card of {table.pending.prophet}."
        case Verb.GIVE if not move.card and table.pending.prophet in map(deck.prophet_of.get, hand):
            return f"Whoever holds a card of {table.pending.prophet} must hand one over."
        case Verb.BLOCK if move.card == GUARDIAN:
            return "A guardian angel can never be played as an answer."
        case Verb.BLOCK if move.card != ANGEL_FOR[table.pending.card]:
            return f"Only {ANGEL_FOR[table.pending.card]} blocks {table.pending.card}."
    return ""


def _unusable(table: Tableau, seat: Seat, name: str, asking: bool = False) -> str:
    prophet = table.find(name)
    if not prophet or prophet.holder != seat:
        return f"{name} is not in front of you."
    if WEAKEN in prophet.demons:
        return f"{name} is weakened: nothing is attached or asked for until Strengthen is played."
    if asking and DISCOURAGE in prophet.demons:
        return f"{name} is discouraged: his cards cannot be asked for until Encourage is played."
    return ""


def _unplayable(table: Tableau, seat: Seat, move: Move) -> str:
    card, name, prophet = move.card, move.prophet, table.find(move.prophet)
    if card not in SPECIALS:
        return f"{quoted(card)} is not an angel, a demon or a special card."
    if card == DOUBLE:
        return "Double Measure is not played on a Prophet." if name else ""
    if not prophet:
        return f"{card} is played on a Prophet who is on the table."
    if card in ANGEL_FOR:
        if prophet.holder == seat:
            return "A demon is played on another player's Prophet."
        if prophet.guarded:
            return f"{name} has a guardian angel."
        return f"{card} is already on {name}." if card in prophet.demons else ""
    if seat != (prophet.owner if card == GUIDE else prophet.holder):
        return "An angel is played on your own Prophet."
    if card == GUARDIAN:
        return f"{name} already has a guardian angel." if prophet.guarded else ""
    if DEMON_FOR[card] not in prophet.demons:
        return f"{card} undoes {DEMON_FOR[card]}, which is not on {name}."
    return ""
