"""Slow work on a page's executor. The page asks again at each tick, and never waits."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
POLL_MS = 150


class AtOnce(Executor):
    """For a caller that wants to wait."""

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(work(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


class BackgroundJob(Generic[T]):
    """The answer to the latest question. A new key drops the one before."""

    def __init__(self, workers: Executor) -> None:
        self._workers = workers
        self.key: object = None
        self._future: Future[T] | None = None

    def ask(self, key: object, work: Callable[..., T], *arguments: Any) -> None:
        if key != self.key or not self._future:
            self.drop()
            self.key, self._future = key, self._workers.submit(work, *arguments)

    def drop(self) -> None:
        if self._future:
            self._future.cancel()
        self.key = self._future = None

    def ready(self, key: object) -> bool:
        return key == self.key and self._future is not None and self._future.done()

    def answer(self) -> T:
        """Return the answer that is ready, or raise what the work raised."""
        assert self._future
        return self._future.result(0)
