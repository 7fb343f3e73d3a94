"""Are the odds true? Experts play whole games, and the coach's odds are set against what happened.

There are three kinds of odds. `bidding`: that a player who has just sealed a bid, and sees no
other, fulfils it by trick 7 (or 8, 9, 10). `playing`: the same for every player, as one viewer
judges it before each trick, in turn each seat and the audience. `winning`: every player's share of
the game's win, at all those moments. Odds within 5 points of 10%, 20% ... 90% make a row.

A bid seldom has high odds, so `--strong-hands` adds single rounds in which one seat has the best
of many hands. Only what that seat sees decides which deal is played, so its odds must still hold.

With `--against`, one seat follows every hint instead, and its rivals are drawn from the bots that
are named. The three kinds are then the figures that come with its hints. `rivals playing` and
`rivals winning` are what `odds` tells it about the others, at a quarter of its turns.
"""

import argparse
import json
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from benchmarks.resuming import kept
from prophecies.core.rules import Audience, Viewer
from prophecies.games.seven.coach.advice import advise, chances
from prophecies.games.seven.coach.bots import expert
from prophecies.games.seven.coach.estimates import Chances, Odds
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.engine.cards import PLAYER_COUNTS
from prophecies.games.seven.engine.moves import PlayerMove
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.state import Round, State
from prophecies.games.seven.engine.view import View
from prophecies.games.seven.kit import KIT

KINDS = ("bidding", "playing", "winning", "rivals playing", "rivals winning")
_SIFTS = ((200, 8), (20, 64), (4, 400))  # the hands that are left, and the playouts for each


class Forecast(NamedTuple):
    kind: str
    game: int  # a single round has a negative number
    given: float
    happened: float


def _after_sealing(view: View, bid: PlayerMove, rng: Random) -> Chances:
    return chances(replace(view, sealed={view.seat: bid}), rng.getrandbits(32))  # type: ignore[dict-item]


def _judged(kind: str, game: int, odds: Odds, end: Round, seat: int) -> list[Forecast]:
    return [
        Forecast(kind, game, share, float(not any(end.cubes[seat]) and len(end.tricks) <= trick))
        for share, trick in zip(odds, POINTS_BY_TRICK, strict=True)
    ]


def whole_game(seed: int, game: int) -> list[Forecast]:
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
            found = _after_sealing(view, move, rng)
            odds.append(("bidding", number, seat, found.odds[seat]))
            wins.append((seat, found.wins[seat]))
        elif not view.table:
            turn += 1
            found = chances(rules.view(state, viewers[turn % len(viewers)]), rng.getrandbits(32))
            odds += [("playing", number, whose, own) for whose, own in enumerate(found.odds)]
            wins += enumerate(found.wins)
        state = rules.apply(state, seat, move)
    return _settled(game, state, odds, [("winning", *each) for each in wins])


