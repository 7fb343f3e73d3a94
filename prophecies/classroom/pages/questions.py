"""A step or a question on the class's screens. Until the reveal, none of it tells an answer."""

from collections import Counter
from dataclasses import replace
from typing import Any

from prophecies.classroom.model.room import Room
from prophecies.classroom.model.settings import LESSON
from prophecies.classroom.model.store import Answer
from prophecies.classroom.pages import displays
from prophecies.core.words import counted
from prophecies.drawing.html import Content, flags, h, table
from prophecies.drawing.layout import chart_box, panel
from prophecies.kit.question import Mode, Question, Step, Work
from prophecies.pages.framework.page import Frame, Page
from prophecies.pages.learn.attempt import Attempt, attempt_frame, solution_words, step_frame

PASSED = Answer("passed", "Passed ✓", True)
_ANSWERS_SHOWN = 8
_UNCHOSEN_SHOWN = 3  # of the right answers that nobody gave


def _where(room: Room) -> Content:
    is_lesson, number = room.activity.kind == LESSON, room.activity.step
    return is_lesson and h("span.pp-soft", f"Step {number} of {len(room.lesson.steps)}")


def _bars(room: Room, question: Question) -> list[dict[str, Any]]:
    """Count the answers: the most common ones, and the right ones even if nobody gave them."""
    votes = Counter((answer.words, bool(answer.mark)) for answer in room.answers.values())
    shown = dict(votes.most_common(_ANSWERS_SHOWN))
    given = {words for words, _ in shown}
    rights = [] if question.is_exercise else list(map(question.say, room.accepted or ()))
    unchosen = [words for words in rights if words not in given][:_UNCHOSEN_SHOWN]
    shown |= {(words, True): votes[words, True] for words in unchosen}
    shown |= {(choice, False): 0 for choice in question.choices if choice not in {*given, *rights}}
    for is_right in (True, False):
        if rest := sum(n for key, n in votes.items() if key not in shown and key[1] is is_right):
            shown[f"Other {'right' if is_right else 'wrong'} answers", is_right] = rest
    return [
        {"answer": f"✓ {words}" if is_right else words, "pupils": n, "right": is_right, "order": at}
        for at, ((words, is_right), n) in enumerate(shown.items())
    ]


def _coach(room: Room, question: Question) -> Content:
    """Set the coach's values beside the answers to a replay's question."""
    activity, coach = room.activity, room.kit.coach
    if activity.values is None:
        return None
    votes, values = Counter(answer.notation for answer in room.answers.values()), activity.values
    moves = dict.fromkeys([*dict(votes.most_common(_ANSWERS_SHOWN)), *list(values)[:2]])
    best = next(iter(values), None)

    def row(move: str) -> list[Content]:
        value = "" if values.get(move) is None else f"{values[move]:.2f}"
        return [h("b", question.say(move)), votes[move], [value, move == best and " ★"]]

    real = [e.move for e in room.line.events[activity.step :] if e.seat == activity.asked][:1]
    unit = coach.unit if coach and any(values.values()) else ""
    key = unit and f"★ is the coach's choice. Its numbers are {unit}. "
    return [
        unit and table(["Move", "Pupils", "Coach"], map(row, moves)),
        h("p.pp-soft.pp-small", key, (f"In the game: {question.say(move)}." for move in real)),
    ]


def _revealed(room: Room, question: Question) -> tuple[Content, dict[str, Any]]:
    right = sum(bool(answer.mark) for answer in room.answers.values())
    count = counted(len(room.answers), "answer")
    title = f"{right} right, of {count}" if room.accepted else count
    box = chart_box("answers", "The class's answers", ".short")
    chart = {"answers": {"spec": "answers", "data": {"rows": _bars(room, question)}}}
    return panel(title, box, _coach(room, question), look=".pp-results"), chart


def _shut(room: Room, step: Step, above: Content, bottom: Content, *side: Content) -> Frame:
    """Draw a step that takes no answers: the question as it is asked, or else its solution."""
    question, number = step.question, room.activity.step
    if not question:
        return step_frame(step, number, None, above, bottom, *side)
    settled = None if question.is_exercise else next(iter(room.accepted or ()), None)
    slide = question.draw(Work(), Mode.SHUT, settled)
    board = slide.figure and h("div.pp-stack", slide.figure, inert=True)
    if room.accepted is None:
        choices = slide.controls and h("div", slide.controls, inert=True)
        return step_frame(step, number, board, above, [choices, bottom], *side)
    results, charts = _revealed(room, question)
    solution = bool(room.accepted) and h("p.right.pp-text", solution_words(question))
    frame = step_frame(step, number, board, above, [solution, bottom], results, *side)
    return replace(frame, charts=charts)


def wall_frame(room: Room, step: Step, controls: Content = None, *side: Content) -> Frame:
    """Draw the step for the projector, or with `controls` for the teacher."""
    question = step.question
    verb = "have passed" if question and question.is_exercise else "have answered"
    count = question is not None and room.accepted is None and displays.answered(room, verb)
    return _shut(room, step, _where(room), controls, count, *side)


class AskedPage(Page):
    """The step on one pupil's phone."""

    def __init__(self, room: Room, pupil_id: int, step: Step) -> None:
        self._room, self._pupil_id, self._step = room, pupil_id, step
        self._attempt = Attempt(step.question, self._picked, sealed=True) if step.question else None

    def _picked(self) -> None:
        assert self._attempt
        attempt, room, question = self._attempt, self._room, self._attempt.question
        if question.is_exercise:
            if attempt.solved:
                room.answer(self._pupil_id, PASSED)
        elif (answer := attempt.answer) is not None:
            mark = bool(question.check(answer)) if room.activity.kind == LESSON else None
            room.answer(self._pupil_id, Answer(answer, question.say(answer), mark))
            attempt.answer = None  # or a later tap here would undo an answer given in another tab

    def tick(self, number: int) -> None:
        if self._attempt:
            self._attempt.tick(number)

    def _own(self) -> Content:
        own, room, step = self._room.answers.get(self._pupil_id), self._room, self._step
        if not step.question:
            return None
        if step.question.is_exercise or own == PASSED:
            return own and h("p.right", own.words)
        if room.accepted is None:
            given = own and f"Your answer: {own.words}. You can change it until the reveal."
            return h("p.pp-text", given or "Nobody sees your answer before the reveal.")
        if not own:
            return h("p", "You gave no answer.")
        said = f"Your answer: {own.words}. "
        if own.mark is None:
            return h("p.pp-text", said)
        why = "Right!" if own.mark else step.question.check(own.notation).feedback
        return h(f"p.pp-text{flags(right=own.mark, wrong=not own.mark)}", said, why)

    def frame(self) -> Frame:
        room = self._room
        if room.accepted is None:
            number = room.activity.step
            return attempt_frame(self._step, number, self._attempt, _where(room), self._own())
        self._step = room.step or self._step  # a replay's question has only now got its answers
        return _shut(room, self._step, _where(room), self._own())
