"""What the small widgets share: a game that they follow, and a player within it."""

from typing import Any

import traitlets

from prophecies.api.game import Game, checked_game, checked_step, runner_of, seat_of
from prophecies.core.errors import PropheciesError
from prophecies.core.rules import Seat, Viewer
from prophecies.drawing.html import Html
from prophecies.kit import AnyKit
from prophecies.pages.framework.page import Frame, Page
from prophecies.tables.picker import Picker
from prophecies.tables.runner import Runner
from prophecies.tables.table import Table
from prophecies.widgets.page_widget import Checked, PageWidget


class _PartPage(Page):
    """Lets a widget stand where a session expects a page."""

    section = ""

    def __init__(self, part: "Part") -> None:
        self._part = part

    @property
    def kit(self) -> AnyKit:  # type: ignore[override]
        return self._part._kit

    @property
    def token(self) -> str:
        return self._part._token()

    def bar(self) -> Html:
        return Html()

    def frame(self) -> Frame:
        return self._part._draw()

    def about(self) -> str:
        return self._part._about()


class Part(PageWidget):
    game: Any = Checked(None)
    steps: Any = traitlets.Int(0, read_only=True)  # the game's, so that its moves can be observed
    _session = None
    _runner: Runner

    def __init__(self, game: Game, own: dict[str, Any], traits: dict[str, Any]) -> None:
        """`own` are the subclass's traits, in the order in which they can be checked."""
        try:
            for name, value in {"game": game, **own}.items():
                setattr(self, name, value)
            self._update()
            self.set_trait("steps", game.steps)
            super().__init__(_PartPage(self), **traits)
        except BaseException:
            self._follow(None)
            raise

    @traitlets.validate("game")
    def _checked_game(self, proposal: Any) -> Game:
        self._check_fit(game := checked_game(proposal.value))
        return game

    @traitlets.observe("game")
    def _new_game(self, _: object) -> None:
        self._follow(runner_of(self.game))
        self._changed()

    def _changed(self, _: object = None) -> None:
        if self._session:
            with self._locked():
                self._update()
                self._show()
                self.set_trait("steps", self._table.steps)

    def close(self) -> None:
        super().close()
        self._trait_values["game"] = None  # unobserved: the user's handlers expect a game

    @property
    def _kit(self) -> AnyKit:
        return self._runner.kit

    @property
    def _table(self) -> Table:
        if self._runner is None:
            raise PropheciesError("This widget is closed.")
        return self._runner.table

    def _check_fit(self, game: Game) -> None:
        """Refuse a game that the widget cannot show."""

    def _update(self) -> None:
        """Bring the traits in step with the game."""

    def _token(self) -> str:
        return ""

    def _draw(self) -> Frame:
        raise NotImplementedError

    def _about(self) -> str:
        raise NotImplementedError


class Seated(Part):
    """For a widget with a `player`."""

    player: Any = traitlets.Any(None)
    _last: Seat | None = None
    _picker: Picker

    @traitlets.validate("player")
    def _checked_player(self, proposal: Any) -> object:
        if proposal.value is not None:
            seat_of(self.game.players, proposal.value)
        return proposal.value

    @traitlets.observe("player")
    def _new_player(self, _: object) -> None:
        self._changed()

    def _follow(self, runner: Runner | None) -> None:
        super()._follow(runner)
        if runner:
            self._picker = Picker(runner.kit, runner.table.rules, runner.table.names)

    def _hand(self, viewer: Viewer | None) -> str:
        return f"{id(self._table)} {viewer}"

    def _check_fit(self, game: Game) -> None:
        if self.player is not None:
            seat_of(game.players, self.player)

    @property
    def _seat(self) -> Seat | None:
        """With no player, the first person who may move. A bot's hand is never shown unasked."""
        table = self._table
        if self.player is not None:
            return seat_of(table.names, self.player)
        turns = (*table.awaited, self._last, *range(len(table.names)))
        people = (s for s in turns if s in range(len(table.names)) and s not in table.bots)
        self._last = next(people, None)
        return self._last

    @property
    def _decision(self) -> object:
        """Name the move that this widget's player has to make now, if any."""
        table, seat = self._table, self._seat
        if seat is None or seat not in table.awaited or seat in table.bots:
            return None
        return table.decision(seat)

    def _token(self) -> str:
        seat = self._seat
        return f"{id(self._table)} {seat is not None and self._table.decision(seat)}"


class Stepped(Part):
    """For a widget with a `step`."""

    step: Any = Checked(-1)

    @traitlets.validate("step")
    def _checked_step(self, proposal: Any) -> int:
        return checked_step(proposal.value, self.game.steps)

    @traitlets.observe("step")
    def _new_step(self, _: object) -> None:
        self._changed()

    def _changed(self, _: object = None) -> None:
        if self._session and self.step > self._table.steps:  # after an undo, or in another game
            self.step = self._table.steps
        super()._changed()

    @property
    def _at(self) -> int:
        """The step on show, counted from the start."""
        steps, step = self._table.steps, int(self.step)
        return min(step, steps) if step >= 0 else max(steps + 1 + step, 0)
