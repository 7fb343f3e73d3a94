"""Each pupil's answer and mark for each question, on the teacher's page."""

from collections.abc import Sequence
from dataclasses import dataclass

from prophecies.core.languages import ENGLISH
from prophecies.core.messages import Message
from prophecies.drawing.html import Content, flags, h, table
from prophecies.drawing.layout import panel
from prophecies.drawing.markdown import phrase, plainly
from prophecies.lessons.library import tutorial_of
from prophecies.live.model import marks
from prophecies.live.model.marks import Put
from prophecies.live.model.room import Room
from prophecies.live.model.store import Pupil
from prophecies.live.pages.answers import PASSED, PASSED_WORD
from prophecies.live.pages.displays import AWAY
from prophecies.pages.framework.controls import button

_KEY = Message(
    "A question counts once it is answered or revealed, and only for the pupils who were there. "
    "A dot means that a pupil was there and gave no answer."
)


def _translated(put: Put, game: str) -> Put:
    """Say a tutorial's question in the language spoken, unless it is an earlier release's."""
    stored = [step.question for step in tutorial_of(game, ENGLISH).steps[put.step - 1 : put.step]]
    if not any(each and each.text == put.row.text for each in stored):
        return put
    lesson = tutorial_of(game)
    question = lesson.steps[put.step - 1].question
    assert question
    given = {own.notation for own in put.answers.values() if own != PASSED}
    said = {notation: str(question.say(notation)) for notation in given}
    answers = {
        who: own._replace(words=said.get(own.notation, own.words))
        for who, own in put.answers.items()
    }
    row = put.row._replace(lesson=lesson.title, text=question.text)
    return put._replace(row=row, answers=answers)


def _cell(put: Put, pupil: Pupil) -> Content:
    if (answer := put.answers.get(pupil.id)) is None:
        return "·" if pupil.id in put.asked else h("span.pp-soft", AWAY)
    mark = put.mark(pupil)
    sign, look = {True: "✓ ", False: "✗ ", None: ""}[mark], flags(right=mark, wrong=mark is False)
    words = str(PASSED_WORD if answer == PASSED else answer.words)
    return h(f"div.pp-mark{look}", sign, phrase(words), title=plainly(words))


@dataclass
class MarkBook:
    room: Room

    def leave_out(self, activity_id: int, question: str, left_out: bool) -> None:
        self.room.store.leave_out(activity_id, question, left_out)

    def _heading(self, put: Put) -> Content:
        row = put.row
        label = Message("Count it") if row.left_out else Message("Leave out")
        key = row.activity_id, row.question, not row.left_out
        switch = button(label, self.leave_out, *key, look=".link")
        step = h("div", Message("Step {number}", number=put.step), title=plainly(row.text))
        return [step, switch if put.is_judged else Message("Not marked")]

    def _table(self, lesson: Sequence[Put]) -> Content:
        def line(pupil: Pupil) -> list[Content]:
            own = marks.marked(pupil, lesson)
            score = h("b", f"{own.total}/{own.out_of}" if own.out_of else "–")
            return [h("bdi", pupil.name), score, *(_cell(put, pupil) for put in lesson)]

        header = [
            Message("Pupil"),
            Message.within("the heading above the number of right answers", "Right"),
            *map(self._heading, lesson),
        ]
        drawn = table(header, map(line, marks.pupils(self.room, lesson)))
        return panel(
            phrase(Message("Answers: {lesson}", lesson=lesson[0].row.lesson)),
            h("div.pp-wide.pp-marks", drawn, tabindex=0),
            h("p.pp-soft.pp-small", _KEY),
        )

    def draw(self, only: int | None = None) -> Content:
        """Draw a table for each lesson, the latest first, or for one activity."""
        games = self.room.store.tutorials()

        def spoken(put: Put) -> Put:
            game = games.get(put.row.activity_id)
            return _translated(put, game) if game else put

        led = reversed(marks.lessons(self.room, only))
        return [self._table([*map(spoken, lesson)]) for lesson in led]
