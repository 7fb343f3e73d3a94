"""The compiled playouts answer to the readable rules."""

from collections import Counter
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from prophecies.core.rules import Audience
from prophecies.games.seven.coach.kernel.rules import PackedRound, retrace
from prophecies.games.seven.coach.packing import SUITS, pack_bid, pack_card, pack_moves
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.engine.cards import FUTURE_DECK, TRICKS, Card, Suit, deck
from prophecies.games.seven.engine.moves import BIDS, Bid, Deal
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.tricks import Play, clockwise, places_in
from tests.games.seven.coach.positions import play_round, states_of, view_after, with_deal

both_tables = pytest.mark.parametrize("players", [3, 4])


def unpack_places(packed, players):
    return tuple(1 + (int(packed) >> 2 * seat & 3) for seat in range(players))


def replayed(events, out):
    """Put a playout through the rules, which refuse any illegal deal, bid or card."""
    players = len(events[0][1].hands)
    rules, cards = SevenProphecies(players), {pack_card(card): card for card in deck(players)}
    hands = tuple(
        tuple(sorted(card for bit, card in cards.items() if int(mask) >> bit & 1))
        for mask in out["hands"][:players]
    )
    future = tuple(SUITS[out["future"] >> 2 * trick & 3] for trick in range(TRICKS))
    starter = events[0][1].starter
    deal = Deal(int(out["leader"]) if starter is None else starter, future, hands)
    state = states_of([(None, deal), *(events[1:] if len(events) > players else [])])[-1]
    if not state.rounds[-1].bids:
        for seat in range(players):
            cubes = (int(out["cubes"]) >> 16 * seat + 4 * place & 15 for place in range(players))
            state = rules.apply(state, seat, Bid(cubes))
    while not state.between_rounds:
        seat, trick = state.awaited[0], len(state.rounds[-1].tricks)
        state = rules.apply(state, seat, cards[out["cards"][trick, seat]])
        if not state.rounds[-1].table:
            assert unpack_places(out["places"][trick], players) == state.rounds[-1].places[-1]
    end = state.rounds[-1]
    assert out["tricks"] == len(end.tricks)
    assert out["left"] == sum(pack_bid(cubes) << 16 * seat for seat, cubes in enumerate(end.cubes))
    assert tuple(out["points"][:players]) == end.points
    assert list(out["fulfilled"][:players]) == [len(end.tricks) * (not any(c)) for c in end.cubes]
    return end


@both_tables
def test_every_kind_of_trick_is_ranked_as_the_rules_do(players):
    small_deck = [Card(suit, number) for suit in Suit for number in (1, 2, 11)]
    for index, cards in enumerate(permutations(small_deck, players)):
        leader = index % players
        history = np.zeros((players + 1, len(PackedRound._fields)), np.int64)
        history[0] = PackedRound(players, SUITS.index(Suit.GREEN), 0, leader, 0, 0, 0, 0, 0, 0)
        retrace(history, pack_moves(cards))
        after = PackedRound(*history[-1])
        trick = list(map(Play, clockwise(leader, players), cards))
        assert unpack_places(after.places, players) == places_in(trick, Suit.GREEN)
        assert after.leader == places_in(trick, Suit.GREEN).index(1)


@both_tables
@pytest.mark.parametrize("by_policy", [False, True])
def test_playouts_replay_under_the_rules_move_for_move(players, by_policy):
    ends = []
    for seed in range(40):
        events = play_round(players, seed)[: 1 + players + seed % (7 * players)]
        view = view_after(events)
        simulation, card = Simulation(view, seed, 1), view.legal[-1]
        if by_policy:
            outs = simulation.by_policy(32, [card]).ravel()[::4]
        else:
            outs = simulation.at_random(8, card)
        ends += [replayed(events, out) for out in outs]
        assert {out["cards"][len(view.tricks), view.seat] for out in outs} == {pack_card(card)}
    assert {len(end.tricks) for end in ends} >= {8, 9, 10}


@both_tables
def test_playouts_from_the_bidding_reach_every_kind_of_ending(players):
    ends = []
    for seed in range(6):
        events = play_round(players, seed)[:1]
        simulation = Simulation(view_after(events, 1), seed, 1)
        bids = [simulation.likely_bids()[0], BIDS[players][seed]]
        for outs in simulation.by_policy(32, bids)[0]:
            ends += [replayed(events, out) for out in outs]
            assert [end.bids[1] for end in ends[-2:]] == bids
    assert {len(end.tricks) for end in ends} == {7, 8, 9, 10}
    assert any(end.points.count(5) > 1 for end in ends)
    assert any(end.points.count(1) > 1 and max(end.points) > 1 for end in ends)


def test_gaps_in_the_future_row_are_drawn_evenly_from_the_rest_of_its_deck():
    events = play_round(4, 0)[:1]
    future = (*events[0][1].future[:7], None, None, None)
    events = with_deal(events, future=future, starter=None)
    outs = Simulation(view_after(events, 0), 0).by_policy(100).ravel()
    for out in outs[:50]:
        assert replayed(events, out).future[:7] == future[:7]
    spare = Counter(FUTURE_DECK) - Counter(future)
    for trick in (7, 8, 9):
        shares = np.bincount(outs["future"] >> 2 * trick & 3, minlength=4) / len(outs)
        assert shares == pytest.approx([spare[suit] / 5 for suit in SUITS], abs=0.03)
    assert np.bincount(outs["leader"]) / len(outs) == pytest.approx([0.25] * 4, abs=0.03)


@both_tables
def test_random_playouts_choose_evenly_among_the_legal_cards(players):
    sizes = set()
    for seed in range(3):
        events = play_round(players, seed)
        for step in range(1 + players, len(events)):
            view = view_after(events[:step])
            open_view = replace(view_after(events[:step], Audience.ALL), seat=view.seat)
            outs = Simulation(open_view, step).at_random(4000)
            chosen = Counter(outs["cards"][:, len(view.tricks), view.seat].tolist())
            even = dict.fromkeys(map(pack_card, view.legal), 4000 / len(view.legal))
            assert chosen == pytest.approx(even, abs=140)
            sizes.add(len({card.suit for card in view.legal}))
    assert sizes >= {1, 2, 3}
