"""A game under way, as a record that gives nothing away."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, pairwise

from prophecies.core.events import Event, Line, states_along
from prophecies.core.rules import Rules, Seat, Viewer
from prophecies.games.seven.engine.cards import TRICKS
from prophecies.games.seven.engine.moves import Deal, Hand, Move, PlayerMove, sorted_hand
from prophecies.games.seven.engine.state import Round, State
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


def retold(view: View) -> Line:
    """Return events that lead to the view, and hold nothing more: not even who bid first."""
    events: list[Event] = []
    for now in view.rounds:
        plays = chain(*now.tricks, now.table)
        bids = enumerate(now.bids) if now.bids else sorted(view.sealed.items())
        events.append(_deal(now, view.hands if now is view.round else {}, view.players))
        events += (Event(seat, str(move)) for seat, move in chain(bids, plays))
    return tuple(events)


def _deal(now: Round, held: Mapping[Seat, Hand], players: int) -> Event:
    seen = [[*held.get(seat, ()), *now.played(seat)] for seat in range(players)]
    hands = tuple(sorted_hand([*cards, *[None] * (TRICKS - len(cards))]) for cards in seen)
    return Event(None, str(Deal(now.starter, now.future, hands)))


def _starts(rules: Rules[State, View, PlayerMove, Move], events: Line) -> list[int]:
    return [n for n, event in enumerate(events) if isinstance(rules.parse(event.move), Deal)]


def _as_seen(events: Line, view: View) -> Line:
    """Take one round's events, from its deal on, and the view after them."""
    later = [
        replace(event, notes=replace(event.notes, lines=()))
        for event in events[1:]
        if event.seat is not None and (view.bids or event.seat in view.sealed)
    ]
    return (_deal(view.round, view.hands, view.players), *later)
