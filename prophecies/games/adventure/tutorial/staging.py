"""Positions set up by hand, for the tutorial and the tests."""

from collections.abc import Mapping, Sequence
from typing import Any

from prophecies.core.frozen import without
from prophecies.core.rules import Seat
from prophecies.games.adventure.engine import flow
from prophecies.games.adventure.engine.draft import PASSES
from prophecies.games.adventure.engine.ledger import new_hero
from prophecies.games.adventure.engine.moves import parse
from prophecies.games.adventure.engine.ring import ARTIFACTS
from prophecies.games.adventure.engine.rules import Adventure
from prophecies.games.adventure.engine.state import Draft, Ids, Plane, State, Task

_CHARACTERS = ("ranger", "mystic", "paladin", "scout", "illusionist")
_REST = {  # of the round, from each point at which a position can start
    "round": ("round",),
    "move": ("begin", "limits", "end"),
    "fight": ("fight", "use", "limits", "end"),
    "use": ("use", "limits", "end"),
    "duel": ("duel", "end"),
}


def staged(
    rules: Adventure,
    task: str,
    *,
    seat: Seat = 0,
    characters: Sequence[str] = _CHARACTERS,
    hero: Mapping[str, Any] | None = None,
    rival: Mapping[str, Any] | None = None,
    lying: Mapping[int, Ids] | None = None,
) -> State:
    """`hero` and `rival` change seats 0 and 1. The cards that are named leave their decks."""
    world = rules.start().world.copy()
    world.heroes = tuple(map(new_hero, characters[: rules.players]))
    world.change(0, **(hero or {}))
    world.change(1, **(rival or {}))
    for space, cards in (lying or {}).items():
        world.lay(space, cards=cards)
    held = [card for one in world.heroes for card in one.items + one.abilities + one.artifacts]
    for card in held + [card for spot in world.spots for card in spot.cards]:
        if (deck := world.box[card].deck) == "adventure":
            world.shuffles = (without(world.shuffles[0], card),)
        else:
            world.stack(deck, world.piles[deck].less(card))
    won = sum(len(one.artifacts) for one in world.heroes)
    world.planes = tuple(Plane(beaten=2 if n < won else 0) for n in range(ARTIFACTS))
    world.round, world.seat, world.final = 1, seat, task == "duel"
    world.agenda = tuple(Task(kind, seat, "fresh" if kind == "use" else "") for kind in _REST[task])
    return State(flow.advance(world), Draft(passes=PASSES))


def played(state: State, *events: str) -> State:
    """Apply events such as "0 walk 3", or "dice 2 5" for chance."""
    rules = Adventure(state.world.box, state.world.players, state.world.target)
    for event in events:
        seat, move = (int(event[0]), event[2:]) if event[0].isdigit() else (None, event)
        state = rules.apply(state, seat, parse(move))
    return state
