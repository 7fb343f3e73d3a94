import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prophecies.games.seven.coach import facts
from prophecies.games.seven.coach.facts import equivalent, points_lost, possible_places
from prophecies.games.seven.engine.cards import Card
from prophecies.games.seven.engine.moves import Bid
from tests.games.seven.coach.positions import (
    last_cube,
    play_round,
    staged,
    states_of,
    view_after,
    with_deal,
)

NAMES = ("North", "East", "South", "West")
HANDS = [
    "R2 R3 R5 R8 Y1 Y2 G1 G2 B1 B2",
    "Y3 Y4 Y5 Y6 G3 G4 G5 B3 B4 B5",
    "R1 R4 R9 Y7 Y8 G7 G8 B7 B8 B9",
]
FUTURE = "RRRYGBYGBB"
BIDS = "1 2 4,0 2 5,4 3 0"


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(st.sampled_from([3, 4]), st.integers(0, 10**6))
def test_a_card_never_lands_outside_its_stated_places(players, seed):
    events = play_round(players, seed)
    places = states_of(events)[-1].rounds[-1].places
    for step, (seat, card) in list(enumerate(events))[1 + players :]:
        view = view_after(events[:step])
        assert places[len(view.tricks)][seat] in possible_places(view, card)
        assert card.words in reason(view, card, NAMES)


def reason(*arguments):
    return str(facts.reason(*arguments))


def test_a_reason_gives_needs_and_a_sure_place():
    assert reason(view_after(last_cube()), Card.parse("B3"), NAMES) == (
        "You still need 1×2nd. Blue 3 is sure to come 2nd. Blue is not called again."
    )


def test_a_reason_names_a_shown_void_and_what_is_kept():
    view = view_after(staged(FUTURE, HANDS, f"{BIDS},R8,Y3,R1"))
    assert reason(view, Card.parse("R5"), NAMES) == (
        "You still need 2×2nd and 4×3rd. Red 5 beats 1 of the 4 Red cards still unseen. "
        "East cannot follow Red. You keep Red 2 or 3 for trick 3."
    )


def test_a_reason_for_a_bid_counts_cards_and_short_suits():
    events = staged(FUTURE, HANDS, "")
    assert reason(view_after(events, 1), Bid((0, 2, 5)), NAMES) == (
        "In the suits that the first 7 tricks call you hold "
        "3 low cards (Blue 3, Green 3, Yellow 3), "
        "7 middle cards (Blue 4, Blue 5, Green 4, Green 5, Yellow 4, Yellow 5, Yellow 6) "
        "and no high card. "
        "Red is called in 3 of those tricks but you hold none."
    )


def test_a_reason_claims_nothing_about_unknown_future_cards():
    events = staged(FUTURE, HANDS, BIDS)
    view = view_after(with_deal(events, future=(events[0][1].future[0], *[None] * 9)))
    assert "call" not in reason(view, Card.parse("R5"), NAMES)


@pytest.mark.parametrize(
    ("cards", "pair", "alike"),
    [
        ("", "R2 R3", True),
        ("", "R3 R5", False),  # Red 4 is unseen
        (",R8,Y3,R4", "R2 R5", True),  # it is gone, and Red 3 is in this hand
        (",R2,Y3,R9,R4", "R3 R5", False),  # it is on the table
        (",R2", "Y3 G3", False),  # both suits will be called
    ],
)
def test_cards_are_equivalent_if_nothing_can_come_between_them(cards, pair, alike):
    view = view_after(staged(FUTURE, HANDS, BIDS + cards))
    assert equivalent(view, *map(Card.parse, pair.split())) is alike


def test_each_miss_loses_the_next_score_and_a_rival_finishing_loses_the_rest():
    events = last_cube()
    during = states_of(events)[-1].rounds[-1]
    assert points_lost(during, 0) == {5: None, 3: None, 2: None, 1: None}
    assert points_lost(during, 1) == {5: 4, 3: 5, 2: 6, 1: None}
    missed, made = (states_of([*events, (0, Card.parse(c))])[-1].rounds[-1] for c in ("B9", "B3"))
    assert points_lost(missed, 0) == {5: 7, 3: None, 2: None, 1: None}
    assert points_lost(made, 0) == {5: None, 3: None, 2: None, 1: None}
    assert points_lost(made, 1) == {5: 4, 3: 5, 2: 6, 1: 7}
