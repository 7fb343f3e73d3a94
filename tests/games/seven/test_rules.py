"""Seven Prophecies, rule by rule."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import prophecies
from prophecies import Card, IllegalMove, Suit, catalog
from prophecies.core.events import states_along
from prophecies.core.rules import Audience
from prophecies.games.seven.engine.cards import deck
from prophecies.games.seven.engine.moves import BIDS, Deal, FilledDeal, sorted_hand
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.scoring import round_points, winners_after
from prophecies.games.seven.engine.tricks import Play, places_in
from prophecies.games.seven.kit import KIT
from prophecies.kit.board import Scene
from tests.made import SHEETS, bot_game, read, records


def states(record):
    return states_along(catalog.rules_for(record), record.events)


@pytest.mark.parametrize(
    ("future", "cards", "places"),
    [
        ("R", "R7 R3 G2 R11", (2, 3, 4, 1)),
        ("R", "G11 R1 B10 Y9", (2, 1, 3, 4)),
        ("R", "G5 R1 B5 Y5", (4, 1, 3, 2)),
        ("R", "G9 B3 Y9", (2, 3, 1)),
    ],
    ids=["by number", "future suit first", "later of equals", "nobody follows"],
)
def test_a_trick_is_ranked(future, cards, places):
    trick = [Play(seat, Card.parse(card)) for seat, card in enumerate(cards.split())]
    assert places_in(trick, Suit(future)) == places


@pytest.mark.parametrize(
    ("left", "tricks", "points"),
    [
        ((0, 1, 2, 1), 7, (5, 1, 0, 1)),
        ((0, 0, 3, 2), 8, (3, 3, 0, 1)),
        ((0, 0, 0), 9, (2, 2, 2)),
        ((0, 1, 1, 4), 10, (1, 0, 0, 0)),
        ((1, 1, 2, 4), 10, (0, 0, 0, 0)),
        ((1, 1, 2, 4), 9, None),
    ],
)
def test_a_round_is_scored(left, tricks, points):
    assert round_points(tuple((n,) for n in left), tricks) == points


@pytest.mark.parametrize(
    ("totals", "rounds", "winners"),
    [
        ((6, 6, 0, 0), 3, ()),
        ((7, 9, 0, 0), 2, (1,)),
        ((2, 2, 1), 3, (0, 1)),
        ((0, 0, 0), 3, (0, 1, 2)),
    ],
)
def test_the_game_ends(totals, rounds, winners):
    assert winners_after(totals, rounds) == winners


def test_the_pieces_are_counted():
    assert (len(deck(4)), len(deck(3)), len(BIDS[4]), len(BIDS[3])) == (44, 36, 120, 36)


@given(records)
def test_cards_and_cubes_are_conserved_and_the_start_moves_left(record):
    players = len(record.players)
    for state in states(record)[1:]:
        now = state.rounds[-1]
        held = [[*hand, *now.played(seat)] for seat, hand in enumerate(state.hands)]
        assert [len(cards) for cards in held] == [10] * players
        assert len(set().union(*held) & set(deck(players))) == 10 * players
        assert max(Counter(now.future).values()) <= 3
        assert now.starter == (state.rounds[0].starter + now.number - 1) % players
        for seat, cubes in enumerate(now.cubes):
            assert sum(cubes) + sum(now.moved_cube(n, seat) for n in range(len(now.tricks))) == 7


@given(records, st.randoms(use_true_random=False))
def test_what_a_seat_cannot_see_changes_nothing_that_it_is_given(record, rng):
    rules = catalog.rules_for(record)
    state = rng.choice(states(record)[1:])
    seat = rng.randrange(state.players)
    seen = {
        *state.hands[seat],
        *(c for s in range(state.players) for c in state.rounds[-1].played(s)),
    }
    unseen = [card for card in deck(state.players) if card not in seen]
    rng.shuffle(unseen)
    hands = [
        h if s == seat else sorted_hand(unseen.pop() for _ in h) for s, h in enumerate(state.hands)
    ]
    sealed = [
        b if s == seat or not b else rng.choice(BIDS[state.players])
        for s, b in enumerate(state.sealed)
    ]
    other = replace(state, hands=tuple(hands), sealed=tuple(sealed))
    for viewer in (seat, Audience.PUBLIC):
        assert rules.view(other, viewer) == rules.view(state, viewer)


def test_refusals_give_the_rule():
    rules = SevenProphecies(4)
    record = read((SHEETS / "clean/four-players.csv").read_bytes()).record
    at = states(record)
    for step, seat, move, words in [
        (1, 0, "2 2 2 2", "exactly 7 cubes, and this one has 8"),
        (1, 0, "3 2 2", "4 numbers"),
        (1, 0, "8 -1 0 0", "fewer than 0"),
        (1, 2, "B8", "bids 7 cubes before"),
        (2, 0, "1 1 2 3", "already made"),
        (5, 0, "B2", "another player's turn"),
        (5, 2, "B2", "not in this hand"),
        (5, 2, "R7", "holds Blue must play it: Blue 4 or Blue 8"),
        (5, None, record.events[0].move, "round is not over"),
        (37, None, record.events[0].move, "one seat to the left"),
        (-1, 0, "R4", "game is over"),
    ]:
        with pytest.raises(IllegalMove, match=words):
            rules.apply(at[step], seat, rules.parse(move))


@pytest.mark.parametrize("players", [3, 4])
def test_easy_clearly_beats_random(players):
    totals, rounds = [0] * players, 0
    for seed in range(100):
        bots = dict.fromkeys(range(players), "random") | {0: "easy"}
        result = prophecies.new_game(players, bots=bots, seed=seed).result()
        totals = [a + b for a, b in zip(totals, result["totals"], strict=True)]
        rounds += len(result["rounds"])
    assert (totals[0] - max(totals[1:])) / rounds > 0.5


def test_one_seed_deals_the_same_cards_whoever_plays():
    def deals(bot):
        return [e.move for e in bot_game(4, 5, bot).events if e.seat is None][:2]

    assert deals("easy") == deals("random")


@given(st.integers(1, 140), st.randoms(use_true_random=False))
def test_a_filled_deal_fits_all_that_really_followed_and_is_marked(step, rng):
    record = read((SHEETS / "clean/played-cards-only.csv").read_bytes()).record
    rules, at = catalog.rules_for(record), states(record)
    filled = rules.fill_gaps(at[step:], rng)
    if at[step].between_rounds:
        assert filled is None
        return
    state = rules.apply(at[step], None, filled)
    assert isinstance(filled, FilledDeal)
    assert all(all(hand) for hand in state.hands)
    assert "guessed" in KIT.board.draw(rules.view(state, Audience.ALL), Scene(record.names))
    assert not any(isinstance(item, Card) for item in rules.view(state, Audience.PUBLIC).filled_in)
    for event in record.events[step:]:
        state = rules.apply(state, event.seat, rules.parse(event.move))
    assert state.winners == (3,)


def test_a_guess_cannot_rewrite_what_is_known():
    rules = SevenProphecies(4)
    state = states(bot_game())[1]
    other = rules.draw(rules.start(), Random(99))
    assert isinstance(other, Deal)
    with pytest.raises(IllegalMove, match="must agree"):
        rules.apply(state, None, FilledDeal(other.starter, other.future, other.hands))
