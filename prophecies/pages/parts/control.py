"""One kind of move, such as the cubes of a bid or the cards of a hand."""

from collections.abc import Callable
from typing import Any

from prophecies.api.game import Game
from prophecies.core.errors import IllegalMove, PropheciesError
from prophecies.core.messages import Message, Words
from prophecies.core.rules import Audience, Seat
from prophecies.drawing.html import h
from prophecies.kit.board import Scene
from prophecies.pages.framework.controls import on_signal
from prophecies.pages.framework.page import Frame
from prophecies.pages.parts.on_game import Seated
from prophecies.tables.runner import Runner


class ControlPart(Seated):
    active = auto_submit = True
    _complete = False  # the last click made a whole move

    def __init__(self, game: Game, kind: str, chosen: Callable[[], None]) -> None:
        """`chosen` is called after each click, before its move is made."""
        self._kind, self._chosen = kind, chosen
        super().__init__(game)

    def _check_fit(self, runner: Runner) -> None:
        super()._check_fit(runner)
        if self._kind not in runner.kit.board.controls:
            raise PropheciesError(
                f"{runner.kit.title} has no such control. Play it on Board(game, active=True)."
            )

    def _begin(self) -> None:
        super()._begin()
        self._control = self.kit.board.controls[self._kind]

    @property
    def _view(self) -> Any:
        return self.table.look(Audience.PUBLIC if self.seat is None else self.seat)

    @property
    def _scene(self) -> Scene:
        return self._picker.scene(not self.disabled)

    @property
    def disabled(self) -> bool:
        return self._decision is None or not self._control.is_due(self._view)

    @property
    def options(self) -> tuple[Any, ...]:
        return () if self.disabled else tuple(self.table.rules.moves(self._view))

    @property
    def value(self) -> object:
        return self._control.value(self._view, self._picker.picks)

    @value.setter
    def value(self, value: object) -> None:
        if not self.disabled:
            self._picker.picks, self._complete = self._control.picks(self._view, value), False
        elif value != self.value:  # a link may hand it back
            self._due_seat()

    def _due_seat(self) -> Seat:
        if self.seat is None or self.disabled:
            now = self.kit.board.prompt(self._view, Scene(self.table.names))
            raise IllegalMove(f"No {self._kind} is due from this player now. {now}")
        return self.seat

    def move(self) -> tuple[Seat, object]:
        """Return the move that has been chosen, and whose it is."""
        return self._due_seat(), self._control.move(self._view, self._picker.picks)

    def pick(self, picked: str) -> None:
        if self.disabled:
            return
        decision = self._decision
        if made := self._picker.pick(self.table.state, self._due_seat(), picked):
            self._picker.picks = self._control.picks(self._view, made.move)
        self._complete = made is not None
        self._chosen()
        if made and self.auto_submit and decision == self._decision:  # `chosen` may have moved
            self._submit(*self.move())

    def frame(self) -> Frame:
        waits = self._complete and self._picker.picks and not self.auto_submit
        status = Message("Chosen. It is not played yet.") if waits else self.about()
        body = on_signal(self._control.draw(self._view, self._scene), "pick", self.pick)
        hand = self._hand(self.seat) if self._kind == "card" else {}
        return Frame(h("div.pp-stack", h("p.pp-status", status), body), spoken=status, shares=hand)

    def about(self) -> Words:
        return self._control.status(self._view, self._scene)

    def picture(self) -> str:
        return self._control.picture(self._view, self._scene)
