"""Spreading playouts over the cores.

Each call starts threads of its own. numba's pool would be shared, and depending on what is
installed it aborts the process when two threads use it at once, or after a fork.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

_threads: int | None = None


def set_threads(threads: int | None) -> None:
    """Limit the threads that one question uses; None means all cores. No answer depends on it."""
    global _threads
    if threads is not None and threads < 1:
        raise ValueError(f"The coach needs at least 1 thread, not {threads}.")
    _threads = threads


def _cores() -> int:
    if (limit := os.environ.get("NUMBA_NUM_THREADS", "")).isdecimal():  # a tournament sets it
        return int(limit)
    allowed = getattr(os, "sched_getaffinity", None)  # Linux only
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def spread(work: Callable[[int, int], None], size: int, least: int = 1) -> None:
    """Call `work(start, stop)` on slices that cover a range, giving a thread at least `least`."""
    threads = min(_threads or _cores(), size // least)
    if threads <= 1:
        work(0, size)
        return
    first, *others = pairwise(size * part // threads for part in range(threads + 1))
    with ThreadPoolExecutor(len(others)) as pool:
        pending = [pool.submit(work, *bounds) for bounds in others]
        work(*first)
        for job in pending:
            job.result()
