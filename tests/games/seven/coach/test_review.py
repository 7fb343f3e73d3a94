import json
from copy import deepcopy

import pytest

from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.languages import speaking
from prophecies.core.rules import Audience
from prophecies.games.seven.bots.easy import easy
from prophecies.games.seven.coach.estimates import BLUNDER
from prophecies.games.seven.coach.report import report
from prophecies.games.seven.coach.review import review
from prophecies.games.seven.engine.cards import Card
from tests import made_up
from tests.games.seven.coach.positions import (
    NAMES,
    hidden_cards_swapped,
    last_cube,
    play_round,
    seen_by,
    states_of,
    unplayed_unknown,
    with_deal,
)

EVENTS = [*last_cube(), (0, Card.parse("B3"))]  # seat 0 scores 5 in trick 7


@pytest.fixture(scope="module")
def whole():
    return review(*seen_by(EVENTS, 0), 1, NAMES)


def test_the_bid_and_every_free_choice_are_listed_and_forced_cards_are_not(whole):
    assert [(d["step"], d["trick"], d["played"]) for d in whole["decisions"]] == [
        (1, "bid", "0 1 6"),
        (4, 1, "R1"),
        (9, 2, "R2"),
        (15, 4, "Y1"),
        (18, 5, "Y2"),
        (24, 7, "B3"),
    ]
    assert whole["missing"] == []
    for decision in whole["decisions"]:
        assert decision["best"] == next(iter(decision["values"]))
        gap = decision["values"][decision["best"]] - decision["values"][decision["played"]]
        assert decision["cost"] == pytest.approx(gap)
        gap = decision["wins"][decision["best"]] - decision["wins"][decision["played"]]
        assert decision["win_cost"] == pytest.approx(gap) and gap >= 0
        assert decision["mistake"] == (decision["played"] not in decision["answers"])


def test_equivalent_cards_are_never_mistakes(whole):
    assert sorted(whole["decisions"][1]["answers"]) == ["R1", "R2", "R3"]
    assert not any(decision["mistake"] for decision in whole["decisions"][1:])


def test_throwing_away_a_sure_finish_is_the_costliest_mistake():
    found = review(*seen_by([*last_cube(), (0, Card.parse("B9"))], 0), 1, NAMES)
    worst = max(found["decisions"], key=lambda decision: decision["cost"])
    assert (worst["trick"], worst["played"], worst["best"], worst["answers"]) == (
        7,
        "B9",
        "B3",
        ["B3"],
    )
    assert worst["mistake"] and worst["win_cost"] >= BLUNDER
    assert "Blue 3" in worst["reason"] and "Blue 9" in worst["reason"]
    assert found["rounds"][0]["split"] is None


def test_chances_run_from_the_bids_to_the_result(whole):
    (only,) = whole["rounds"]
    assert len(only["chances"]) == 8
    assert 0 < only["chances"][0]["odds"][0][3] < 1
    assert only["chances"][-1]["points"] == [5, 1, 1]
    assert only["lost"][1] == {"5": 4, "3": 5, "2": 6, "1": 7}


def test_each_round_splits_exactly_into_deal_bid_play_and_luck():
    events = play_round(4, 0)
    events += play_round(4, 1, easy, states_of(events)[-1])
    found = review(*seen_by(events, 2), 0, NAMES)
    for played, judged in zip(states_of(events)[-1].rounds, found["rounds"], strict=True):
        split = judged["split"]
        parts = (split["deal"], split["bid"], split["play"], split["luck"])
        assert sum(round(100 * part) for part in parts) == 100 * played.points[2]
        costs = sum(max(d["cost"], 0) for d in found["decisions"] if d["round"] == played.number)
        assert split["bid"] + split["play"] == pytest.approx(-costs)
        assert split["deal"] > 0


