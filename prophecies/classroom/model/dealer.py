"""Makes the moves of chance and the bots at every table. Only the server runs one."""

import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from random import Random
from typing import Any

from prophecies.classroom.model.room import GAMES, Room, SharedTable
from prophecies.core.rules import Audience, Seat
from prophecies.pages.play.seat import automatic_move

RECAP_SECONDS = 20  # unless everyone at the table goes on sooner

log = logging.getLogger(__name__)


class Dealer:
    def __init__(self, room: Room, bot_pause: float) -> None:
        self.room, self.bot_pause = room, bot_pause
        self._thinker = ThreadPoolExecutor(1, "bots")
        self._thinking: dict[int, tuple[tuple[Seat, int], Future[Any]]] = {}

    def step(self) -> list[SharedTable]:
        """Move at each table where a move is due, and return those tables."""
        moved = []
        for table in self.room.tables.values() if self.room.activity.kind == GAMES else ():
            steps = table.game.steps
            try:
                while self._due(table):
                    pass
            except Exception:  # one table's trouble must not stop the class
                log.exception("Table %s could not go on", table.number)
                table.changed_at = time.time() + 5
            if table.game.steps != steps:
                moved.append(table)
        return moved

    def _due(self, table: SharedTable) -> bool:
        game, kit = table.game, table.kit
        waited = time.time() - table.changed_at
        if game.finished or game.steps >= kit.engine.max_steps or waited < 0:
            return False
        if not game.awaited:
            present = {
                s for s, p in enumerate(table.places) if p.pupil and p.pupil.online and not p.bot
            }
            if (
                kit.board.recap(game.look(Audience.PUBLIC), table.names)
                and waited < RECAP_SECONDS
                and not (present and present <= table.ready)
            ):
                return False
            table.deal()
            return True
        for seat in game.awaited:
            bot = table.places[seat].bot
            move = self._bot_move(table, seat, bot) if bot else automatic_move(kit, game, seat)
            if move is not None and waited >= self.bot_pause:
                table.submit(seat, move, by_bot=bool(bot))
                return True
            if bot:
                break  # one thought at a time for each table
        return False

    def _bot_move(self, table: SharedTable, seat: Seat, bot: str) -> Any:
        turn = (seat, table.game.moves_made(seat))
        if table.id not in self._thinking or self._thinking[table.id][0] != turn:
            view = table.game.look(seat)
            work = self._thinker.submit(
                table.kit.bots.by_name[bot], view, table.game.rules.moves(view), Random()
            )
            self._thinking[table.id] = turn, work
        work = self._thinking[table.id][1]
        return work.result() if work.done() else None
