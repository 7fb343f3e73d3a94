"""Count how rounds end at each table of simulated players, and write that into the package."""

import argparse
import json
from collections import Counter
from itertools import combinations_with_replacement
from random import Random

from prophecies.core.rules import Audience
from prophecies.games.seven.coach.seats import GOOD, KINDS, Kinds
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.coach.winning import ENDINGS
from prophecies.games.seven.engine.cards import PLAYER_COUNTS
from prophecies.games.seven.engine.rules import SevenProphecies

DEALS_A_FUTURE = 100


def endings(kinds: Kinds, rounds: int, rng: Random) -> dict[str, int]:
    """Count each list of points, a digit a seat. Among seats of one kind, the most is first."""
    rules, found, players = SevenProphecies(len(kinds)), Counter[str](), len(kinds)
    for _ in range(rounds // DEALS_A_FUTURE):
        state = rules.apply(rules.start(), None, rules.draw(rules.start(), rng))
        seated = tuple(rng.sample(kinds, players)) if len(set(kinds)) > 1 else kinds
        view = rules.view(state, Audience.PUBLIC)
        outs = Simulation(view, rng.getrandbits(32), 1, kinds=seated).by_policy(DEALS_A_FUTURE)
        for points in outs["points"][0, :, 0, :players].tolist():
            ranked = sorted(zip(seated, points, strict=True), key=lambda own: (own[0], -own[1]))
            found["".join(str(own) for _, own in ranked)] += 1
    return dict(found.most_common())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000, help="for a table of good players")
    parser.add_argument("--with-bots", type=int, default=20_000, help="for each other table")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    rng = Random(given.seed)
    tables = {(GOOD,) * players: given.rounds for players in PLAYER_COUNTS}
    for players in PLAYER_COUNTS:
        for kinds in combinations_with_replacement(sorted(KINDS), players):
            tables.setdefault(kinds, given.with_bots)
    lines = (
        f'"{" ".join(kinds)}": {json.dumps(endings(kinds, rounds, rng), separators=(",", ":"))}'
        for kinds, rounds in tables.items()
    )
    ENDINGS.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
