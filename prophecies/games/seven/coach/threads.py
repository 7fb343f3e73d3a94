"""Spreading playouts over the cores.

Each call starts threads of its own. numba's pool would be shared, and depending on what is
installed it aborts the process when two threads use it at once, or after a fork.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from itertools import pairwise
from threading import main_thread

SPARED = ContextVar("spared", default=0)  # the cores to leave to others


def _cores() -> int:
    """Return the most threads that one question may use. No answer depends on it."""
    if (limit := os.environ.get("NUMBA_NUM_THREADS", "")).isdecimal():  # a tournament sets it
        return int(limit)
    allowed = getattr(os, "sched_getaffinity", None)  # Linux only
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def spread(work: Callable[[int, int], None], size: int, least: int = 1) -> None:
    """Call `work(start, stop)` on slices that cover a range, giving a thread at least `least`."""
    threads = min(_cores() - SPARED.get(), size // least)
    if threads <= 1 or not main_thread().is_alive():  # Python starts none while it exits
        work(0, size)
        return
    first, *others = pairwise(size * part // threads for part in range(threads + 1))
    with ThreadPoolExecutor(len(others)) as pool:
        pending = [pool.submit(work, *bounds) for bounds in others]
        work(*first)
        for job in pending:
            job.result()
