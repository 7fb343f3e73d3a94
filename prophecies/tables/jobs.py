"""Slow work off a page's thread. The page asks again at each tick, so it never freezes."""

import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from typing import Any, Generic, TypeVar

T = TypeVar("T")
POLL_MS = 150


class BackgroundJob(Generic[T]):
    """The answer to the latest question. A new key drops the one before."""

    def __init__(self, workers: Executor, done: Callable[[], None] | None = None) -> None:
        """`done` is for an owner that does not ask again."""
        self._workers, self._done = workers, done
        self.key: object = None
        self._future: Future[T] | None = None

    def ask(
        self, key: object, work: Callable[..., T], *arguments: Any, patience: float = 0
    ) -> None:
        if key != self.key or not self._future:
            self.drop()
            self.key, self._future = key, self._workers.submit(work, *arguments)
            if done := self._done:  # on a thread of its own, so that it never runs within `ask`
                self._future.add_done_callback(
                    lambda _: threading.Thread(target=done, daemon=True).start()
                )
        wait([self._future], patience)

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
