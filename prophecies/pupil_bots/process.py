"""A pupil's bot in a process of its own. It contains accidents, and is no security sandbox."""

import io
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import time
import weakref
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Literal, NamedTuple

from prophecies.core.errors import RecordError
from prophecies.pupil_bots.entrants import Entrant
from prophecies.pupil_bots.faults import BotFault, Fault
from prophecies.records.shapes import shaped
from prophecies.records.typed import shape_of

SECONDS = 2.0  # for a move, unless set otherwise
START_SECONDS = 20.0
MEMORY = 2**30
FORKS = hasattr(os, "fork")  # without it, each game starts a new process

# Each process has one core's worth of work, and a pool of threads does not survive a fork.
ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("NUMBA", "OMP", "OPENBLAS", "MKL")}

_MEMORY_CHECK_SECONDS = 0.1  # between looks at a bot that is thinking
_TRACEBACK_SECONDS = 1.0  # in which a stopped bot may say where it stood
_LONGEST_LINE = 20_000
_FRAME = re.compile(r'\s*File "(.*)", line (\d+) in ')
_OVER_MEMORY = f"used more than {MEMORY // 2**30} GB of memory"


class _Place(NamedTuple):
    file: str
    line: int


@dataclass(frozen=True)
class _Reply:
    ready: int = 0  # the id of the process that plays the next game
    move: str | None = None
    printed: str = ""
    ended: Literal["game", "host"] | None = None
    fault: str = "exit"
    reason: str = "ended its own process"
    at: list[_Place] = field(default_factory=list)


