"""What the parts share: a game that they follow, a player within it, and a step."""

from prophecies.api.game import Game, checked_game, checked_step, runner_of, seat_of
from prophecies.core.rules import Seat, Viewer
from prophecies.kit import AnyKit
from prophecies.pages.framework.page import Component
from prophecies.tables.picker import Picker
from prophecies.tables.runner import Runner


class OnGame(Component):
    """A value that an attribute refuses changes nothing."""

    kit: AnyKit
    active = False  # it takes moves, so its owner must let chance and the bots reply
    _game: Game | None = None

    def __init__(self, game: Game) -> None:
        self.game = game

    @property
    def game(self) -> Game | None:
        return self._game

    @game.setter
    def game(self, game: Game) -> None:
        if checked_game(game) is not self._game:
            self._check_fit(runner := runner_of(game))
            self._game, self.runner, self.kit, self.table = game, runner, runner.kit, runner.table
            self._begin()
            self.follow()

    @property
    def steps(self) -> int:
        return self.table.steps

    @property
    def _comments(self) -> dict[str, str]:
        return {"comment": str(id(self.table))}

    def _check_fit(self, runner: Runner) -> None:
        """Refuse a game that this part cannot show."""

    def _begin(self) -> None:
        """Make what belongs to one game."""


class ForPlayer(OnGame):
    _player: Seat | str | None = None

    @property
    def player(self) -> Seat | str | None:
        return self._player

    @player.setter
    def player(self, player: Seat | str | None) -> None:
        if player is not None:
            seat_of(self.table.names, player)
        self._player = player
        self.follow()

    def _check_fit(self, runner: Runner) -> None:
        if self._player is not None:
            seat_of(runner.table.names, self._player)

    @property
    def named_seat(self) -> Seat | None:
        return None if self._player is None else seat_of(self.table.names, self._player)


class Seated(ForPlayer):
    _last: Seat | None = None

    def _begin(self) -> None:
        self._picker, self._last = Picker(self.kit, self.table.rules, self.table.names), None

    def follow(self) -> None:
        super().follow()
        self._picker.follow(self._decision)

    @property
    def seat(self) -> Seat | None:
        """With no player, the first person who may move. A bot's hand is never shown unasked."""
        table = self.table
        if self._player is not None:
            return self.named_seat
        turns = (*table.awaited, self._last, *range(len(table.names)))
        self._last = next((s for s in turns if s is not None and s not in table.bots), None)
        return self._last

    @property
    def _decision(self) -> object:
        """Name the move that the player has to make now, if any."""
        table, seat = self.table, self.seat
        if seat is None or seat not in table.awaited or seat in table.bots:
            return None
        return table.decision(seat)

    @property
    def token(self) -> str:
        seat = self.seat
        return f"{id(self.table)} {seat is not None and self.table.decision(seat)}"

    def _hand(self, viewer: Viewer | None) -> dict[str, str]:
        return {"hand": f"{id(self.table)} {viewer}"}

    def _submit(self, seat: Seat, move: object) -> None:
        with self.runner.changing():
            self.table.submit(seat, move)


class Stepped(OnGame):
    _step = -1

    @property
    def step(self) -> int:
        return self._step

    @step.setter
    def step(self, step: int) -> None:
        self._step = checked_step(step, self.steps)

    def follow(self) -> None:
        super().follow()
        self._step = min(self._step, self.steps)  # after an undo, or in another game

    @property
    def at(self) -> int:
        """The step on show, counted from the start."""
        steps, step = self.steps, self._step
        return min(step, steps) if step >= 0 else max(steps + 1 + step, 0)
