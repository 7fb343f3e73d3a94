"""The only list of games."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeAlias

from prophecies.core.errors import RecordError, quoted
from prophecies.core.rules import AnyRules
from prophecies.core.words import listed
from prophecies.kit import AnyKit
from prophecies.records.record import Player, Record, check_names

# Titles stand here so that a page can offer every game while importing only its own.
GAMES = {
    "seven": "Seven Prophecies",
    "biblical": "Prophecy: the biblical card game",
    "adventure": "Prophecy: the adventure board game",
}
DEFAULT_GAME = next(iter(GAMES))

if TYPE_CHECKING:  # so that an editor completes `view.` and `card.`
    from prophecies.games.seven.engine import moves, view

    DefaultView: TypeAlias = view.View
    DefaultMove: TypeAlias = moves.PlayerMove


def kit_for(game: str) -> AnyKit:
    if game not in GAMES:
        raise RecordError(
            f"This copy of prophecies has no game {quoted(game)}. It has {listed(GAMES)}."
        )
    kit: AnyKit = import_module(f"prophecies.games.{game}.kit").KIT
    return kit


def kit_or_default(game: str) -> AnyKit:
    """For addresses, which need not name a game."""
    return kit_for(game if game in GAMES else DEFAULT_GAME)


def new_record(
    kit: AnyKit,
    players: Sequence[Player],
    options: Mapping[str, Any],
    content: Mapping[str, Any] | None = None,
) -> Record:
    """Return a game that has yet to be dealt. It names every option, since defaults may change."""
    check_names([player.name for player in players])
    record = Record(
        kit.id,
        tuple(players),
        revision=kit.engine.revision,
        options={**{option.name: option.default for option in kit.engine.options}, **options},
        content=kit.engine.content() if content is None else content,
    )
    rules_for(record)
    return record


def rules_for(record: Record) -> AnyRules:
    """Return the rules under which a record was played."""
    kit = kit_for(record.game)
    if len(record.players) not in kit.engine.player_counts:
        counts = listed(kit.engine.player_counts, "or")
        raise RecordError(f"{kit.title} is for {counts} players, not {len(record.players)}.")
    if not 1 <= record.revision <= kit.engine.revision:
        raise RecordError(
            f"This record uses revision {record.revision} of the rules, and this copy of "
            f"prophecies knows up to revision {kit.engine.revision}. If it is newer, "
            "upgrade prophecies."
        )
    known = {option.name: option for option in kit.engine.options}
    for name, value in record.options.items():
        if name not in known:
            raise RecordError(f"{kit.title} has no option {quoted(name)}.")
        if type(value) is not int or value not in known[name].choices:
            choices = listed(known[name].choices, "or")
            raise RecordError(f"The option {name} can be {choices}, not {quoted(value)}.")
    return kit.engine.rules(record)
