"""Each pupil's answer and mark for each question, on the teacher's page and as a spreadsheet."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from prophecies.core.words import parse_count
from prophecies.drawing.html import Content, flags, h, table
from prophecies.drawing.layout import panel
from prophecies.drawing.markdown import phrase, plainly
from prophecies.live.model.room import Room
from prophecies.live.model.store import Answer, Pupil, QuestionRow
from prophecies.live.pages.answers import PASSED
from prophecies.records.grid import Cell


def _step(row: QuestionRow) -> int:
    return parse_count(row.question.partition(":")[0])


def _cell(answer: Answer | None) -> Content:
    if answer is None:
        return "·"
    sign = {True: "✓ ", False: "✗ ", None: ""}[answer.mark]
    look = flags(right=answer.mark, wrong=answer.mark is False)
    words = "Passed" if answer == PASSED else answer.words
    return h(f"div.pp-mark{look}", sign, phrase(words), title=plainly(answer.words))


def _pupils(room: Room, answers: Sequence[dict[int, Answer]]) -> list[Pupil]:
    """List the class, and those who answered in this lesson and have since been removed."""
    answered = {pupil_id for each in answers for pupil_id in each}
    return [p for p in room.everyone.values() if not p.removed or p.id in answered]


def table_of(room: Room, activity_id: int) -> Content:
    asked = [row for row in room.store.questions() if row.activity_id == activity_id]
    answers = [room.store.answers(activity_id, row.question) for row in asked]

    def line(pupil: Pupil) -> list[Content]:
        own = [each.get(pupil.id) for each in answers]
        right = sum(bool(answer and answer.mark) for answer in own)
        name = h("bdi", pupil.name)
        return [name, h("b", f"{right}/{len(asked)}"), *map(_cell, own)]

    header = [
        "Pupil",
        "Right",
        *(h("span", f"Step {_step(row)}", title=plainly(row.text)) for row in asked),
    ]
    drawn = h("div.pp-wide.pp-marks", table(header, map(line, _pupils(room, answers))), tabindex=0)
    return bool(asked) and panel(phrase(f"Answers: {asked[0].lesson}"), drawn)


def tables(room: Room) -> Content:
    """Draw one for each lesson, the latest first."""
    led = dict.fromkeys(row.activity_id for row in room.store.questions())
    return [table_of(room, activity_id) for activity_id in reversed(led)]


def rows(room: Room) -> list[list[Cell]]:
    """A pupil who gave no answer has a row too, with no mark."""
    found: list[list[Cell]] = [
        ["lesson", "title", "step", "question", "pupil", "answer", "mark", "right answer"]
    ]
    lessons = groupby(room.store.questions(), attrgetter("activity_id"))
    for number, (activity_id, group) in enumerate(lessons, 1):
        asked = {row: room.store.answers(activity_id, row.question) for row in group}
        pupils = _pupils(room, list(asked.values()))
        for row, answers in asked.items():
            for pupil in pupils:
                _, words, mark = answers.get(pupil.id, Answer("", ""))
                given: list[Cell] = [pupil.name, words, "" if mark is None else int(mark)]
                found.append([number, row.lesson, _step(row), row.text, *given, row.solution])
    return found
