"""A game under way, as a record that gives nothing away. Only the draft holds secrets."""

from prophecies.core.events import Event, Line
from prophecies.core.rules import Audience, Rules, Viewer
from prophecies.games.adventure.engine.draft import PASSES, UNKNOWN
from prophecies.games.adventure.engine.moves import Move
from prophecies.games.adventure.engine.state import State
from prophecies.games.adventure.engine.view import View


def conceal(rules: Rules[State, View, Move, Move], events: Line, viewer: Viewer) -> Line:
    """Turn the characters that never passed through the viewer's hand into unknown cards."""
    if viewer is Audience.ALL:
        return events
    state = rules.start()
    drafted: list[tuple[Event, Move, int]] = []
    for event in events:
        move = rules.parse(event.move)
        if move.verb in ("reveal", "position"):
            break
        drafted.append((event, move, state.draft.passes))
        state = rules.apply(state, event.seat, move)
    players = state.world.players
    hidden: list[Event] = []
    for event, move, passes in drafted:
        if move.verb == "guess":
            return tuple(hidden)  # what follows rests on made-up cards
        if move.verb == "deal":
            words = [card if n // 2 == viewer else UNKNOWN for n, card in enumerate(move.words)]
        else:
            arrived = passes < min(state.draft.passes, PASSES - 1)
            received = arrived and ((event.seat or 0) + 1) % players == viewer
            words = [move.what if event.seat == viewer or received else UNKNOWN]
        hidden.append(Event(event.seat, str(Move(move.verb, tuple(words)))))
    return (*hidden, *events[len(hidden) :])
