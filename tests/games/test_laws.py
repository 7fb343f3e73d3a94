"""The laws that every game obeys, for every number of players, and proof that each can fail.

The law of narration is in test_narration.py.
"""

import json
import pickle
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from enum import Enum
from functools import cache, partial
from itertools import pairwise
from random import Random
from types import SimpleNamespace

import pytest

import prophecies
from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.core.errors import IllegalMove
from prophecies.core.events import states_along
from prophecies.core.rules import Audience, Chance, Over, Waiting
from prophecies.files import formats
from prophecies.games.adventure.engine.ring import CHARACTERS
from prophecies.games.seven.engine.moves import BIDS
from prophecies.kit.board import Scene
from prophecies.records import storage
from tests.made import FIXTURES

CASES = [(game, n) for game in catalog.GAMES for n in catalog.kit_for(game).engine.player_counts]
NAMES = ["<img src=x onerror=alert(1)>", '"><b>', "=1+1", "東京", "{0}"]
CONSTANTS = (str, int, float, Enum, type(None))
every_game = pytest.mark.parametrize(("game", "players"), CASES)


@cache
def played(game, players):
    """A game with one random player, so that odd moves are met, and its states."""
    kit = catalog.kit_for(game)
    bots = dict.fromkeys(range(players), kit.bots.default) | {0: "random"}
    record = record_of(prophecies.new_game(NAMES[:players], bots=bots, seed=players, game=game))
    rules = catalog.rules_for(record)
    return kit, rules, record, states_along(rules, record.events)


def some(items, most=150):
    items = list(items)
    return items if len(items) <= most else [*Random(0).sample(items[:-1], most - 1), items[-1]]


def opening_and_some(states, most):
    """The first 20 states hold the whole draft, or the first bids, which a sample would miss."""
    return [*states[:20], *some(states[20:], most)]


def viewers(record):
    return [*range(len(record.players)), Audience.PUBLIC]


# The laws. Each takes the rules apart from the game, so that it can be given faulty ones.


def awaited_seats_and_no_others_have_moves(rules, record, states):
    for state in opening_and_some(states, 150):
        turn = rules.turn(state)
        awaited = set(turn.seats) if isinstance(turn, Waiting) else set()
        able = {viewer for viewer in viewers(record) if rules.moves(rules.view(state, viewer))}
        assert able == awaited, "the wrong seats have moves"
        assert awaited or not isinstance(turn, Waiting), "nobody is awaited"


def after_chance(rules, state, rng):
    while isinstance(rules.turn(state), Chance):
        state = rules.apply(state, None, rules.draw(state, rng))
    return state


def no_seat_can_lock_the_others_out(rules, record, states):
    """A seat keeps the turn for as long as it can, by its habits. It must run out of ways.

    Counters make each position new, so a loop shows as the same choice coming up again and again.
    """
    rng = Random(0)
    for state in some(states, 40):
        alone, met, habits = rules.turn(state), Counter(), Counter()
        while isinstance(alone, Waiting) and len(alone.seats) == 1:
            moves = tuple(rules.moves(rules.view(state, seat := alone.seats[0])))
            met[moves] += 1
            assert met[moves] < 8, "a seat can move for ever"
            for move in sorted(moves, key=lambda move: (-habits[move], rng.random())):
                later = after_chance(rules, rules.apply(state, seat, move), rng)
                if rules.turn(later) == alone:
                    state, habits[move] = later, habits[move] + 1
                    break
            else:
                break


def refusal(rules, state, seat, move):
    try:
        rules.apply(state, seat, move)
    except IllegalMove as error:
        return str(error)
    return None


def listed_moves_apply_and_others_are_refused(rules, record, states):
    met = some(sorted({event.move for event in record.events if event.seat is not None}), 40)
    for state in opening_and_some(states, 50):
        before = repr(state)
        others = [*map(rules.parse, met)]
        if isinstance(rules.turn(state), Chance):
            others.append(rules.draw(state, Random(0)))
        for seat in range(len(record.players)):
            listed = rules.moves(rules.view(state, seat))
            for move in some(listed, 12):
                assert refusal(rules, state, seat, move) is None, "a listed move is refused"
            for move in others:
                if move not in listed:
                    reason = refusal(rules, state, seat, move)
                    assert reason is not None, "an unlisted move applies"
                    assert len(reason.split()) >= 3, "a refusal gives no reason"
        assert repr(state) == before, "a move changed the state before it"


