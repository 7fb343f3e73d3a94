"""What the coach does unasked in class: it prepares hints, and reviews the games as they go on."""

import gc
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import cache, partial
from typing import Any, TypeVar, cast

from prophecies import catalog
from prophecies.api import reviews
from prophecies.core.messages import Words
from prophecies.core.rules import AnyRules, Seat
from prophecies.kit.coach import CoachKit, failure_words
from prophecies.live.model import roster
from prophecies.live.model.results import unreviewed
from prophecies.live.model.room import Room, SharedTable, drawn
from prophecies.live.server.coach_queue import CoachQueue
from prophecies.records.record import DEFAULT_NAMES, Player

T = TypeVar("T")


@cache
def load() -> None:
    """In the coach's process, do the slow part of a first question."""
    if coach := catalog.kit_for(catalog.DEFAULT_GAME).coach:
        coach.warm_up()
    gc.freeze()  # the libraries stay for good, and searching them for garbage takes 0.3 s


class Reviewer:
    """Has the coach think about each pupil's views as they arise, and stores the reviews."""

    def __init__(self, room: Room, queue: CoachQueue, wake: Callable[[], object]) -> None:
        """`wake` is called on another thread, when there is something for `step` to store."""
        self.room, self._queue, self._wake = room, queue, wake
        self._followed: dict[SharedTable, int] = {}  # how many of its views have been queued
        self._reviews: dict[tuple[SharedTable, Seat], Future[dict[str, Any] | None]] = {}
        self._seen: object = None
        self._foreseen: set[object] = set()  # the coming deals that have been queued
        self._is_playing = False
        self._trouble: Words = ""  # the worker's thread sets it, and `step` passes it on
        self._tell()

    def step(self) -> None:
        room = self.room
        playing = [shared for shared in room.tables.values() if not shared.is_over]
        self._is_playing = bool(playing)
        for shared in playing:
            self._follow(shared)
        ended = (room.settings.sitting, len(room.tables) - len(playing))
        done = [key for key, future in self._reviews.items() if future.done()]
        if done or ended != self._seen:
            self._seen = ended
            self._review(unreviewed(room), done)
        if room.pupils:
            self._foresee(playing)
        self._tell()

    def _tell(self) -> None:
        self.room.coach_trouble = self._trouble

    def _follow(self, shared: SharedTable) -> None:
        """Queue the views that are new."""
        coach, game = shared.kit.coach, shared.game
        if coach:
            for step in range(self._followed.get(shared, 0), game.steps + 1):
                for seat in shared.people.values():
                    self._queue.when_idle(partial(self._think_ahead, coach, game.look(seat, step)))
        self._followed[shared] = game.steps + 1

    def _foresee(self, playing: list[SharedTable]) -> None:
        """A new deal has everyone ask at once, so its hands are thought about before it comes."""
        for shared in playing if self.room.settings.hints else ():
            game, seats = shared.game, tuple(shared.people.values())
            if (coach := shared.kit.coach) and self._is_new(shared, game.moves_made(None), seats):
                self._prepare(coach, game.rules, shared.draw(), seats)
        kit = self.room.kit  # a first deal is prepared anyway, since hints may come on with it
        if kit.coach and not playing and self._is_new(seed := roster.next_seed(self.room)):
            usual, counts = kit.engine.usual_players, kit.engine.player_counts
            # With the same cards, a bot fills a table that is one short, and the coach knows it.
            for size, people in [
                (usual, usual),
                (usual, usual - 1),
                *((n, n) for n in counts if n != usual),
            ]:
                bots = [""] * people + [kit.bots.default] * (size - people)
                players = list(map(Player, DEFAULT_NAMES, bots))
                rules = catalog.rules_for(catalog.new_record(kit, players, {}))
                self._prepare(kit.coach, rules, drawn(rules, rules.start(), seed, 0), range(people))

    def _is_new(self, *deal: object) -> bool:
        is_new = deal not in self._foreseen
        self._foreseen.add(deal)
        return is_new

    def _prepare(
        self, coach: CoachKit[Any, Any], rules: AnyRules, deal: object, seats: Iterable[Seat]
    ) -> None:
        """Most of the thinking is the same at any score, so a game's first deal stands for all."""
        dealt = rules.apply(rules.start(), None, deal)
        for view in (rules.view(dealt, seat) for seat in seats):
            self._queue.when_idle(partial(self._think_ahead, coach, view), first=self._is_playing)

    def _think_ahead(self, coach: CoachKit[Any, Any], view: Any) -> None:
        """While games go on, one core stays free for their moves."""
        self._attempt(partial(coach.think_ahead, view, int(self._is_playing)))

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
                self._reviews[shared, seat].add_done_callback(lambda _: self._wake())

    def _attempt(self, work: Callable[[], T]) -> T | None:
        """After a failure the coach does no more unasked, and the teacher is told once."""
        if not self._trouble:
            try:
                return cast(T, self._queue.coach.call(work))
            except Exception as error:
                self._trouble = failure_words(error)
                self._wake()
        return None
