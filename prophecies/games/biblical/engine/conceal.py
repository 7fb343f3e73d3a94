"""A game under way, as a record that gives nothing away."""

from dataclasses import replace

from prophecies.core.events import Event, Line, states_along
from prophecies.core.rules import Audience, Rules, Viewer
from prophecies.games.biblical.engine.cards import HAND
from prophecies.games.biblical.engine.moves import Dealt, Move, Verb
from prophecies.games.biblical.engine.view import State, View


def conceal(rules: Rules[State, View, Move, Dealt], events: Line, viewer: Viewer) -> Line:
    """Turn all that others were dealt or drew into unknown cards, even those since played.

    When a card was drawn would tell whether its holder could have blocked a demon.
    """
    if viewer is Audience.ALL:
        return events
    kept = []
    for event, state in zip(events, states_along(rules, events), strict=False):
        move = rules.parse(event.move)
        if not isinstance(move, Dealt):
            kept.append(replace(event, notes=replace(event.notes, lines=())))
        elif move.verb is not Verb.FILL_GAPS:
            cards = (
                card
                if viewer == (index // HAND if move.verb is Verb.DEAL else state.table.seat)
                else None
                for index, card in enumerate(move.cards)
            )
            kept.append(Event(None, str(Dealt(move.verb, tuple(cards)))))
    return tuple(kept)
