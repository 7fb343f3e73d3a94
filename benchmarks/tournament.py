"""Tournaments' scaling, and the engine's speed beside RLCard's. It needs the `bench` extra.

    python -m benchmarks.tournament

Each figure is a ratio within this run. Those about workers need two idle cores.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from statistics import median
from typing import Any, NamedTuple

import psutil
import rlcard
from rlcard.agents import RandomAgent

import prophecies

BOTS = ["easy", "easy", "random", "random"]
FEW = 1_000
SLICES = 15


class Run(NamedTuple):
    seconds: float
    memory: int  # the peak, of all its processes together
    result: object


def tournament(games: int, jobs: int) -> Run:
    """Time the whole command, start-up included."""
    settings = ["--games", str(games), "--jobs", str(jobs), "--json"]
    with tempfile.TemporaryDirectory() as cache:  # so that no earlier run is resumed
        began, memory = time.perf_counter(), 0
        with psutil.Popen(
            [sys.executable, "-m", "prophecies", "tournament", *BOTS, *settings],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PROPHECIES_CACHE": cache},
        ) as command:
            while command.poll() is None:
                with suppress(psutil.Error):
                    family = [command, *command.children(recursive=True)]
                    memory = max(memory, sum(each.memory_info().rss for each in family))
                with suppress(psutil.TimeoutExpired):
                    command.wait(0.5)
            return Run(time.perf_counter() - began, memory, json.load(command.stdout))


def spare_cores() -> float:
    """How much faster two bare loops run side by side than in turn: the most that two can gain."""

    def timed(count: int) -> float:
        began = time.perf_counter()
        loop = [sys.executable, "-c", "for _ in range(30_000_000): pass"]
        for process in [subprocess.Popen(loop) for _ in range(count)]:
            process.wait()
        return time.perf_counter() - began

    return 2 * timed(1) / timed(2)


def our_loop(seed: int) -> int:
    game, rng, moves = prophecies.new_game(4, seed=seed), Random(seed), 0
    while not game.finished:
        game.play(rng.choice(game.moves()))
        moves += 1
    return moves


def our_bots(seed: int) -> int:
    game = prophecies.new_game(4, seed=seed, bots=dict.fromkeys(range(4), "random"))
    return game.steps - len(game.view(0).rounds)  # a deal is no move


def their_loop(bridge: Any, seed: int) -> int:
    (state, _), rng, moves = bridge.reset(), Random(seed), 0
    while not bridge.is_over():
        state, _ = bridge.step(rng.choice(list(state["legal_actions"])))
        moves += 1
    return moves


def their_bots(bridge: Any, seed: int) -> int:
    bridge.run(is_training=True)  # the quicker of its two modes
    return len(bridge.action_recorder)


def speed(play: Callable[[int], int], seeds: range) -> float:
    began = time.process_time()
    return sum(map(play, seeds)) / (time.process_time() - began)


def compare(title: str, ours: Callable[[int], int], theirs: Callable[[int], int]) -> None:
    """Take turns in short slices, so that a change in the machine's mood hits both alike."""
    slices = [range(60 * n, 60 * n + 60) for n in range(SLICES)]
    pairs = [(speed(ours, seeds), speed(theirs, seeds)) for seeds in slices]
    a, b = (median(column) for column in zip(*pairs, strict=True))
    ratio = median(a / b for a, b in pairs)
    print(f"{title}: {ratio:.2f} times RLCard's bridge ({a:,.0f} and {b:,.0f} moves/s); aim 3")


def main() -> None:
    bridge = rlcard.make("bridge", config={"seed": 0})
    bridge.set_agents([RandomAgent(bridge.num_actions)] * 4)
    compare("Random bots in every seat", our_bots, partial(their_bots, bridge))
    compare("Move by move from a loop", our_loop, partial(their_loop, bridge))
    few, one, two = tournament(FEW, 1), tournament(10 * FEW, 1), tournament(10 * FEW, 2)
    assert one.result == two.result
    print(
        f"Two workers: {one.seconds / two.seconds:.2f} times one "
        f"({one.seconds:.1f} s and {two.seconds:.1f} s for {10 * FEW:,} games); aim 1.7\n"
        f"  Two bare loops on this machine just now: {spare_cores():.2f} times one\n"
        f"Ten times the games: {one.seconds / few.seconds:.1f} times the time, "
        f"{one.memory / few.memory:.2f} times the memory "
        f"({few.memory / 1e6:.0f} MB and {one.memory / 1e6:.0f} MB)"
    )


if __name__ == "__main__":
    main()
