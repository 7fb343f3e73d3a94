"""The moves that nobody makes by hand, at a pace that people can follow.

Those are chance's, the bots', and a person's step that has no choice and no secret. The runner has
no clock and no thread. Whoever shows the table says when time has passed, and hands it an executor
for the bots to think on.
"""

import copy
import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple, Protocol, TypeAlias, runtime_checkable

from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message, Words
from prophecies.core.rules import Audience, Bot, Chance, Seat, Viewer, random_bot
from prophecies.kit import AnyKit
from prophecies.tables.jobs import POLL_MS, AtOnce
from prophecies.tables.table import Table

Submit: TypeAlias = Callable[[Seat | None, Any], None]
"""Makes a move at the table, and saves it in the owner's own way."""

log = logging.getLogger(__name__)


class Pace(NamedTuple):
    """The seconds to wait before a move."""

    usual: float
    brisk: float  # for chance, and for moves that are made together
    lingering: float  # where a longer stride has ended, such as a trick
    recap: float | None = None  # None waits until people go on

    @classmethod
    def around(cls, seconds: float, recap: float | None = None) -> "Pace":
        return cls(seconds, seconds / 3, seconds * 2, recap)


class _Thought(NamedTuple):
    decision: object
    move: Future[tuple[Any, Random]]


def _chosen(bot: Bot[Any, Any], view: Any, moves: Sequence[Any], rng: Random) -> tuple[Any, Random]:
    """Return a bot's move, and the bots' stream as it left it."""
    return bot(view, moves, rng), rng


@runtime_checkable
class _Faulty(Protocol):
    faults: list[str]


class Keeper(Protocol):
    """Keeps the game somewhere that others can change too."""

    def catch_up(self) -> None: ...


