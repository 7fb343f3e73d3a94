"""A pupil's bot at a table: it always moves, at random if it must."""

import os
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

from prophecies import catalog
from prophecies.core.errors import PropheciesError, quoted
from prophecies.lab.bots.entrants import from_file
from prophecies.lab.bots.faults import STRIKES, BotFault, Fault
from prophecies.lab.bots.process import SECONDS, BotProcess

MAX_SECONDS = 3_600


def check_seconds(seconds: float) -> float:
    if not isinstance(seconds, int | float) or not 0 < seconds <= MAX_SECONDS:
        raise PropheciesError(
            f"The time for a move is more than 0 and at most {MAX_SECONDS} seconds, "
            f"not {quoted(seconds)}."
        )
    return float(seconds)


class SeatedBot:
    """A core Bot. After each move, `fault` and `printed` say how it went."""

    def __init__(self, process: BotProcess | None) -> None:
        """With no process, the bot is on the bench from the start."""
        self._process = process
        self.strikes = 0
        self.stand_ins = 0  # moves made for it at random
        self.fault: Fault | None = None
        self.printed = ""

    @property
    def benched(self) -> bool:
        return self._process is None or self.strikes >= STRIKES

    def __call__(self, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        self.fault, self.printed = None, ""
        if self._process and not self.benched:
            try:
                answer = self._process.ask(view, rng.getrandbits(62))
                for move in moves:
                    if str(move) == answer:
                        return move
                self.fault = Fault("illegal", f"answered {quoted(answer)}, which is no legal move")
            except BotFault as failure:
                self.fault = failure.fault
            finally:
                self.printed = self._process.printed
            self.strikes += self.fault.strikes
        self.stand_ins += 1
        return rng.choice(moves)


class FileBot:
    """A bot file, ready to take one seat. Its process starts at its first move."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        seconds: float = SECONDS,
        game: str = catalog.DEFAULT_GAME,
    ) -> None:
        self._kit = catalog.kit_for(game)
        entrant = from_file(Path(path), self._kit)
        self._process = BotProcess(entrant, game, check_seconds(seconds))
        self._seated = SeatedBot(self._process)
        self.name = entrant.name
        self.faults: list[str] = []

    def check(self) -> None:
        """Start now, and raise a PropheciesError if the file cannot be loaded."""
        try:
            self._process.start()
        except BotFault as failure:
            raise PropheciesError(failure.fault.told(self.name)) from None

    def __call__(self, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        move = self._seated(view, moves, rng)
        if fault := self._seated.fault:
            then = "All its moves are now" if self._seated.benched else "This move was"
            self.faults.append(f"{then} made at random, because {fault.told(self.name)}")
        return move

    def close(self) -> None:
        self._process.close()
