"""A pupil's bot at a table: it always moves, at random if it must."""

import os
from collections.abc import Sequence
from contextlib import suppress
from numbers import Real
from pathlib import Path
from random import Random
from typing import Any

from prophecies import catalog
from prophecies.core.errors import PropheciesError, quoted
from prophecies.kit import AnyKit
from prophecies.pupil_bots.entrants import Entrant, entrants_of, from_file, is_folder, specs_in
from prophecies.pupil_bots.faults import STRIKES, BotFault, Fault
from prophecies.pupil_bots.process import SECONDS, BotProcess

MAX_SECONDS = 3_600


def check_seconds(seconds: object) -> float:
    if not isinstance(seconds, Real) or not 0 < float(seconds) <= MAX_SECONDS:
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
        self.asked: list[tuple[Any, int]] = []  # each view and seed that it answered
        self.shown = 0  # how many of those this process has had

    @property
    def benched(self) -> bool:
        return self._process is None or self.strikes >= STRIKES

    def __call__(self, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        self.fault, self.printed = None, ""
        if self._process and not self.benched:
            try:
                answer = self._ask(self._process, view, rng.getrandbits(62))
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

    def _ask(self, process: BotProcess, view: Any, seed: int) -> str:
        for earlier in self.asked[self.shown :]:  # a new process must regain its globals
            with suppress(BotFault):
                process.ask(*earlier)
        self.shown = len(self.asked)
        answer = process.ask(view, seed)
        self.asked.append((view, seed))
        self.shown += 1
        return answer


class OwnBot:
    """A pupil's bot in one seat of one game. Its process starts at its first move."""

    def __init__(self, entrant: Entrant, game: str, seconds: float = SECONDS) -> None:
        self._settings = entrant, game, check_seconds(seconds)
        self._process = BotProcess(*self._settings)
        self._seated = SeatedBot(self._process)
        self.name = entrant.name
        self.faults: list[str] = []

    def __reduce__(self) -> tuple[object, ...]:
        """A copy has a process of its own, which is first shown all that this one was."""
        return OwnBot, self._settings, (list(self._seated.asked), self._seated.strikes)

    def __setstate__(self, state: tuple[list[tuple[Any, int]], int]) -> None:
        asked, self._seated.strikes = state
        self._seated.asked = list(asked)

    def check(self) -> None:
        """Start now, and raise a PropheciesError if the file cannot be loaded.

        >>> from pathlib import Path
        >>> _ = Path("east.py").write_text("def bid(view): return (3, 2, 2)")
        >>> lab.FileBot("east.py").check()
        """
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
        """End the bot's process.

        >>> from pathlib import Path
        >>> _ = Path("east.py").write_text("def bid(view): return (3, 2, 2)")
        >>> bot = lab.FileBot("east.py")
        >>> bot.check()
        >>> bot.close()
        """
        self._process.close()
        self._seated.shown = 0


class FileBot(OwnBot):
    """A bot file, ready to take one seat. Its process starts at its first move.

    >>> from pathlib import Path
    >>> _ = Path("east.py").write_text("def bid(view): return (3, 2, 2)")
    >>> prophecies.new_game(3, bots={"East": lab.FileBot("east.py", seconds=10)}).history[1]
    (1, (3, 2, 2))
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        seconds: float = SECONDS,
        game: str = catalog.DEFAULT_GAME,
    ) -> None:
        super().__init__(from_file(Path(path), catalog.kit_for(game)), game, seconds)


def for_seat(spec: object, kit: AnyKit) -> tuple[str, OwnBot]:
    """Return what a record calls a bot that is not built in, and the bot, loaded."""
    seconds = SECONDS
    if isinstance(spec, OwnBot):
        spec, _, seconds = spec._settings
    (checked,) = specs_in([spec])
    if is_folder(checked, kit):
        raise PropheciesError(f"{quoted(spec)} is a folder, and a seat takes one bot.")
    (entrant,) = entrants_of([checked], kit)
    bot = OwnBot(entrant, kit.id, seconds)
    bot.check()
    return entrant.origin, bot