def moves_and_records_read_back(rules, record, states):
    for state in opening_and_some(states, 60):
        moves = [m for v in viewers(record) for m in some(rules.moves(rules.view(state, v)), 12)]
        if isinstance(rules.turn(state), Chance):
            moves.append(rules.draw(state, Random(0)))
        assert [rules.parse(str(move)) for move in moves] == moves, "a move reads back as another"
    again = formats.read(storage.dumps(record)).require_no_slips("game")
    assert again == record
    assert states_along(rules, again.events)[-1] == states[-1], "the record replays differently"


def simultaneous_moves_commute(rules, record, states):
    for state in states:
        turn = rules.turn(state)
        if isinstance(turn, Waiting) and len(turn.seats) > 1:
            moves = [(seat, rules.moves(rules.view(state, seat))[-1]) for seat in turn.seats]
            forwards = backwards = state
            for first, last in zip(moves, reversed(moves), strict=True):
                forwards, backwards = rules.apply(forwards, *first), rules.apply(backwards, *last)
            assert forwards == backwards, "the order matters"


def redealt(hands, spare, viewer, rng):
    """Shuffle the others' hands with the spare cards, and return the new hands and spares."""
    pool = [*spare, *(card for seat, hand in enumerate(hands) if seat != viewer for card in hand)]
    rng.shuffle(pool)
    hands = tuple(
        hand if seat == viewer else tuple(pool.pop() for _ in hand)
        for seat, hand in enumerate(hands)
    )
    return hands, tuple(pool)


def other_seven_secrets(state, viewer, rng):
    sealed = tuple(
        rng.choice(BIDS[state.players]) if bid and seat != viewer and not all(state.sealed) else bid
        for seat, bid in enumerate(state.sealed)
    )
    return replace(state, hands=redealt(state.hands, (), viewer, rng)[0], sealed=sealed)


def other_biblical_secrets(state, viewer, rng):
    hands, unseen = redealt(state.hands, state.unseen, viewer, rng)
    return state._replace(hands=hands, unseen=unseen)


def other_adventure_secrets(state, viewer, rng):
    draft = state.draft
    spare = [card for card in CHARACTERS if not any(card in hand for hand in draft.hands)]
    hands, _ = redealt(draft.hands, spare, viewer, rng)
    passed = tuple(
        rng.choice(hands[seat]) if card and seat != viewer else card
        for seat, card in enumerate(draft.passed)
    )
    return state._replace(draft=draft._replace(hands=hands, passed=passed))


# These work on the state itself. `conceal` will not do, since it may trust a leaking view.
OTHER_SECRETS = {
    "seven": other_seven_secrets,
    "biblical": other_biblical_secrets,
    "adventure": other_adventure_secrets,
}


def secrets_leave_a_view_unchanged(rules, record, states):
    """Boards, moves and advice are made from the view alone, so they cannot differ either."""
    rng = Random(0)
    for viewer in viewers(record):
        changed = False
        for state in opening_and_some(states, 60):
            other = OTHER_SECRETS[record.game](state, viewer, rng)
            assert rules.view(other, viewer) == rules.view(state, viewer), "a secret shows"
            changed |= rules.view(other, Audience.ALL) != rules.view(state, Audience.ALL)
        assert changed, "no secret was changed"


@cache
def fields_and_properties(kind):
    return [n for n in dir(kind) if not n.startswith("_") and not callable(getattr(kind, n))]


def attributes(thing):
    found = dict(getattr(thing, "__dict__", {}))
    for name in fields_and_properties(type(thing)):
        with suppress(StopIteration, IndexError):  # a property that has no answer just now
            found[name] = getattr(thing, name)
    return found


def reached(thing, seen):
    """Note, by identity, all that items, fields and properties lead to."""
    if id(thing) not in seen and not isinstance(thing, CONSTANTS):
        seen[id(thing)] = thing
        if isinstance(thing, Mapping):
            parts = [*thing, *thing.values(), *attributes(thing).values()]
        elif type(thing) in (tuple, list, set, frozenset):
            parts = thing
        else:
            parts = [*(thing if isinstance(thing, tuple) else ()), *attributes(thing).values()]
        for part in parts:
            reached(part, seen)
    return seen


