"""What of a lesson goes into its homework.

It lists what goes in, so a new part of a question starts out secret. Nothing here may depend on an
answer, a teacher's cell, an unseen card, a cell's id or the notebook's name.
"""

import hashlib
import json
import re
from dataclasses import replace
from typing import NamedTuple

from prophecies.core.errors import PropheciesError, RecordError, quoted
from prophecies.core.languages import ENGLISH, language, speaking
from prophecies.core.messages import Message, Words, all_of, paragraph, stacked
from prophecies.drawing.html import Html, h, joined
from prophecies.kit.question import Lesson, Question, Situation, Step
from prophecies.lessons import stored
from prophecies.lessons.visibility import is_held, on_the_sheet
from prophecies.questions.taps import TapQuestion
from prophecies.records.record import Record
from prophecies.site.homework.hand_in import Stamp

UNTITLED = "Homework"  # a file's name would differ from one copy of a notebook to the next
NO_QUESTION = Message("The lesson has no question that can be set as homework.")
_GAP = Message("An exercise belongs here. It is no part of this homework.")
_SHOWN = ("text", "ask", "choices", "labels", "hint")


class Homework(NamedTuple):
    shown: Lesson  # its questions cannot judge
    stamp: Stamp
    questions: dict[int, Question]  # the teacher's own, by their numbers in the lesson
    left_out: list[Words]


class _Unfit(PropheciesError):
    """The message says why a question cannot be set."""


def posed(lesson: Lesson) -> Homework:
    steps, number = [], 0
    left_out: list[Words] = []
    questions: dict[int, Question] = {}
    for whole, step in zip(lesson.steps, kept := on_the_sheet(lesson), strict=True):
        number += bool(whole.question)
        if step is None:
            continue
        step = Step(step.title, step.body, step.question, step.figures, _game(step))
        if question := step.question:
            try:
                step = replace(step, question=replace(_unkeyed(question), id=str(number)))
                questions[number] = question
            except _Unfit as why:
                out = Message("Question {number}, {text}, is left out.", number=number)
                left_out.append(paragraph(out.filled(text=quoted(question.text)), why.words))
                step = replace(step, question=None, body=joined(step.body, _gap(ENGLISH)))
        steps.append(step)
    pairs = zip(lesson.steps, kept, strict=True)
    if held := dict.fromkeys(quoted(whole.title) for whole, step in pairs if is_held(whole, step)):
        left_out.append(
            Message(
                "What follows a question may tell its answer, so text is held back in {steps}.",
                steps=all_of(held),
            )
        )
    shown = Lesson(lesson.title, steps)
    return Homework(shown, _stamp(shown), questions, left_out)


def _gap(code: str) -> Html:
    with speaking(code):
        return h("p.pp-soft", _GAP)


def said(title: Words) -> Words:
    """The stamp rests on a homework's English, so only the pupil's page translates our words."""
    return Message("Homework") if title == UNTITLED else title


def titled(lesson: Lesson) -> Lesson:
    return replace(lesson, steps=[replace(step, title=said(step.title)) for step in lesson.steps])


def with_gap_said(step: Step) -> Step:
    return replace(step, body=Html(str(step.body).replace(_gap(ENGLISH), _gap(language()))))


def with_questions(homework: Homework) -> Homework:
    if not homework.questions:
        other = Message("A SCORM package can hold these questions.") if homework.left_out else ""
        raise RecordError(stacked([NO_QUESTION, *homework.left_out, other]))
    return homework


def _game(step: Step) -> str:
    return next((record.game for record in step.records), "")


def _unkeyed(question: Question) -> Question:
    if question.is_exercise:
        raise _Unfit(
            Message("An exercise needs its right moves or the other hands in the pupil's file.")
        )
    part = {key: question.stored[key] for key in _SHOWN if question.stored.get(key)}
    if at := question.situation:
        part |= {"player": at.seat, "record": stored.record_data(_as_seen(question, at))}
    return replace(stored.unkeyed_from(part), stored=part)


def _as_seen(question: Question, at: Situation) -> Record:
    assert at.record
    record, engine, board = stored.moves_only(at.record), at.kit.engine, at.kit.board
    # A question that looks back does not show what has been dealt since.
    view = question.after if isinstance(question, TapQuestion) else at.view
    if engine.retold:
        events = engine.retold(view)
    else:
        events = engine.conceal(at.rules, record.events, at.seat)
    seen = stored.situation_of(record := replace(record, events=events), at.seat)
    tasks = [(board.moment(each).key, list(at.rules.moves(each))) for each in (view, seen.view)]
    if tasks[0] != tasks[1]:
        raise _Unfit(
            Message("Its position rests on a guessed deal, which would show the other hands.")
        )
    return record


def _stamp(shown: Lesson) -> Stamp:
    """Hand-ins must outlast an upgrade, so this rests on no markup and no record's format."""

    def asked(question: Question) -> object:
        at = question.situation
        moves = at and at.record and [at.seat, at.names, [event.move for event in at.record.events]]
        return [question.text, question.stored["ask"], question.choices, moves]

    words = [[step.title, re.sub(r"<[^>]*>|\s", "", str(step.body))] for step in shown.steps]
    return Stamp(shown.title, digest([shown.title, *map(asked, shown.questions)]), digest(words))


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]
