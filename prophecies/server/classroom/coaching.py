"""The coach in class: hints in the order asked, and reviews in the time between them."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import replace
from functools import partial
from itertools import count
from queue import PriorityQueue
from typing import Any, NamedTuple, ParamSpec, TypeVar

from prophecies.api import reviews
from prophecies.classroom.model.room import Room, SharedTable
from prophecies.classroom.pages.debrief import unreviewed
from prophecies.core.rules import Seat
from prophecies.kit.coach import CoachKit, failure_words

P = ParamSpec("P")
T = TypeVar("T")

_ASKED, _SPARE = 0, 1


class _Job(NamedTuple):
    urgency: int
    turn: int
    number: int
    future: Future[Any]
    work: Callable[[], Any]


class CoachQueue(Executor):
    """One job at a time: each uses every core, and a second table finds the first one's answer."""

    def __init__(self) -> None:
        self._jobs: PriorityQueue[_Job] = PriorityQueue()
        self._numbers = count()
        self._asked: list[tuple[object, _Job]] = []  # those not yet answered, each with its view
        # The coach and the server hand each other the GIL many times a hint, by default after 5 ms.
        sys.setswitchinterval(0.0005)
        # A daemon, so that stopping the server does not wait for a compile.
        threading.Thread(target=self._work, name="coach", daemon=True).start()

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """A job comes right after any with the same first argument, whose answer it will share."""
        number, view = next(self._numbers), args[:1]
        self._asked = [(other, job) for other, job in self._asked if not job.future.done()]
        turn = next((job.turn for other, job in self._asked if view and other == view), number)
        job = _Job(_ASKED, turn, number, Future(), partial(work, *args, **kwargs))
        self._asked.append((view, job))
        self._jobs.put(job)
        return job.future

    def when_idle(self, work: Callable[[], T]) -> Future[T]:
        """Queue work that nobody is waiting for yet."""
        self._jobs.put(job := _Job(_SPARE, 0, next(self._numbers), Future(), work))
        return job.future

    def _work(self) -> None:
        while True:
            *_, future, work = self._jobs.get()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)


class Asker(Executor):
    """One pupil's way to the coach. It reports each answer, so that no phone need keep asking."""

    def __init__(self, queue: CoachQueue, answered: Callable[[], None]) -> None:
        self._queue, self._answered = queue, answered

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future = self._queue.submit(work, *args, **kwargs)
        future.add_done_callback(lambda _: self._answered())
        return future


class Reviewer:
    """Has the coach think about each pupil's views as they arise, and stores the reviews."""

    def __init__(self, room: Room, queue: CoachQueue) -> None:
        self.room, self._queue = room, queue
        self._followed: dict[SharedTable, int] = {}  # how many of its views have been queued
        self._reviews: dict[tuple[SharedTable, Seat], Future[dict[str, Any] | None]] = {}
        self._seen: object = None
        self._is_warm = self._is_playing = False
        self._trouble = ""  # the worker's thread sets it, and `step` passes it on
        self._tell()

    def step(self) -> None:
        room = self.room
        if room.settings.hints and room.kit.coach and not self._is_warm:
            self._is_warm = True
            self._queue.when_idle(partial(self._attempt, room.kit.coach.warm_up))
        playing = [shared for shared in room.tables.values() if not shared.game.finished]
        self._is_playing = bool(playing)
        for shared in playing:
            self._follow(shared)
        ended = (room.version, sum(1 for shared in room.tables.values() if shared.game.finished))
        done = [key for key, future in self._reviews.items() if future.done()]
        if done or ended != self._seen:
            self._seen = ended
            self._review(unreviewed(room), done)
        self._tell()

    def _tell(self) -> None:
        if self._trouble != self.room.settings.coach_trouble:
            self.room.change(replace(self.room.settings, coach_trouble=self._trouble))

    def _follow(self, shared: SharedTable) -> None:
        """Queue the views that are new. Each is a short job, so a hint never waits long."""
        coach, game = shared.kit.coach, shared.game
        seats = [seat for seat, place in enumerate(shared.places) if place.pupil]
        for step in range(self._followed.get(shared, 0), game.steps + 1):
            for view in (game.look(seat, step) for seat in seats):
                if coach:
                    self._queue.when_idle(partial(self._think_ahead, coach, view))
        self._followed[shared] = game.steps + 1

    def _think_ahead(self, coach: CoachKit[Any, Any], view: Any) -> None:
        """While games go on, one core stays free for their moves."""
        self._attempt(lambda: coach.think_ahead(view, int(self._is_playing)))

    def _review(
        self, due: list[tuple[SharedTable, Seat]], done: list[tuple[SharedTable, Seat]]
    ) -> None:
        finished = {key: self._reviews.pop(key).result() for key in done}
        for shared, seat in due:
            if found := finished.get((shared, seat)):
                self.room.store.add_review(shared.id, seat, found)
            elif (shared, seat) not in self._reviews and not self._trouble:
                self._follow(shared)
                review = partial(self._attempt, partial(reviews.review, shared.record, seat))
                self._reviews[shared, seat] = self._queue.when_idle(review)

    def _attempt(self, work: Callable[[], T]) -> T | None:
        """After a failure the coach does no more unasked, and the teacher is told once."""
        if not self._trouble:
            try:
                return work()
            except Exception as error:
                self._trouble = failure_words(error)
        return None