def can_be_changed(thing):
    """Try the usual ways on a copy, so that a success spoils no other test."""
    key = next(iter(thing), None) if isinstance(thing, Mapping) else 0
    names = [*attributes(thing), "new"]
    ways = [
        *[("clear",), ("popitem",), ("pop", key), ("setdefault", key), ("update", {})],
        *[("__setitem__", key, None), ("__delitem__", key), ("__ior__", {})],
        *(("__setattr__", name, None) for name in names),
        *(("__delattr__", name) for name in names),
    ]
    twin = copy(thing)
    for method, *arguments in ways:
        with suppress(TypeError, AttributeError):
            getattr(twin, method)(*arguments)
            return True
    return False


def views_share_nothing_that_can_change(rules, record, states):
    """What a view shares with a game or a cache, it shares with a second view of the same state."""

    def handed_out(state, viewer):
        view = rules.view(state, viewer)
        return reached((view, rules.moves(view)), {})

    for state in [*states[:2], *some(states[2:], 4)]:
        turn = rules.turn(state)
        for viewer in (turn.seats[0] if isinstance(turn, Waiting) else 0, Audience.ALL):
            first, second = handed_out(state, viewer), handed_out(state, viewer)
            shared = {type(first[n]): first[n] for n in first if n in second}
            loose = [kind for kind, thing in shared.items() if can_be_changed(thing)]
            assert not loose, "a view can change the game"


LAWS = [
    awaited_seats_and_no_others_have_moves,
    no_seat_can_lock_the_others_out,
    listed_moves_apply_and_others_are_refused,
    moves_and_records_read_back,
    simultaneous_moves_commute,
    secrets_leave_a_view_unchanged,
    views_share_nothing_that_can_change,
]


@every_game
@pytest.mark.parametrize("law", LAWS)
def test_the_law_holds(law, game, players):
    law(*played(game, players)[1:])


# The proofs: each law catches a fault that is planted in the rules.


def caught(law, complaint, game, players, **faults):
    """Each fault replaces a method of the rules, and is given the true rules first."""
    _, rules, record, states = played(game, players)
    methods = {name: getattr(rules, name) for name in dir(rules) if not name.startswith("_")}
    methods |= {name: partial(fault, rules) for name, fault in faults.items()}
    with pytest.raises(AssertionError, match=complaint):
        law(SimpleNamespace(**methods), record, states)


def with_fields(value, **fields):
    return value._replace(**fields) if isinstance(value, tuple) else replace(value, **fields)


@every_game
def test_a_seat_with_no_move_is_caught(game, players):
    law = awaited_seats_and_no_others_have_moves
    caught(law, "wrong seats", game, players, moves=lambda rules, view: ())


@every_game
def test_a_move_that_costs_nothing_and_keeps_the_turn_is_caught(game, players):
    def free(rules, state, seat, move):
        is_free = seat is not None and move == rules.moves(rules.view(state, seat))[-1]
        return state if is_free else rules.apply(state, seat, move)

    caught(no_seat_can_lock_the_others_out, "for ever", game, players, apply=free)


def test_a_small_biblical_deck_locked_seats_out_only_in_the_first_revision():
    def check(revision):
        record = record_of(prophecies.load(FIXTURES / f"biblical/revision-{revision}.json"))
        rules = catalog.rules_for(record)
        no_seat_can_lock_the_others_out(rules, record, states_along(rules, record.events))

    check(2)
    with pytest.raises(AssertionError, match="for ever"):
        check(1)


@every_game
def test_wrong_refusals_are_caught(game, players):
    def lenient(rules, state, seat, move):
        return state

    def strict(rules, state, seat, move):
        raise IllegalMove("That is never allowed.")

    def curt(rules, state, seat, move):
        if refusal(rules, state, seat, move):
            raise IllegalMove("No.")

    law = listed_moves_apply_and_others_are_refused
    caught(law, "an unlisted move applies", game, players, apply=lenient)
    caught(law, "a listed move is refused", game, players, apply=strict)
    caught(law, "gives no reason", game, players, apply=curt)


@every_game
def test_a_misread_move_and_a_replay_that_strays_are_caught(game, players):
    def never_ending(rules, state, seat, move):
        after = rules.apply(state, seat, move)
        return state if isinstance(rules.turn(after), Over) else after

    law, first = moves_and_records_read_back, played(game, players)[2].events[0].move
    caught(law, "reads back as another", game, players, parse=lambda rules, _: rules.parse(first))
    caught(law, "replays differently", game, players, apply=never_ending)


