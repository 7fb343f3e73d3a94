"""The coach's time in class: hints in the order asked, and spare work between them."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from itertools import count
from queue import PriorityQueue
from typing import Any, NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class _Job(NamedTuple):
    turn: int
    number: int
    future: Future[Any]
    work: Callable[[], Any]

    def run(self) -> None:
        if self.future.set_running_or_notify_cancel():
            try:
                self.future.set_result(self.work())
            except Exception as error:
                self.future.set_exception(error)


class CoachQueue(Executor):
    """Questions are taken two at a time, so that the cores are busy while one is put into words.

    Spare work begins only while no question waits. It has a thread of its own, so that a question
    need not wait for its end.
    """

    def __init__(self, at_a_time: int = 2) -> None:
        self._questions: PriorityQueue[_Job] = PriorityQueue()
        self._spare: PriorityQueue[_Job] = PriorityQueue()
        self._numbers = count()
        self._asked: list[tuple[object, _Job]] = []  # those not yet answered, each with its view
        # The coach and the server hand each other the GIL many times a hint, by default after 5 ms.
        sys.setswitchinterval(0.0005)
        for work in (*[self._answer] * at_a_time, self._use_idle_time):
            # A daemon, so that stopping the server does not wait for a compile.
            threading.Thread(target=work, name="coach", daemon=True).start()

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """A job comes right after any with the same first argument, whose answer it will share."""
        number, view = next(self._numbers), args[:1]
        self._asked = [(other, job) for other, job in self._asked if not job.future.done()]
        ahead = next((job for other, job in self._asked if view and other == view), None)
        job = _Job(
            ahead.turn if ahead else number, number, Future(), partial(work, *args, **kwargs)
        )
        self._asked.append((view, job))
        if ahead:
            ahead.future.add_done_callback(lambda _: self._questions.put(job))
        else:
            self._questions.put(job)
        return job.future

    def when_idle(self, work: Callable[[], T], first: bool = False) -> Future[T]:
        """Queue work that nobody is waiting for yet. `first` is for what a hint will need."""
        self._spare.put(job := _Job(0 if first else 1, next(self._numbers), Future(), work))
        return job.future

    def _answer(self) -> None:
        while True:
            self._questions.get().run()
            self._questions.task_done()

    def _use_idle_time(self) -> None:
        while True:
            job = self._spare.get()
            self._questions.join()
            job.run()


class Asker(Executor):
    """One pupil's way to the coach. It reports each answer, so that no phone need keep asking."""

    def __init__(self, queue: CoachQueue, answered: Callable[[], None]) -> None:
        self._queue, self._answered = queue, answered

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future = self._queue.submit(work, *args, **kwargs)
        future.add_done_callback(lambda _: self._answered())
        return future
