"""Are the odds true? Experts play each other, and the coach's odds are set against what happened.

An event is "this player fulfils their prophecy by trick 7" (or 8, 9, 10). Before each trick one
viewer, in turn each seat and the audience, is asked for every player's chances. One card a round is
also given the odds of a hint. Events within 5 points of 10%, 20% ... 90% make a row.
"""

import argparse
import json
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from random import Random
from typing import Any

import numpy as np

from prophecies.core.rules import Audience, Viewer
from prophecies.games.seven.coach.advice import advise, chances
from prophecies.games.seven.coach.bots import expert
from prophecies.games.seven.coach.threads import set_threads
from prophecies.games.seven.engine.cards import PLAYER_COUNTS
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK


def forecasts(seed: int, number: int) -> list[tuple[int, float, bool]]:
    """Play one round. Return its number, the odds given and what happened, for each event."""
    players = PLAYER_COUNTS[number % 2]
    rules, rng = SevenProphecies(players), Random(f"{seed} {number}")
    viewers: list[Viewer] = [*range(players), Audience.PUBLIC]
    first_viewer, hinted = rng.randrange(len(viewers)), (rng.randrange(7), rng.randrange(players))
    state = rules.apply(rules.start(), None, rules.draw(rules.start(), rng))
    given: list[tuple[int, Sequence[float]]] = []
    while not state.between_rounds:
        seat = state.awaited[0]
        view = rules.view(state, seat)
        move = expert(view, rules.moves(view), rng)
        if view.bids and not view.table:
            viewer = viewers[(first_viewer + len(view.tricks)) % len(viewers)]
            given += enumerate(chances(rules.view(state, viewer), rng.getrandbits(32)).odds)
        if view.bids and (len(view.tricks), seat) == hinted:
            given.append((seat, advise(view, rng.getrandbits(32)).option(move).odds))
        state = rules.apply(state, seat, move)
    end = state.rounds[-1]
    return [
        (number, share, not any(end.cubes[seat]) and len(end.tricks) <= trick)
        for seat, odds in given
        for share, trick in zip(odds, POINTS_BY_TRICK, strict=True)
    ]


def table(events: list[tuple[int, float, bool]]) -> list[dict[str, Any]]:
    numbers, odds, happened = map(np.array, zip(*events, strict=True))
    rows = []
    for tenth in range(1, 10):
        near = np.floor(odds * 10 + 0.5) == tenth
        if near.any():
            errors = happened[near] - odds[near]
            # The events of one round hang together, so the margin counts rounds.
            by_round = np.bincount(numbers[near], errors - errors.mean())
            rows.append(
                {
                    "given": round(100 * odds[near].mean(), 1),
                    "happened": round(100 * happened[near].mean(), 1),
                    "margin": round(196 * np.linalg.norm(by_round) / near.sum(), 1),
                    "events": int(near.sum()),
                }
            )
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=240, help="half each with 3 and 4 players")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    with ProcessPoolExecutor(given.jobs, get_context("spawn"), set_threads, (1,)) as pool:
        rounds = pool.map(partial(forecasts, given.seed), range(given.rounds))
        rows = table([event for events in rounds for event in events])
    worst = round(max(abs(row["happened"] - row["given"]) for row in rows), 1)
    if given.json:
        print(json.dumps({"worst_gap": worst, "rounds": given.rounds, "rows": rows}))
        return
    for row in rows:
        print("given {given:4}%  happened {happened:4}% ± {margin}  {events} events".format(**row))
    print(f"The largest gap is {worst} points.")


if __name__ == "__main__":
    main()
