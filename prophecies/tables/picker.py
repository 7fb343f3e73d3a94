"""From taps on a board to a legal move. Every page and widget that takes moves uses this."""

from typing import Any, NamedTuple

from prophecies.core.messages import Words
from prophecies.core.rules import AnyRules, Seat
from prophecies.drawing.html import Html
from prophecies.kit import AnyKit
from prophecies.kit.board import Names, Picks, Scene


class Picked(NamedTuple):
    move: Any
    words: Words  # as the players would say it
    picks: Picks  # those that led up to it


class Picker:
    def __init__(self, kit: AnyKit, rules: AnyRules, names: Names) -> None:
        self._board, self._rules, self.names = kit.board, rules, names
        self.picks: Picks = ()
        self.taps: list[str] = []  # those that led to the picks, and made no move
        self._decision: object = None

    def follow(self, decision: object) -> None:
        """Drop the picks if they were made for another decision than this one."""
        if decision != self._decision:
            self._decision, self.picks, self.taps = decision, (), []

    def pick(self, state: Any, seat: Seat, picked: str) -> Picked | None:
        """Take a pick, and return the move if that completes one. A refusal changes nothing."""
        view, before = self._rules.view(state, seat), self.picks
        picks, move = self._board.choose(view, before, picked)
        if move is not None:
            self._rules.apply(state, seat, move)  # or say why not
        self.picks, self.taps = picks, self.taps if before else []
        self.taps += [picked] if move is None else []
        return (
            None if move is None else Picked(move, self._board.say(view, move, self.names), before)
        )

    def scene(self, active: bool, dock: Html | None = None) -> Scene:
        return Scene(self.names, active, self.picks, dock)