class Runner:
    def __init__(
        self,
        kit: AnyKit,
        table: Table,
        draw: Callable[[], Any] | None = None,
        moves_for_people: bool = True,
    ) -> None:
        """`draw` gives chance's move, if that is not left to the table."""
        self.kit, self.table = kit, table
        self._draw, self._moves_for_people = draw or table.draw, moves_for_people
        self.watchers: list[Callable[[], None]] = []
        self.keeper: Keeper | None = None
        self._changing = False
        self._thought: _Thought | None = None
        self._shown: object = None  # a state that has been on show for long enough
        self._failures: list[Words] = []

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Change the table within this. The watchers are told when the outermost change is done."""
        with self.table.lock:
            outermost, self._changing = not self._changing, True
            try:
                yield
            finally:
                if outermost:
                    self._changing = False
                    for watcher in list(self.watchers):
                        watcher()

    def automatic(self) -> tuple[Seat, Any] | None:
        """Return a person's step that passes by itself, if one is due."""
        table = self.table
        for seat in table.awaited if self._moves_for_people else ():
            if seat not in table.bots:
                view = table.look(seat)
                if (move := self.kit.engine.automatic(view, table.rules.moves(view))) is not None:
                    return seat, move
        return None

    @property
    def is_due(self) -> bool:
        """Whether there is a move to make."""
        return self.table.can_advance or self.automatic() is not None

    @property
    def can_run(self) -> bool:
        """The same where nobody need be watching. Some games between bots never end."""
        return self.table.steps < self.kit.engine.max_steps and self.is_due

    def readers(self, viewer: Viewer) -> set[Seat]:
        """Return the people who have yet to read a result that the due move would wipe away."""
        table = self.table
        concerned = set(self.kit.board.result(table.look(viewer))).difference(table.bots)
        return concerned if concerned and self._shown is not table.state and self.is_due else set()

    def pause(self, viewer: Viewer, pace: Pace) -> float | None:
        """Return how long the viewer should see the table first, or None if it waits for people."""
        table, board = self.table, self.kit.board
        if not self.is_due:
            return None
        if self._shown is table.state:  # so only a bot that is still thinking holds it up
            return POLL_MS / 1000
        view = table.look(viewer)
        if board.recap(view, table.names) or self.readers(viewer):
            return pace.recap
        if not table.steps or not board.news(table.look(viewer, -2), view, table.names):
            return 0
        if len(table.awaited) != 1:
            return pace.brisk
        return pace.lingering if board.moment(view).stride else pace.usual

    def tick(self, viewer: Viewer, pace: Pace, workers: Executor) -> tuple[int, int] | None:
        """Return the tick for a page's frame. A bot thinks until it comes back, to `on_tick`."""
        if (pause := self.pause(viewer, pace)) is None:
            return None
        self._think(workers)
        return max(round(pause * 1000), 1), self.table.steps

    def on_tick(self, number: int, viewer: Viewer, submit: Submit) -> None:
        """Make the move for which a tick was sent. Another tab may have sent it back first."""
        if self.pause(viewer, Pace(0, 0, 0)) is not None:  # no tick passes a recap or a result
            self.go_on(number, submit)

    def go_on(self, steps: int, submit: Submit) -> None:
        """End the pause, or the recap, that came after this many events."""
        if steps == self.table.steps:
            self._shown = self.table.state
            self._step(submit)

    def poll(self, waited: float, pace: Pace, workers: Executor, submit: Submit) -> bool:
        """For an owner with a clock: make a move, if the table has been on show for long enough."""
        if not self.can_run:
            return False
        self._think(workers)
        pause = self.pause(Audience.PUBLIC, pace)
        return pause is not None and waited >= pause and self._step(submit)

    def run(self) -> None:
        """Make every move that is due, with no pause. The bots think on the caller's thread."""
        while self.can_run:
            if self._thought and self._thought.move.cancel():
                self._thought = None
            elif self._thought:
                wait([self._thought.move])
            self._think(AtOnce())
            self._step(self.table.submit)

    def faults(self) -> list[Words]:
        """Return what has gone wrong in the bots since the last call."""
        found, self._failures = self._failures, []
        for bot in self.table.bots.values():
            while isinstance(bot, _Faulty) and bot.faults:
                found.append(bot.faults.pop(0))
        return found

    @property
    def _is_thinking(self) -> bool:
        return self._thought is not None and not self._thought.move.done()

    def _think(self, workers: Executor) -> None:
        table, last = self.table, self._thought
        if not (due := table.next_bot()):
            return
        seat, view, moves = due
        if last and last.decision == table.decision(seat):
            return
        if last and not last.move.cancel() and self._is_thinking:
            return  # a bot file's process answers one question at a time
        rng = copy.copy(table.bot_rng)  # so that a thought that is dropped changes nothing
        if (bot := table.bots[seat]) in self.kit.bots.quick:
            workers = AtOnce()
        move = workers.submit(_chosen, bot, view, moves, rng)
        self._thought = _Thought(table.decision(seat), move)

    def _step(self, submit: Submit) -> bool:
        """Make the move that is due, unless a bot is still thinking about it."""
        table, thought = self.table, self._thought
        if automatic := self.automatic():
            submit(*automatic)
        elif due := table.next_bot():
            seat, view, moves = due
            if not thought or thought.decision != table.decision(seat) or self._is_thinking:
                return False
            self._thought = None
            submit(seat, table.as_before(seat, self._answer(thought, view, moves)))
        elif isinstance(table.turn, Chance):
            submit(None, self._draw())
        else:
            return False
        return True

    def _answer(self, thought: _Thought, view: Any, moves: Sequence[Any]) -> Any:
        """A built-in bot that fails, as when the coach cannot run, must not stop the game."""
        try:
            move, self.table.bot_rng = thought.move.result()
        except PropheciesError:
            raise
        except Exception as error:
            log.exception("A bot failed")
            self._failures.append(
                Message(
                    "A move was made at random, because a bot failed ({kind}).",
                    kind=type(error).__name__,
                )
            )
            return random_bot(view, moves, self.table.bot_rng)
        return move
