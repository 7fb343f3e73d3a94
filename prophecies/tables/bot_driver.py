"""The moves that nobody makes by hand, at a pace that people can follow.

Those are chance's, the bots', and a person's step that has no choice and no secret. The driver
only proposes them, since each owner of a table has its own way to save a move.
"""

import logging
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, NamedTuple, Protocol, runtime_checkable

from prophecies.core.errors import PropheciesError
from prophecies.core.rules import Chance, Seat, Viewer, random_bot
from prophecies.kit import AnyKit
from prophecies.tables.jobs import POLL_MS, BackgroundJob
from prophecies.tables.table import Table

log = logging.getLogger(__name__)


class Pace(NamedTuple):
    """The seconds to wait before a move."""

    usual: float
    brisk: float  # for chance, and for moves that are made together
    lingering: float  # where a longer stride has ended, such as a trick

    @classmethod
    def around(cls, seconds: float) -> "Pace":
        return cls(seconds, seconds / 3, seconds * 2)


@runtime_checkable
class _Faulty(Protocol):
    faults: list[str]


class BotDriver:
    def __init__(
        self,
        kit: AnyKit,
        table: Table,
        workers: Executor,
        draw: Callable[[], Any] | None = None,
        moves_for_people: bool = True,
    ) -> None:
        """`draw` gives chance's move, if that is not left to the table."""
        self._kit, self._table = kit, table
        self._draw, self._moves_for_people = draw or table.draw, moves_for_people
        self._job: BackgroundJob[Any] = BackgroundJob(workers)
        self._failures: dict[Seat, str] = {}

    def automatic(self) -> tuple[Seat, Any] | None:
        """Return a person's step that passes by itself, if one is due."""
        table = self._table
        for seat in table.awaited if self._moves_for_people else ():
            if seat not in table.bots:
                view = table.look(seat)
                if (move := self._kit.engine.automatic(view, table.rules.moves(view))) is not None:
                    return seat, move
        return None

    def pause(self, viewer: Viewer, pace: Pace) -> float | None:
        """Return how long the viewer should see the table first, or None if no move is due."""
        table, board = self._table, self._kit.board
        if not table.can_advance and not self.automatic():
            return None
        view = table.look(viewer)
        if not table.steps or not board.news(table.look(viewer, -2), view, table.names):
            return 0
        if len(table.awaited) != 1:
            return pace.brisk
        return pace.lingering if board.moment(view).stride else pace.usual

    def tick(self, viewer: Viewer, pace: Pace) -> tuple[int, int] | None:
        """Return the tick for a page's frame. At a recap there is none: people go on by hand."""
        table, pause = self._table, self.pause(viewer, pace)
        if pause is None or self._kit.board.recap(table.look(viewer), table.names):
            return None
        thinking = self._job.key in map(table.decision, table.awaited)
        return POLL_MS if thinking else max(round(pause * 1000), 1), table.steps

    def think(self, patience: float = 0) -> Seat | None:
        """Set the next bot thinking, and return its seat."""
        table = self._table
        if due := table.next_bot():
            seat, view, moves = due
            question = (table.bots[seat], view, moves, table.bot_rng)
            self._job.ask(table.decision(seat), *question, patience=patience)
        return due[0] if due else None

    def fault(self, seat: Seat) -> str:
        """Return what went wrong in a bot since the last call, if anything."""
        bot = self._table.bots.get(seat)
        if isinstance(bot, _Faulty) and bot.faults:
            return bot.faults.pop()
        return self._failures.pop(seat, "")

    def _answer(self, seat: Seat) -> Any:
        """A built-in bot that fails, as when the coach cannot run, must not stop the game."""
        try:
            return self._job.answer()
        except PropheciesError:
            raise
        except Exception as error:
            log.exception("A bot failed")
            self._failures[seat] = (
                f"A move was made at random, because a bot failed ({type(error).__name__})."
            )
            table = self._table
            return random_bot(view := table.look(seat), table.rules.moves(view), table.bot_rng)

    def next_move(self, patience: float = 0.05) -> tuple[Seat | None, Any] | None:
        """Return the seat and the move that are due, unless a bot is still thinking."""
        if automatic := self.automatic():
            return automatic
        if (seat := self.think(patience)) is not None:
            is_ready = self._job.ready(self._table.decision(seat))
            return (seat, self._answer(seat)) if is_ready else None
        return (None, self._draw()) if isinstance(self._table.turn, Chance) else None
