"""A kernel's threads. Bots and the coach think on them, and bots move while no cell runs."""

import logging
import math
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from prophecies.core.rules import Seat
from prophecies.tables.runner import Pace, Runner

_PACE = Pace.around(0.5, recap=4)
_PATIENCE_SECONDS = 0.4  # quick bots have long moved by then, and slow ones block nobody

log = logging.getLogger(__name__)
_running: set[Runner] = set()
_bots = ThreadPoolExecutor(thread_name_prefix="bots")  # for games that are on no page


def new_workers() -> ThreadPoolExecutor:
    """Return a page's executor: two threads, so that a bot can think while the coach does."""
    return ThreadPoolExecutor(2, "thinking")


def submit(runner: Runner, seat: Seat, move: Any) -> None:
    """Make a cell's move. Quick bots reply at once."""
    with runner.changing():
        runner.table.submit(seat, move)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while runner.can_run and time.monotonic() < deadline:
            if not runner.poll(math.inf, _PACE, _bots, runner.table.submit):
                time.sleep(0.001)
        resume(runner)


def resume(runner: Runner) -> None:
    """Let chance and the bots go on in the background."""
    with runner.table.lock:
        if runner not in _running and runner.can_run:
            _running.add(runner)
            threading.Thread(target=_run, args=(runner,), daemon=True).start()


def _move(runner: Runner, seat: Seat | None, move: Any) -> None:
    with runner.changing():
        runner.table.submit(seat, move)


def _run(runner: Runner) -> None:
    table, steps, since = runner.table, -1, 0.0
    while True:
        with table.lock:
            if steps != table.steps:
                steps, since = table.steps, time.monotonic()
            waited = time.monotonic() - since if runner.watchers else math.inf
            try:
                goes_on = runner.poll(waited, _PACE, _bots, partial(_move, runner))
                goes_on = goes_on or runner.can_run
            except Exception:
                log.exception("The game could not go on")
                goes_on = steps != table.steps  # then it was only a user's observer that failed
            if not goes_on:
                _running.remove(runner)
                return
        time.sleep(0.02)