# In the biblical game, only one seat is ever awaited.
@pytest.mark.parametrize(("game", "players"), [case for case in CASES if case[0] != "biblical"])
def test_an_order_that_matters_is_caught(game, players):
    def first_come(rules, state, seat, move):
        is_first = len(rules.turn(state).seats) == players
        return rules.apply(state, seat, move) if is_first else state

    caught(simultaneous_moves_commute, "order matters", game, players, apply=first_come)


SECRETS = {"seven": ("hands", "sealed"), "biblical": ("hands",), "adventure": ("hands", "passed")}


@every_game
def test_a_leak_of_each_secret_is_caught(game, players):
    def leaking(field, rules, state, viewer):
        secret = getattr(rules.view(state, Audience.ALL), field)
        return with_fields(rules.view(state, viewer), **{field: secret})

    for field in SECRETS[game]:
        leak = partial(leaking, field)
        caught(secrets_leave_a_view_unchanged, "a secret shows", game, players, view=leak)


@every_game
def test_a_view_or_a_list_of_moves_that_can_change_the_game_is_caught(game, players):
    kept_moves, kept_hands = [], {}

    def cached_moves(rules, view):
        kept_moves[:] = rules.moves(view)
        return kept_moves

    def live_hands(rules, state, viewer):
        view = rules.view(state, viewer)
        kept_hands.update(view.hands)
        return with_fields(view, hands=kept_hands)

    law = views_share_nothing_that_can_change
    caught(law, "can change the game", game, players, moves=cached_moves)
    caught(law, "can change the game", game, players, view=live_hands)


def test_a_world_that_is_not_frozen_is_caught():
    _, rules, record, states = played("adventure", 2)
    thawed = [state._replace(world=state.world.copy()) for state in states[:5]]
    with pytest.raises(AssertionError, match="can change the game"):
        views_share_nothing_that_can_change(rules, record, thawed)


def test_a_seat_cannot_give_itself_gold():
    game = prophecies.new_game(2, bots={0: "random", 1: "random"}, seed=1, game="adventure")
    before = game.view(1).world.heroes
    with pytest.raises(AttributeError, match="Only a move can change the game"):
        game.view(1).world.change(0, gold=99)
    assert game.view(1).world.heroes == before


# What else holds for every game.


@every_game
def test_the_game_ends_and_the_catalogue_knows_its_title(game, players):
    kit, rules, _, states = played(game, players)
    assert isinstance(rules.turn(states[-1]), Over)
    assert catalog.GAMES[game] == kit.title


@every_game
def test_a_view_survives_pickling(game, players):
    kit, rules, record, states = played(game, players)
    for state in some(states, 6):
        view, scene = rules.view(state, 0), Scene(record.names)
        again = pickle.loads(pickle.dumps(view))
        assert rules.moves(again) == rules.moves(view)
        assert kit.board.draw(again, scene) == kit.board.draw(view, scene)


@every_game
def test_a_concealed_record_gives_its_viewer_the_same_view(game, players):
    kit, rules, record, states = played(game, players)
    for step in opening_and_some(range(len(states)), 6):
        for viewer in (0, players - 1, Audience.PUBLIC):
            events = kit.engine.conceal(rules, record.events[:step], viewer)
            concealed = states_along(rules, events)[-1]
            # Another's sealed bid cannot be noted as made, so it is left out altogether.
            sealed = rules.view(states[step], Audience.ALL).sealed if game == "seven" else ()
            if set(sealed) <= {viewer}:
                assert rules.turn(concealed) == rules.turn(states[step])
                assert rules.view(concealed, viewer) == rules.view(states[step], viewer)


@every_game
def test_every_view_is_drawn_and_told_with_names_as_text(game, players):
    kit, rules, record, states = played(game, players)
    for before, after in some(pairwise(states), 60):
        for viewer in {0, *getattr(rules.turn(after), "seats", ())[:1], *Audience}:
            view = rules.view(after, viewer)
            scene = Scene(record.names, active=bool(rules.moves(view)))
            recap = kit.board.recap(view, record.names)
            drawn = kit.board.draw(view, scene) + (recap.body if recap else "")
            assert "<img" not in drawn
            for move in some(rules.moves(view), 12):
                assert "seat " not in str(kit.board.say(view, move, record.names))
            assert kit.board.prompt(view, scene)
            assert all(kit.board.news(rules.view(before, viewer), view, record.names))
            assert kit.board.moment(view).key >= kit.board.moment(rules.view(before, viewer)).key
            assert json.dumps([chart.data(view, record.names) for chart in kit.stats.charts])