def coached_game(against: tuple[str, ...], seed: int, game: int) -> list[Forecast]:
    """Seat 0 follows the hints. A bot is drawn twice only if too few are named."""
    players, rng = PLAYER_COUNTS[game % 2], Random(f"{seed} {game}")
    rivals = rng.sample(against * -((1 - players) // len(against)), players - 1)
    rules = SevenProphecies(players, bots=("", *rivals))
    state, odds, wins = rules.start(), [], []
    while not state.winners:
        if state.between_rounds:
            state = rules.apply(state, None, rules.draw(state, rng))
        seat, number = state.awaited[0], len(state.rounds) - 1
        view = rules.view(state, seat)
        moves = rules.moves(view)
        move = KIT.bots.by_name[view.bots[seat]](view, moves, rng) if seat else moves[0]
        if seat == 0 and len(moves) > 1:
            best = advise(view, rng.getrandbits(32)).best
            move = best.move
            odds.append(("bidding" if view.bidding else "playing", number, 0, best.odds))
            wins.append(("winning", 0, best.win))
        if seat == 0 and rng.random() < 0.25:
            found = chances(view, rng.getrandbits(32))
            odds += [("rivals playing", number, n, found.odds[n]) for n in range(1, players)]
            wins += [("rivals winning", n, found.wins[n]) for n in range(1, players)]
        state = rules.apply(state, seat, move)
    return _settled(game, state, odds, wins)


def _settled(
    game: int,
    end: State,
    odds: list[tuple[str, int, int, Odds]],
    wins: list[tuple[str, int, float]],
) -> list[Forecast]:
    made = [
        forecast
        for kind, number, seat, own in odds
        for forecast in _judged(kind, game, own, end.rounds[number], seat)
    ]
    won = dict.fromkeys(end.winners, 1 / len(end.winners))
    return made + [Forecast(kind, game, share, won.get(seat, 0)) for kind, seat, share in wins]


def _some_score(rules: SevenProphecies, rng: Random) -> State:
    """Play up to two rounds cheaply, for experts play differently once somebody leads."""
    state = rules.start()
    for _ in range(rng.randrange(3)):
        later = rules.apply(state, None, rules.draw(state, rng))
        while not later.between_rounds:
            view = rules.view(later, seat := later.awaited[0])
            bids = view.bidding and Simulation(view, 0).likely_bids()
            later = rules.apply(later, seat, bids[0] if bids else rng.choice(view.legal))
        state = state if later.winners else later
    return state


def strong_hand(seed: int, number: int) -> list[Forecast]:
    rules, rng = SevenProphecies(PLAYER_COUNTS[number % 2]), Random(f"{seed} strong {number}")
    before, own = _some_score(rules, rng), rng.randrange(rules.players)

    def promise(playouts: int, dealt: State) -> float:
        simulation = Simulation(rules.view(dealt, own), rng.getrandbits(32), chains=1)
        return float((simulation.by_policy(playouts)["fulfilled"][..., own] > 0).mean())

    deals = [rules.apply(before, None, rules.draw(before, rng)) for _ in range(_SIFTS[0][0])]
    for room, playouts in _SIFTS:
        deals = sorted(deals[:room], key=partial(promise, playouts), reverse=True)
    state = deals[0]
    while not state.between_rounds:
        view = rules.view(state, seat := state.awaited[0])
        move = expert(view, rules.moves(view), rng)
        if view.bidding and seat == own:
            odds = _after_sealing(view, move, rng).odds[own]
        state = rules.apply(state, seat, move)
    return _judged("bidding", -1 - number, odds, state.rounds[-1], own)


def table(events: list[Forecast], width: int = 10) -> list[dict[str, Any]]:
    if not events:
        return []
    _, numbers, odds, happened = map(np.array, zip(*events, strict=True))
    rows = []
    for middle in range(10, 100, width):
        low, high = max(middle - width / 2, 5), min(middle + width / 2, 95)
        near = (low / 100 <= odds) & (odds < high / 100)
        if near.any():
            errors = happened[near] - odds[near]
            # The events of one game hang together, so the margin counts games.
            by_game = np.bincount(numbers[near] - numbers.min(), errors - errors.mean())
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
    parser.add_argument(
        "--strong-hands", type=int, nargs=2, default=(0, 0), help="rounds with 3 and with 4 players"
    )
    parser.add_argument("--against", nargs="+", choices=KIT.bots.by_name, metavar="BOT")
    parser.add_argument(
        "--width", type=int, choices=(10, 20), default=10, help="of a row, in points"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument(
        "--keep", type=Path, help="a folder from which a stopped run of the same coach goes on"
    )
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    os.environ["NUMBA_NUM_THREADS"] = "1"
    three, four = given.strong_hands
    hands = [*range(0, 2 * three, 2), *range(1, 2 * four, 2)]
    work: dict[str, Any] = {
        "whole_game": (whole_game, range(given.games)),
        "strong_hand": (strong_hand, hands),
    }
    if given.against:
        coached = partial(coached_game, tuple(given.against))
        work = {"-".join(given.against): (coached, range(given.games))}
    with ProcessPoolExecutor(given.jobs, get_context("spawn")) as pool:
        events = [
            Forecast(*event)
            for name, (play, numbers) in work.items()
            for played in pool.map(partial(kept, given.keep, name, play, given.seed), numbers)
            for event in played
        ]
    tables = {
        kind: table([event for event in events if event.kind == kind], given.width)
        for kind in KINDS
    }
    if given.json:
        print(json.dumps({"games": given.games, "strong_hands": given.strong_hands, **tables}))
        return
    for kind, rows in tables.items():
        for row in rows:
            line = "given {given:4}%  happened {happened:4}% ± {margin}  {events} events"
            print(f"{kind}: {line.format(**row)}")


if __name__ == "__main__":
    main()
