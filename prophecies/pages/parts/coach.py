"""The coach beside a game."""

from collections.abc import Callable
from concurrent.futures import Executor

from prophecies.api.game import Game
from prophecies.core.messages import Message
from prophecies.drawing import svg
from prophecies.drawing.layout import panel
from prophecies.pages.framework.page import Frame
from prophecies.pages.parts.on_game import Seated
from prophecies.pages.play.advice import Adviser


class CoachPart(Seated):
    def __init__(self, game: Game, worker: Executor, ready: Callable[[], None]) -> None:
        """`worker` takes one job at a time, so `ready` is called when the coach has thought."""
        self._worker, self._ready = worker, ready
        super().__init__(game)

    def _begin(self) -> None:
        super()._begin()
        self._adviser = Adviser(self.kit, self._worker)

    def frame(self) -> Frame:
        seat, turn, names = self.seat, self._decision, self.table.names
        view = None if seat is None else self.table.look(seat)
        if turn:
            self._adviser.think(turn, view, names)
            if self._adviser.is_thinking(turn):
                self._worker.submit(self._ready)
        return Frame(panel(self._title(), self._adviser.draw(turn, view, (), names)))

    def _title(self) -> Message:
        if self.seat is None:
            return Message("Coach")
        return Message("Coach for {name}", name=self.table.names[self.seat])

    def about(self) -> str:
        return str(Message("{title}: odds and hints.", title=self._title()))

    def picture(self) -> str:
        about = Message("Odds and hints, on each of this player's turns.")
        return svg.note(str(self._title()), [str(about)])
