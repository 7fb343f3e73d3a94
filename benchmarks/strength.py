"""The ladder: one bot against a table of the bot below, in every seat of the same deals.

The lead is the bot's points a round less the mean of its opponents', with a 95% interval. A bot
that fails ends the run with its error.
"""

import argparse
import json
import os
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.resuming import kept
from prophecies.core.rules import AnyBot, random_bot
from prophecies.games.seven.bots.easy import easy
from prophecies.games.seven.coach.advice import warm_up
from prophecies.games.seven.coach.bots import expert, medium
from prophecies.games.seven.engine.cards import PLAYER_COUNTS
from prophecies.games.seven.engine.rules import SevenProphecies

BOTS: dict[str, AnyBot] = {"random": random_bot, "easy": easy, "medium": medium, "expert": expert}
LADDER = ["easy:random", "medium:random", "medium:easy", "expert:medium"]


def prepare() -> None:
    os.environ["NUMBA_NUM_THREADS"] = "1"
    warm_up()


def rotate(
    match: str, players: int, is_told: bool, seed: int, deal: int
) -> tuple[float, float, int]:
    """Play one deal with the bot in each seat. Return its mean lead, seconds and choices."""
    name, others = match.split(":")
    bot, opponent = BOTS[name], BOTS[others]
    rules, rng = SevenProphecies(players), Random(f"{seed} {deal}")
    dealt = rules.apply(rules.start(), None, rules.draw(rules.start(), rng))
    lead, seconds, choices = 0.0, 0.0, 0
    for own in range(players):
        state, seated = dealt, tuple(name if seat == own else others for seat in range(players))
        rules = SevenProphecies(players, bots=seated if is_told else ())
        while (points := state.rounds[-1].points) is None:
            seat = state.awaited[0]
            view = rules.view(state, seat)
            moves, began = rules.moves(view), time.process_time()
            state = rules.apply(state, seat, (bot if seat == own else opponent)(view, moves, rng))
            if seat == own and len(moves) > 1:
                seconds, choices = seconds + time.process_time() - began, choices + 1
        lead += points[own] - (sum(points) - points[own]) / (players - 1)
    return lead / players, seconds, choices


def measure(match: str, players: int, given: argparse.Namespace) -> dict[str, Any]:
    deals, name = given.deals, f"{match.replace(':', '-')}-{players}{'-untold' * given.untold}"
    play = partial(kept, given.keep, name, partial(rotate, match, players, not given.untold))
    with ProcessPoolExecutor(given.jobs, get_context("spawn"), prepare) as pool:
        results = pool.map(partial(play, given.seed), range(deals), chunksize=4)
        leads, seconds, choices = zip(*results, strict=True)
    return {
        "match": match,
        "players": players,
        "rounds": deals * players,
        "lead": round(statistics.mean(leads), 3),
        "margin": round(1.96 * statistics.stdev(leads) / deals**0.5, 3),
        "seconds_a_choice": round(sum(seconds) / sum(choices), 4),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", default=LADDER, metavar="BOT:OPPONENT")
    parser.add_argument("--players", type=int, nargs="+", choices=PLAYER_COUNTS, default=[4, 3])
    parser.add_argument("--deals", type=int, default=460)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--untold", action="store_true", help="hide who the opponents are")
    parser.add_argument("--keep", type=Path, help="a folder from which a stopped run goes on")
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    rows = []
    for players in given.players:
        for match in given.matches:
            rows.append(measure(match, players, given))
            if not given.json:
                line = "{players} players, {match:14}{lead:+.2f} ± {margin:.2f} in {rounds} rounds"
                print((line + ", {seconds_a_choice} s a choice").format(**rows[-1]), flush=True)
    if given.json:
        print(json.dumps({"matches": rows}))


if __name__ == "__main__":
    main()
