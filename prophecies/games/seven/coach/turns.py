"""Counting what becomes of a seat's cards in the playouts of one move."""

from collections.abc import Sequence

import numpy as np

from prophecies.games.seven.coach.events import Turn
from prophecies.games.seven.coach.kernel.playouts import Playouts
from prophecies.games.seven.coach.packing import pack_moves
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.engine.cards import TRICKS
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.view import View

_ANY = slice(None)
_BID_DEALS = 24  # for each chain


class Turns:
    """It knows the rest of the viewer's round, and the others' places in the present trick."""

    def __init__(self, view: View, playouts: Sequence[Playouts]) -> None:
        """The playouts are by chain and deal."""
        assert view.seat is not None
        seat, now, players = view.seat, len(view.tricks), view.players
        self._seat, self._now, self._hand = seat, now, view.hand
        self._cubes = view.round.cubes

        def column(name: str, *index: int | slice) -> np.ndarray:
            parts = [outs[name][(_ANY, _ANY, *index)] for outs in playouts]
            return np.concatenate(parts, axis=1).reshape(-1, *parts[0].shape[2:]).astype(np.int64)

        everyones, tricks = column("places", slice(now, None)), np.arange(TRICKS - now)
        places = everyones >> 2 * seat & 3
        # Like cubes, the times that each place has been taken have four bits each.
        taken, cubes = np.cumsum(1 << 4 * places, axis=1), column("cubes")[:, None] >> 16 * seat
        earns = taken >> 4 * places & 15 <= cubes >> 4 * places & 15
        held = np.zeros(64, np.int64)
        held[pack_moves(view.hand)] = range(len(view.hand))
        cards = held[column("cards", slice(now, None), seat)]
        cells = ((tricks * len(view.hand) + cards) * players + places) * 2 + earns
        shape = (len(tricks), len(view.hand), players, 2)
        played = cells[tricks + now < column("tricks")[:, None]]
        self._own = np.bincount(played, minlength=np.prod(shape)).astype(np.uint16).reshape(shape)
        self._table = [
            np.bincount(everyones[:, 0] >> 2 * each & 3, minlength=players).tolist()
            for each in range(players)
        ]
        self._playouts = len(places)

    def share(self, turn: Turn) -> float:
        """Say how often it happens. If it can happen twice, that is a number of times."""
        if turn.seat != self._seat:
            assert list(turn.tricks) == [self._now] and not (turn.card or turn.suit)
            times: int = sum(
                count
                for place, count in enumerate(self._table[turn.seat], 1)
                if turn.place in (None, place)
                and turn.earns in (None, self._cubes[turn.seat][place - 1] > 0)
            )
            return times / self._playouts
        tricks = [trick - self._now for trick in turn.tricks]
        cards = [turn.fits(card) for card in self._hand]
        place = _ANY if turn.place is None else turn.place - 1
        counts = self._own[:, :, place, _ANY if turn.earns is None else int(turn.earns)]
        return int(counts[tricks][:, cards].sum()) / self._playouts


def after_bid(view: View, bid: Bid, seed: int) -> Turns:
    """Play a bid out again, since a race of bids keeps only its results."""
    return Turns(view, [Simulation(view, seed).by_policy(_BID_DEALS, [bid])[..., 0]])