def test_hidden_cards_do_not_matter_whether_swapped_or_unknown(whole):
    assert review(*seen_by(hidden_cards_swapped(EVENTS, 0, 0), 0), 1, NAMES) == whole
    assert review(*seen_by(unplayed_unknown(EVENTS, {1, 2}), 0), 1, NAMES) == whole


def test_a_game_cut_short_gives_the_same_earlier_decisions(whole):
    assert review(*seen_by(EVENTS[:12], 0), 1, NAMES)["decisions"] == whole["decisions"][:3]


def test_future_cards_that_were_not_reached_may_be_unknown(whole):
    future = (*EVENTS[0][1].future[:7], None, None, None)
    found = review(*seen_by(with_deal(EVENTS, future=future), 0), 1, NAMES)
    assert [d["step"] for d in found["decisions"]] == [d["step"] for d in whole["decisions"]]
    assert found["rounds"][0]["split"]["points"] == 5


def test_a_round_without_the_whole_hand_is_left_out_and_named():
    events = unplayed_unknown(EVENTS, {0})
    with pytest.raises(PropheciesError, match=r"Round 1 .* 3 of its 10 cards were not noted"):
        review(*seen_by(events, 0), 0, NAMES)
    events += play_round(3, 0, easy, states_of(events)[-1])[:2]
    found = review(*seen_by(events, 0), 0, NAMES)
    assert [(d["round"], d["trick"]) for d in found["decisions"]] == [(2, "bid")]
    assert len(found["missing"]) == 1
    assert "Round 1" in found["missing"][0]
    assert list(map(str, report(found, NAMES[:3]).missing)) == found["missing"]


def test_a_review_made_in_one_language_is_read_in_another_and_keeps_its_english(whole):
    with made_up.offered(), speaking(made_up.CODE):
        assert review(*seen_by(EVENTS, 0), 1, NAMES) == whole
        reason = report(json.loads(json.dumps(whole)), NAMES[:3]).mistakes[0].best.reason
        assert reason and not made_up.plain_words(str(reason))
    earlier = {key: value for key, value in whole.items() if key != "words"}
    assert report(earlier, NAMES[:3]).mistakes[0].best.reason == str(reason)


def test_nothing_to_review_says_why():
    views, _ = seen_by(EVENTS, 0)
    with pytest.raises(PropheciesError, match="No cards have been dealt"):
        review(views[:1], {}, 0, NAMES)
    with pytest.raises(PropheciesError, match="Round 1 stops before this player's bid"):
        review(views[:2], {}, 0, NAMES)
    with pytest.raises(PropheciesError, match="one player's views"):
        review(*seen_by(EVENTS, Audience.ALL), 0, NAMES)


def test_a_review_survives_json(whole):
    assert json.loads(json.dumps(whole, allow_nan=False)) == whole
    for read, decision in zip(report(whole, NAMES[:3]).moves, whole["decisions"], strict=True):
        assert (read.played.move, read.best.move) == (decision["played"], decision["best"])
        assert (read.played.right, read.cost) == (not decision["mistake"], decision["win_cost"])
        assert {each.move: each.points for each in read.moves} == decision["values"]
    with pytest.raises(RecordError, match="version 2, which is newer"):
        report({**whole, "version": 2}, NAMES[:3])
    with pytest.raises(RecordError, match="list of 4"):
        report(whole, "NESW")


def paths_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in list(value)[:12] if isinstance(value, dict) else range(len(value))[:1]:
            yield from paths_in(value[key], (*path, key))


@pytest.mark.parametrize("junk", ["junk", [[]], {"a": 1}, float("nan"), 0.5j])
def test_junk_in_any_field_is_refused(whole, junk):
    data = {"top": whole}
    for *path, last in list(paths_in(data))[1:]:
        if junk == "junk" and path[:3] == ["top", "words", "reasons"]:
            continue  # words may be any text
        parent = damaged = deepcopy(data)
        for key in path:
            parent = parent[key]
        parent[last] = junk
        with pytest.raises(RecordError, match=r"^The saved review"):
            report(damaged["top"], NAMES[:3])
