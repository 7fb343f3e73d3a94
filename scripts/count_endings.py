"""Count how rounds end when the learned policy plays itself, and write that into the package."""

import argparse
import json
from collections import Counter
from random import Random

from prophecies.core.rules import Audience
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.coach.winning import ENDINGS
from prophecies.games.seven.engine.cards import PLAYER_COUNTS
from prophecies.games.seven.engine.rules import SevenProphecies

DEALS_A_FUTURE = 100


def endings(players: int, rounds: int, rng: Random) -> dict[str, int]:
    """Count each list of points, from the most to the fewest."""
    rules, found = SevenProphecies(players), Counter[str]()
    for _ in range(rounds // DEALS_A_FUTURE):
        state = rules.apply(rules.start(), None, rules.draw(rules.start(), rng))
        simulation = Simulation(rules.view(state, Audience.PUBLIC), rng.getrandbits(32), chains=1)
        for points in simulation.by_policy(DEALS_A_FUTURE)["points"][0, :, 0, :players].tolist():
            found[" ".join(map(str, sorted(points, reverse=True)))] += 1
    return dict(found.most_common())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000, help="for each number of players")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    rng = Random(given.seed)
    counts = {players: endings(players, given.rounds, rng) for players in PLAYER_COUNTS}
    ENDINGS.write_text(json.dumps(counts, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
