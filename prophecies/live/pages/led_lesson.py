"""The teacher's controls for a lesson that all screens follow."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from prophecies.core.languages import ENGLISH, speaking
from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Content, flags, h
from prophecies.drawing.layout import panel
from prophecies.drawing.markdown import phrase, plainly
from prophecies.kit.question import Question, Step
from prophecies.live.model import roster
from prophecies.live.model.room import Room
from prophecies.live.pages.marks import MarkBook
from prophecies.live.pages.questions import wall_frame
from prophecies.pages.framework.controls import Confirmation, button, select
from prophecies.pages.framework.page import Frame


@dataclass
class LedLesson:
    room: Room
    sure: Confirmation
    to_tables: Callable[[], None]

    def go_to(self, step: int) -> None:
        self.room.lead(replace(self.room.activity, step=step))

    def jump_to(self, step: str) -> None:
        self.go_to(int(step))

    @property
    def _question(self) -> Question | None:
        step = self.room.step
        return step.question if step else None

    @speaking(ENGLISH)  # as the store knows a tutorial
    def reveal(self, step: int) -> None:
        if step == self.room.activity.step and (question := self._question):
            self.room.reveal(question.solutions, question.solution)

    def deal(self, alone: bool) -> None:
        if (question := self._question) and question.situation:
            roster.deal_position(self.room, question.situation, alone)
            self.to_tables()

    def frame(self) -> Frame:
        room = self.room
        step = room.step
        assert step
        frame = wall_frame(room, step, self._controls(step), self._private(step))
        below = [MarkBook(room).draw(room.activity.id), left_out(room.lesson.left_out)]
        return replace(frame, body=h("div", frame.body, h("div.pp-sheet.wide", below)))

    def _controls(self, step: Step) -> Content:
        is_open = step.question is not None and self.room.accepted is None
        number = self.room.activity.step
        reveal = button(
            Message("Reveal the answers"), self.reveal, number, look=".main", data_key="r"
        )
        return [is_open and reveal, self.stepper(is_open)]

    def stepper(self, is_open: bool = False) -> Content:
        number, steps = self.room.activity.step, self.room.lesson.steps
        titles = {
            str(n): f"{n}. {plainly(each.title)}"
            + (f": {plainly(each.question.text)[:40]}" if each.question else "")
            for n, each in enumerate(steps, 1)
        }
        back = button(
            Message("Back"), self.go_to, number - 1, disabled=number == 1, data_key="ArrowLeft"
        )
        onward = button(
            Message("Next"),
            self.go_to,
            number + 1,
            look=flags(main=not is_open),
            disabled=number == len(steps),
            data_key="ArrowRight",
        )
        chooser = select(Message("Step"), titles, str(number), self.jump_to)
        return h("div.pp-row.pp-steps", back, chooser, onward)

    def _private(self, step: Step) -> Content:
        """What the teacher alone sees."""
        parts: list[Content] = [h("div.pp-prose", step.notes)] if step.notes else []
        if question := step.question:
            parts.append(
                h("details", h("summary", Message("The answer")), h("p", phrase(question.solution)))
            )
            if (at := question.situation) and at.record and at.awaited:
                alone = Message("All play {name}, against bots", name=at.names[at.seat])
                deals = [
                    self._dealing(Message("Deal it to the tables"), False),
                    self._dealing(alone, True),
                ]
                parts += [
                    h("p.pp-soft.pp-small", Message("Play this position out:")),
                    h("div.pp-tools", deals),
                ]
        return bool(parts) and panel(Message("For you alone"), parts)

    def _dealing(self, label: Message, alone: bool) -> Content:
        if all(shared.is_over for shared in self.room.tables.values()):
            return button(label, self.deal, alone)
        leave = button(Message("End the games and deal"), self.deal, alone, look=".danger")
        return self.sure.before(leave, label, f"deal {alone}")


def left_out(lines: Sequence[Words]) -> Content:
    items = h("ul", (h("li", line) for line in lines))
    return bool(lines) and h("div.pp-alert", h("b", Message("Left out of this lesson")), items)
