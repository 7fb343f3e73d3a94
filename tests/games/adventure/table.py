"""Staged positions and played games for the tests."""

from dataclasses import replace
from functools import cache

import pytest

import prophecies
from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.core.errors import IllegalMove
from prophecies.core.events import states_along
from prophecies.games.adventure.engine.content import built_in, read_box
from prophecies.games.adventure.engine.draft import PASSES
from prophecies.games.adventure.engine.ledger import new_hero
from prophecies.games.adventure.engine.moves import parse
from prophecies.games.adventure.engine.position import arranged
from prophecies.games.adventure.engine.rules import Adventure
from prophecies.games.adventure.engine.state import Draft, State

BOX = read_box(built_in())
NAMES = ("North", "East", "South", "West", "Centre")
CHARACTERS = ("ranger", "mystic", "paladin", "scout", "illusionist")


def at(task="move", players=2, target=4, *, seat=0, characters=CHARACTERS, lying=(), **changes):
    """Seat 0 is a Ranger (5, 2) in the Forest Camp, and seat 1 a Mystic (3, 6) in the Monastery."""
    heroes = list(map(new_hero, characters[:players]))
    for n, who in enumerate(("hero", "rival")):
        heroes[n] = heroes[n]._replace(**changes.get(who, {}))
    start = Adventure(BOX, players, target).start().world
    return State(arranged(start, heroes, dict(lying), seat, task), Draft(passes=PASSES))


def played(state, *events):
    """Apply events such as "0 walk 3", or "dice 2 5" for chance."""
    rules = Adventure(state.world.box, state.world.players, state.world.target)
    for event in events:
        seat, move = (int(event[0]), event[2:]) if event[0].isdigit() else (None, event)
        state = rules.apply(state, seat, parse(move))
    return state


def facing(*cards, space=3, **hero):
    return at("fight", hero={"space": space, **hero}, lying={space: cards})


def edited(state, edit=lambda world: None, **fields):
    """Return the state with its world set up further by hand."""
    world = replace(state.world.copy(), **fields)
    edit(world)
    return state._replace(world=world.freeze())


def hero(state, seat=0):
    return state.world.heroes[seat]


def offered(state, *verbs):
    return [str(move) for move in state.world.options if not verbs or move.verb in verbs]


def due(state):
    return state.world.agenda[0][:2]


def refused(state, event, why):
    with pytest.raises(IllegalMove, match=why):
        played(state, event)


@cache
def game(*bots, seed=1, artifacts=4):
    made = prophecies.new_game(
        len(bots),
        bots=dict(enumerate(bots)),
        seed=seed,
        game="adventure",
        options={"artifacts": artifacts},
    )
    record = record_of(made)
    rules = catalog.rules_for(record)
    return record, rules, states_along(rules, record.events)
