"""The coach beside a game."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from prophecies.api.game import Game
from prophecies.core.rules import Seat
from prophecies.drawing import svg
from prophecies.drawing.layout import panel
from prophecies.pages.framework.page import Frame
from prophecies.pages.play.advice import Adviser
from prophecies.tables.runner import Runner
from prophecies.widgets.part import Seated


class CoachPanel(Seated):
    """A player's odds on each of their turns, and a hint on request. It thinks in the background.

    Traits:
        game, player: with no player, it advises the first person who may move.

    >>> from ipywidgets import HBox
    >>> game = prophecies.new_game(3, game="biblical", bots={1: "expert", 2: "expert"})
    >>> both = HBox([Board(game, player=0, active=True), CoachPanel(game, 0)])
    """

    _adviser: Adviser | None = None

    def __init__(self, game: Game, player: Seat | str | None = None, **traits: Any) -> None:
        super().__init__(game, {"player": player}, traits)

    def _follow(self, runner: Runner | None) -> None:
        super()._follow(runner)
        self._thread = ThreadPoolExecutor(1, "coach")
        self._adviser = Adviser(runner.kit, self._thread) if runner else None

    def _draw(self) -> Frame:
        table, seat, turn = self._table, self._seat, self._decision
        assert self._adviser
        view = None if seat is None else table.look(seat)
        if turn and self._adviser.hints(turn) is None:
            self._adviser.think(turn, view, table.names)
            self._thread.submit(self._show)  # which is then next on the coach's one thread
        return Frame(panel(self._title(), self._adviser.draw(turn, view, (), table.names)))

    def _title(self) -> str:
        return "Coach" if self._seat is None else f"Coach for {self._table.names[self._seat]}"

    def _about(self) -> str:
        return f"{self._title()}: odds and hints."

    def _picture(self) -> str:
        return svg.note(self._title(), ["Odds and hints, on each of this player's turns."])
