"""The only list of games."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeAlias

from prophecies.core.errors import RecordError, quoted
from prophecies.core.messages import Message
from prophecies.core.rules import AnyRules
from prophecies.core.words import listed
from prophecies.kit import AnyKit
from prophecies.kit.parts import Option
from prophecies.records.record import Player, Record, check_names

# Titles stand here so that a page can offer every game while importing only its own.
GAMES = {
    "seven": Message("Seven Prophecies"),
    "biblical": Message("Prophecy: the biblical card game"),
    "adventure": Message("Prophecy: the adventure board game"),
}
SHORT_TITLES = {
    "seven": Message("Seven Prophecies"),
    "biblical": Message("Biblical Card Game"),
    "adventure": Message("Adventure Board Game"),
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
    """Return a game that has yet to be dealt."""
    check_names([player.name for player in players])
    record = Record(
        kit.id,
        tuple(players),
        revision=kit.engine.revision,
        options=_to_store(kit, options, len(players)),
        content=kit.engine.content() if content is None else content,
    )
    rules_for(record)
    return record


def _to_store(kit: AnyKit, given: Mapping[str, Any], players: int) -> dict[str, Any]:
    """Name every option, since defaults may change, but no house rule that is the rulebook's."""
    if not isinstance(given, Mapping):
        raise RecordError(f"The options must be a dict of names and numbers, not {quoted(given)}.")
    unknown, stored = dict(given), {}
    for option in kit.engine.options:
        default = option.default_for(players)
        value = _checked(option, unknown.pop(option.name, default))
        if value != default or not option.is_house_rule:
            stored[option.name] = value
    return stored | unknown


def _checked(option: Option, value: object) -> int:
    allowed = option.allowed or option.choices
    is_misplaced_switch = isinstance(value, bool) and option.choices != (0, 1)
    if isinstance(value, Integral) and not is_misplaced_switch and int(value) in allowed:
        return int(value)
    span = f"a whole number from {allowed[0]} to {allowed[-1]}"
    wanted = span if option.allowed else listed(allowed, "or")
    raise RecordError(f"The option {option.name} can be {wanted}, not {quoted(value)}.")


def rules_for(record: Record) -> AnyRules:
    """Return the rules under which a record was played."""
    kit = kit_for(record.game)
    if len(record.players) not in kit.engine.player_counts:
        counts = listed(kit.engine.player_counts, "or")
        raise RecordError(f"{kit.title} is for {counts} players, not {len(record.players)}.")
    if not 1 <= record.revision <= kit.engine.revision:
        unknown = Message(
            "This record uses revision {used} of the rules, and this copy of prophecies knows up "
            "to revision {known}. If it is newer, upgrade prophecies."
        )
        raise RecordError(unknown.filled(used=record.revision, known=kit.engine.revision))
    known = {option.name: option for option in kit.engine.options}
    for name, value in record.options.items():
        if name not in known:
            raise RecordError(f"{kit.title} has no option {quoted(name)}. It has {listed(known)}.")
        _checked(known[name], value)
    return kit.engine.rules(record)
