"""Are the odds true? Experts play whole games, and the coach's odds are set against what happened.

There are three kinds of odds. `bidding`: that a player who has just sealed a bid, and sees no
other, fulfils it by trick 7 (or 8, 9, 10). `playing`: the same for every player, as one viewer
judges it before each trick, in turn each seat and the audience. `winning`: every player's share of
the game's win, at all those moments. Odds within 5 points of 10%, 20% ... 90% make a row.
"""

import argparse
import json
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from random import Random
from typing import Any, NamedTuple

import numpy as np

from prophecies.core.rules import Audience, Viewer
from prophecies.games.seven.coach.advice import chances
from prophecies.games.seven.coach.bots import expert
from prophecies.games.seven.engine.cards import PLAYER_COUNTS
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK

KINDS = ("bidding", "playing", "winning")


class Forecast(NamedTuple):
    kind: str
    game: int
    given: float
    happened: float


def forecasts(seed: int, game: int) -> list[Forecast]:
    """Play one game."""
    players = PLAYER_COUNTS[game % 2]
    rules, rng = SevenProphecies(players), Random(f"{seed} {game}")
    viewers: list[Viewer] = [*range(players), Audience.PUBLIC]
    state, turn = rules.start(), rng.randrange(len(viewers))
    odds, wins = [], list[tuple[int, float]]()
    while not state.winners:
        if state.between_rounds:
            state = rules.apply(state, None, rules.draw(state, rng))
        seat, number = state.awaited[0], len(state.rounds) - 1
        view = rules.view(state, seat)
        move = expert(view, rules.moves(view), rng)
        if view.bidding:
            sealed = replace(view, sealed={seat: move})  # type: ignore[dict-item]
            found = chances(sealed, rng.getrandbits(32))
            odds.append(("bidding", number, seat, found.odds[seat]))
            wins.append((seat, found.wins[seat]))
        elif not view.table:
            turn += 1
            found = chances(rules.view(state, viewers[turn % len(viewers)]), rng.getrandbits(32))
            odds += [("playing", number, whose, own) for whose, own in enumerate(found.odds)]
            wins += enumerate(found.wins)
        state = rules.apply(state, seat, move)
    made = [
        Forecast(kind, game, share, float(not any(end.cubes[seat]) and len(end.tricks) <= trick))
        for kind, number, seat, own in odds
        for end in [state.rounds[number]]
        for share, trick in zip(own, POINTS_BY_TRICK, strict=True)
    ]
    won = dict.fromkeys(state.winners, 1 / len(state.winners))
    return made + [Forecast("winning", game, share, won.get(seat, 0)) for seat, share in wins]


def table(events: list[Forecast]) -> list[dict[str, Any]]:
    _, numbers, odds, happened = map(np.array, zip(*events, strict=True))
    rows = []
    for tenth in range(1, 10):
        near = np.floor(odds * 10 + 0.5) == tenth
        if near.any():
            errors = happened[near] - odds[near]
            # The events of one game hang together, so the margin counts games.
            by_game = np.bincount(numbers[near], errors - errors.mean())
            rows.append(
                {
                    "given": round(100 * odds[near].mean(), 1),
                    "happened": round(100 * happened[near].mean(), 1),
                    "margin": round(196 * np.linalg.norm(by_game) / near.sum(), 1),
                    "events": int(near.sum()),
                }
            )
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="half each with 3 and 4 players")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    os.environ["NUMBA_NUM_THREADS"] = "1"
    with ProcessPoolExecutor(given.jobs, get_context("spawn")) as pool:
        games = pool.map(partial(forecasts, given.seed), range(given.games))
        events = [event for game in games for event in game]
    tables = {kind: table([event for event in events if event.kind == kind]) for kind in KINDS}
    if given.json:
        print(json.dumps({"games": given.games, **tables}))
        return
    for kind, rows in tables.items():
        for row in rows:
            line = "given {given:4}%  happened {happened:4}% ± {margin}  {events} events"
            print(f"{kind}: {line.format(**row)}")


if __name__ == "__main__":
    main()
