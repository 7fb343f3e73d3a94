"""Running the kernel on a view. The work is fixed, so one seed always gives one answer."""

from collections.abc import Sequence
from random import Random
from typing import TypeAlias

import numpy as np

from prophecies.games.seven.coach.kernel.deals import HOLDERS
from prophecies.games.seven.coach.kernel.playouts import (
    ANY_MOVE,
    PLAYOUT,
    Playouts,
    bid_shares,
    play_at_random,
    play_by_policy,
)
from prophecies.games.seven.coach.kernel.policy import BIDS as PACKED_BIDS
from prophecies.games.seven.coach.network import policy_with, weights_for
from prophecies.games.seven.coach.packing import knowledge_of, pack_bid, pack_card, pack_moves
from prophecies.games.seven.coach.seats import Kinds, advised_kinds
from prophecies.games.seven.coach.threads import spread
from prophecies.games.seven.engine.cards import Card
from prophecies.games.seven.engine.moves import BIDS, Bid
from prophecies.games.seven.engine.view import View

CHAINS = 32
_SETTLE = 400  # swaps tried before a chain's first deal
_SWAPS = 22  # and between its deals
_WORTH_A_THREAD = 5_000  # random playouts; fewer take no longer than starting it

# What `tally` reads of a playout, which is less than a quarter of it.
_RESULT = np.dtype(
    [(name, PLAYOUT[name]) for name in ("left", "places", "points", "fulfilled", "tricks")]
)

Kept: TypeAlias = dict[tuple[int, int, Bid | Card], Playouts]
"""A move's results by chain and deal, under the deals before them, their number and the move."""


class Simulation:
    """Playouts from one view. Every move is tried on the same deals."""

    def __init__(
        self,
        view: View,
        seed: int,
        chains: int = CHAINS,
        kept: Kept | None = None,
        kinds: Kinds = (),
    ) -> None:
        """Playouts do not depend on the score, so one hand's bids at any score can share `kept`.

        Unless `kinds` are given, the viewer plays well, and the others as who they are.
        """
        self.kinds = kinds or advised_kinds(view)
        self.view, self.chains, self._kept = view, chains, kept
        self._reached = np.zeros((chains, HOLDERS), np.int64)
        self._done = 0
        self._known = knowledge_of(view, self.kinds)
        self._seed = Random(seed).getrandbits(63)

    def at_random(self, playouts: int, card: Card | None = None) -> Playouts:
        """Play uniformly random cards on evenly drawn deals, after this card if one is given."""
        outs = np.zeros(playouts, PLAYOUT)
        move = ANY_MOVE if card is None else pack_card(card)

        def work(start: int, stop: int) -> None:
            play_at_random(self._known, move, self._seed, start, outs[start:stop])

        spread(work, playouts, _WORTH_A_THREAD)
        return outs

    def by_policy(self, deals: int, moves: Sequence[Bid | Card] = ()) -> Playouts:
        """Return playouts by chain, deal and move. With no moves, the policy makes the next too.

        Deals within a chain resemble each other. Chains are independent, and each call takes them
        on from where the last one left them. With `kept`, playouts hold only their results.
        """
        if (kept := self._kept) is None:
            outs = self._played(deals, moves)
        else:
            keys = [(self._done, deals, move) for move in moves]
            fields = list(_RESULT.names or ())
            if new := [key for key in keys if key not in kept]:
                found = self._played(deals, [move for *_, move in new])[fields].astype(_RESULT)
                kept.update(zip(new, np.moveaxis(found, 2, 0), strict=True))
            outs = np.zeros((self.chains, deals, len(keys)), PLAYOUT)
            for index, key in enumerate(keys):
                outs[fields][..., index] = kept[key]
        self._done += deals
        return outs

    def _played(self, deals: int, moves: Sequence[Bid | Card]) -> Playouts:
        view, known = self.view, self._known
        packed = pack_moves(moves) if moves else np.array([ANY_MOVE], np.int64)
        bidder = view.seat if moves and view.bidding and view.seat is not None else -1
        swaps = _SWAPS if view.bids and len(known.unseen) else 0
        weights = weights_for(view.players)
        outs = np.zeros((self.chains, deals, len(packed)), PLAYOUT)

        def work(start: int, stop: int) -> None:
            asked = (known, policy_with(weights), bidder, packed, _SETTLE, swaps, self._seed)
            play_by_policy(*asked, start, self._done, self._reached[start:stop], outs[start:stop])

        spread(work, self.chains)
        return outs

    def likely_bids(self) -> list[Bid]:
        """Return every bid, those that the policy likes best first."""
        assert self.view.seat is not None
        policy = policy_with(weights_for(self.view.players))
        bid_shares(self._known, policy, self.view.seat, self._seed)
        shares = dict(zip(PACKED_BIDS.tolist(), policy.shares.tolist(), strict=True))
        return sorted(BIDS[self.view.players], key=lambda bid: -shares[pack_bid(bid)])
