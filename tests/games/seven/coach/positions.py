"""Seeded games for the coach's tests, and ways to change what a seat cannot see."""

from dataclasses import replace
from random import Random

from prophecies.core.rules import random_bot
from prophecies.games.seven.engine.cards import Card, Suit, deck
from prophecies.games.seven.engine.moves import Deal, sorted_hand
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.state import State


def play_round(players, seed, bot=random_bot, state=None):
    """Return one round's events, as (seat, move) pairs."""
    rules, rng = SevenProphecies(players), Random(seed)
    state = state or rules.start()
    events = [(None, rules.draw(state, rng))]
    while not (state := rules.apply(state, *events[-1])).between_rounds:
        view = rules.view(state, state.awaited[0])
        events.append((view.seat, bot(view, rules.moves(view), rng)))
    return events


def states_of(events):
    players = len(events[0][1].hands)
    states = [State(players)]
    for seat, move in events:
        states.append(SevenProphecies(players).apply(states[-1], seat, move))
    return states


def view_after(events, viewer=None):
    """Return a viewer's view after the events; by default that of the seat to move."""
    state = states_of(events)[-1]
    return SevenProphecies(state.players).view(
        state, state.awaited[0] if viewer is None else viewer
    )


NAMES = ("North", "East", "South", "West")


def seen_by(events, seat):
    """Return the views and the moves that a review takes."""
    states = states_of(events)
    views = [SevenProphecies(state.players).view(state, seat) for state in states]
    return views, {step: move for step, (by, move) in enumerate(events) if by == seat}


def with_deal(events, **changes):
    return [(None, replace(events[0][1], **changes)), *events[1:]]


def unplayed_unknown(events, seats):
    """Forget the cards that these seats did not play, as a score sheet does."""
    played = {move for _, move in events}
    hands = tuple(
        sorted_hand(card if card in played or seat not in seats else None for card in hand)
        for seat, hand in enumerate(events[0][1].hands)
    )
    return with_deal(events, hands=hands)


def hidden_cards_swapped(events, seat, seed):
    """Deal again every card that a seat never sees."""
    players = len(events[0][1].hands)
    forgotten = unplayed_unknown(events, set(range(players)) - {seat})
    guess = SevenProphecies(players).fill_gaps(states_of(forgotten)[1:], Random(seed))
    assert guess.hands != events[0][1].hands
    return with_deal(events, hands=guess.hands)


def staged(future, hands, moves):
    """Spell out a round that seat 0 starts. `moves` are the bids, then the cards, with commas."""
    players = len(hands)
    rules = SevenProphecies(players)
    dealt = tuple(sorted_hand(map(Card.parse, hand.split())) for hand in hands)
    assert all(card in deck(players) for hand in dealt for card in hand)
    events = [(None, Deal(0, tuple(map(Suit.parse, future)), dealt))]
    for move in filter(None, moves.split(",")):
        events.append((states_of(events)[-1].awaited[0], rules.parse(move)))
    return events


def last_cube():
    """Three players in trick 7. Seat 0 plays last and needs a 2nd: Blue 3 gets it, Blue 9 not."""
    hands = [
        "R1 R2 R3 Y1 Y2 Y3 B3 B9 G1 G2",
        "R7 R8 R9 Y7 Y8 Y9 B6 G3 G4 G5",
        "R4 R5 R6 Y4 Y5 Y6 B1 G7 G8 G9",
    ]
    cards = "R1,R7,R4,R8,R5,R2,R9,R6,R3,Y7,Y4,Y1,Y8,Y5,Y2,Y9,Y6,Y3,B6,B1"
    return staged("RRRYYYBGGG", hands, f"0 1 6,3 4 0,4 3 0,{cards}")
