"""The `easy` bot: expect each card's place from its number, and aim at the cubes still open."""

from collections.abc import Sequence
from random import Random

from prophecies.games.seven.engine.cards import CUBES, HIGHEST_NUMBER, Card
from prophecies.games.seven.engine.moves import Bid, PlayerMove
from prophecies.games.seven.engine.tricks import Play, playable, ranked
from prophecies.games.seven.engine.view import View


def easy(view: View, moves: Sequence[PlayerMove], rng: Random) -> PlayerMove:
    """Bid the places that the first seven tricks promise, then play for the cubes still open."""
    if view.bidding:
        return easy_bid(view)
    assert view.seat is not None
    cubes = view.round.cubes[view.seat]
    return max(view.legal, key=lambda card: (cubes[likely_place(view, card) - 1], rng.random()))


def easy_bid(view: View) -> Bid:
    """Walk along the Future row with a middling card each time, and count the likely places."""
    hand, cubes = sorted(view.hand, key=lambda card: card.number), [0] * view.players
    for suit in list(filter(None, view.future[:CUBES]))[: len(hand)]:
        choices = playable(hand, suit)
        card = choices[len(choices) // 2]
        hand.remove(card)
        cubes[beaten_by(view.players, card.number, card.suit is suit, view.players - 1)] += 1
    while sum(cubes) < CUBES:  # for cards that nobody noted, of which any place is as likely
        cubes[cubes.index(min(cubes))] += 1
    return Bid(cubes)


def likely_place(view: View, card: Card) -> int:
    """Count the cards on the table that beat this one, and add a share of those still to come."""
    mine, suit = Play(-1, card), view.round.suit
    ahead = ranked([*view.table, mine], suit).index(mine)
    to_come = view.players - 1 - len(view.table)
    return 1 + ahead + beaten_by(view.players, card.number, card.suit is suit, to_come)


def beaten_by(players: int, number: int, follows: bool, others: int) -> int:
    """Guess how many of some other cards will beat one."""
    top = HIGHEST_NUMBER[players]
    higher = (top - number) / (top - 1)
    return round((0.85 * higher if follows else 0.7 + 0.3 * higher) * others)
