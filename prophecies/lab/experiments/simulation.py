"""Deals and games in bulk, for experiments in a notebook."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any

from prophecies import catalog
from prophecies.api import setting_up
from prophecies.api.dealing import new_game
from prophecies.api.game import Game, record_of, seat_of, seeded
from prophecies.core.errors import PropheciesError
from prophecies.core.events import Event
from prophecies.core.rules import Audience, Chance
from prophecies.core.words import listed
from prophecies.lab.tournaments import workers
from prophecies.lab.tournaments.match import BotProcessPool, PlayedGame, play_games
from prophecies.lab.tournaments.running import MAX_JOBS, in_order
from prophecies.lab.tournaments.schedule import Plan, check_count, make_plan
from prophecies.lab.tournaments.standings import Standings
from prophecies.pupil_bots.entrants import BotSpec
from prophecies.pupil_bots.process import SECONDS
from prophecies.records import storage
from prophecies.records.record import DEFAULT_NAMES, Record

if TYPE_CHECKING:
    import pandas

MAX_TRIES = 100_000  # deals in a row that fail a condition
MAX_KEPT = 1_000_000  # deals or games, which are all held in memory

Condition = Callable[[Any], object]


def _dealt(
    blank: Record, where: Condition | None, seed: int | None
) -> Iterator[tuple[list[Any], Any]]:
    """Deal for ever, and yield chance's moves and the open view of each deal that passes."""
    rules, rng, tries = catalog.rules_for(blank), seeded(seed), 0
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
    """Return random deals that meet a condition, each as a view with all `hands` open.

    >>> found = lab.deals(100, where=lambda deal: deal.future[0] == "R", seed=1)
    >>> len(found), len(found[0].hands)
    (100, 4)
    """
    found = _dealt(_blank(game, players, where), where, seed)
    return [next(found)[1] for _ in range(check_count(count, "deals", MAX_KEPT))]


def deal(
    where: Condition | None = None,
    *,
    players: int | None = None,
    seed: int | None = None,
    game: str = catalog.DEFAULT_GAME,
) -> Game:
    """Return a game, ready to play, whose deal meets a condition.

    >>> game = lab.deal(where=lambda deal: deal.leader == 2)
    >>> game.view().leader
    2
    """
    blank = _blank(game, players, where)
    moves, _ = next(_dealt(blank, where, seed))
    return Game(blank.with_line((), tuple(Event(None, str(move)) for move in moves)), seed)


def _or_random(seed: int | None) -> int:
    return Random().getrandbits(62) if seed is None else seed


def _one_table(plan: Plan) -> Plan:
    if len(plan.entrants) > plan.players:
        raise PropheciesError("Give one bot for each seat. For more bots, hold a tournament.")
    return replace(plan, rotates=False)


def _warn_of_faults(plan: Plan, results: Iterable[PlayedGame]) -> None:
    first: dict[int, str] = {}
    for seat, _, fault in (found for played in results for found in played.faults):
        first.setdefault(seat, fault.told(plan.labels[seat]))
    for told in first.values():
        warnings.warn(f"Some moves were made at random, because {told}", stacklevel=3)


def _starting_from(plan: Plan, given: Mapping[str, object]) -> Plan:
    """Begin each game at a position. Its players go by seat, by compass name or by bot."""
    if plan.game != setting_up.GAME:
        title = catalog.GAMES[setting_up.GAME]
        raise PropheciesError(f"Only {title} can be given {listed(given)}.")
    names = DEFAULT_NAMES[: plan.players]

    def seat(player: Any) -> int:
        return plan.labels.index(player) if player in plan.labels else seat_of(names, player)

    return replace(plan, start=setting_up.read_wish(names, seat, **given))


def play_game(
    bots: Iterable[BotSpec],
    *,
    seed: int | None = None,
    game: str = catalog.DEFAULT_GAME,
    options: Mapping[str, int] | None = None,
    seconds: float = SECONDS,
) -> Game:
    """Let bots play one game. What they print, and their faults, become its comments.

    >>> lab.play_game(["easy", "easy", "random"], seed=1).finished
    True
    """
    plan = _one_table(make_plan(bots, 1, _or_random(seed), game, None, seconds, options))
    with closing(BotProcessPool()) as pool:
        (played,) = play_games(plan, list(plan.pairings()), [0] * plan.players, True, pool, True)
    _warn_of_faults(plan, [played])
    return Game(storage.loads(played.record.decode()))


def simulate(
    bots: Iterable[BotSpec],
    games: int = 100,
    *,
    seed: int | None = None,
    game: str = catalog.DEFAULT_GAME,
    options: Mapping[str, int] | None = None,
    seconds: float = SECONDS,
    jobs: int = 1,
    hands: setting_up.ByPlayer | None = None,
    future: setting_up.Several | None = None,
    lead: int | str | None = None,
    bids: setting_up.ByPlayer | None = None,
    cards: setting_up.Several | None = None,
) -> "pandas.DataFrame":
    """Play games on fresh deals in fixed seats. Return a row for each seat in each round.

    `hands`, `future`, `lead`, `bids` and `cards` are as in `prophecies.setup`. With any of them
    a game is that one round, unless `options` asks for more `rounds`.

    >>> rows = lab.simulate(["easy"] * 4, 20, hands={"North": "R11 G11 B11 Y11"}, seed=1)
    >>> len(rows), bool(rows[rows.seat == 0].bid_1.mean() > rows[rows.seat == 1].bid_1.mean())
    (80, True)
    """
    import pandas

    games = check_count(games, "games", MAX_KEPT)
    jobs = min(check_count(jobs, "jobs", MAX_JOBS), games)
    parts = {"hands": hands, "future": future, "lead": lead, "bids": bids, "cards": cards}
    plan = _one_table(make_plan(bots, games, _or_random(seed), game, None, seconds, options))
    if given := {name: part for name, part in parts.items() if part is not None}:
        plan = replace(_starting_from(plan, given), options={"rounds": 1, **(options or {})})
    standings, results = Standings.blank(plan.players), []
    with workers.started(jobs, None) as started:
        for played in in_order(plan, standings, started, keep=False):
            standings.add(played)
            results.append(played)
    _warn_of_faults(plan, results)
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
