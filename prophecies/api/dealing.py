"""Starting a game: the players, their bots and the first deal."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, overload

from prophecies import catalog
from prophecies.api.game import Game, seat_bot, seat_of
from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.words import listed
from prophecies.kit import AnyKit
from prophecies.records.record import DEFAULT_NAMES, Player

if TYPE_CHECKING:
    from prophecies.pupil_bots.entrants import BotSpec
    from prophecies.pupil_bots.seated import OwnBot

Bots: TypeAlias = Mapping[Any, "BotSpec | OwnBot"]


@overload
def new_game(
    players: int | Sequence[str] = 4,
    *,
    bots: Bots | None = None,
    seed: int | None = None,
    options: Mapping[str, int] | None = None,
) -> "Game[catalog.DefaultView, catalog.DefaultMove]": ...
@overload
def new_game(
    players: int | Sequence[str] = 4,
    *,
    bots: Bots | None = None,
    seed: int | None = None,
    game: str,
    options: Mapping[str, int] | None = None,
) -> Game: ...
def new_game(
    players: int | Sequence[str] = 4,
    *,
    bots: Bots | None = None,
    seed: int | None = None,
    game: str = catalog.DEFAULT_GAME,
    options: Mapping[str, int] | None = None,
) -> Game:
    """Deal a game for a number of players, or for their names.

    `bots` maps players to built-in names, bot files or what `lab.make_bot` returns.

    >>> prophecies.new_game(3, bots={"East": "easy", "South": "random"}, seed=1).awaited
    (0,)
    """
    dealt = undealt_game(catalog.kit_for(game), players, bots, seed, options)
    dealt._catch_up()
    return dealt


def _player_names(kit: AnyKit, players: object) -> tuple[str, ...]:
    given: int | tuple[str, ...]
    if isinstance(players, Iterable) and not isinstance(players, str):
        count = len(given := tuple(map(str, players)))
    elif isinstance(players, SupportsIndex):
        count = given = operator.index(players)
    else:
        raise PropheciesError(
            f"Give the number of players, or a list of their names, not {quoted(players)}."
        )
    if count not in kit.engine.player_counts:
        counts = listed(kit.engine.player_counts, "or")
        raise PropheciesError(f"{kit.title} is for {counts} players, not {count}.")
    return DEFAULT_NAMES[:count] if isinstance(given, int) else given


def undealt_game(
    kit: AnyKit,
    players: object,
    bots: Bots | None,
    seed: int | None,
    options: Mapping[str, int] | None,
) -> Game:
    names = _player_names(kit, players)
    if bots and not isinstance(bots, Mapping):
        raise PropheciesError(f'Write bots={{"{names[1]}": "random"}}, not {quoted(bots)}.')
    seats, own = list(map(Player, names)), {}
    for who, spec in (bots or {}).items():
        seat = seat_of(names, who)
        origin, bot = _bot_for(spec, kit)
        seats[seat] = Player(names[seat], origin)
        if bot:
            own[seat] = bot
    game: Game = Game(catalog.new_record(kit, seats, options or {}), seed)
    for seat, bot in own.items():
        seat_bot(game, seat, bot)
    return game


def _bot_for(spec: object, kit: AnyKit) -> "tuple[str, OwnBot | None]":
    """Return what a record calls a bot and, unless it is built in, the bot."""
    if isinstance(spec, str) and spec in kit.bots.by_name:
        return spec, None
    from prophecies.pupil_bots.seated import for_seat

    return for_seat(spec, kit)
