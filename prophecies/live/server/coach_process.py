"""The coach's own process, so that its thinking holds up no screen. All classes share it.

Work and answers go through two pipes, as pickles. When the server ends, even by a kill, its pipe
closes, and the coach ends too.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO, TypeVar, cast

from prophecies.core.errors import PropheciesError

T = TypeVar("T")
SWITCH_SECONDS = 0.0005  # threads hand each other the GIL many times a job, by default after 5 ms


class _Stopped(PropheciesError):
    """The process has ended with work undone."""


def _received(pipe: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


class CoachProcess:
    """It starts at the first call, and again if it has died."""

    def __init__(self) -> None:
        self._lock, self._numbers = threading.Lock(), count()
        self._pipe: IO[bytes] | None = None
        self._waiting: dict[int, Future[bytes]] = {}

    def call(self, work: Callable[[], T]) -> T:
        """Do the work over there, and wait for it. Several threads may call at once."""
        job = pickle.dumps(work)
        try:
            reply = self._send(job).result()
        except _Stopped:
            reply = self._send(job).result()
        answer, error = pickle.loads(reply)
        if error:
            raise error
        return cast(T, answer)

    def _send(self, job: bytes) -> Future[bytes]:
        future: Future[bytes] = Future()
        with self._lock:
            self._pipe = self._pipe or self._start()
            self._waiting[number := next(self._numbers)] = future
            with suppress(OSError):  # it has died, which the listener is about to tell
                self._pipe.write(pickle.dumps((number, job)))
                self._pipe.flush()
        return future

    def _start(self) -> IO[bytes]:
        child = subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[3],  # so that the child imports this very copy
            start_new_session=True,  # Ctrl+C is for the server
        )
        threading.Thread(target=self._listen, args=(child,), daemon=True).start()
        assert child.stdin
        return child.stdin

    def _listen(self, child: subprocess.Popen[bytes]) -> None:
        assert child.stdout
        for number, reply in _received(child.stdout):
            self._waiting.pop(number).set_result(reply)
        with suppress(OSError), self._lock, child:
            child.kill()
            self._pipe = None
            while self._waiting:
                self._waiting.popitem()[1].set_exception(_Stopped("The coach has stopped."))


def _done(job: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(job)(), None))
    except PropheciesError as error:
        return pickle.dumps((None, PropheciesError(error.words)))
    except Exception:  # not every error can be pickled
        return pickle.dumps((None, RuntimeError(traceback.format_exc())))


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.setswitchinterval(SWITCH_SECONDS)
    if hasattr(os, "nice"):  # moves come first
        os.nice(5)
    # A library may print. And on Windows, none can be loaded while standard input is being read.
    jobs, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    lock, threads = threading.Lock(), ThreadPoolExecutor(8)

    def answer(number: int, job: bytes) -> None:
        reply = pickle.dumps((number, _done(job)))
        with lock:
            replies.write(reply)
            replies.flush()

    for number, job in _received(jobs):
        threads.submit(answer, number, job)
    os._exit(0)  # at once, even in the middle of a compile


if __name__ == "__main__":
    _serve()
