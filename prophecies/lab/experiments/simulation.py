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
from prophecies.lab.bots.entrants import BotSpec
from prophecies.lab.bots.process import SECONDS
from prophecies.lab.tournaments.match import Outcome, Stable, play_games, play_one
from prophecies.lab.tournaments.schedule import Job, Pairing, plan, whole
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
    return [next(found)[1] for _ in range(whole(count, "deals", MAX_KEPT))]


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


def _one_table(
    bots: Iterable[BotSpec],
    games: int,
    seed: int | None,
    game: str,
    seconds: float,
    options: Mapping[str, int] | None,
) -> Job:
    seed = Random().getrandbits(62) if seed is None else seed
    job = plan(bots, games, seed, game, None, seconds, options)
    if len(job.entrants) > job.players:
        raise PropheciesError("Give one bot for each seat. For more bots, hold a tournament.")
    return job


def _warn_of_faults(job: Job, outcomes: Iterable[Outcome]) -> None:
    first: dict[int, str] = {}
    for slip in (slip for outcome in outcomes for slip in outcome.slips):
        first.setdefault(slip.seat, slip.fault.told(job.labels[slip.seat]))
    for told in first.values():
        warnings.warn(f"Some moves were made at random, because {told}", stacklevel=3)


def play_game(
    bots: Iterable[BotSpec],
    *,
    seed: int | None = None,
    game: str = catalog.DEFAULT_GAME,
    options: Mapping[str, int] | None = None,
    seconds: float = SECONDS,
) -> Game:
    """Let bots play one game. What they print, and their faults, become its comments."""
    job = _one_table(bots, 1, seed, game, seconds, options)
    with closing(Stable()) as stable:
        pairing, benched = next(job.pairings()), (False,) * job.players
        outcome = play_one(job, pairing, benched, keep=True, stable=stable, prints=True)
    _warn_of_faults(job, [outcome])
    return Game(storage.loads(outcome.record.decode()))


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

    job = _one_table(bots, whole(games, "games", MAX_KEPT), seed, game, seconds, options)
    pairings = [Pairing(number, number, tuple(range(job.players))) for number in range(games)]
    with closing(Stable()) as stable:
        outcomes = play_games(job, pairings, [0] * job.players, False, stable)
    _warn_of_faults(job, outcomes)
    return pandas.DataFrame(
        {
            "game": outcome.pairing.number + 1,
            "bot": job.labels[row["seat"]],
            **row,
            "win": (row["seat"] in outcome.winners) / max(len(outcome.winners), 1),
        }
        for outcome in outcomes
        for row in outcome.rounds or [{"seat": seat} for seat in range(job.players)]
    )
