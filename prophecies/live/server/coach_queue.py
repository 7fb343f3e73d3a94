"""The coach's time: shared evenly between classes, and within a class, hints before spare work."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any, NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
_HALF_LIFE = 2  # seconds of the coach's work, after which a class's earlier use counts half


class _Job(NamedTuple):
    future: Future[Any]
    work: Callable[[], Any]
    view: tuple[object, ...] = ()

    def run(self) -> None:
        if self.future.set_running_or_notify_cancel():
            try:
                self.future.set_result(self.work())
            except Exception as error:
                self.future.set_exception(error)


class Coach:
    """Each turn goes to the class that has lately had the least of the coach's time.

    Questions are taken two at a time, so that the cores are busy while one is put into words.
    Spare work has a thread of its own, so that a question need not wait for its end.
    """

    def __init__(self, call: Callable[[Callable[[], Any]], Any], at_a_time: int = 2) -> None:
        """`call` does one piece of work, and waits for it."""
        self.call, self.changed = call, threading.Condition()
        self.queues: list[CoachQueue] = []
        for take in (*[self._question] * at_a_time, self._spare):
            # A daemon, so that stopping the server does not wait for a compile.
            threading.Thread(target=self._work, args=(take,), name="coach", daemon=True).start()

    def _question(self) -> "tuple[CoachQueue, _Job] | None":
        """A question waits while its view is being thought about, and then shares the answer."""
        for queue in sorted(self.queues, key=lambda queue: queue.used):
            for at, job in enumerate(queue.questions):
                if not any(job.view and job.view == other.view for other in queue.answering):
                    queue.answering.append(queue.questions.pop(at))
                    return queue, job
        return None

    def _spare(self) -> "tuple[CoachQueue, _Job] | None":
        """Spare work waits for its own class's questions, and for those of a class that is owed."""
        asking = (queue.used for queue in self.queues if queue.questions or queue.answering)
        least = min(asking, default=math.inf)
        for queue in sorted(self.queues, key=lambda queue: queue.used):
            if queue.used < least and (jobs := queue.soon or queue.spare):
                return queue, jobs.popleft()
        return None

    def _work(self, take: "Callable[[], tuple[CoachQueue, _Job] | None]") -> None:
        while True:
            with self.changed:
                while not (taken := take()):
                    self.changed.wait()
            (queue, job), began = taken, time.perf_counter()
            job.run()
            seconds = time.perf_counter() - began
            with self.changed:
                queue.answering = [other for other in queue.answering if other is not job]
                for each in self.queues:
                    each.used *= 0.5 ** (seconds / _HALF_LIFE)
                queue.used += seconds
                self.changed.notify_all()


class CoachQueue(Executor):
    """One class's way to the coach."""

    def __init__(self, coach: Coach) -> None:
        self.coach, self.used = coach, 0.0
        self.questions: list[_Job] = []
        self.answering: list[_Job] = []
        self.soon: deque[_Job] = deque()
        self.spare: deque[_Job] = deque()
        with coach.changed:
            coach.queues.append(self)

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """A job comes right after any with the same first argument, whose answer it will share."""
        job = _Job(Future(), partial(self.coach.call, partial(work, *args, **kwargs)), args[:1])
        with self.coach.changed:
            line = [*self.answering, *self.questions]
            alike = [at for at, other in enumerate(line, 1) if args and other.view == job.view]
            self.questions.insert(max(max(alike, default=len(line)) - len(self.answering), 0), job)
            self.coach.changed.notify_all()
        return job.future

    def when_idle(self, work: Callable[[], T], first: bool = False) -> Future[T]:
        """Queue work that nobody is waiting for yet. `first` is for what a hint will need.

        It begins in this process, so that it can see at that moment what to `call` the coach for.
        """
        with self.coach.changed:
            (self.soon if first else self.spare).append(job := _Job(Future(), work))
            self.coach.changed.notify_all()
        return job.future

    def close(self) -> None:
        with self.coach.changed:
            self.coach.queues.remove(self)
            self.coach.changed.notify_all()


class Asker(Executor):
    """One pupil's way to the coach. It reports each answer, so that no phone need keep asking."""

    def __init__(self, queue: CoachQueue, answered: Callable[[], object]) -> None:
        self._queue, self._answered = queue, answered

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future = self._queue.submit(work, *args, **kwargs)
        future.add_done_callback(lambda done: done.cancelled() or self._answered())
        return future
