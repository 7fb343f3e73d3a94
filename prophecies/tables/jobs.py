"""Slow work on a page's executor. The page asks again at each tick, and never waits.

In a browser a job runs in another Python. So its work, arguments and answer must be picklable,
and nothing that it changes comes back but its answer.
"""

from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from typing import Any, Generic, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")
U = TypeVar("U")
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


class InSteps(Generic[T]):
    """Long work, from a generator. At each `yield` an executor may turn to another job."""

    def __init__(self, steps: Callable[..., Generator[None, None, T]]) -> None:
        self.steps = steps

    def __call__(self, *arguments: Any) -> T:
        steps = self.steps(*arguments)
        while True:
            try:
                next(steps)
            except StopIteration as end:
                return cast(T, end.value)


class BackgroundJob(Generic[T]):
    """The answer to the latest question. A new key drops the one before."""

    def __init__(self, workers: Executor) -> None:
        self._workers = workers
        self.key: object = None
        self._future: Future[Any] | None = None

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
        return cast(T, self._future.result(0))

    def found(self, key: object, instead: Callable[[Exception], U]) -> T | U | None:
        """Return the answer, or None so far. If the work failed, `instead` makes one, once."""
        if not (self._future and self.ready(key)):
            return None
        if isinstance(error := self._future.exception(), Exception):
            self._future = AtOnce().submit(instead, error)
        return self.answer()
