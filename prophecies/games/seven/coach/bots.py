"""The bots that play the round out in thought: `medium` at random, `expert` by the policy."""

from collections.abc import Sequence
from random import Random

import numpy as np

from prophecies.games.seven.coach.kernel.arrays import Doubles
from prophecies.games.seven.coach.kernel.playouts import Playouts
from prophecies.games.seven.coach.race import Gaps, race
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.engine.cards import TRICKS
from prophecies.games.seven.engine.moves import BIDS, Bid, PlayerMove
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.view import View

MEDIUM_PLAYOUTS = 2_000
EXPERT_CHAINS = 12
EXPERT_BIDS = ((10, 24), (6, 80), (3, 200))
EXPERT_CARDS = ((TRICKS, 14), (TRICKS, 40), (4, 88))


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
    """Read the others' hands, and make the move that wins the game most when all play well."""
    if len(moves) == 1:
        return moves[0]
    simulation = Simulation(view, rng.getrandbits(63), EXPERT_CHAINS)
    if view.bidding:
        likely = simulation.likely_bids()[: EXPERT_BIDS[0][0]]
        return race(simulation, likely, EXPERT_BIDS, _is_behind)[0].move
    return race(simulation, view.legal, EXPERT_CARDS, _is_behind)[0].move


def _is_behind(worth: Gaps, wins: Gaps, points: Gaps) -> Doubles:
    return worth.surely_above(0)
