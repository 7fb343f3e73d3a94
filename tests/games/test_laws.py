"""The laws that every game obeys, for every number of players."""

import json
from functools import cache
from itertools import pairwise
from random import Random

import pytest

import prophecies
from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.core.errors import IllegalMove
from prophecies.core.events import states_along
from prophecies.core.rules import Audience, Chance, Over, Waiting
from prophecies.files import formats
from prophecies.kit.board import Scene
from prophecies.records import storage

CASES = [(game, n) for game in catalog.GAMES for n in catalog.kit_for(game).engine.player_counts]
NAMES = ["<img src=x onerror=alert(1)>", '"><b>', "=1+1", "東京", "{0}"]
pytestmark = pytest.mark.parametrize(("game", "players"), CASES)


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


def test_the_game_ends_and_the_catalogue_knows_its_title(game, players):
    kit, rules, _, states = played(game, players)
    assert isinstance(rules.turn(states[-1]), Over)
    assert catalog.GAMES[game] == kit.title


def test_awaited_seats_and_no_others_have_moves(game, players):
    _, rules, _, states = played(game, players)
    for state in some(states):
        turn = rules.turn(state)
        awaited = set(turn.seats) if isinstance(turn, Waiting) else set()
        assert {s for s in range(players) if rules.moves(rules.view(state, s))} == awaited
        assert awaited or not isinstance(turn, Waiting)


def test_listed_moves_apply_and_all_others_are_refused_with_a_reason(game, players):
    kit, rules, record, states = played(game, players)
    met = some(sorted({event.move for event in record.events if event.seat is not None}), 40)
    for state in some(states, 60):
        before = repr(state)
        for seat in range(players):
            listed = rules.moves(rules.view(state, seat))
            for move in some(listed, 12):
                assert rules.parse(str(move)) == move
                assert "seat " not in kit.board.say(rules.view(state, seat), move, record.names)
                rules.apply(state, seat, move)
            for move in map(rules.parse, met):
                if move not in listed:
                    with pytest.raises(IllegalMove, match=r"\w+ \w+ \w+"):
                        rules.apply(state, seat, move)
        assert repr(state) == before


def test_chance_cannot_be_played_by_a_seat(game, players):
    _, rules, _, states = played(game, players)
    for state in some(state for state in states if isinstance(rules.turn(state), Chance)):
        with pytest.raises(IllegalMove):
            rules.apply(state, 0, rules.draw(state, Random(0)))


def test_a_saved_record_replays_to_an_equal_state(game, players):
    _, _, record, states = played(game, players)
    again = formats.read(storage.dumps(record)).require_no_slips("game")
    assert again == record
    assert states_along(catalog.rules_for(again), again.events)[-1] == states[-1]


def test_simultaneous_moves_give_one_position_in_any_order(game, players):
    _, rules, _, states = played(game, players)
    for state in states:
        turn = rules.turn(state)
        if isinstance(turn, Waiting) and len(turn.seats) > 1:
            moves = [(seat, rules.moves(rules.view(state, seat))[-1]) for seat in turn.seats]
            forwards = backwards = state
            for first, last in zip(moves, reversed(moves), strict=True):
                forwards, backwards = rules.apply(forwards, *first), rules.apply(backwards, *last)
            assert forwards == backwards


def test_a_seat_sees_the_same_when_all_it_cannot_see_is_taken_away(game, players):
    kit, rules, record, states = played(game, players)
    for step in some(range(len(states)), 12):
        for viewer in (0, players - 1, Audience.PUBLIC):
            concealed = states_along(
                rules, kit.engine.conceal(rules, record.events[:step], viewer)
            )[-1]
            seen, truly = rules.view(concealed, viewer), rules.view(states[step], viewer)
            # Another's sealed choice cannot be noted as made, so it is left out altogether.
            if rules.turn(concealed) == rules.turn(states[step]):
                assert kit.board.draw(seen, Scene(record.names)) == kit.board.draw(
                    truly, Scene(record.names)
                )


def test_every_view_is_drawn_and_told_with_names_as_text(game, players):
    kit, rules, record, states = played(game, players)
    for before, after in some(pairwise(states), 60):
        for viewer in (0, Audience.PUBLIC, Audience.ALL):
            view = rules.view(after, viewer)
            scene = Scene(record.names, active=bool(rules.moves(view)))
            recap = kit.board.recap(view, record.names)
            drawn = kit.board.draw(view, scene) + (recap.body if recap else "")
            assert "<img" not in drawn
            assert kit.board.prompt(view, scene)
            assert all(kit.board.news(rules.view(before, viewer), view, record.names))
            assert kit.board.moment(view).key >= kit.board.moment(rules.view(before, viewer)).key
            assert json.dumps([chart.data(view, record.names) for chart in kit.stats.charts])
