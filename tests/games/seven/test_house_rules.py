"""A target, a number of rounds and open hands, from the record to the coach."""

import json
import re
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prophecies
from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.core.errors import RecordError
from prophecies.core.events import states_along
from prophecies.core.rules import Audience
from prophecies.games.seven.board.table import track_spaces
from prophecies.games.seven.coach import facts
from prophecies.games.seven.engine.house import RULEBOOK
from prophecies.games.seven.engine.state import totals_of
from prophecies.games.seven.kit import KIT
from prophecies.kit.board import Scene
from prophecies.records import storage
from tests.driver import Driver


def played(players=4, seed=1, **options):
    bots = dict.fromkeys(range(players), "easy")
    record = record_of(prophecies.new_game(players, bots=bots, seed=seed, options=options))
    record = storage.loads(storage.dumps(record).decode())
    rules = catalog.rules_for(record)
    return record, rules, states_along(rules, record.events)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.sampled_from([3, 4]), st.integers(0, 999), st.integers(1, 20), st.integers(1, 7))
def test_a_game_ends_at_the_target_or_after_the_most_rounds(players, seed, target, rounds):
    *_, states = played(players, seed, target=target, rounds=rounds)
    last = states[-1]
    best = [max(totals_of(last.rounds[:n], players)) for n in range(1, len(last.rounds) + 1)]
    assert last.winners and len(best) <= rounds
    assert all(total < target for total in best[:-1])
    assert best[-1] >= target or len(best) == rounds


@pytest.mark.parametrize("players", [3, 4])
def test_the_rulebooks_values_are_not_stored(players):
    plain, rules, _ = played(players)
    spelled, *_ = played(players, target=7, rounds=players, open_hands=0)
    assert spelled == plain
    assert b' "revision": 1,\n "options": {},\n' in storage.dumps(plain)
    assert rules.house == RULEBOOK


def test_house_rules_are_stored_as_plain_numbers():
    record, *_ = played(open_hands=True, rounds=np.int64(1), target=11)
    assert json.dumps(record.options) == '{"target": 11, "rounds": 1, "open_hands": 1}'


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"target": 0}, "target can be a whole number from 1 to 1000, not .0"),
        ({"target": True}, "target can be"),
        ({"target": "10"}, "target can be"),
        ({"rounds": 0}, "rounds can be a whole number from 1 to 100"),
        ({"rounds": 1.5}, "rounds can be"),
        ({"rounds": 10**30}, "rounds can be"),
        ({"open_hands": 2}, "open_hands can be 0 or 1"),
        ({"round": 1}, 'no option "round". It has target, rounds and open_hands'),
        ("target", "must be a dict"),
    ],
)
def test_a_bad_house_rule_is_refused(options, complaint):
    with pytest.raises(RecordError, match=complaint):
        prophecies.new_game(4, options=options)


def test_open_hands_show_every_card_and_no_sealed_bid():
    record, rules, states = played(open_hands=1, rounds=1)
    bidder = record.events[1].seat
    for viewer in (*range(4), Audience.PUBLIC):
        view = rules.view(states[2], viewer)
        assert tuple(view.hands.values()) == states[2].hands and KIT.engine.is_open(view)
        assert list(view.sealed) == ([bidder] if viewer == bidder else [])
        concealed = KIT.engine.conceal(rules, record.events[:2], viewer)
        assert concealed == record.events[: 2 if viewer == bidder else 1]
    _, rules, states = played(rounds=1)
    assert not KIT.engine.is_open(rules.view(states[2], Audience.PUBLIC))


def test_observations_keep_their_size_and_range():
    record, rules, states = played(3, target=25, rounds=9, open_hands=1)
    encoding = KIT.bots.encoding(record)
    for state in states[::7]:
        numbers = encoding.observe(rules.view(state, 0))
        assert len(numbers) == encoding.size and 0 <= min(numbers) <= max(numbers) <= 1


def test_with_open_hands_the_possible_places_are_exactly_those_that_can_happen():
    def outcomes(state, seat, trick):
        if len(state.rounds[-1].places) > trick:
            return {state.rounds[-1].places[trick][seat]}
        due = state.awaited[0]
        later = (rules.apply(state, due, card) for card in rules.view(state, due).legal)
        return set().union(*(outcomes(after, seat, trick) for after in later))

    _, rules, states = played(open_hands=1, rounds=1)
    for state in states[5:-1]:
        view = rules.view(state, state.awaited[0])
        card = Random(0).choice(view.legal)
        after = rules.apply(state, view.seat, card)
        assert {*facts.possible_places(view, card)} == outcomes(after, view.seat, len(view.tricks))
        assert "unseen" not in str(facts.reason(view, card, "NESW"))


def test_the_new_game_page_offers_them_and_open_hands_need_no_cover():
    chosen = {"option:target": "10", "option:rounds": "1", "option:open_hands": "1"}
    page = Driver("play?new=1").click("set_count", 3, **chosen)
    assert page.frame["html"].count('value="1" selected') == 2
    page.click("start", who1="person").wait()
    assert page.page.table.record.options == {"target": 10, "rounds": 1, "open_hands": 1}
    assert not page.offered("uncover")
    assert [f"Hand of {name}" in page.sent for name in page.page.names] == [False, True, True]
    assert len([pick for pick in page.offered() if pick[0] in "RYGB"]) == 10
    usual = Driver("play?new=1").click("start", **{"option:rounds": "players"})
    assert usual.page.table.record.options == {}


@pytest.mark.parametrize(
    ("options", "named", "ending"),
    [
        ({"target": 1}, "1 point to win", "someone reaches 1 point."),
        ({"target": 40}, "40 points to win", "With 4 players the game ends after 4 rounds."),
        ({"rounds": 1, "open_hands": 1}, "one round, open hands", "ends after 1 round."),
        ({"target": 99, "rounds": 6}, "99 points to win, at most 6 rounds", "after 6 rounds."),
    ],
)
def test_the_board_the_recap_and_the_account_tell_the_house_rules(options, named, ending):
    record, rules, states = played(**options)
    view, names = rules.view(states[-1], Audience.ALL), record.names
    board = KIT.board.draw(view, Scene(names))
    assert f"House rules: {named}." in board and ending in KIT.board.recap(view, names).body
    gains = re.findall(r"\+(\d)", KIT.board.recap(view, names).body)
    assert (len(gains), sum(map(int, gains))) == (4 * len(view.rounds), sum(view.totals))
    opening = (rules.view(state, Audience.ALL) for state in states[:2])
    assert KIT.board.account(*opening, names)[0] == f"House rules: {named}."
    spaces, target = track_spaces(view), view.house.target
    assert target in spaces and len([points for points in spaces if points <= target]) <= 11
    assert all(seat in spaces[total] for seat, total in enumerate(view.totals))
