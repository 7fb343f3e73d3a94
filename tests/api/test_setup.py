"""`setup` and `imagine`: positions made to order."""

from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prophecies
from prophecies import Card, PropheciesError, imagine, lab, setup
from prophecies.api.game import record_of
from prophecies.games.seven.engine.cards import deck
from prophecies.games.seven.engine.moves import BIDS

NORTH = "R11 R10 G11 G2 B10 B5 B1 Y3 Y6 Y8"
SEEDS = st.integers(0, 10**6)


def cards(text):
    return set(map(Card.parse, text.split()))


def played(players, seed, moves, **more):
    game, rng = prophecies.new_game(players, seed=seed, **more), Random(seed)
    while game.steps <= moves and not game.finished:
        game.play(rng.choice(game.moves()))
    return game


def plays(view):
    return [card for trick in (*view.tricks, view.table) for _, card in trick]


def test_the_example_of_the_manual(tmp_path):
    game = setup(
        4,
        hands={"North": NORTH, "East": "R9 R5"},
        future="R G B R B G B Y Y Y",
        lead="East",
        bids={"North": "2 2 2 1", "East": "1 2 2 2", "South": "2 2 2 1", "West": "3 2 1 1"},
        cards="R9 R4",
        seed=1,
    )
    view = game.view("North")
    assert (set(view.hand), "".join(view.future)) == (cards(NORTH), "RGBRBGBYYY")
    assert view.bids == ((2, 2, 2, 1), (1, 2, 2, 2), (2, 2, 2, 1), (3, 2, 1, 1))
    assert (str(view.table[1].card), view.table[1].seat, game.awaited) == ("R4", 2, (3,))
    for name in ("a.json", "a.csv"):
        game.save(tmp_path / name)
        assert prophecies.load(tmp_path / name).history == game.history


@given(st.sampled_from([3, 4]), SEEDS, st.integers(0, 44), st.floats(0, 1))
def test_any_part_of_a_real_round_is_fitted(players, seed, moves, share):
    real, rng = played(players, seed, moves, options={"rounds": 1}), Random(seed)
    deal, view = real.history[0][1], real.position().view

    def some(items):
        return [item if rng.random() < share else None for item in items]

    hands, future = [some(hand) for hand in deal.hands], some(deal.future)
    bids, (lead,) = some(view.sealed.get(seat) for seat in range(players)), some([deal.starter])
    wish = {"hands": hands, "future": future, "lead": lead, "bids": bids, "cards": plays(view)}
    game = setup(players, **wish, options={"rounds": 1}, seed=seed)
    made, now = game.history[0][1], game.position().view
    assert plays(now) == plays(view) and lead in (None, made.starter)
    assert all(set(part) <= {*hand, None} for part, hand in zip(hands, made.hands, strict=True))
    assert all(suit in (None, got) for suit, got in zip(future, made.future, strict=True))
    assert all(bid in (None, now.sealed.get(seat)) for seat, bid in enumerate(bids))
    assert setup(players, **wish, options={"rounds": 1}, seed=seed).history == game.history


JUNK = st.recursive(
    st.none() | st.integers(-2, 12) | st.floats() | st.text("RYGB0179 ?,-²e", max_size=12),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.integers(0, 4), inner),
)
PARTS = ["players", "hands", "future", "lead", "bids", "cards", "bots", "options", "seed"]


@pytest.mark.parametrize("part", PARTS)
@given(value=JUNK)
def test_junk_makes_a_game_or_a_plain_error(part, value):
    try:
        assert setup(**{part: value}).steps
    except PropheciesError as error:
        assert str(error).endswith(".")


ALL_FIRST = "R11 R1 R2 R3 R10 R4 R5 R6 G11 G1 G2 G3 G10 G4 G5 G6 B11 B1 B2 B3 B10 B4 B5 B6"
ALL_FIRST += " Y11 Y1 Y2 Y3 Y10"


@pytest.mark.parametrize(
    ("wish", "words"),
    [
        ({"hands": {0: "R1", 1: "R1"}}, "East's hand: R1 is in North's hand too"),
        ({"hands": {0: NORTH + " R1"}}, "North's hand: A hand has 10 cards, and this has 11"),
        ({"hands": {0: "R1", "north": "R2"}}, "North is named twice"),
        ({"hands": {"Nord": "R1"}}, 'no player "Nord"'),
        ({"hands": "R1 R2"}, "names no player"),
        ({"players": 3, "cards": "R11"}, "R11 is not in the deck"),
        ({"cards": "R1 R2 R1"}, "R1 is given twice"),
        ({"cards": "R1 " * 10**5}, "far longer than a round"),
        ({"future": "R R R R"}, "only 3 Red Future cards"),
        ({"future": "R P"}, '"P" is not a suit'),
        ({"bids": ["2 2 2 2"]}, 'North\'s bid "2 2 2 2": A bid is exactly 7 cubes'),
        ({"hands": {0: "R1"}, "lead": 1, "cards": "R1"}, "East's turn, and R1 is in North's hand"),
        ({"hands": {0: NORTH}, "lead": 0, "cards": "R1"}, "R1 is not among that hand's 10"),
        ({"hands": {0: "R1"}, "lead": 0, "future": "R", "cards": "G1"}, "must play it: Red 1"),
        ({"lead": 0, "future": "R R", "cards": "G1 R9 R2 R3 R4 R5 R6 R7"}, "R7.*not follow Red"),
        ({"lead": 0, "future": "R", "cards": "G1 G2 G3 G4"}, "G4.*North has no Red"),
        ({"hands": {0: "R1 R2"}, "cards": "R1 R2"}, "No leader or Future row fits.*R2"),
        ({"bids": ["7 0 0 0"], "lead": 0, "future": "RRGGBBYY", "cards": ALL_FIRST}, "Y10.*over"),
    ],
)
def test_what_cannot_be_is_refused_by_name(wish, words):
    with pytest.raises(PropheciesError, match=words):
        setup(**wish)


