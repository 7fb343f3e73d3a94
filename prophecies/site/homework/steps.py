"""What both kinds of homework do with a lesson's steps."""

from collections.abc import Callable

from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Content, Html, h
from prophecies.drawing.layout import language_menu
from prophecies.drawing.markdown import phrase
from prophecies.kit.question import Mode
from prophecies.pages.framework.controls import Action, button
from prophecies.pages.learn.attempt import TYPED, Attempt
from prophecies.pages.learn.lesson import LessonPage
from prophecies.questions.moves import MoveQuestion
from prophecies.questions.taps import DONE, TapQuestion
from prophecies.site.homework.posing import said

# A dot tells that a step is answered. Green would say that it is right.
CSS = """
.pp .pp-dots .passed:not([aria-current]) { --dot: var(--ink); }
.pp .pp-bar.pp-homework { gap: .6em; }
.pp-homework h1 { flex: 1; }
.pp-homework > .pp-btn { flex: none; }
.pp-sheet .pp-btn { overflow-wrap: anywhere; }
.pp-signing > .pp-field { flex-direction: column; align-items: stretch; gap: .2em; }
"""


def title_bar(title: Words, *more: Content) -> Html:
    brand = h("span.pp-brand", h("i", "7", aria_hidden="true"))
    return h(
        "header.pp-bar.pp-homework",
        brand,
        h("h1", phrase(said(title)), dir="auto"),
        more,
        language_menu(),
    )


def tapped_so_far(attempt: Attempt) -> str | None:
    """Return the answer that the taps make, though the pupil has not said that it is all."""
    question, work = attempt.question, attempt.work
    if isinstance(question, MoveQuestion):
        return question.move_of(work)
    is_begun = isinstance(question, TapQuestion) and work.parts
    return question.take(work, DONE, Mode.SEALED).answer if is_begun else None


class HomeworkSteps(LessonPage):
    section, passing = "homework", "answered"

    def css(self) -> str:
        return super().css() + CSS

    def bar(self) -> Html:
        return title_bar(self.lesson.title)

    def handle(self, action: Action, handler: Callable[[Action], object]) -> object:
        """What is typed counts even if the pupil just goes on."""
        attempt, typed = self.attempt, action.fields.get(TYPED)
        if attempt and action.is_for(self.step) and not self._may_leave(attempt, typed):
            return None
        return handler(action)

    def _may_leave(self, attempt: Attempt, typed: str | None) -> bool:
        raise NotImplementedError

    def _buttons(self) -> Content:
        number = self.number
        is_done = not self.attempt or number in self.passed
        look = ".main" if is_done else ""
        return h(
            "div.pp-row",
            button(Message("Back"), self.step, number - 1, disabled=number == 1),
            h(
                "span.pp-soft",
                Message(
                    "Step {number} of {total}", number=number, total=len(self.lesson.steps) + 1
                ),
            ),
            button(
                Message("Next"), self.step, number + 1, look=look, data_focus=is_done, data_key="n"
            ),
        )

    def _unanswered(self) -> list[int]:
        steps, passed = enumerate(self.lesson.steps, 1), self.passed
        return [number for number, step in steps if step.question and number not in passed]

    def _ways_back(self) -> Content:
        left = self._unanswered()
        return [
            button(Message("Back"), self.step, len(self.lesson.steps)),
            bool(left) and button(Message("Go to the first that I left open"), self.step, left[0]),
        ]
