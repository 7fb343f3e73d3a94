"""What a legal move does to the table."""

from prophecies.core.rules import Seat
from prophecies.games.biblical.engine.cards import (
    ANGEL_FOR,
    ATTACK,
    DEMON_FOR,
    DOUBLE,
    GUARDIAN,
    GUIDE,
    PICKS,
    WANDERLUST,
    Card,
    Deck,
)
from prophecies.games.biblical.engine.moves import Move, Verb
from prophecies.games.biblical.engine.tableau import Fulfilled, LoggedMove, Phase, Prophet, Tableau

# Discards can circle for ever, so a game ends after this many fruitless turns for each player.
IDLE_TURNS = 10


def after(deck: Deck, table: Tableau, seat: Seat, move: Move, revision: int) -> Tableau:
    request = table.log[-1].move if table.log else move
    table = table._replace(log=(*table.log, LoggedMove(table.turn, seat, move)))
    stays = move.verb is Verb.PLAY and move.card == GUARDIAN
    # Among few discards, one player could draw the same Double Measure for ever.
    leaves = move.verb is Verb.PLAY and move.card == DOUBLE and revision > 1
    if move.verb in (Verb.PLAY, Verb.BLOCK, Verb.DISCARD) and not stays and not leaves:
        table = table._replace(discards=(*table.discards, move.card))
    match move.verb:
        case Verb.PICK:
            return _picked(table, Prophet(move.prophet, seat, seat))
        case Verb.ASK:
            return table._replace(phase=Phase.GIVE)
        case Verb.PLAY if move.card in ANGEL_FOR:
            # The owner always answers, so that the pause tells nothing of their hand.
            return table._replace(phase=Phase.BLOCK)
        case Verb.PLAY if move.card == DOUBLE:
            table = table._replace(extra=table.extra + 2)
        case Verb.PLAY:
            table = _paired(deck, table, _helped(table.placed(move.prophet), move.card))
        case Verb.PLACE:
            prophets = (*table.prophets, Prophet(move.card, seat, seat))
            table = table._replace(prophets=prophets, idle=0)
        case Verb.ATTACH | Verb.GIVE if move.card:
            prophet = table.placed(deck.prophet_of[move.card])
            prophet = prophet._replace(attached=(*prophet.attached, move.card))
            table = _paired(deck, table._replace(idle=0), prophet)
        case Verb.GIVE:
            backs = tuple(denied | {request.prophet} for denied in table.backs[seat])
            table = table.with_backs(seat, backs)
        case Verb.ALLOW:
            prophet = table.placed(request.prophet)
            holder = table.seat if request.card == WANDERLUST else prophet.holder
            demons = (*prophet.demons, request.card)
            table = table.with_prophet(prophet._replace(demons=demons, holder=holder))
    return _turn_ended(table)


def _picked(table: Tableau, prophet: Prophet) -> Tableau:
    prophets = (*table.prophets, prophet)
    seat = len(prophets) // PICKS
    phase = Phase.PICK if seat < table.players else Phase.DEAL
    return table._replace(
        prophets=prophets, seat=seat % table.players, phase=phase, pile=table.pile - 1
    )


def _helped(prophet: Prophet, angel: Card) -> Prophet:
    if angel == GUARDIAN:
        return prophet._replace(guarded=True)
    demons = tuple(demon for demon in prophet.demons if demon != DEMON_FOR[angel])
    holder = prophet.owner if angel == GUIDE else prophet.holder
    return prophet._replace(demons=demons, holder=holder)


def whole_pairs(deck: Deck, cards: tuple[Card, ...]) -> list[Card]:
    """Return those of the cards whose partner is among them."""
    return [card for card in cards if deck.pair_of[card].partner(card) in cards]


def _paired(deck: Deck, table: Tableau, prophet: Prophet) -> Tableau:
    """Set aside the Prophet's whole pairs, unless they are captive. Any earn one more turn."""
    matched = [] if ATTACK in prophet.demons else whole_pairs(deck, prophet.attached)
    if not matched:
        return table.with_prophet(prophet)
    pairs = dict.fromkeys(deck.pair_of[card] for card in matched)
    made = (Fulfilled(table.turn, prophet.holder, pair) for pair in pairs)
    left = tuple(card for card in prophet.attached if card not in matched)
    table = table._replace(fulfilled=(*table.fulfilled, *made), extra=table.extra + 1, idle=0)
    return table.with_prophet(prophet._replace(attached=left))


def _turn_ended(table: Tableau) -> Tableau:
    if max(table.scores) >= table.target or table.idle >= IDLE_TURNS * table.players:
        return table._replace(phase=Phase.OVER, extra=0)
    if table.extra:
        return table._replace(phase=Phase.DRAW, extra=table.extra - 1)
    return table._replace(phase=Phase.DRAW, seat=(table.seat + 1) % table.players)
