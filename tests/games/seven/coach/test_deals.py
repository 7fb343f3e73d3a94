"""Sampled deals against exact enumeration."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, count

import numpy as np
import pytest

from prophecies.core.errors import PropheciesError
from prophecies.core.rules import Audience
from prophecies.games.seven.bots.easy import easy
from prophecies.games.seven.coach.kernel.reading import bid_fit, play_fit
from prophecies.games.seven.coach.network import policy_with, weights_for
from prophecies.games.seven.coach.packing import knowledge_of, pack_card
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.engine.cards import TRICKS, Card, Suit, deck
from prophecies.games.seven.engine.tricks import Play
from tests.games.seven.coach.positions import play_round, unplayed_unknown, view_after


def every_deal(view):
    """List the deals that fit a view, as a mask of dealt cards for each seat."""
    held = [{*view.hands.get(s, ()), *view.round.played(s)} - {None} for s in range(view.players)]

    def deals(seat, unseen):
        if seat == view.players:
            yield ()
            return
        allowed = [card for card in unseen if card.suit not in view.round.voids(seat)]
        for cards in combinations(allowed, TRICKS - len(held[seat])):
            mask = sum(1 << pack_card(card) for card in (*cards, *held[seat]))
            yield from ((mask, *rest) for rest in deals(seat + 1, unseen - set(cards)))

    return list(deals(0, set(deck(view.players)).difference(*held)))


def endgame(players, first_seed, viewer=0):
    """Find a position late in trick 9 in which voids matter and several deals fit."""
    for seed in count(first_seed):
        events = play_round(players, seed, easy)
        if len(events) > 1 + 9 * players:
            view = view_after(events[: 9 * players + 2], viewer)
            if view.round.voids(1) and view.round.voids(2) and 20 < len(every_deal(view)) < 3000:
                return view
    raise AssertionError


def tally(outs, players):
    return Counter(map(tuple, outs["hands"].reshape(-1, 4)[:, :players].tolist()))


@pytest.mark.parametrize(("players", "viewer"), [(3, 0), (4, 0), (4, 3), (3, Audience.PUBLIC)])
@pytest.mark.parametrize("seed", [0, 100])
def test_every_deal_that_fits_is_drawn_equally_often_and_no_other(players, viewer, seed):
    view = endgame(players, seed, viewer)
    deals = every_deal(view)
    drawn = tally(Simulation(view, seed).at_random(60 * len(deals)), players)
    assert set(drawn) == set(deals)
    chi_square = sum((times - 60) ** 2 / 60 for times in drawn.values())
    assert abs(chi_square - len(deals)) < 4 * (2 * len(deals)) ** 0.5


@pytest.mark.parametrize("players", [3, 4])
def test_reading_visits_deals_as_often_as_they_explain_the_play(players):
    view = endgame(players, 0)
    known, policy = knowledge_of(view), policy_with(weights_for(players))
    deals, future = every_deal(view), known.history[0, 1]

    def fit(seat, dealt):
        return bid_fit(known, policy, future, seat, dealt) * play_fit(
            known, policy, future, seat, dealt, 0.0
        )

    exact = np.array([np.prod([fit(*hand) for hand in enumerate(deal)]) for deal in deals])
    exact /= exact.sum()
    drawn = tally(Simulation(view, 0, 500).by_policy(32), players)
    assert set(drawn) <= set(deals)
    shares = np.array([drawn[deal] for deal in deals]) / drawn.total()
    holds = (np.array(deals)[..., None] >> np.arange(64) & 1).reshape(len(deals), -1)
    assert shares @ holds == pytest.approx(exact @ holds, abs=0.02)
    assert np.abs(exact @ holds - holds.mean(axis=0)).max() > 0.1  # even draws would not pass


@pytest.mark.parametrize("step", [9, 26])
def test_chains_go_on_where_they_stopped_whatever_fits_they_have_kept(step):
    view = view_after(play_round(4, 1, easy)[:step])
    parts = Simulation(view, 0, 4)
    pieces = np.concatenate([parts.by_policy(deals)["hands"] for deals in (1, 9, 30)], axis=1)
    assert (pieces == Simulation(view, 0, 4).by_policy(40)["hands"]).all()


def test_a_bid_for_first_places_is_read_as_high_cards():
    events = play_round(4, 1, easy)[:5]

    def mean_number(bid):
        view = view_after([*events[:2], (1, type(events[2][1])(bid)), *events[3:]], 0)
        masks = Simulation(view, 0).by_policy(16)["hands"][..., 1].ravel()
        return ((masks[:, None] >> np.arange(64) & 1) @ (np.arange(64) % 16)).mean() / TRICKS

    assert mean_number((4, 2, 1, 0)) > mean_number((0, 1, 2, 4)) + 1


def test_a_partly_known_hand_keeps_its_known_cards():
    events = play_round(4, 2, easy)
    view = view_after(unplayed_unknown(events, {1, 2})[:12], Audience.ALL)
    assert None in view.hands[1]
    outs = Simulation(view, 0).by_policy(2).ravel()
    for seat, hand in view.hands.items():
        mask = sum(1 << pack_card(card) for card in filter(None, hand))
        assert all(int(dealt) & mask == mask for dealt in outs["hands"][:, seat])
        assert {int(dealt).bit_count() for dealt in outs["hands"][:, seat]} == {TRICKS}


def test_voids_that_no_deal_can_explain_are_refused():
    view = view_after(play_round(3, 0)[:4], Audience.PUBLIC)
    nobody_has_red = tuple(Play(seat, Card(Suit.BLUE, seat + 1)) for seat in range(3))
    wrong = replace(view.round, starter=0, future=(Suit.RED, *[None] * 9), tricks=(nobody_has_red,))
    with pytest.raises(PropheciesError, match="No deal fits the cards of round 1"):
        knowledge_of(replace(view, rounds=(wrong,)))
