"""Homework that marks itself. The first whole answer counts, and then the question is practice.

web/scorm.js leaves the school's `cmi.suspend_data` in the home, and passes our report on.
"""

import json
import re
from dataclasses import replace

from prophecies.core.messages import Message, in_english, paragraph
from prophecies.drawing.html import Content, h
from prophecies.kit.question import Lesson, Mode, Question, Step
from prophecies.library.home import Home
from prophecies.pages.framework.session import Session
from prophecies.pages.learn.attempt import Attempt
from prophecies.pages.learn.lesson import first_kit
from prophecies.pages.learn.progress import Progress
from prophecies.records.disk import write_bytes
from prophecies.site import built_lessons, host
from prophecies.site.homework.posing import said, titled
from prophecies.site.homework.steps import HomeworkSteps, tapped_so_far

SUSPENDED, REPORT = "suspended", "report.json"
_VERSION = (
    1  # of the suspended text: this, the lesson's mark, the step, and a sign for each question
)
_SIGNS = {True: "1", False: "0", None: "-"}
# Moodle's frame is 500 px high, which would leave the hand out of view.
_IN_A_LOW_FRAME = "@media (max-height: 560px) and (min-width: 800px) { #screen { zoom: .78; } }"
_RESPONSE = 255  # units of UTF-16


def opened(visit: host.Visit) -> Session:
    lesson = built_lessons.loads((host.APP / "lesson").read_bytes())
    mark, held = json.loads((host.APP / "stamp").read_bytes())
    return Session(ScormPage(titled(lesson), mark, held, visit.home))


class ScormPage(HomeworkSteps):
    def __init__(self, lesson: Lesson, mark: str, held: list[int], home: Home) -> None:
        """`held` are the numbers of the steps whose text may tell an earlier question's answer."""
        self._whole, self._mark, self._held, self._home = lesson, mark, held, home
        self._answers: list[dict[str, str]] = []  # of this visit
        path, ids = home.path / SUSPENDED, [question.id for question in lesson.questions]
        stored = path.read_text("utf-8") if path.exists() else ""
        found = re.fullmatch(rf"{_VERSION} {mark} (\d{{1,4}}) ([-01]{{{len(ids)}}})", stored)
        step, signs = found.groups() if found else ("1", "")
        self._marks = {id: sign == "1" for id, sign in zip(ids, signs, strict=False) if sign != "-"}
        super().__init__(first_kit(lesson), lesson, Progress(), int(step))

    def css(self) -> str:
        return super().css() + _IN_A_LOW_FRAME

    def step(self, number: int) -> None:
        steps = [self._shown(n, step) for n, step in enumerate(self._whole.steps, 1)]
        self.lesson = replace(self._whole, steps=steps)
        super().step(number)
        self._report()

    def _shown(self, number: int, step: Step) -> Step:
        """What a class holds back until it goes on waits here for the earlier answers."""
        if number not in self._held:
            return step
        for earlier, before in enumerate(self._whole.steps[: number - 1], 1):
            if (asked := before.question) and not (asked.is_exercise or asked.id in self._marks):
                waits = Message("More is shown here once you have answered step {n}.", n=earlier)
                title = step.title if step.question else self._whole.title
                return replace(step, title=said(title), body=waits, figures=())
        return step

    def _attempt_at(self, question: Question) -> Attempt:
        return Attempt(question, self._note, sealed=question.id not in self._marks)

    def _note(self) -> None:
        assert self.attempt
        question, answer = self.attempt.question, self.attempt.answer
        if answer is None or question.id in self._marks:
            return
        self._marks[question.id] = is_right = bool(question.check(answer))
        response = in_english(question.say(answer)).encode("utf-16-le")[: 2 * _RESPONSE]
        self._answers.append(
            {
                "id": f"question-{question.id}",
                "type": "fill-in",
                "student_response": response.decode("utf-16-le", "ignore"),
                "result": "correct" if is_right else "wrong",
            }
        )
        self.attempt = self._attempt_at(question)
        self.attempt.give(answer)
        self._report()

    def _may_leave(self, attempt: Attempt, typed: str | None) -> bool:
        """An answer that has yet to be given is judged first, and its feedback shown."""
        if attempt.mode is not Mode.SEALED:
            return True
        if typed and typed.strip():
            attempt.pick(typed)
        elif tapped := tapped_so_far(attempt):
            attempt.give(tapped)
            self._note()
        else:
            return True
        return False

    def _report(self) -> None:
        marks = [self._marks.get(question.id) for question in self.lesson.questions]
        signs = "".join(_SIGNS[mark] for mark in marks)
        score = {"min": "0", "max": "100", "raw": f"{100 * marks.count(True) / len(marks):.4g}"}
        values = {
            "cmi.suspend_data": f"{_VERSION} {self._mark} {self.number} {signs}",
            **{f"cmi.core.score.{key}": value for key, value in score.items() if self._marks},
            "cmi.core.lesson_status": "incomplete" if None in marks else "completed",
        }
        report = {"values": values, "answers": self._answers}
        write_bytes(self._home.path / REPORT, json.dumps(report).encode())

    @property
    def passed(self) -> set[int]:
        steps = enumerate(self.lesson.steps, 1)
        return {n for n, step in steps if step.question and step.question.id in self._marks}

    def _above(self) -> Content:
        if not (attempt := self.attempt) or attempt.question.is_exercise:
            return self._dots()
        rule = {
            None: Message("Your first answer counts."),
            True: Message("Your first answer was right."),
            False: Message("Your first answer was wrong. You can try again, for practice."),
        }[self._marks.get(attempt.question.id)]
        return [self._dots(), h("span.pp-soft.pp-small", rule)]

    def _ending(self) -> Content:
        right, left = sum(self._marks.values()), len(self._unanswered())
        score = Message("Your score is {right} of {all}.", right=right, all=len(self._marks) + left)
        return [
            h("h1", Message("Nearly there") if left else Message("All answered")),
            h("p", paragraph(score, Message("You can leave this page, and come back later."))),
            self._dots(),
            h("div.pp-row", self._ways_back()),
            self.kit.board.cover(),
        ]
