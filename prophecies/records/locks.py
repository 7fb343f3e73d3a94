"""Taking turns at a file, between threads and processes. A killed process lets go."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path

from prophecies.core.errors import RecordError
from prophecies.core.messages import Message

if sys.platform != "emscripten":
    from filelock import FileLock, Timeout

    _lock_of = cache(partial(FileLock, is_singleton=True))  # so that its holder is known


@contextmanager
def locked(path: Path, patience: float = 10) -> Iterator[None]:
    """Hold the lock of this name, waiting so many seconds for it. Its holder may take it again."""
    if sys.platform == "emscripten":  # a browser's tabs take turns already, for each whole action
        yield
        return
    with ExitStack() as held:
        # Where no lock can be made, nothing can be written either, and the write says why.
        with suppress(OSError):
            try:
                held.enter_context(_lock_of(path).acquire(patience))
            except Timeout:
                busy = Message("Another program is using {folder}. Try again.")
                raise RecordError(busy.filled(folder=str(path.parent))) from None
        yield
