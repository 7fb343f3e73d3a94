"""The table of any game."""

from dataclasses import replace
from typing import Any

from prophecies.core.messages import Words, headed
from prophecies.core.rules import Audience, Viewer
from prophecies.drawing.html import h, joined
from prophecies.drawing.layout import comment_box
from prophecies.kit.board import Scene
from prophecies.pages.framework.controls import on_signal
from prophecies.pages.framework.page import Frame
from prophecies.pages.parts.on_game import Seated, Stepped


class BoardPart(Seated, Stepped):
    @property
    def viewer(self) -> Viewer:
        seat = self.seat if self.active or self.player is not None else None
        return Audience.ALL if seat is None else seat

    @property
    def _is_due(self) -> bool:
        return self.active and self.at == self.steps and self._decision is not None

    def pick(self, picked: str) -> None:
        seat = self.seat if self._is_due else None
        if seat is not None and (made := self._picker.pick(self.table.state, seat, picked)):
            self._submit(seat, made.move)

    def _seen(self) -> tuple[Any, Scene]:
        scene = self._picker.scene(True) if self._is_due else Scene(self.table.names)
        return self.table.look(self.viewer, self.at), replace(scene, bots=self.table.marked_bots)

    def frame(self) -> Frame:
        board, (view, scene) = self.kit.board, self._seen()
        prompt, recap = board.prompt(view, scene), board.recap(view, scene.names)
        heading = h("b", board.moment(view).label), h("strong" if scene.active else "span", prompt)
        body = joined(
            h("div.pp-prompt", heading),
            h("div", board.draw(view, scene), recap and recap.drawn(), data_board=True),
            comment_box(self.table.notes(self.at).comment),
        )
        shares = self._comments | (self._hand(self.viewer) if self.at == self.steps else {})
        return Frame(on_signal(body, "pick", self.pick), spoken=prompt, shares=shares)

    def about(self) -> Words:
        view, scene = self._seen()
        return headed(self.kit.board.moment(view).label, self.kit.board.prompt(view, scene))

    def picture(self) -> str:
        return self.kit.board.picture(*self._seen())
