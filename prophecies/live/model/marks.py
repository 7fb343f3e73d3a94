"""Which questions count, and for whom."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from prophecies.core.words import parse_count
from prophecies.lessons.marks import Marked, heading, marks_table
from prophecies.live.model.room import Room
from prophecies.live.model.store import Answer, Pupil, QuestionRow
from prophecies.records.grid import Cell


class Put(NamedTuple):
    """A question that somebody answered, or that was revealed. A skipped step is none."""

    row: QuestionRow
    asked: set[int]  # the pupils who were there
    answers: dict[int, Answer]
    is_judged: bool  # a poll has right answers only once they are revealed

    @property
    def step(self) -> int:
        return parse_count(self.row.question.partition(":")[0])

    @property
    def counts(self) -> bool:
        return self.is_judged and not self.row.left_out

    def mark(self, pupil: Pupil) -> bool | None:
        answer = self.answers.get(pupil.id)
        return answer.mark if answer and self.counts else None


def lessons(room: Room, only: int | None = None) -> list[list[Put]]:
    """List the questions of each lesson and replay that has any, or of one activity."""
    store, found = room.store, []
    for row in store.questions():
        key = row.activity_id, row.question
        if only in (None, row.activity_id) and (asked := store.asked(*key)):
            is_judged = ":" not in row.question or bool(store.accepted(*key))
            found.append(Put(row, asked, store.answers(*key), is_judged))
    return [list(lesson) for _, lesson in groupby(found, attrgetter("row.activity_id"))]


def pupils(room: Room, questions: Sequence[Put]) -> list[Pupil]:
    """List the class, and those who gave an answer and have since been removed."""
    answered = {pupil_id for put in questions for pupil_id in put.answers}
    return [p for p in room.everyone.values() if not p.removed or p.id in answered]


def marked(pupil: Pupil, questions: Sequence[Put]) -> Marked:
    counted = [put for put in questions if put.counts]
    missed = sum(pupil.id not in put.asked for put in counted)
    return Marked(pupil.name, pupil.school_id or "", [put.mark(pupil) for put in counted], missed)


def marks_sheet(room: Room) -> list[list[Cell]]:
    """With several lessons, a question's number begins with that of its lesson, as in 2.1."""
    led, headings = lessons(room), []
    for number, lesson in enumerate(led, 1):
        prefix = f"{number}." if led[1:] else ""
        for place, (row, *_) in enumerate((put for put in lesson if put.counts), 1):
            headings.append(heading(f"{prefix}{row.number or place}", str(row.text)))
    questions = [put for lesson in led for put in lesson]
    return marks_table(headings, (marked(pupil, questions) for pupil in pupils(room, questions)))


def answers_sheet(room: Room) -> list[list[Cell]]:
    """A pupil who was there and gave no answer has a row too, with no mark."""
    rows: list[list[Cell]] = [
        ["lesson", "title", "step", "question", "pupil", "answer", "mark", "right answer"]
    ]
    for number, lesson in enumerate(lessons(room), 1):
        everyone = pupils(room, lesson)
        for put in lesson:
            row, listed = put.row, put.asked if put.counts else put.answers
            title, text, solution = map(str, (row.lesson, row.text, row.solution))
            for pupil in (pupil for pupil in everyone if pupil.id in listed):
                words, mark = put.answers.get(pupil.id, Answer("", "")).words, put.mark(pupil)
                given: list[Cell] = [pupil.name, str(words), "" if mark is None else int(mark)]
                rows.append([number, title, put.step, text, *given, solution])
    return rows
