"""The coach beside a game."""

from collections.abc import Callable
from concurrent.futures import Executor

from prophecies.api.game import Game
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

    def _title(self) -> str:
        return "Coach" if self.seat is None else f"Coach for {self.table.names[self.seat]}"

    def about(self) -> str:
        return f"{self._title()}: odds and hints."

    def picture(self) -> str:
        return svg.note(self._title(), ["Odds and hints, on each of this player's turns."])
