"""Adding up playouts, and playing a game's remaining rounds from their points alone."""

import numpy as np

from prophecies.games.seven.coach.kernel.arrays import Doubles, Ints
from prophecies.games.seven.coach.kernel.jit import entry
from prophecies.games.seven.coach.kernel.playouts import Playouts
from prophecies.games.seven.coach.kernel.rules import SEATS
from prophecies.games.seven.engine.cards import CUBES, TRICKS

POINT_BITS = 3  # for each seat, in the number that stands for a round's points

# The rows of a move's sums. The first have a column for each seat, the others for each place.
POINTS = 0
WINS = 1
FULFILLED = 2  # a row for each of tricks 7 to 10
SHORT = FULFILLED + TRICKS - CUBES + 1  # a cube was left on the place
PLACES = SHORT + 1  # a row for each trick
SUMS = (PLACES + TRICKS, SEATS)


@entry
def tally(outs: Playouts, seat: int, wins: Doubles, sums: Doubles, by_chain: Doubles) -> None:
    """Add playouts to `sums` by move, and a seat's points and wins to `by_chain` by move too."""
    players = wins.shape[1]
    for chain in range(outs.shape[0]):
        for deal in range(outs.shape[1]):
            for move in range(outs.shape[2]):
                out, ending = outs[chain, deal, move], 0
                for each in range(players):
                    ending |= int(np.int64(out.points[each])) << POINT_BITS * each
                for each in range(players):
                    sums[move, POINTS, each] += out.points[each]
                    sums[move, WINS, each] += wins[ending, each]
                    if out.fulfilled[each]:
                        sums[move, FULFILLED + np.int64(out.tricks) - CUBES, each] += 1
                for place in range(SEATS):
                    if out.left >> 16 * seat + 4 * place & 15:
                        sums[move, SHORT, place] += 1
                for trick in range(np.int64(out.tricks)):
                    sums[move, PLACES + trick, np.int64(out.places[trick]) >> 2 * seat & 3] += 1
                by_chain[move, POINTS, chain] += out.points[seat]
                by_chain[move, WINS, chain] += wins[ending, seat]


@entry
def play_on(starts: Ints, futures: Ints, target: int, wins: Doubles) -> None:
    """From each row of totals, add the points of each future's rounds until the game ends.

    `wins` gets each seat's share of the wins. An empty seat must start below every other.
    """
    for row in range(len(starts)):
        for future in range(len(futures)):
            first, second, third, fourth = starts[row]
            for number in range(futures.shape[1]):
                if max(first, second, third, fourth) >= target:
                    break
                ending = futures[future, number]
                first += ending & 7
                second += ending >> POINT_BITS & 7
                third += ending >> 2 * POINT_BITS & 7
                fourth += ending >> 3 * POINT_BITS
            totals, best, winners = (
                (first, second, third, fourth),
                max(first, second, third, fourth),
                0,
            )
            for seat in range(SEATS):
                winners += 1 if totals[seat] == best else 0
            share = 1 / (winners * len(futures))
            for seat in range(SEATS):
                wins[row, seat] += share if totals[seat] == best else 0.0
