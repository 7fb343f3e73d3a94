"""The coach's random playouts beside OpenSpiel's C++ rollouts of Oh Hell, a game of the same size.

Both play ten tricks of uniformly random legal cards from a dealt position, and score the round.
Needs `pip install open_spiel`.
"""

import argparse
import json
import os
import time
from collections.abc import Callable
from random import Random

import pyspiel

from prophecies.core.rules import Audience
from prophecies.games.seven.bots.easy import easy_bid
from prophecies.games.seven.coach.advice import warm_up
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.state import State

OH_HELL = "oh_hell(players=4,num_suits=4,num_cards_per_suit=11,num_tricks_fixed=10)"
ROLLOUTS = 10_000
PLAYOUTS = 200_000
DEALS = 90  # for each chain, as in a hint


def open_spiel(rng: Random) -> Callable[[], int]:
    game = pyspiel.load_game(OH_HELL)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    for _ in range(4):  # the bids
        state.apply_action(rng.choice(state.legal_actions()))
    # A search of two simulations evaluates the root and one card, each with this many rollouts.
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS // 2, 0)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, 2, 100, False, 0, False)
    return lambda: int(bot.mcts_search(state).explore_count) * ROLLOUTS // 2


def first_lead(rules: SevenProphecies, rng: Random) -> State:
    state = rules.apply(rules.start(), None, rules.draw(rules.start(), rng))
    for seat in range(rules.players):
        state = rules.apply(state, seat, easy_bid(rules.view(state, seat)))
    return state


def measure(repeats: int) -> dict[str, float]:
    """Take each runner's best rate. They take turns, so that a busy spell hits them alike."""
    rules, rng = SevenProphecies(4), Random(0)
    state = first_lead(rules, rng)
    dealt, hidden = (Simulation(rules.view(state, viewer), 0) for viewer in (Audience.ALL, 0))
    runners: dict[str, tuple[int, Callable[[], int]]] = {
        "open_spiel": (1, open_spiel(rng)),
        "kernel": (1, lambda: len(dealt.at_random(PLAYOUTS))),
        "two_threads": (2, lambda: len(dealt.at_random(PLAYOUTS))),
        "with_sampling": (1, lambda: len(hidden.at_random(PLAYOUTS))),
        "expert": (1, lambda: dealt.by_policy(DEALS).size),
        "expert_with_reading": (1, lambda: Simulation(hidden.view, 0).by_policy(DEALS).size),
    }
    warm_up()
    rates = dict.fromkeys(runners, 0.0)
    for _ in range(repeats):
        for name, (threads, run) in runners.items():
            os.environ["NUMBA_NUM_THREADS"] = str(threads)
            began = time.perf_counter()
            rates[name] = max(rates[name], run() / (time.perf_counter() - began))
    return {
        "ratio": round(rates["kernel"] / rates["open_spiel"], 2),
        "two_thread_speedup": round(rates["two_threads"] / rates["kernel"], 2),
        "expert_ratio": round(rates["expert"] / rates["open_spiel"], 2),
        **{f"{name}_per_second": round(rate) for name, rate in rates.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=10)
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    figures = measure(given.repeats)
    lines = (f"{name:32}{figure:>12,}" for name, figure in figures.items())
    print(json.dumps(figures) if given.json else "\n".join(lines))


if __name__ == "__main__":
    main()
