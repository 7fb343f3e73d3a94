"""A game under way, as a record that gives nothing away."""

from dataclasses import replace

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
    view = rules.view(state, viewer)
    seen = [[*view.hands.get(seat, ()), *view.round.played(seat)] for seat in range(view.players)]
    hands = tuple(sorted_hand([*cards, *[None] * (TRICKS - len(cards))]) for cards in seen)
    start = max(n for n, event in enumerate(events) if isinstance(rules.parse(event.move), Deal))
    later = [
        replace(event, notes=replace(event.notes, lines=()))
        for event in events[start + 1 :]
        if event.seat is not None and (view.bids or event.seat in view.sealed)
    ]
    return (*events[:start], Event(None, str(Deal(view.round.starter, view.future, hands))), *later)
