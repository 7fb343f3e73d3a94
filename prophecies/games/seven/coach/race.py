"""Comparing moves: all start on the same deals, and only the close ones get more."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from prophecies.games.seven.coach.kernel.playouts import Playouts
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.engine.cards import Card
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK

Means: TypeAlias = NDArray[np.float64]
Stages: TypeAlias = Sequence[tuple[int, int]]
"""For each stage, the most moves that take part, and the chains that they have had by its end."""


@dataclass(frozen=True)
class Runner:
    """A move and what came of it, by chain."""

    move: Bid | Card
    worth: Means
    odds: Means  # by chain, then of fulfilling by trick 7, 8, 9 and 10


def odds_in(fulfilled: NDArray[np.uint8]) -> Means:
    """From tricks by chain and deal, make each chain's share fulfilled by trick 7, 8, 9 and 10."""
    by_trick = [((fulfilled > 0) & (fulfilled <= trick)).mean(axis=1) for trick in POINTS_BY_TRICK]
    return np.stack(by_trick, axis=-1)


def margin_between(best: Runner, other: Runner) -> float:
    """Return the half-width of a 95% interval for the difference, on the chains that both had."""
    chains = min(len(best.worth), len(other.worth))
    gaps = best.worth[:chains] - other.worth[:chains]
    students_t = 1.96 + 2.7 / (chains - 1)  # within 1% from 8 chains on
    return float(students_t * gaps.std(ddof=1) / np.sqrt(chains))


def race(
    simulation: Simulation,
    moves: Sequence[Bid | Card],
    stages: Stages,
    worth: Callable[[Playouts], Means],
    early: bool = False,
) -> list[Runner]:
    """Return the moves that took part: the last stage's from best to worst, then those dropped.

    With `early`, a move is also dropped once it is clearly behind, and one move left ends the race.
    """
    running = [Runner(move, np.zeros(0), np.zeros((0, len(POINTS_BY_TRICK)))) for move in moves]
    running, dropped, done = running[: stages[0][0]], list[Runner](), 0
    for most, chains in stages:
        close = [
            runner
            for runner in running[:most]
            if not (early and done and _clearly_behind(running[0], runner))
        ]
        running, dropped = close, [r for r in running if all(r is not c for c in close)] + dropped
        if early and len(running) == 1:
            break
        outs = simulation.by_policy(range(done, chains), [runner.move for runner in running])
        worths = worth(outs).mean(axis=1)
        odds = odds_in(outs["fulfilled"][..., simulation.view.seat])
        running = [
            Runner(
                old.move, np.append(old.worth, worths[:, nth]), np.vstack([old.odds, odds[:, nth]])
            )
            for nth, old in enumerate(running)
        ]
        running.sort(key=lambda runner: -runner.worth.mean())
        done = chains
    return running + dropped


def _clearly_behind(best: Runner, other: Runner) -> bool:
    return bool(best.worth.mean() - other.worth.mean() > 1.25 * margin_between(best, other))
