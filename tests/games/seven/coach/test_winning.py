"""The coach plays for the game, not for the round."""

import json
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement, count, pairwise, permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import prophecies
from prophecies.api import reviews
from prophecies.games.seven.bots.easy import easy
from prophecies.games.seven.coach import memory
from prophecies.games.seven.coach.advice import advise, chances
from prophecies.games.seven.coach.bots import expert
from prophecies.games.seven.coach.correction import ending_factor
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.coach.story import Story
from prophecies.games.seven.coach.winning import ENDINGS, _wins_from
from prophecies.games.seven.engine.house import HouseRules
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.scoring import winners_after
from tests.games.seven.coach.positions import last_cube, play_round, view_after
from tests.made import SHEETS, read

DECIDES = SHEETS / "coach" / "last-card-decides.csv"
COUNTED = json.loads(ENDINGS.read_text())


def test_the_last_card_gives_up_a_point_to_win_the_game():
    game = prophecies.load(DECIDES)
    last = game.review("South").iloc[-1]
    assert (last.played, last.cost, last.win_cost, last.mistake) == ("Y7", -1, 1, True)
    assert last.best in ("B1", "B3") and "North" in last.reason
    assert list(game.odds().win) == [1, 0, 0]
    game.undo()
    hints = game.hint()
    assert sorted(hints.move[:2]) == ["B1", "B3"]
    assert (list(hints.win), list(hints.points)) == ([1, 1, 0, 0], [0, 0, 1, 1])
    assert str(expert(game.view(), game.moves(), Random(0))) in ("B1", "B3")


def test_the_point_that_loses_the_game_is_no_credit_to_the_play():
    found = reviews.review(read(DECIDES.read_text()).record, 2)
    assert found["decisions"][-1]["cost"] == -1 and found["rounds"][-1]["split"]["play"] <= 0


def test_the_story_of_a_game_turns_where_its_winner_gained_most():
    record = read(DECIDES.read_text()).record
    story = Story(reviews.review(record, 2)["rounds"])
    assert len(story.moments) == 10 + 8 + 8
    assert story.moments[-1].wins == (1, 0, 0)
    norths = [moment.wins[0] for moment in story.moments]
    gains = [after - before for before, after in pairwise(norths)]
    assert story.turn == (1 + gains.index(max(gains)), 0)
    assert story.turning_point(record.names).words.values["name"] == "North"


def endings(players, house):
    """Yield last cards of random games that decide who wins, with each card's share of the win."""
    rules = SevenProphecies(players, house)
    for seed in count():
        rng, state = Random(seed), rules.start()
        while not state.winners:
            if state.between_rounds:
                state = rules.apply(state, None, rules.draw(state, rng))
            view = rules.view(state, state.awaited[0])
            if len(view.table) == players - 1 and len(view.tricks) >= 6:
                ends = {card: rules.apply(state, view.seat, card).winners for card in view.legal}
                if all(ends.values()):
                    shares = {c: won.count(view.seat) / len(won) for c, won in ends.items()}
                    if len(set(shares.values())) > 1:
                        yield view, shares
            state = rules.apply(state, view.seat, easy(view, rules.moves(view), rng))


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("house", [HouseRules(), HouseRules(rounds=1), HouseRules(3, 2)])
def test_a_card_that_decides_the_game_is_rated_exactly_under_the_house_rules(players, house):
    for _, (view, shares) in zip(range(3), endings(players, house), strict=False):
        found = {option.move: option.win for option in advise(view).options}
        assert found == pytest.approx(shares, abs=0.001)
        assert shares[expert(view, view.legal, Random(0))] == max(shares.values())


def test_the_house_rules_change_what_five_points_are_worth():
    view = view_after(last_cube())
    houses = (HouseRules(1000, 100), HouseRules(), HouseRules(target=5), HouseRules(rounds=1))
    long, usual, *won = (advise(replace(view, house=house)).best.win for house in houses)
    assert 1 / 3 < long < 0.45 < usual < 1 and won == [1, 1]


@cache
def exact(totals, kinds, target, rounds):
    """Work the chances out from every way in which the rounds can end."""
    if winners := winners_after(totals, 9 - rounds, HouseRules(target, 9)):
        return [winners.count(seat) / len(winners) for seat in range(3)]
    counts, wins = COUNTED[" ".join(sorted(kinds))], [0, 0, 0]
    for text, times in counts.items():
        orders = permutations(zip(sorted(kinds), map(int, text), strict=True))
        seatings = {
            own for seated, own in (zip(*o, strict=True) for o in orders) if seated == kinds
        }
        for points in seatings:
            later = tuple(map(sum, zip(totals, points, strict=True)))
            weight = times * ending_factor(points, kinds) / len(seatings)
            after = exact(later, kinds, target, rounds - 1)
            wins = [old + weight * new for old, new in zip(wins, after, strict=True)]
    return [share / sum(wins) for share in wins]


@given(
    st.tuples(*[st.integers(0, 8)] * 3),
    st.sampled_from([("good",) * 3, ("good", "easy", "easy"), ("random", "good", "medium")]),
    st.sampled_from([5, 7, 10]),
    st.integers(0, 2),
)
def test_the_chances_from_a_score_are_those_of_the_readable_rules(totals, kinds, target, rounds):
    (found,) = _wins_from([totals], kinds, target, rounds)
    assert found == pytest.approx(exact(totals, kinds, target, rounds), abs=0.015)


@pytest.mark.parametrize("players", [3, 4])
def test_at_any_table_the_stronger_of_two_seats_is_likelier_to_win(players):
    ladder = ("random", "easy", "medium", "good")
    for kinds in combinations_with_replacement(ladder, players):
        (wins,) = _wins_from([(0,) * players], kinds, 7, players)
        assert wins == sorted(wins) and len(set(wins)) == len(set(kinds))


def test_a_view_is_thought_about_once_whoever_else_has_bid_but_not_at_another_score():
    events = play_round(3, 1)
    first, later = view_after(events[:1], 2), view_after(events[:3], 2)
    assert memory.advise(first) is memory.advise(later)
    assert memory.advise(later) == advise(later)
    assert memory.advise(first) is not memory.advise(first, 1)
    before = replace(first.round, points=(5, 0, 0))
    behind = replace(first, rounds=(before, first.round))
    assert memory.chances(behind) == chances(behind) != memory.chances(first)


def test_one_hand_at_two_scores_shares_its_playouts_and_is_advised_as_if_alone(monkeypatch):
    dealt = view_after(play_round(3, 4)[:1], 1)
    second = replace(dealt.round, number=2)
    views = [
        replace(dealt, rounds=(replace(dealt.round, points=points), second))
        for points in ((5, 1, 0), (1, 1, 5))
    ]
    alone, playouts, played = [advise(view) for view in views], [], Simulation._played

    def counted(self, deals, moves):
        playouts[-1] += deals * len(moves)
        return played(self, deals, moves)

    monkeypatch.setattr(Simulation, "_played", counted)
    for view, expected in zip(views, alone, strict=True):
        playouts.append(0)
        assert memory.advise(view) == expected
    assert alone[0] != alone[1] and playouts[1] < playouts[0] / 3
