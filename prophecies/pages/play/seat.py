"""A person's side of a table, at home or in class: the picks so far, the coach, and the drawing."""

from typing import Any

from prophecies.core.rules import Audience, Seat, Viewer
from prophecies.core.words import isolated
from prophecies.drawing.html import Content, Html, button, h
from prophecies.drawing.layout import panel, stage
from prophecies.kit import AnyKit
from prophecies.kit.board import Names, Picks, Scene
from prophecies.kit.parts import chart_data
from prophecies.pages.framework.page import Frame
from prophecies.pages.play.advice import Adviser
from prophecies.tables.jobs import POLL_MS
from prophecies.tables.table import Table

OFF, HINTS, TEACHING = "off", "hints", "teaching"
_LOG_LENGTH = 7
_LOOK_BACK = 40  # many events, such as a card dealt to another seat, make no news


def recent_news(kit: AnyKit, table: Table, viewer: Viewer, names: Names) -> list[str]:
    """Return what happened since the last pause, the latest first."""
    told: list[str] = []
    after = table.look(viewer)
    for step in reversed(range(max(table.steps - _LOOK_BACK, 0), table.steps)):
        before = table.look(viewer, step)
        told += reversed(kit.board.news(before, after, isolated(names)))
        if len(told) >= _LOG_LENGTH or kit.board.recap(before, names):
            break
        after = before
    return told[:_LOG_LENGTH]


def automatic_move(kit: AnyKit, table: Table, seat: Seat) -> Any:
    """Return a person's step that has no choice and no secret, and so passes by itself."""
    view = table.look(seat)
    return kit.engine.automatic(view, table.rules.moves(view))


class Chair:
    def __init__(self, kit: AnyKit, table: Table, mode: str = OFF) -> None:
        self.kit, self.table, self.mode = kit, table, mode
        self.adviser = Adviser(kit)
        self.picks: Picks = ()
        self.held: Any = None  # in teaching mode, a move that waits for the coach's word

    def turn(self, viewer: Viewer) -> tuple[Seat, int] | None:
        """Name the decision that the viewer faces, if any."""
        if isinstance(viewer, Audience) or viewer not in self.table.awaited:
            return None
        return viewer, self.table.moves_made(viewer)

    def pick(self, seat: Seat, picked: str) -> Any:
        """Take a pick, and return the move to make if it completes one."""
        view = self.table.look(seat)
        picks, move = self.kit.board.choose(view, self.picks, picked)
        if move is None:
            self.picks = picks
            return None
        moves = self.table.rules.moves(view)
        self.held = move
        if self.mode == TEACHING and move in moves and len(moves) > 1:
            return self.cleared(seat)
        return self.release(seat)

    def cleared(self, seat: Seat) -> Any:
        """Return the held move once the coach has found no blunder in it."""
        turn = self.turn(seat)
        if self.held is None or self.adviser.hints(turn) is None:
            return None
        return None if self.adviser.blunder(turn, self.held) else self.release(seat)

    def release(self, seat: Seat) -> Any:
        move, self.held = self.held, None
        if move in self.table.rules.moves(view := self.table.look(seat)):
            self.adviser.note(self.turn(seat), view, move)
            self.picks = ()
        return move

    def frame(
        self,
        viewer: Viewer,
        names: Names,
        dock: Html | None,
        coach: Content,
        tools: Content,
        who: str = "",
    ) -> Frame:
        """Draw the table. The frame ticks while the coach is thinking."""
        kit, turn, view = self.kit, self.turn(viewer), self.table.look(viewer)
        coached = self.mode != OFF and not isinstance(viewer, Audience)
        if coached and turn:
            self.adviser.think(turn, view, names)
        thinking = coached and turn and self.adviser.hints(turn) is None
        if self.held is not None:
            dock = self._second_chance(turn)
        scene = Scene(names, bool(turn) and self.held is None, self.picks, dock)
        prompt, log = kit.board.prompt(view, scene), recent_news(kit, self.table, viewer, names)
        prompt = prompt if self.held is None else "Your move is not made yet."
        advice = (
            coached
            and not kit.board.recap(view, names)
            and self.adviser.show(turn, view, self.picks, names)
        )
        side = [
            bool(coach or advice) and panel("", coach, advice),
            kit.stats.charts[0].panel(),
            tools and panel("", tools, look=".pp-last"),
            panel(
                "What happened", h("ol.pp-log", (h("li", line) for line in log)), look=".pp-last"
            ),
        ]
        heading = [
            h("b", kit.board.moment(view).label),
            h("strong" if turn else "span", who, prompt),
        ]
        return Frame(
            stage(heading, kit.board.draw(view, scene), side),
            spoken=" ".join([*log[:1], prompt]),
            tick=(POLL_MS, -1)
            if thinking or (self.held is not None and not self.adviser.blunder(turn, self.held))
            else None,
            charts=chart_data(kit.stats.charts[:1], view, names),
        )

    def _second_chance(self, turn: object) -> Html:
        warning = self.adviser.blunder(turn, self.held)
        return h(
            "div.pp-cover",
            h("h2", warning or f"The coach is looking at {self.held}…", role="status"),
            h(
                "div.pp-row.centre",
                button("Try again", "retry", look=".main", data_focus=True),
                button("Play it anyway", "insist"),
            ),
        )
