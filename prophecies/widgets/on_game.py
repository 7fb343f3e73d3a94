"""The widgets that follow a game. Each is a few traits round one of `pages.parts`."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, ClassVar

import traitlets
from ipywidgets import ValueWidget

from prophecies.api.game import Game
from prophecies.core.rules import Seat
from prophecies.lessons import stored
from prophecies.pages.framework.page import Component
from prophecies.pages.parts.board import BoardPart
from prophecies.pages.parts.chart import ChartPart
from prophecies.pages.parts.coach import CoachPart
from prophecies.pages.parts.control import ControlPart
from prophecies.pages.parts.stepper import StepperPart
from prophecies.widgets import threads
from prophecies.widgets.page_widget import Mirror, PageWidget, Switch
from prophecies.widgets.saving import Still, still_chart


class _OnGame(PageWidget):
    game: Any = Mirror()
    steps: Any = Mirror(read_only=True)  # the game's, so that its moves can be observed

    def _show(self) -> None:
        super()._show()
        if self._runner and self._source.active:
            threads.resume(self._runner)


class Board(_OnGame):
    """The table, as `game.position(step, player)` has it.

    Traits:
        game: the game on show.
        player: whose view it is, as a seat or a name. None shows all hands.
        step: the number of events shown. -1 follows the game.
        active: whether it takes that player's moves. With no player, anyone's in turn.

    >>> from ipywidgets import IntSlider, link
    >>> game = prophecies.sample("joint-finish")
    >>> board, slider = Board(game, player="North"), IntSlider(12, max=game.steps)
    >>> _ = link((slider, "value"), (board, "step"))
    >>> board.step
    12
    """

    player: Any = Mirror()
    step: Any = Mirror().tag(sync=True)
    active: Any = Switch()
    _is_board = True

    def __init__(
        self,
        game: Game,
        *,
        player: Seat | str | None = None,
        step: int = -1,
        active: bool = False,
        **traits: Any,
    ) -> None:
        super().__init__(BoardPart(game), player=player, step=step, active=active, **traits)

    def _lesson_parts(self) -> list[stored.Part]:
        part: BoardPart = self._source
        viewer, record = part.viewer, stored.moves_only(part.table.record, part.at)
        if not isinstance(viewer, int):
            return [{"kind": "board", "record": stored.record_data(record)}]
        seen = part.kit.engine.conceal(part.table.rules, record.events, viewer)
        data = stored.record_data(replace(record, events=seen))
        return [{"kind": "board", "player": viewer, "record": data}]


class _Control(_OnGame, ValueWidget):  # type: ignore[misc]
    _KIND: ClassVar[str]
    player: Any = Mirror()
    value: Any = Mirror()
    disabled: Any = Mirror(read_only=True)
    auto_submit: Any = Switch()
    description: Any = traitlets.Unicode()  # `interact` sets one

    def __init__(
        self,
        game: Game,
        player: Seat | str | None = None,
        *,
        auto_submit: bool = True,
        **traits: Any,
    ) -> None:
        part = ControlPart(game, self._KIND, self._mirror)
        super().__init__(part, player=player, auto_submit=auto_submit, **traits)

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
        with self._locked():
            seat, move = self._source.move()
            threads.submit(self._source.runner, seat, move)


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
    options: Any = Mirror(read_only=True)


class GameChart(_OnGame):
    """One of `game.chart`'s charts, live. It holds no hand.

    Traits:
        step: the number of events shown. -1 follows the game. A click on a trick sets it.
        name: for Seven Prophecies, "progress", "bids" or "scores".
        game: the game on show.

    >>> from ipywidgets import HBox, link
    >>> game = prophecies.sample("joint-finish")
    >>> board, chart = Board(game), GameChart(game)
    >>> _ = link((chart, "step"), (board, "step"))
    >>> both = HBox([board, chart])
    """

    _is_chart = True
    name: Any = Mirror()
    step: Any = Mirror().tag(sync=True)

    def __init__(
        self, game: Game, name: str = "progress", *, step: int = -1, **traits: Any
    ) -> None:
        super().__init__(ChartPart(game), name=name, step=step, **traits)

    def _still(self, shown: Component) -> Still:
        return still_chart(str(shown.about()), self._source.spec())


class Stepper(_OnGame):
    """The replay's step buttons and slider, with the words and the comment for that step.

    Traits:
        step: the number of events shown. -1 follows the game.
        player: whose view the words tell, as a seat or a name. None tells of all hands.
        game: the game on show.

    >>> from ipywidgets import VBox, link
    >>> game = prophecies.sample("joint-finish")
    >>> stepper, board = Stepper(game, step=12), Board(game)
    >>> _ = link((stepper, "step"), (board, "step"))
    >>> both = VBox([stepper, board])
    """

    player: Any = Mirror()
    step: Any = Mirror().tag(sync=True)

    def __init__(
        self, game: Game, *, player: Seat | str | None = None, step: int = 0, **traits: Any
    ) -> None:
        super().__init__(StepperPart(game), player=player, step=step, **traits)


class CoachPanel(_OnGame):
    """A player's odds on each of their turns, and a hint on request. It thinks in the background.

    Traits:
        game, player: with no player, it advises the first person who may move.

    >>> from ipywidgets import HBox
    >>> game = prophecies.new_game(3, game="biblical", bots={1: "expert", 2: "expert"})
    >>> both = HBox([Board(game, player=0, active=True), CoachPanel(game, 0)])
    """

    player: Any = Mirror()

    def __init__(self, game: Game, player: Seat | str | None = None, **traits: Any) -> None:
        part = CoachPart(game, ThreadPoolExecutor(1, "coach"), self._show)
        super().__init__(part, player=player, **traits)
