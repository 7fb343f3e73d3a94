"""Where games are played: in this process, on the local cores, or on Dask."""

import os
import secrets
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from prophecies.bundled import install_command
from prophecies.core.errors import PropheciesError, quoted
from prophecies.lab.tournaments.match import BotProcessPool, PlayedGame
from prophecies.pupil_bots.process import ONE_THREAD
from prophecies.records.parent import end_with

_CONNECT_SECONDS = 10
# Filled only in a worker's process, by run: neither loky nor Dask hands a task what the last left.
_pools: dict[str, BotProcessPool] = {}

Batch: TypeAlias = Callable[[BotProcessPool], list[PlayedGame]]
PlayedBatch: TypeAlias = tuple[list[PlayedGame], float]  # and the seconds that it took


class Workers(NamedTuple):
    ahead: Callable[[], int]  # how many batches to have under way
    submit: Callable[[Batch], Callable[[], PlayedBatch]]  # call what it returns to wait


def local_cores() -> int:
    import loky

    return int(loky.cpu_count())  # it knows a container's share of the machine


@contextmanager
def started(jobs: int, scheduler: str | None) -> Iterator[Workers]:
    run = secrets.token_hex(8)
    if scheduler is not None:
        with _dask(scheduler, run) as client:
            yield Workers(
                lambda: 2 * sum(client.nthreads().values()) + 1,
                lambda batch: client.submit(_play_in_worker, run, batch, pure=False).result,
            )
    elif jobs > 1:
        with _loky(jobs) as executor:
            submit = partial(executor.submit, _play_in_worker, run)
            yield Workers(lambda: 2 * jobs + 1, lambda batch: submit(batch).result)
    else:
        with closing(BotProcessPool()) as pool:
            yield Workers(lambda: 1, lambda batch: partial(_play, batch, pool))


def _play(batch: Batch, pool: BotProcessPool) -> PlayedBatch:
    began = time.perf_counter()
    return batch(pool), time.perf_counter() - began


def _play_in_worker(run: str, batch: Batch) -> PlayedBatch:
    return _play(batch, _pools.setdefault(run, BotProcessPool()))


def _close_pool(run: str) -> None:
    if pool := _pools.pop(run, None):
        pool.close()


def use_one_thread() -> None:
    """Keep a compiled bot to one core. Numba refuses a change once it is loaded."""
    if "numba" not in sys.modules:
        os.environ.update(ONE_THREAD)


def _begin_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl+C
    end_with(parent)


@contextmanager
def _loky(jobs: int) -> Iterator[Any]:
    import loky

    # Started in the class's folder, Python would take a pupil's random.py for its own.
    safe = {"PYTHONSAFEPATH": "1"}
    before = os.environ.get("PYTHONSAFEPATH", "")
    os.environ.update(safe)  # for the helper process that loky starts at once
    try:
        executor = loky.ProcessPoolExecutor(
            jobs, initializer=_begin_worker, initargs=(os.getpid(),), env=ONE_THREAD | safe
        )
    finally:
        os.environ["PYTHONSAFEPATH"] = before
    try:
        yield executor
    except loky.BrokenProcessPool:
        raise PropheciesError(
            "A worker process was killed. Run the same tournament again to resume it."
        ) from None
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def _dask(address: str, run: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        command = install_command("dask[distributed]")
        raise PropheciesError(f"A scheduler needs Dask: {command}") from None
    try:
        if not address.strip():  # Dask would start a cluster of its own
            raise ValueError
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise PropheciesError(
            f"No Dask scheduler answers at {quoted(address)}. An address reads tcp://HOST:8786."
        ) from None
    with client:
        try:
            try:
                client.wait_for_workers(1, timeout=6 * _CONNECT_SECONDS)
            except TimeoutError:
                raise PropheciesError(f"The scheduler at {address} has no workers.") from None
            client.run(use_one_thread, on_error="ignore")
            yield client
        except (OSError, distributed.KilledWorker, distributed.CancelledError) as error:
            raise PropheciesError(
                f"The Dask cluster failed ({type(error).__name__}). "
                "Run the same tournament again to resume it."
            ) from None
        finally:
            if client.status == "running":
                with suppress(OSError):
                    client.run(_close_pool, run, on_error="ignore")
