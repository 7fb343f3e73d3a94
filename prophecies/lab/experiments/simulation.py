"""Deals and games in bulk, for experiments in a notebook."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from random import Random
from typing import TYPE_CHECKING, Any

from prophecies import catalog
from prophecies.api.game import Game, new_game, record_of
from prophecies.core.errors import PropheciesError
from prophecies.core.events import Event
from prophecies.core.rules import Audience, Chance
from prophecies.lab.tournaments.match import BotProcessPool, PlayedGame, play_games
from prophecies.lab.tournaments.schedule import Pairing, Plan, check_count, make_plan
from prophecies.pupil_bots.entrants import BotSpec
from prophecies.pupil_bots.process import SECONDS
from prophecies.records import storage
from prophecies.records.record import Record

if TYPE_CHECKING:
    import pandas

MAX_TRIES = 100_000  # deals in a row that fail a condition
MAX_KEPT = 1_000_000  # deals or games, which are all held in memory

Condition = Callable[[Any], object]


def _dealt(
    blank: Record, where: Condition | None, seed: int | None
) -> Iterator[tuple[list[Any], Any]]:
    """Deal for ever, and yield chance's moves and the open view of each deal that passes."""
    rules, rng, tries = catalog.rules_for(blank), Random(seed), 0
    while (tries := tries + 1) <= MAX_TRIES:
        state, moves = rules.start(), []
        while isinstance(rules.turn(state), Chance):
            moves.append(rules.draw(state, rng))
            state = rules.apply(state, None, moves[-1])
        view = rules.view(state, Audience.ALL)
        if where is None or where(view):
            tries = 0
            yield moves, view
    raise PropheciesError(
        f"None of {MAX_TRIES:,} deals met the condition. It is impossible, or too rare to wait for."
    )


def _blank(game: str, players: int | None, where: object) -> Record:
    if where is not None and not callable(where):
        raise PropheciesError("A condition is a function of a deal, such as lambda deal: ….")
    count = catalog.kit_for(game).engine.usual_players if players is None else players
    return record_of(new_game(count, game=game)).with_line((), ())


def deals(
    count: int,
    where: Condition | None = None,
    *,
    players: int | None = None,
    seed: int | None = None,
    game: str = catalog.DEFAULT_GAME,
) -> list[Any]:
    """Return random deals that meet a condition, each as a view with all `hands` open."""
    found = _dealt(_blank(game, players, where), where, seed)
    return [next(found)[1] for _ in range(check_count(count, "deals", MAX_KEPT))]


def deal(
    where: Condition | None = None,
    *,
    players: int | None = None,
    seed: int | None = None,
    game: str = catalog.DEFAULT_GAME,
) -> Game:
    """Return a game, ready to play, whose deal meets a condition."""
    blank = _blank(game, players, where)
    moves, _ = next(_dealt(blank, where, seed))
    return Game(blank.with_line((), tuple(Event(None, str(move)) for move in moves)), seed)


def _or_random(seed: int | None) -> int:
    return Random().getrandbits(62) if seed is None else seed


def _play_at_one_table(plan: Plan, keep: bool) -> list[PlayedGame]:
    """Play fresh deals in fixed seats. `keep` asks for the records, with what the bots print."""
    if len(plan.entrants) > plan.players:
        raise PropheciesError("Give one bot for each seat. For more bots, hold a tournament.")
    pairings = [Pairing(number, number, tuple(range(plan.players))) for number in range(plan.games)]
    with closing(BotProcessPool()) as pool:
        results = play_games(plan, pairings, [0] * plan.players, keep, pool, prints=keep)
    first: dict[int, str] = {}
    for seat, _, fault in (found for played in results for found in played.faults):
        first.setdefault(seat, fault.told(plan.labels[seat]))
    for told in first.values():
        warnings.warn(f"Some moves were made at random, because {told}", stacklevel=3)
    return results


def play_game(
    bots: Iterable[BotSpec],
    *,
    seed: int | None = None,
    game: str = catalog.DEFAULT_GAME,
    options: Mapping[str, int] | None = None,
    seconds: float = SECONDS,
) -> Game:
    """Let bots play one game. What they print, and their faults, become its comments."""
    plan = make_plan(bots, 1, _or_random(seed), game, None, seconds, options)
    (played,) = _play_at_one_table(plan, keep=True)
    return Game(storage.loads(played.record.decode()))


def simulate(
    bots: Iterable[BotSpec],
    games: int = 100,
    *,
    seed: int | None = None,
    game: str = catalog.DEFAULT_GAME,
    options: Mapping[str, int] | None = None,
    seconds: float = SECONDS,
) -> "pandas.DataFrame":
    """Play games on fresh deals in fixed seats. Return a row for each seat in each round."""
    import pandas

    check_count(games, "games", MAX_KEPT)
    plan = make_plan(bots, games, _or_random(seed), game, None, seconds, options)
    results = _play_at_one_table(plan, keep=False)
    return pandas.DataFrame(
        {
            "game": played.pairing.number + 1,
            "bot": plan.labels[row["seat"]],
            **row,
            "win": 1 / len(played.winners) if row["seat"] in played.winners else 0.0,
        }
        for played in results
        for row in played.rounds or [{"seat": seat} for seat in range(plan.players)]
    )
