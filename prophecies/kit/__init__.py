"""All that a game gives the shared code, in parts typed by its state S, view V and move M."""

from abc import ABC, abstractmethod
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic, TypeAlias

from prophecies.core.messages import Words
from prophecies.core.rules import Bot, M, S, Seat, V
from prophecies.kit.parts import BotKit, EngineKit, SheetKit, StatsKit
from prophecies.records.record import Record

if TYPE_CHECKING:
    from prophecies.kit.board import BoardKit
    from prophecies.kit.coach import CoachKit
    from prophecies.kit.question import TutorialKit


class Kit(ABC, Generic[S, V, M]):
    """A game subclasses this.

    Each part after `engine` is a `cached_property` that imports what it needs, so that a game can
    be played with its engine alone.
    """

    id: str
    title: Words
    blurb: Words
    credit: Words
    engine: EngineKit[S, V, M]
    is_translated = False  # or else its pages are English for every viewer

    @property
    @abstractmethod
    def board(self) -> "BoardKit[V, M]": ...
    @property
    @abstractmethod
    def bots(self) -> BotKit[V, M]: ...
    @property
    @abstractmethod
    def stats(self) -> StatsKit[V]: ...
    @property
    @abstractmethod
    def tutorial(self) -> "TutorialKit[V, M]": ...

    @property
    def coach(self) -> "CoachKit[V, M] | None":
        return None

    @property
    def sheet(self) -> SheetKit | None:
        return None

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle by name, as a class is, so that whatever holds a kit can be pickled."""
        return resolve_name, (f"prophecies.games.{self.id}.kit:KIT",)

    def seated_bots(self, record: Record) -> dict[Seat, Bot[V, M]]:
        """Return the built-in bots that a record's players name."""
        named = {seat: who.bot for seat, who in enumerate(record.players) if who.bot}
        return {seat: bot for seat, name in named.items() if (bot := self.bots.by_name.get(name))}


AnyKit: TypeAlias = Kit[Any, Any, Any]
"""For shared code, which hands a game's views and moves on without looking into them."""
