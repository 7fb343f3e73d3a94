"""The cubes of a bid, and the cards of a hand."""

from typing import Any, ClassVar

import traitlets
from ipywidgets import ValueWidget

from prophecies.api.game import Game, runner_of
from prophecies.core.errors import IllegalMove, PropheciesError
from prophecies.core.rules import Audience, Seat
from prophecies.drawing.html import h
from prophecies.kit.board import ControlKit, Scene
from prophecies.pages.framework.component import on_signal
from prophecies.pages.framework.page import Frame
from prophecies.widgets import threads
from prophecies.widgets.page_widget import Checked
from prophecies.widgets.part import Seated


class _Control(Seated, ValueWidget):  # type: ignore[misc]
    """One kind of move. Its picker holds the choice, and `value` mirrors that."""

    _KIND: ClassVar[str]
    value: Any = Checked(None)
    disabled: Any = traitlets.Bool(True, read_only=True)
    auto_submit: Any = traitlets.Bool(True)
    description: Any = traitlets.Unicode()  # `interact` sets one
    _mirrored: object = object()  # the value that needs no check, as it came from the picker
    _complete = False  # the choice is a whole move, which waits for `submit`

    def __init__(
        self,
        game: Game,
        player: Seat | str | None = None,
        *,
        auto_submit: bool = True,
        **traits: Any,
    ) -> None:
        value = {"value": traits.pop("value")} if "value" in traits else {}
        super().__init__(game, {"player": player, "auto_submit": auto_submit, **value}, traits)

    def submit(self) -> None:
        """Make the move that `value` holds, or raise IllegalMove and change nothing.

        Quick bots have replied when this returns, and slow ones go on in the background.

        >>> game = prophecies.new_game(3, bots={1: "easy", 2: "easy"}, seed=1)
        >>> bid = BidControl(game, "North", auto_submit=False)
        >>> bid.value = (3, 2, 2)
        >>> bid.submit()
        >>> game.view("North").sealed[0]
        (3, 2, 2)
        """
        self._submit(paced=False)

    def _submit(self, paced: bool) -> None:
        with self._locked():
            seat = self._due_seat()
            threads.submit(
                self._runner, seat, self._control.move(self._view(), self._picker.picks), paced
            )

    @property
    def _control(self) -> ControlKit[Any, Any]:
        return self._kit.board.controls[self._KIND]

    def _check_fit(self, game: Game) -> None:
        super()._check_fit(game)
        if self._KIND not in (kit := runner_of(game).kit).board.controls:
            raise PropheciesError(
                f"{kit.title} has no such control. Play it on Board(game, active=True)."
            )

    def _view(self) -> Any:
        return self._table.look(Audience.PUBLIC if self._seat is None else self._seat)

    @property
    def _is_due(self) -> bool:
        return self._decision is not None and self._control.is_due(self._view())

    def _due_seat(self) -> Seat:
        seat, view = self._seat, self._view()
        if seat is None or not self._is_due:
            now = self._kit.board.prompt(view, Scene(self._table.names))
            raise IllegalMove(f"No {self._KIND} is due from this player now. {now}")
        return seat

    @traitlets.validate("value")
    def _chosen(self, proposal: Any) -> object:
        if proposal.value is self._mirrored:
            return proposal.value
        with self._locked():
            view, picker = self._view(), self._picker
            picker.follow(self._decision)
            if self._is_due:
                picker.picks, self._complete = self._control.picks(view, proposal.value), False
            elif proposal.value != self._control.value(view, ()):  # a link may hand it back
                self._due_seat()
            return self._control.value(view, picker.picks)

    @traitlets.observe("value")
    def _new_value(self, _: object) -> None:
        self._show()

    def _update(self) -> None:
        self._picker.follow(self._decision)
        self._complete = self._complete and bool(self._picker.picks)
        # Held, so that an observer of one trait finds the others up to date.
        with self.hold_trait_notifications():
            self._mirror()
        threads.resume(self._runner)

    def _mirror(self) -> None:
        self.set_trait("disabled", not self._is_due)
        self._mirrored = self.value = self._control.value(self._view(), self._picker.picks)

    def _pick(self, picked: str) -> None:
        if not self._is_due:
            return
        decision, picker = self._decision, self._picker
        made = picker.pick(self._table.state, self._due_seat(), picked)
        if made:
            picker.picks = self._control.picks(self._view(), made.move)
        self._complete = made is not None
        self._update()
        if made and self.auto_submit and decision == self._decision:  # an observer may have moved
            self._submit(paced=True)

    def _draw(self) -> Frame:
        view, scene = self._view(), self._picker.scene(self._is_due)
        chosen = self._complete and not self.auto_submit
        body = on_signal(self._control.draw(view, scene), "pick", self._pick)
        status = "Chosen. It is not played yet." if chosen else self._status()
        hand = self._hand(self._seat) if self._KIND == "card" else ""
        return Frame(h("div.pp-stack", h("p.pp-status", status), body), spoken=status, hand=hand)

    def _status(self) -> str:
        return self._control.status(self._view(), self._picker.scene(self._is_due))

    def _about(self) -> str:
        return self._status()

    def _picture(self) -> str:
        return self._control.picture(self._view(), self._picker.scene(self._is_due))


class BidControl(_Control):
    """The seven cubes of a bid in Seven Prophecies.

    Traits:
        value: the cubes placed so far on each place. Setting it only chooses.
        disabled: true while no bid is due from the player.
        auto_submit: whether "Seal bid" makes the move. If not, call `submit`.
        game, player: with no player, it serves the first person who may move.

    >>> bid = BidControl(prophecies.new_game(4), "North")
    >>> bid.observe(lambda change: print(7 - sum(change.new), "cubes left"), "value")
    >>> bid.value = (2, 1, 0, 0)
    4 cubes left
    """

    _KIND = "bid"


class CardChooser(_Control):
    """A hand in Seven Prophecies, with its legal cards lifted.

    Traits:
        value: the chosen card, or None. Setting it only chooses.
        options: the cards that may be played now.
        disabled: true while no card is due from the player.
        auto_submit: whether a click plays the card. If not, call `submit`.
        game, player: with no player, it serves the first person who may move.

    >>> game = prophecies.setup(
    ...     3, hands={0: "R9 R2 G1 G2 G3 G4 B1 B2 B3 B4"}, future="R", lead=0, bids=["3 2 2"] * 3
    ... )
    >>> hand = CardChooser(game, "North")
    >>> hand.options
    (R2, R9)
    >>> hand.value = "R9"
    >>> hand.submit()
    """

    _KIND = "card"
    options: Any = traitlets.Tuple((), read_only=True)

    def _mirror(self) -> None:
        moves = self._table.rules.moves(self._view()) if self._is_due else ()
        self.set_trait("options", tuple(moves))
        super()._mirror()
