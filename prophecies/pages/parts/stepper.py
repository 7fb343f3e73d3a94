"""A replay's step buttons, slider, words and comment: on the replay page, or standing alone."""

import re
from collections.abc import Callable
from dataclasses import replace
from html import unescape

from prophecies import bundled
from prophecies.core.messages import Message, Words, paragraph
from prophecies.core.rules import Audience, Viewer
from prophecies.drawing import svg
from prophecies.drawing.html import Html, h
from prophecies.drawing.layout import transport
from prophecies.drawing.markdown import plainly, prose
from prophecies.files.replay_step import told
from prophecies.pages.framework.controls import Action, on_numbers
from prophecies.pages.framework.page import Component, Frame
from prophecies.pages.parts.on_game import ForPlayer, Stepped
from prophecies.tables.replay_line import ReplayLine

_AUTOPLAY_MS = 900
_READING_MS_PER_LETTER = 45
_PICTURE_WIDTH = 420

Place = tuple[ReplayLine, int, Viewer]


def _comment(line: ReplayLine, step: int) -> Html:
    return prose(str(bundled.said(line.notes(step).comment)))


class Stepping(Component):
    """Steps through a game, and tells what one viewer has just seen. Its owner keeps the place."""

    def __init__(
        self, place: Callable[[], Place], seek: Callable[[int], None], first: int = 1
    ) -> None:
        """`seek` goes to the nearest step there is. `first` is 0 if the empty table is one."""
        self._place, self._seek, self._first = place, seek, first
        self.playing = False

    def onward(self, length: int, way: int = 1) -> None:
        line, step, viewer = self._place()
        self._seek(line.stop(step, length, way, viewer))

    def back(self, length: int) -> None:
        self.playing = False
        self.onward(length, -1)

    def autoplay(self, _: int) -> None:
        line, step, _viewer = self._place()
        self.playing = not self.playing
        if self.playing and step == line.last:
            self._seek(self._first)

    def tick(self, number: int) -> None:
        if self.playing and number == self._place()[1]:
            self.onward(0)

    def controls(self, is_led: bool = False) -> Html:
        line, step, viewer = self._place()
        self.playing = self.playing and step < line.last
        label, strides = line.moment(step, viewer).label, line.kit.board.strides
        return on_numbers(
            transport(strides, step, line.last, label, self.playing, self._first, is_led),
            {
                "onward": self.onward,
                "back": self.back,
                "seek": self._seek,
                "autoplay": self.autoplay,
            },
        )

    def words(self) -> Html:
        return told(*self._place(), self._first)

    def next_tick(self) -> tuple[int, int] | None:
        """Autoplay waits until the step's comment has been read."""
        line, step, _viewer = self._place()
        pause = _AUTOPLAY_MS + min(len(line.notes(step).comment), 300) * _READING_MS_PER_LETTER
        return (pause, step) if self.playing else None

    def framing(self, body: Html) -> Frame:
        """Have the step said aloud."""
        line, step, viewer = self._place()
        spoken = paragraph(*line.news(step, viewer), plainly(_comment(line, step)))
        return Frame(body, spoken=spoken, tick=self.next_tick())


class StepperPart(ForPlayer, Stepped):
    _line: ReplayLine | None = None

    def _begin(self) -> None:
        self._stepping = Stepping(self._place, self._seek, first=0)

    def _place(self) -> Place:
        record, seat = self.table.record, self.named_seat
        if not self._line or self._line.record != record:
            self._line = ReplayLine(self.kit, self.table.rules, record, record.events)
        return self._line, self.at, Audience.ALL if seat is None else seat

    def _seek(self, step: int) -> None:
        if (step := min(max(step, 0), self.steps)) != self.at:  # or -1 would stop following
            self.step = step

    def tick(self, number: int) -> None:
        self._stepping.tick(number)

    def trail(self) -> list[Action]:
        return [Action("seek", str(self.at), {}, ())]

    def frame(self) -> Frame:
        stepping = self._stepping
        body = h("div.pp-stepper", stepping.controls(), stepping.words())
        return replace(stepping.framing(body), shares=self._comments)

    def about(self) -> Words:
        line, step, viewer = self._place()
        moment = line.moment(step, viewer).label
        return Message("Step {step} of {last}: {moment}", step=step, last=line.last, moment=moment)

    def picture(self) -> str:
        line, step, viewer = self._place()
        canvas = svg.Canvas(_PICTURE_WIDTH, line.record.names)
        y, room = canvas.heading(self.about()) + 4, _PICTURE_WIDTH - 2 * svg.MARGIN
        done = room * step / max(line.last, 1)
        canvas.add(svg.box(svg.MARGIN, y, room, 6, svg.RAISED, 3))
        canvas.add(svg.box(svg.MARGIN, y, done, 6, svg.GOLD, 3))
        y = canvas.paragraph(
            paragraph(*line.news(step, viewer)), svg.MARGIN, y + 12, room, 13, svg.SOFT
        )
        comment = unescape(re.sub("<[^>]*>", "", _comment(line, step)))  # no Markdown
        return canvas.svg(canvas.paragraph(comment, svg.MARGIN, y, room, 14) + 10)
