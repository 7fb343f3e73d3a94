"""All that a game gives the shared code, in parts typed by its state S, view V and move M."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Generic, TypeAlias

from prophecies.core.rules import Bot, M, S, Seat, V
from prophecies.kit.board import BoardKit
from prophecies.kit.coach import CoachKit
from prophecies.kit.parts import BotKit, EngineKit, SheetKit, StatsKit
from prophecies.kit.question import TutorialKit
from prophecies.records.record import Record


@dataclass(frozen=True)
class Kit(Generic[S, V, M]):
    id: str
    title: str
    blurb: str
    credit: str
    engine: EngineKit[S, V, M]
    board: BoardKit[V, M]
    bots: BotKit[V, M]
    stats: StatsKit[V]
    tutorial: TutorialKit[V, M]
    coach: CoachKit[V, M] | None = None
    sheet: SheetKit | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle by name, as a class is, so that whatever holds a kit can be pickled."""
        return resolve_name, (f"prophecies.games.{self.id}.kit:KIT",)

    def seated_bots(self, record: Record) -> dict[Seat, Bot[V, M]]:
        """Return the built-in bots that a record's players name."""
        seats, known = enumerate(record.players), self.bots.by_name
        return {seat: known[who.bot] for seat, who in seats if who.bot in known}


AnyKit: TypeAlias = Kit[Any, Any, Any]
"""For shared code, which hands a game's views and moves on without looking into them."""
