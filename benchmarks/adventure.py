"""Is the adventure game a good game, and is its expert an expert?

python -m benchmarks.adventure [--games 200] [--players 2 3 4 5] [--only balance|strength]
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import median, quantiles
from typing import Any

from prophecies.core.rules import AnyBot, Chance, Over, Waiting, random_bot
from prophecies.games.adventure.bots.expert import expert
from prophecies.games.adventure.engine.content import built_in, read_box
from prophecies.games.adventure.engine.ring import CHARACTERS
from prophecies.games.adventure.engine.rules import Adventure
from prophecies.games.adventure.engine.state import World

MAX_STEPS = 20_000  # as in the kit
BOX = read_box(built_in())


def play(bots: Sequence[AnyBot], seed: int) -> tuple[World, list[str], int]:
    """Return the last position, the characters that were drafted, and the number of events."""
    rules, rng = Adventure(BOX, len(bots)), Random(seed)
    state, drafted, steps = rules.start(), list[str](), 0
    while steps < MAX_STEPS and not isinstance(turn := rules.turn(state), Over):
        if isinstance(turn, Chance):
            state = rules.apply(state, None, rules.draw(state, rng))
        elif isinstance(turn, Waiting):
            seat = turn.seats[0]
            view = rules.view(state, seat)
            state = rules.apply(state, seat, bots[seat](view, rules.moves(view), rng))
        drafted = drafted or [hero.character for hero in state.world.heroes]
        steps += 1
    return state.world, drafted, steps


def balance(players: int, games: int) -> dict[str, Any]:
    """A character's share is its wins over its fair wins: 1/players of the games it began."""
    results = [play([expert] * players, 1000 * players + seed) for seed in range(games)]
    ended = [(world, drafted) for world, drafted, _ in results if world.winner is not None]
    began = Counter(character for _, drafted, _ in results for character in drafted)
    won = Counter(drafted[world.winner] for world, drafted in ended if world.winner is not None)
    shares = {c: round(won[c] * players / began[c], 2) for c in CHARACTERS if began[c]}
    rounds = [world.round for world, _, _ in results]
    return {
        "players": players,
        "games": games,
        "ended": len(ended) / games,
        "median_rounds": median(rounds),
        "rounds_10th_90th": quantiles(rounds, n=10)[::8],
        "median_events": median(steps for _, _, steps in results),
        "final_battles": sum(1 for world, _ in ended if world.final) / games,
        "highest_share": max(shares.values()),
        "shares": shares,
    }


def strength(randoms: int, games: int) -> dict[str, Any]:
    """The expert takes each seat in turn."""
    wins = 0
    for seed in range(games):
        bots: list[AnyBot] = [random_bot] * randoms
        bots.insert(seat := seed % (randoms + 1), expert)
        if play(bots, seed)[0].winner == seat:
            wins += 1
    return {"random_opponents": randoms, "games": games, "expert_wins": wins / games}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4, 5])
    parser.add_argument("--only", choices=["balance", "strength"])
    options = parser.parse_args()
    for players in options.players if options.only != "strength" else ():
        print(json.dumps(balance(players, options.games)), flush=True)
    for randoms in (1, 4) if options.only != "balance" else ():
        print(json.dumps(strength(randoms, options.games)), flush=True)


if __name__ == "__main__":
    main()
