"""What a bot's process does to itself, so that a pupil's accidents stay there. It is no sandbox."""

import io
import os
import random
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

_LONGEST_PRINT = 1_000  # bytes kept of what one move prints


class Printed(io.RawIOBase):
    """Keeps the beginning of what is printed."""

    def __init__(self) -> None:
        self._kept = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._kept += data[: _LONGEST_PRINT - len(self._kept)]
        return len(data)

    def take(self) -> str:
        text = self._kept.decode(errors="replace").strip()
        self._kept.clear()
        return text


def silence() -> Printed:
    """Part the standard streams from the pipes, so that `print` and `input` cannot reach them."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    printed = Printed()
    text = io.TextIOWrapper(printed, "utf-8", "replace", write_through=True)  # type: ignore[type-var]
    sys.stdout = sys.stderr = text
    return printed


def limit_memory(size: int) -> None:
    """Turn runaway memory into a MemoryError where the system can. The parent watches as well."""
    if sys.platform != "win32":
        import resource

        for limit, value in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, size)):
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (value, value))


def end_with_parent(parent: int) -> None:
    """If the tournament is killed, leave no endless loop behind."""
    if sys.platform != "win32":

        def look(*_: object) -> None:
            if os.getppid() != parent:
                os.killpg(0, signal.SIGKILL)  # this process leads a group of its own

        signal.signal(signal.SIGALRM, look)
        signal.setitimer(signal.ITIMER_REAL, 1, 1)


def make_seeds_repeat() -> Callable[[int], None]:
    """Return a function that seeds everything, even a later `random.Random()` or `seed()`."""
    plain, shared, seeds = random.Random.seed, random.seed, random.Random()

    def or_next(a: Any) -> Any:
        return seeds.getrandbits(64) if a is None else a

    def seed_everything(number: int) -> None:
        seeds.seed(number + 1)
        random.seed(number)
        if "numpy" in sys.modules:
            import_module("numpy.random").seed(number % 2**32)

    random.Random.seed = lambda self, a=None, version=2: plain(self, or_next(a), version)  # type: ignore[method-assign]
    random.seed = lambda a=None, version=2: shared(or_next(a), version)
    return seed_everything
