"""The bots that play the round out in thought: `medium` at random, `expert` by the policy."""

from collections.abc import Sequence
from random import Random

import numpy as np

from prophecies.games.seven.coach.kernel.playouts import Playouts
from prophecies.games.seven.coach.race import Means, race
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.engine.cards import TRICKS
from prophecies.games.seven.engine.moves import BIDS, Bid, PlayerMove
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.view import View

MEDIUM_PLAYOUTS = 2_000
EXPERT_BIDS = ((10, 12), (6, 32), (3, 80))
EXPERT_CARDS = ((TRICKS, 10), (TRICKS, 24), (4, 48))


def medium(view: View, moves: Sequence[PlayerMove], rng: Random) -> PlayerMove:
    """Make the move that scores most when everyone goes on at random."""
    if len(moves) == 1:
        return moves[0]
    simulation = Simulation(view, rng.getrandbits(63))
    if view.bidding:
        return _fulfilled_earliest(view, simulation.at_random(MEDIUM_PLAYOUTS))
    return max(
        view.legal,
        key=lambda card: simulation.at_random(MEDIUM_PLAYOUTS, card)["points"][:, view.seat].mean(),
    )


def _fulfilled_earliest(view: View, outs: Playouts) -> Bid:
    """Return the bid that the playouts' places fulfil for the most points."""
    assert view.seat is not None
    places = outs["places"].astype(np.int64) >> 2 * view.seat & 3
    tallies = np.cumsum(16**places, axis=1)  # by trick, a hexadecimal digit for each place
    bids = np.array(BIDS[view.players])
    points = np.zeros(len(bids))
    for trick, worth in POINTS_BY_TRICK.items():
        kinds, times = np.unique(tallies[:, trick - 1], return_counts=True)
        counts = kinds[:, None] >> 4 * np.arange(view.players) & 15
        fulfilled = (counts[:, None] >= bids).all(axis=2)
        points += (worth - POINTS_BY_TRICK.get(trick + 1, 0)) * (times @ fulfilled)
    return BIDS[view.players][int(points.argmax())]


def expert(view: View, moves: Sequence[PlayerMove], rng: Random) -> PlayerMove:
    """Read the others' hands, and make the move that gains most on them when all play well."""
    if len(moves) == 1:
        return moves[0]

    def lead(outs: Playouts) -> Means:
        points = outs["points"][..., : view.players].astype(np.float64)
        own = points[..., view.seat]
        return np.asarray(own - (points.sum(axis=-1) - own) / (view.players - 1))

    simulation = Simulation(view, rng.getrandbits(63))
    if view.bidding:
        return race(simulation, simulation.likely_bids(), EXPERT_BIDS, lead, early=True)[0].move
    return race(simulation, view.legal, EXPERT_CARDS, lead, early=True)[0].move