class BotProcess:
    """Starts when first asked, and again after whatever ends it."""

    def __init__(self, entrant: Entrant, game: str, seconds: float, seed: int = 0) -> None:
        self._entrant, self._game, self._seconds, self._seed = entrant, game, seconds, seed
        self._host: subprocess.Popen[bytes] | None = None
        self._game_pid = 0  # the process that plays this game; 0 between games
        self._start_fault: Fault | None = None
        self._frames: list[_Place] = []
        self.printed = ""  # during the latest move

    def start(self) -> None:
        """Get ready for a move, or raise BotFault. This time is not counted against the bot."""
        if self._start_fault:
            raise BotFault(self._start_fault)
        if self._game_pid:
            return
        if self._host is None:
            self._launch()
        assert self._host
        try:
            reply = self._await(self._host.pid, max(START_SECONDS, self._seconds))
            if not reply.ready:
                raise BotFault(self._fault(reply))
        except BotFault as failure:
            self.close()
            reason = f"could not start: it {failure.fault.reason}"
            self._start_fault = failure.fault._replace(kind="start", reason=reason)
            raise BotFault(self._start_fault) from None
        self._game_pid = reply.ready
        self._buffer = io.BytesIO()
        self._pickler = pickle.Pickler(self._buffer)

    def ask(self, view: object, seed: int) -> str:
        """Return the bot's move in notation, or raise BotFault."""
        self.printed = ""
        self.start()
        self._pickler.dump((view, seed))
        self._send(self._buffer.getvalue())
        self._buffer.seek(0)
        self._buffer.truncate()
        reply = self._await(self._game_pid, self._seconds)
        self.printed = reply.printed
        if reply.move is not None:
            return reply.move
        fault = self._fault(reply)
        if reply.ended == "host":
            self.close()
        elif reply.ended:
            self._game_pid = 0
        elif fault.kind == "memory":
            self.end_game()
        raise BotFault(fault)

    def end_game(self) -> None:
        """End the game, so that the next one meets the bot as it was just loaded."""
        if self._game_pid:
            self._send(pickle.dumps(None))
            self._await_end()

    def close(self) -> None:
        if self._host:
            self._stop()
        self._host, self._game_pid = None, 0

    def _launch(self) -> None:
        entrant = self._entrant
        here = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
        # A fixed hash seed makes the order of a set of cards the same in every process.
        fixed = {"PYTHONHASHSEED": "0", "PYTHONPATH": os.pathsep.join(filter(None, here))}
        self._host = subprocess.Popen(
            [sys.executable, "-B", "-P", "-m", "prophecies.pupil_bots.host"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **ONE_THREAD, **fixed},
            start_new_session=True,  # Ctrl+C is for the tournament, and is no fault of the bot's
        )
        self._stop = weakref.finalize(self, _end, self._host)
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=_read_lines, args=(self._host.stdout, self._lines), daemon=True).start()
        setup = {
            "game": self._game,
            "code": entrant.code,
            "path": entrant.path,
            "files": set(entrant.lines),
            "sys_path": [str(Path(entrant.path).parent)] if entrant.path else sys.path,
            "seed": self._seed,
            "memory": MEMORY,
            "parent": os.getpid(),
            "forks": FORKS,
        }
        self._send(pickle.dumps(setup))

    def _send(self, data: bytes) -> None:
        assert self._host and self._host.stdin
        with suppress(OSError):  # it has died, which the next reply will tell
            self._host.stdin.write(data)
            self._host.stdin.flush()

    def _next(self, seconds: float) -> _Reply | None:
        """Return the next reply, or None if none comes in time."""
        deadline = time.monotonic() + seconds
        with suppress(Empty):
            while line := self._lines.get(timeout=max(deadline - time.monotonic(), 0)):
                text = line.decode(errors="replace")
                if frame := _FRAME.match(text):
                    self._frames.append(_Place(frame[1], int(frame[2])))
                with suppress(ValueError, RecordError):  # the lines of a traceback are no replies
                    reply: _Reply = shaped(json.loads(text), shape_of(_Reply), "A reply")
                    return reply
            return _Reply(ended="host")
        return None

    def _await(self, pid: int, seconds: float) -> _Reply:
        """Return the next reply. A process that takes too much time or memory is ended."""
        self._frames = []
        deadline, kind = time.monotonic() + seconds, "hang"
        while (left := deadline - time.monotonic()) > 0:
            if (reply := self._next(min(left, _MEMORY_CHECK_SECONDS))) is not None:
                return reply
            if _memory_of(pid) > MEMORY:
                kind = "memory"
                break
        with suppress(OSError):
            os.kill(pid, signal.SIGTERM)
        self._await_end()
        raise BotFault(self._fault(_Reply(fault=kind, reason=f"took more than {seconds:g} s")))

    def _await_end(self) -> None:
        self._game_pid = 0
        while (reply := self._next(_TRACEBACK_SECONDS)) and not reply.ended:
            pass  # an answer that came too late
        if not reply or reply.ended == "host":
            self.close()

    def _fault(self, reply: _Reply) -> Fault:
        kind = reply.fault
        reason = _OVER_MEMORY if kind == "memory" else reply.reason
        # An error's text may hold half a surrogate pair, which no record could store.
        reason = reason.encode(errors="replace").decode()
        for file, lines in self._entrant.lines.items():
            spellings = (file, file.encode("ascii", "backslashreplace").decode())
            for named, line in reply.at or self._frames:
                if named in spellings:
                    return Fault(kind, reason, line, "".join(lines[line - 1 : line]).strip()[:200])
        return Fault(kind, reason)


def _read_lines(pipe: IO[bytes], lines: "SimpleQueue[bytes]") -> None:
    """Read in a thread, which is the one way to wait on a pipe with a limit on every system."""
    with pipe:
        while line := pipe.readline(_LONGEST_LINE):
            if line != b"\n":
                lines.put(line)
    lines.put(b"")


def _memory_of(pid: int) -> int:
    import psutil

    try:
        return psutil.Process(pid).memory_info().rss
    except psutil.Error:
        return 0


def _end(host: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            host.kill()
        else:
            os.killpg(host.pid, signal.SIGKILL)  # with whatever the bot has started
    host.wait()
    with suppress(OSError):
        assert host.stdin
        host.stdin.close()
