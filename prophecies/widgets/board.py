"""The table of any game."""

from dataclasses import replace
from typing import Any

import traitlets

from prophecies.api.game import Game
from prophecies.core.rules import Audience, Seat, Viewer
from prophecies.drawing.html import h, joined
from prophecies.drawing.layout import comment_box
from prophecies.kit.board import Scene
from prophecies.lessons import stored
from prophecies.pages.framework.component import on_signal
from prophecies.pages.framework.page import Frame
from prophecies.widgets import threads
from prophecies.widgets.part import Seated, Stepped


class Board(Seated, Stepped):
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

    active: Any = traitlets.Bool(False)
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
        super().__init__(game, {"player": player, "step": step, "active": active}, traits)

    @traitlets.observe("active")
    def _new_active(self, _: object) -> None:
        self._changed()

    def _update(self) -> None:
        if self.active:
            threads.resume(self._runner)

    @property
    def _is_due(self) -> bool:
        return self.active and self._at == self._table.steps and self._decision is not None

    def _pick(self, picked: str) -> None:
        seat = self._seat
        if self._is_due and seat is not None:
            self._picker.follow(self._decision)
            if made := self._picker.pick(self._table.state, seat, picked):
                threads.submit(self._runner, seat, made.move, paced=True)

    def _seen(self) -> tuple[Viewer, Any, Scene]:
        seat = self._seat if self.active or self.player is not None else None
        viewer = Audience.ALL if seat is None else seat
        self._picker.follow(self._decision)
        scene = self._picker.scene(True) if self._is_due else Scene(self._table.names)
        return viewer, self._table.look(viewer, self._at), scene

    def _draw(self) -> Frame:
        board, (viewer, view, scene) = self._kit.board, self._seen()
        prompt, recap = board.prompt(view, scene), board.recap(view, scene.names)
        body = joined(
            h(
                "div.pp-prompt",
                h("b", board.moment(view).label),
                h("strong" if scene.active else "span", prompt),
            ),
            h("div", board.draw(view, scene), recap and recap.drawn(), data_board=True),
            comment_box(self._table.notes(self._at).comment),
        )
        hand = self._hand(viewer) if self._at == self._table.steps else ""
        return Frame(on_signal(body, "pick", self._pick), spoken=prompt, hand=hand)

    def _about(self) -> str:
        _, view, scene = self._seen()
        return f"{self._kit.board.moment(view).label}: {self._kit.board.prompt(view, scene)}"

    def _lesson_parts(self) -> list[stored.Part]:
        viewer, record = self._seen()[0], stored.moves_only(self._table.record, self._at)
        if not isinstance(viewer, int):
            return [{"kind": "board", "record": stored.record_data(record)}]
        seen = self._kit.engine.conceal(self._table.rules, record.events, viewer)
        data = stored.record_data(replace(record, events=seen))
        return [{"kind": "board", "player": viewer, "record": data}]

    def _picture(self) -> str:
        return self._kit.board.picture(*self._seen()[1:])
