"""Comparing moves: all start on the same deals, and only the close ones get more."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from prophecies.games.seven.coach.kernel.arrays import Doubles
from prophecies.games.seven.coach.kernel.playouts import Playouts
from prophecies.games.seven.coach.kernel.tally import POINTS, SUMS, WINS, tally
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.coach.winning import wins_by_ending
from prophecies.games.seven.engine.cards import Card
from prophecies.games.seven.engine.moves import Bid

_A_POINT = 0.002  # what it adds to a move's worth, so that points decide once the game is decided

Stages: TypeAlias = Sequence[tuple[int, int]]
"""For each stage, the moves that there is room for, and the deals a chain has had by its end."""


@dataclass(frozen=True)
class Gaps:
    """How far each move is behind the best, and the half-width of a 95% interval for that."""

    size: Doubles
    margin: Doubles

    def surely_above(self, least: float) -> Doubles:
        return np.asarray(self.size - self.margin > least)


@dataclass(frozen=True)
class Runner:
    """A move and what came of it."""

    move: Bid | Card
    means: Doubles  # in the rows of `kernel.tally`
    stages: Sequence[Doubles]  # by the end of each: the seat's mean points and wins, by chain
    playouts: Sequence[Playouts]  # of each stage, by chain and deal


def gaps_between(best: Doubles, others: Doubles) -> Gaps:
    """Compare means whose last axis is the chain."""
    gaps, chains = best - others, best.shape[-1]
    students_t = 1.96 + 2.7 / (chains - 1)  # within 1% from 8 chains on
    return Gaps(gaps.mean(axis=-1), students_t * gaps.std(axis=-1, ddof=1) / np.sqrt(chains))


def race(
    simulation: Simulation,
    moves: Sequence[Bid | Card],
    stages: Stages,
    is_out: Callable[[Gaps, Gaps, Gaps], Doubles],
    doubt: float = 1.0,
) -> list[Runner]:
    """Return the moves, those that lasted longest first, and among them the likeliest to win.

    After each stage `is_out` is given the gaps in worth, in wins and in points, and says which
    moves need no more deals. One move left ends the race. A move for which a stage has no room
    stays in all the same if it might be the best, and its margin in wins is above `doubt`.
    """
    view, done = simulation.view, 0
    sums, by_chain = np.zeros((len(moves), *SUMS)), np.zeros((len(moves), 2, simulation.chains))
    deals, history = np.zeros(len(moves)), [list[Doubles]() for _ in moves]
    played = [list[Playouts]() for _ in moves]
    order = running = np.arange(len(moves))
    in_doubt = np.zeros(len(moves), bool)
    for room, depth in stages:
        running = running[(np.arange(len(running)) < room) | in_doubt[running]]
        outs = simulation.by_policy(depth - done, [moves[index] for index in running.tolist()])
        own_sums, own_chains = sums[running], by_chain[running]
        tally(outs, view.seat or 0, wins_by_ending(view, simulation.kinds), own_sums, own_chains)
        sums[running], by_chain[running], deals[running], done = own_sums, own_chains, depth, depth
        means = own_chains / depth
        for column, index in enumerate(running):
            history[index].append(means[column])
            played[index].append(outs[..., column])
        worth = means[:, WINS] + _A_POINT * means[:, POINTS]
        ranks = np.argsort(-worth.mean(axis=1), kind="stable")
        running = running[ranks]
        order = np.concatenate([running, order[~np.isin(order, running)]])
        measures = (worth[ranks], means[ranks, WINS], means[ranks, POINTS])
        _, wins, _ = gaps = [gaps_between(measure[0], measure) for measure in measures]
        in_doubt[running] = (wins.size < 1.3 * wins.margin) & (wins.margin > doubt)
        running = running[np.logical_not(is_out(*gaps))]
        if len(running) == 1:
            break
    return [
        Runner(moves[n], sums[n] / (deals[n] * simulation.chains), history[n], played[n])
        for n in order.tolist()
    ]
