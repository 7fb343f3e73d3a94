"""A person's side of a table, at home or in class: the picks so far, the coach, and the drawing."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from prophecies.core.messages import Message, Words, paragraph
from prophecies.core.rules import Audience, Seat, Viewer
from prophecies.drawing.html import Content, Html, flags, h
from prophecies.drawing.layout import panel, stage
from prophecies.kit import AnyKit
from prophecies.kit.board import Names, Scene
from prophecies.kit.parts import chart_data
from prophecies.pages.framework.controls import Action, button, on_signal, picking
from prophecies.pages.framework.page import Frame
from prophecies.pages.play.advice import Adviser, Blunder
from prophecies.tables.jobs import POLL_MS
from prophecies.tables.picker import Picked, Picker
from prophecies.tables.table import Table

OFF, HINTS, TEACHING = "off", "hints", "teaching"
_LOG_LENGTH = 7
_LOOK_BACK = 40  # many events, such as a card dealt to another seat, make no news


def recent_news(kit: AnyKit, table: Table, viewer: Viewer, names: Names) -> list[Words]:
    """Return what happened since the last pause, the latest first."""
    told: list[Words] = []
    after = table.look(viewer)
    for step in reversed(range(max(table.steps - _LOOK_BACK, 0), table.steps)):
        before = table.look(viewer, step)
        told += reversed(kit.board.news(before, after, names))
        if len(told) >= _LOG_LENGTH or kit.board.recap(before, names):
            break
        after = before
    return told[:_LOG_LENGTH]


class SeatControls:
    """Takes the moves of whichever seat it last drew, and hands them to `submit`."""

    def __init__(
        self, kit: AnyKit, table: Table, workers: Executor, submit: Callable[[Seat, Any], None]
    ) -> None:
        self.kit, self.table, self._submit = kit, table, submit
        self.mode = OFF
        self.adviser = Adviser(kit, workers)
        self.picker = Picker(kit, table.rules, table.names)
        self._seat: Seat | None = None  # whose turn is on show
        self._held: Picked | None = None  # in teaching mode, it waits for the coach's word

    @property
    def _turn(self) -> object:
        seat = self._seat
        return (
            self.table.decision(seat) if seat is not None and seat in self.table.awaited else None
        )

    def pick(self, picked: str) -> None:
        table, seat = self.table, self._seat
        if seat is None or self._held or not self._turn:
            return
        self.picker.follow(self._turn)
        self._held = self.picker.pick(table.state, seat, picked)
        if self.mode == TEACHING and len(table.rules.moves(table.look(seat))) > 1:
            self.tick()
        else:
            self.insist()

    def trail(self) -> list[Action] | None:
        return None if self._seat is None else picking(self.picker.taps)

    def tick(self) -> None:
        """Make the held move once the coach has found no blunder in it."""
        turn = self._turn
        judged = self.adviser.hints(turn) is not None
        if self._held and judged and not self.adviser.blunder(turn, self._held):
            self.insist()

    def insist(self) -> None:
        held, self._held = self._held, None
        if held and self._seat is not None and self._turn:
            self.adviser.note(self._turn, self.table.look(self._seat), held.move)
            self._submit(self._seat, held.move)

    def retry(self) -> None:
        if self._held:
            self.picker.picks, self._held = self._held.picks, None

    def result(self, viewer: Viewer, names: Names, resume: Callable[[int], None] | None) -> Html:
        """Draw a result that waits to be read. With no `resume`, it waits for other people."""
        before, after = (self.table.look(viewer, step) for step in (-2, -1))
        onward = h("span.pp-soft", Message("Waiting for the others…"))
        if resume:
            onward = button(
                Message("Go on"), resume, self.table.steps, look=".main", data_focus=True
            )
        news = self.kit.board.news(before, after, names)
        return h("div.pp-cover", onward, h("p", paragraph(*news)))

    def frame(
        self,
        viewer: Viewer,
        names: Names,
        dock: Html | None = None,
        aids: Content = None,
        coach: Content = None,
        tools: Content = None,
        who: Words = "",
        active: bool = True,
    ) -> Frame:
        """Draw the table. The frame ticks while the coach is thinking."""
        kit, view, held = self.kit, self.table.look(viewer), self._held
        self._seat = viewer if active and not isinstance(viewer, Audience) else None
        turn, self.picker.names = self._turn, names
        self.picker.follow(turn)
        coached = self.mode != OFF and not isinstance(viewer, Audience)
        if coached and turn:
            self.adviser.think(turn, view, names)
        elif not held:
            self.adviser.rest()
        thinking = coached and turn and self.adviser.is_thinking(turn)
        blunder = held and self.adviser.blunder(turn, held)
        if held:
            scene = Scene(names, False, held.picks or (str(held.move),))
            looking = Message("The coach is looking at {move}…", move=held.words)
            prompt: Words = blunder.warning if blunder else looking
        else:
            scene = self.picker.scene(bool(turn), dock)
            prompt = kit.board.prompt(view, scene)
        log, chart = recent_news(kit, self.table, viewer, names), kit.stats.charts[0]
        advised = coached and not kit.board.recap(view, names)
        advice = self.adviser.draw(turn, view, scene.picks, names) if advised else None
        side = [
            # The blank keeps the panels in their places, so that the chart is not drawn again.
            self._second_chance(blunder) if held else self.mode == TEACHING and h("i", hidden=True),
            bool(coach or advice) and panel("", aids, advice, coach, look=".pp-advice"),
            chart.panel(),
            tools and panel("", tools, look=".pp-last"),
            panel(
                Message("What happened"),
                h("ol.pp-log", (h("li", line) for line in log)),
                look=".pp-last",
            ),
        ]
        heading = [
            h("b", kit.board.moment(view).label),
            h("strong" if turn else "span", paragraph(who, prompt)),
        ]
        waiting = thinking or (held and not blunder)
        scene = replace(scene, bots=self.table.marked_bots)
        board = on_signal(kit.board.draw(view, scene), "pick", self.pick)
        return Frame(
            stage(heading, board, side, look=flags(coached=self.mode != OFF, stopped=blunder)),
            spoken=paragraph(prompt, blunder.reason) if blunder else paragraph(*log[:1], prompt),
            tick=(POLL_MS, -1) if waiting else None,
            charts=chart_data([chart], view, names),
        )

    def _second_chance(self, blunder: Blunder | None) -> Html:
        return h(
            "div.pp-verdict",
            blunder and h("p.wrong", blunder.reason),
            h(
                "div.pp-tools",
                button(Message("Try again"), self.retry, look=".main", data_focus=True),
                button(Message("Play it anyway"), self.insist),
            ),
        )
