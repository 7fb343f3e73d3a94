"""How long a review of one seat's whole game takes, beside a baseline in the same run.

The baseline is one round of random moves through the readable rules. The game has four rounds,
the most there can be.
"""

import argparse
import json
import time
from itertools import count
from random import Random

from prophecies.core.rules import AnyBot, random_bot
from prophecies.games.seven.bots.easy import easy
from prophecies.games.seven.coach.review import review
from prophecies.games.seven.coach.simulation import warm_up
from prophecies.games.seven.coach.threads import set_threads
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.records.record import DEFAULT_NAMES, Player, Record
from prophecies.tables.table import Table

RULES = SevenProphecies(4)


def game(bot: AnyBot, seed: int) -> Table:
    record = Record("seven", tuple(map(Player, DEFAULT_NAMES[:4])))
    table = Table(RULES, record, dict.fromkeys(range(4), bot), Random(seed))
    table.run(1000)
    return table


def measure() -> dict[str, float]:
    began = time.perf_counter()
    rounds = sum(len(game(random_bot, seed).look(0).rounds) for seed in range(100))
    baseline = (time.perf_counter() - began) / rounds
    table = next(t for seed in count() if len((t := game(easy, seed)).look(0).rounds) == 4)
    views = [table.look(0, step) for step in range(table.steps + 1)]
    events = enumerate(table.record.events)
    moves = {step: table.rules.parse(event.move) for step, event in events if event.seat == 0}
    warm_up()
    seconds = {}
    for threads in (1, None):
        set_threads(threads)
        began = time.perf_counter()
        decisions = review(views, moves, 0).decisions
        seconds[threads] = time.perf_counter() - began
    return {
        "ratio": round(seconds[None] / baseline),
        "seconds": round(seconds[None], 2),
        "seconds_on_one_thread": round(seconds[1], 2),
        "baseline_seconds": round(baseline, 5),
        "decisions": len(decisions),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    as_json = parser.parse_args().json
    figures = measure()
    lines = (f"{name:24}{figure:>10,}" for name, figure in figures.items())
    print(json.dumps(figures) if as_json else "\n".join(lines))


if __name__ == "__main__":
    main()
