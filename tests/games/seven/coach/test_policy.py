"""The compiled network against plain numpy."""

import numpy as np
import pytest

from prophecies.games.seven.coach.kernel import features
from prophecies.games.seven.coach.kernel.arrays import ONE
from prophecies.games.seven.coach.kernel.features import AIMS, BID_OUT, MOST_FACTS, ROWS
from prophecies.games.seven.coach.kernel.policy import BIDS as PACKED_BIDS
from prophecies.games.seven.coach.kernel.policy import share_of_bid, weigh_bids, weigh_cards
from prophecies.games.seven.coach.kernel.rules import PackedRound
from prophecies.games.seven.coach.network import policy_with, weights_for
from prophecies.games.seven.coach.packing import knowledge_of, pack_bid, pack_moves
from prophecies.games.seven.engine.moves import BIDS
from tests.games.seven.coach.positions import play_round, view_after


def softmax(scores):
    powers = np.exp(np.array(scores) - max(scores))
    return powers / powers.sum()


def packed(view):
    now = PackedRound(*knowledge_of(view).history[-1].tolist())
    return now, int((1 << pack_moves(view.hand)).sum())


@pytest.mark.parametrize("first", [0, ROWS])
@pytest.mark.parametrize("players", [3, 4])
def test_cards_are_weighed_as_the_network_says_from_facts_within_bounds(players, first):
    weights = weights_for(players)[first:] / ONE
    policy, facts = policy_with(weights_for(players)[first:]), np.zeros(2 * MOST_FACTS, np.int64)
    for seed in range(15):
        events = play_round(players, seed)
        for step in range(1 + players, len(events)):
            view = view_after(events[:step])
            now, hand = packed(view)
            size = weigh_cards(policy, now, hand, 1.0)
            assert sorted(policy.options[:size]) == sorted(pack_moves(view.legal))
            known, scores = features.seat_facts(now, hand, facts), []
            for card in policy.options[:size]:
                stop = features.card_facts(now, hand, card, facts, known)
                assert stop <= MOST_FACTS  # the kernel checks no bounds
                assert 0 <= facts.min() <= facts.max() < features.BID_LEAD
                assert np.abs(weights[facts[:stop]]).sum(axis=0).max() * ONE < 2**15  # no overflow
                hidden = weights[facts[AIMS:stop]].sum(axis=0).clip(0)
                scores.append(hidden @ weights[facts[:AIMS]].sum(axis=0))
            assert policy.shares[:size] == pytest.approx(softmax(scores), abs=1e-4)


@pytest.mark.parametrize("players", [3, 4])
def test_bids_are_weighed_as_the_network_says_from_facts_within_bounds(players):
    weights = weights_for(players) / ONE
    assert len(weights) == 2 * ROWS
    policy, facts = policy_with(weights_for(players)), np.zeros(2 * MOST_FACTS, np.int64)
    for seed in range(20):
        start, hand = packed(view_after(play_round(players, seed)[:1], seed % players))
        size = weigh_bids(policy, start, seed % players, hand, 1.0)
        known = features.bid_facts(start, seed % players, hand, facts)
        assert known <= MOST_FACTS
        assert features.BID_LEAD <= facts[:known].min() <= facts.max() < BID_OUT
        outputs = (weights[BID_OUT:ROWS] @ weights[facts[:known]].sum(axis=0).clip(0)).reshape(4, 8)
        shares = softmax([outputs[range(players), bid].sum() for bid in BIDS[players]])
        assert dict(zip(PACKED_BIDS[:size], policy.shares[:size], strict=True)) == pytest.approx(
            dict(zip(map(pack_bid, BIDS[players]), shares, strict=True)), abs=1e-4
        )
        likeliest = pack_bid(BIDS[players][shares.argmax()])
        alone = share_of_bid(policy, start, seed % players, hand, 1.0, likeliest)
        assert alone == pytest.approx(shares.max(), abs=1e-4)
