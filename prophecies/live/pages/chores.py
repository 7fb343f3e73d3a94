"""The teacher's slow work, such as reading a notebook.

One thread serves every class's screens. So such work is done on another, while the page ticks.
"""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import replace
from typing import Any, NamedTuple, ParamSpec, TypeVar

from prophecies.core.messages import Message
from prophecies.drawing.html import h, joined
from prophecies.pages.framework.controls import Action
from prophecies.pages.framework.page import Frame
from prophecies.tables.jobs import POLL_MS

P = ParamSpec("P")
T = TypeVar("T")


class Chore(NamedTuple):
    """A handler's reply. `work` must not touch the room: `then` may, with what `work` returned."""

    work: Callable[[], Any]
    then: Callable[[Any], object] = lambda done: done


class Chores(Executor):
    def __init__(self, workers: Executor) -> None:
        self._workers = workers
        self._begun: dict[Future[Any], tuple[Action, Chore]] = {}
        self._unseen: list[Future[Any]] = []  # what a drawing has asked for, and has yet to show

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        if not (future := self._workers.submit(work, *args, **kwargs)).done():
            self._unseen.append(future)
        return future

    def around(self, draw: Callable[[], Frame]) -> Frame:
        """Draw a page's frame, with a word and a tick while work is under way."""
        self._unseen = [future for future in self._unseen if not future.done()]
        frame, words = draw(), Message("Working on it…")
        busy = h("div", bool(self._begun) and h("p.pp-busy", words), role="status", data_id="busy")
        tick = (POLL_MS, 0) if self._begun or self._unseen else frame.tick
        return replace(frame, body=joined(frame.body, busy), tick=tick)

    def after(self, action: Action, reply: object) -> object:
        """Begin a handler's chore. Return any other reply, or else what a finished chore gives."""
        if isinstance(reply, Chore):
            if all(action != earlier for earlier, _ in self._begun.values()):  # a second press
                self._begun[self._workers.submit(reply.work)] = action, reply
        elif reply:
            return reply
        if not (done := next((future for future in self._begun if future.done()), None)):
            return None
        action, chore = self._begun.pop(done)
        return self.after(action, chore.then(done.result()))