def test_a_missing_bid_does_not_end_the_round_early():
    greedy = lab.make_bot("greedy", bid=lambda view: (7, 0, 0, 0))
    game = setup(lead=0, future="RRGGBBYY", cards=ALL_FIRST, bots={0: greedy}, seed=1)
    assert game.view().bids[0][0] == 6 and len(plays(game.view())) == 29


def test_ordinary_spellings_give_one_game():
    plain = setup(hands={0: "R7 B3"}, future="R ? G", bids={1: "2 1 1 3"}, seed=1).history
    for hand, future, bid in [
        ("Red 7, 3 blue", "red, ?, green", "2113"),
        ([Card.parse("R7"), "b3", "?"], "R?G", np.array([2, 1, 1, 3])),
        ({"7R", "B3"}, ["R", None, prophecies.Suit.GREEN], "2-1-1-3"),
    ]:
        game = setup(hands=[hand], future=future, bids={"east": bid}, seed=np.int64(1))
        assert game.history == plain


def test_bots_play_the_given_cards_and_then_their_own():
    bots = dict.fromkeys(["East", "South", "West"], "easy")
    game = setup(lead="East", future="R", cards="R1 R2", bids={"East": "0 7 0 0"}, bots=bots)
    assert list(map(str, plays(game.view())[:2])) == ["R1", "R2"]
    assert (game.awaited, game.view().bids[1]) == ((0,), (0, 7, 0, 0))
    assert setup(bids={"East": "0 7 0 0"}).awaited == (0, 2, 3)


@given(st.sampled_from([3, 4]), SEEDS, st.integers(0, 150), st.integers(0, 1))
def test_an_imagined_game_is_a_legal_one_with_the_same_view(players, seed, moves, open_hands):
    options = {"target": 9, "rounds": 3, "open_hands": open_hands}
    real, seat = played(players, seed, moves, options=options), seed % players
    view = real.position(seed % (real.steps + 1), seat).view
    world = imagine(view, seed=seed)
    assert world.view(seat) == view == prophecies.Game(record_of(world)).view(seat)
    assert prophecies.Game(record_of(world)).position().view == world.position().view
    assert record_of(world).options == record_of(real).options
    assert world.history == imagine(view, seed=seed).history
    assert len(record_of(world).people) == players


def late_view_with_voids():
    for seed in range(500):
        view = played(3, seed, 3 + 24).view(0)
        one, two = view.round.voids(1), view.round.voids(2)
        if len(view.tricks) == 8 and one and two and one != two:
            return view
    raise AssertionError


def assert_even(counts, cases):
    """Pearson's statistic lies within four of its standard deviations of its mean."""
    assert set(counts) <= set(cases)
    expected, freedom = counts.total() / len(cases), len(cases) - 1
    statistic = sum((counts[case] - expected) ** 2 / expected for case in cases)
    assert abs(statistic - freedom) < 4 * (2 * freedom) ** 0.5


def test_imagined_hands_are_drawn_evenly():
    view = late_view_with_voids()
    unseen = sorted(set(deck(3)) - {*view.hand, *plays(view)})
    east, south = (
        list(combinations([c for c in unseen if c.suit not in view.round.voids(seat)], 2))
        for seat in (1, 2)
    )
    fitting = [(one, two) for one in east for two in south if not set(one) & set(two)]
    worlds = (imagine(view, seed=seed) for seed in range(15 * len(fitting)))
    assert len(fitting) > 20
    assert_even(Counter((w.view(1).hand, w.view(2).hand) for w in worlds), fitting)


def test_a_sealed_bid_is_drawn_evenly_unless_it_is_mine():
    view = setup(3, bids=["7 0 0", "0 7 0"], seed=1).view(0)
    worlds = [imagine(view, seed=seed).position().view for seed in range(700)]
    assert {(world.sealed[0], world.awaited) for world in worlds} == {((7, 0, 0), (2,))}
    assert_even(Counter(world.sealed[1] for world in worlds), BIDS[3])


def test_imagine_refuses_what_is_no_view():
    for thing in (setup(), prophecies.new_game(2, game="biblical").view()):
        with pytest.raises(PropheciesError, match="takes a view"):
            imagine(thing)


@pytest.mark.parametrize("players", [3, 4])
def test_a_bid_can_be_typed_back_as_it_is_shown(players):
    game = prophecies.new_game(players, seed=1)
    for bid in game.moves():
        for typed in (bid.words, bid.words.replace("×", " x ").upper()):
            game.play(typed)
            assert game.history[-1] == (0, bid)
            game.undo()
    assert (0, bid) in prophecies.setup(players, bids=[bid.words]).history
    for slip in ("2×1st, 3×2nd", "7×5th", "1×1st, 7×1st", "7×1st or so", "2,3,2"):
        with pytest.raises(prophecies.PropheciesError, match=r"\bbid\b"):
            game.play(slip)
