"""A game under way, as a record that gives nothing away."""

from dataclasses import replace
from itertools import chain, pairwise

from prophecies.core.events import Event, Line, states_along
from prophecies.core.rules import Rules, Viewer
from prophecies.games.seven.engine.cards import TRICKS
from prophecies.games.seven.engine.moves import Deal, Move, PlayerMove, sorted_hand
from prophecies.games.seven.engine.state import State
from prophecies.games.seven.engine.view import View


def conceal(rules: Rules[State, View, PlayerMove, Move], events: Line, viewer: Viewer) -> Line:
    """Turn the cards of the current round that the viewer has not seen into unknown cards."""
    state = states_along(rules, events)[-1]
    if state.between_rounds:
        return events
    start = _starts(rules, events)[-1]
    return (*events[:start], *_as_seen(events[start:], rules.view(state, viewer)))


def conceal_all(rules: Rules[State, View, PlayerMove, Move], events: Line, viewer: Viewer) -> Line:
    """The same in every round, since one that ends early leaves cards that nobody has shown."""
    states, bounds = states_along(rules, events), [*_starts(rules, events), len(events)]
    rounds = (_as_seen(events[a:b], rules.view(states[b], viewer)) for a, b in pairwise(bounds))
    return tuple(chain.from_iterable(rounds))


def _starts(rules: Rules[State, View, PlayerMove, Move], events: Line) -> list[int]:
    return [n for n, event in enumerate(events) if isinstance(rules.parse(event.move), Deal)]


def _as_seen(events: Line, view: View) -> Line:
    """Take one round's events, from its deal on, and the view after them."""
    seen = [[*view.hands.get(seat, ()), *view.round.played(seat)] for seat in range(view.players)]
    hands = tuple(sorted_hand([*cards, *[None] * (TRICKS - len(cards))]) for cards in seen)
    later = [
        replace(event, notes=replace(event.notes, lines=()))
        for event in events[1:]
        if event.seat is not None and (view.bids or event.seat in view.sealed)
    ]
    return (Event(None, str(Deal(view.round.starter, view.future, hands))), *later)
