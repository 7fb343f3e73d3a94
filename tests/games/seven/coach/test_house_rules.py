from dataclasses import replace

import pytest

from prophecies.games.seven.coach import kit
from prophecies.games.seven.coach.report import report
from prophecies.games.seven.coach.review import review
from prophecies.games.seven.engine.cards import Card
from prophecies.games.seven.engine.house import RULEBOOK, HouseRules
from prophecies.games.seven.engine.view import view_of
from tests.games.seven.coach.positions import last_cube, seen_by, states_of

OPEN = "look only at their own"


@pytest.mark.parametrize(
    ("house", "said"),
    [(RULEBOOK, []), (HouseRules(open_hands=True), [OPEN]), (HouseRules(10, 1), [])],
)
def test_the_odds_say_which_house_rule_the_coach_cannot_follow(house, said):
    view = view_of(replace(states_of(last_cube())[-1], house=house), 0)
    odds = kit.odds(view, kit.hints(view, "NES"), ())
    assert [words for words in [OPEN] if words in odds] == said


def test_a_review_of_a_late_round_with_open_hands_reads_back_with_its_caveat():
    events = [*last_cube(), (0, Card.parse("B3"))]
    views = [
        view_of(replace(state, house=HouseRules(30, 9, True)), 0) for state in states_of(events)
    ]
    late = [replace(v, rounds=tuple(replace(r, number=9) for r in v.rounds)) for v in views]
    found = review(late, seen_by(events, 0)[1], 1, "NES")
    read = report(found, "NES")
    assert list(read.parts) == ["Round 9"] and OPEN in read.missing[0]
