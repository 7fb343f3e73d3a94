"""The only list of games."""

from importlib import import_module

from prophecies.core.errors import RecordError, quoted
from prophecies.core.rules import AnyRules
from prophecies.core.words import listed
from prophecies.drawing.kit import Kit
from prophecies.records.record import Record

GAMES = ("seven",)
DEFAULT_GAME = GAMES[0]


def kit_for(game: str) -> Kit:
    if game not in GAMES:
        raise RecordError(
            f"This copy of prophecies has no game {quoted(game)}. It has {listed(GAMES)}."
        )
    kit: Kit = import_module(f"prophecies.games.{game}.kit").KIT
    return kit


def rules_for(record: Record) -> AnyRules:
    """Return the rules under which a record was played."""
    kit = kit_for(record.game)
    if len(record.players) not in kit.player_counts:
        counts = listed(kit.player_counts, "or")
        raise RecordError(f"{kit.title} is for {counts} players, not {len(record.players)}.")
    if not 1 <= record.revision <= kit.revision:
        raise RecordError(
            f"This record uses revision {record.revision} of the rules, and this copy of "
            f"prophecies knows up to revision {kit.revision}. If it is newer, upgrade prophecies."
        )
    return kit.rules(record)
