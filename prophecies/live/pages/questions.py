"""A step or a question on the class's screens. Until the reveal, none of it tells an answer."""

from contextlib import suppress
from dataclasses import replace

from prophecies.core.errors import PropheciesError
from prophecies.core.messages import SENTENCE_GAP, Message, paragraph
from prophecies.drawing.html import Content, flags, h, marked_up
from prophecies.drawing.markdown import phrase
from prophecies.kit.question import Mode, Step, Work
from prophecies.live.model.room import Room
from prophecies.live.model.settings import LESSON
from prophecies.live.model.store import Answer, Draft
from prophecies.live.pages import answers, displays
from prophecies.live.pages.answers import PASSED
from prophecies.pages.framework.controls import Action
from prophecies.pages.framework.page import Component, Frame
from prophecies.pages.learn.attempt import TYPED, Attempt, attempt_frame, step_frame
from prophecies.questions.numbers import LONGEST

_WHO_SEES = Message("Your teacher sees your answer. The class sees only the totals.")
_PASSED = Message.counted("{count} of {pupils} have passed", "{count} of {pupils} have passed")
_ANSWERED = Message.counted(
    "{count} of {pupils} have answered", "{count} of {pupils} have answered"
)
_STOPPED = Message.within("an answer with its full stop", "{answer}.")
_UNSENT = Message("Your answer is not sent yet.")
_UNCHANGED = Message("Your change is not sent yet.")
_NEVER_SENT = Message("You began an answer, but did not send it.")


def _where(room: Room) -> Content:
    is_lesson, number = room.activity.kind == LESSON, room.activity.step
    where = Message("Step {number} of {total}", number=number)
    return is_lesson and h("span.pp-soft", where.filled(total=len(room.lesson.steps)))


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
    results, charts = answers.revealed(room, question)
    is_told = bool(room.accepted) and not room.rated  # a poll's bars say it
    solution = is_told and h("p.right.pp-text", answers.solution(question))
    board = board and [board, answers.reasons(room, question)]
    frame = step_frame(step, number, board, above, [solution, bottom], results, *side)
    return replace(frame, charts=charts)


def wall_frame(room: Room, step: Step, controls: Content = None, *side: Content) -> Frame:
    """Draw the step for the projector, or with `controls` for the teacher."""
    question = step.question
    heading = _PASSED if question and question.is_exercise else _ANSWERED
    is_open = question is not None and room.accepted is None
    count = is_open and displays.answered(room, heading, at_desk=controls is not None)
    return _shut(room, step, _where(room), controls, count, *side)


class AskedStep(Component):
    """The step on one pupil's phone. The store holds every tap, so a new connection goes on."""

    def __init__(self, room: Room, pupil_id: int, step: Step) -> None:
        self._room, self._pupil_id = room, pupil_id
        self._topic = f"question {room.activity.id} {room.activity.question}"
        self._ask(step)

    def _ask(self, step: Step) -> None:
        self._step, self._draft = step, Draft()
        self._attempt = Attempt(step.question, self._picked, sealed=True) if step.question else None
        if self._attempt:
            self._attempt.on_typing = self.typing

    def follow(self) -> None:
        """Take up what was done on an earlier connection, in another tab or another language."""
        room = self._room
        if room.activity.kind == LESSON and (step := room.step) and step is not self._step:
            self._ask(step)
        attempt = self._attempt
        if attempt and (draft := room.store.draft(self._pupil_id, self._topic)) != self._draft:
            attempt.begin()
            attempt.resume(Work(tuple(draft.parts), tuple(draft.picks)))
            self._draft, attempt.begun = draft, draft.typed
            if attempt.question.is_exercise and draft.answer is not None:
                attempt.give(draft.answer)

    def _keep(self, draft: Draft) -> None:
        self._room.store.keep_draft(self._pupil_id, self._topic, draft)
        self._draft = draft

    def typing(self, form: Action) -> None:
        """The last keys can be reported after the answer that they made."""
        typed, own = form.fields.get(TYPED, "")[:LONGEST], self._room.answers.get(self._pupil_id)
        is_sent = False
        if own and (question := self._step.question):
            with suppress(PropheciesError):  # it is only half typed
                is_sent = question.take(Work(), typed, Mode.SEALED).answer == own.notation
        self._keep(Draft(typed=typed, answer=typed if is_sent else None))

    def _picked(self) -> None:
        assert self._attempt
        attempt, room, question = self._attempt, self._room, self._attempt.question
        answer = attempt.answer if attempt.solved or not question.is_exercise else None
        if answer is not None and question.is_exercise:
            room.answer(self._pupil_id, PASSED)
        elif answer is not None:
            attempt.answer = None  # or a later tap here would undo an answer given in another tab
            mark = bool(question.check(answer)) if room.activity.kind == LESSON else None
            room.give(self._pupil_id, answer, mark)
        draft = Draft(list(attempt.work.parts), list(attempt.work.picks), answer=answer)
        if answer is not None or draft != replace(self._draft, answer=None):  # else it was refused
            self._keep(draft)

    @property
    def _is_unsent(self) -> bool:
        """Say whether the phone shows taps or a number that are not the pupil's answer."""
        draft, question = self._draft, self._step.question
        is_begun = draft.parts or draft.picks or draft.typed.strip()
        return bool(is_begun and draft.answer is None and question and not question.is_exercise)

    def tick(self, number: int) -> None:
        if self._attempt:
            self._attempt.tick(number)

    def _said(self, own: Answer) -> Content:
        question = self._step.question
        assert question
        words = _STOPPED.filled(answer=answers.words_for(question, own))
        answer = answers.shown(question, own.notation, words)
        return marked_up(Message("Your answer: {answer}", answer=answer))

    def _own(self) -> Content:
        own, room, step = self._room.answers.get(self._pupil_id), self._room, self._step
        if not step.question:
            return None
        if step.question.is_exercise or own == PASSED:
            return own and h("p.right", answers.words_for(step.question, own))
        if room.accepted is None and self._is_unsent:
            before = own and [SENTENCE_GAP, self._said(own)]
            return h("p.pp-text.pp-unsent", h("b", _UNCHANGED if own else _UNSENT), before)
        if room.accepted is None:
            given = own and [
                self._said(own),
                SENTENCE_GAP,
                Message("You can change it until the reveal."),
            ]
            return h("p.pp-text", given or _WHO_SEES)
        if not own:
            return h("p", _NEVER_SENT if self._is_unsent else Message("You gave no answer."))
        said = [self._said(own), SENTENCE_GAP]
        if own.mark is None:
            return h("p.pp-text", said)
        reason = answers.reason_for(room, own.notation)
        if own.mark:
            why = paragraph(Message("Right!"), reason)
        else:
            why = reason or step.question.check(step.question.read_stored(own.notation)).feedback
        return h(f"p.pp-text{flags(right=own.mark, wrong=not own.mark)}", said, phrase(why))

    def frame(self) -> Frame:
        room = self._room
        if room.accepted is None:
            number = room.activity.step
            frame = attempt_frame(self._step, number, self._attempt, _where(room), self._own())
            look = flags(unsent=self._is_unsent, sent=self._draft.answer is not None)
            return replace(frame, body=h(f"div{look}", frame.body))
        self._step = room.step or self._step  # a replay's question has only now got its answers
        return _shut(room, self._step, _where(room), self._own())
