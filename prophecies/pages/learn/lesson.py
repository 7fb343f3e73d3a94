"""A lesson to step through alone: the tutorial, a quiz, or puzzles."""

from dataclasses import replace
from typing import NamedTuple

from prophecies import catalog
from prophecies.core.messages import Message, Words
from prophecies.core.words import parse_count
from prophecies.drawing.html import Content, flags, h
from prophecies.drawing.markdown import plainly
from prophecies.kit import AnyKit
from prophecies.kit.question import Lesson, Question, Step
from prophecies.pages.choosers import game_tabs
from prophecies.pages.context import Context
from prophecies.pages.framework.controls import (
    Confirmation,
    button,
    clickable,
    go_button,
)
from prophecies.pages.framework.page import Frame, Page, Query
from prophecies.pages.learn.attempt import Attempt, attempt_frame
from prophecies.pages.learn.progress import Progress


class _Wording(NamedTuple):
    """What a lesson calls its steps."""

    size: Message
    where: Message
    dot: Message
    score: Message
    full_score: Message


_STEPS = _Wording(
    Message.counted("{title}: {count} step.", "{title}: {count} steps."),
    Message("Step {number} of {total}"),
    Message("Step {number}: {title}"),
    Message.counted(
        "You passed {passed} of {count} step.", "You passed {passed} of {count} steps."
    ),
    Message.counted(
        "You passed {passed} of {count} step, {at_once} at the first try.",
        "You passed {passed} of {count} steps, {at_once} at the first try.",
    ),
)
_WORDINGS = {
    "step": _STEPS,
    "question": _Wording(
        Message.counted("{title}: {count} question.", "{title}: {count} questions."),
        Message("Question {number} of {total}"),
        Message("Question {number}: {title}"),
        Message.counted(
            "You passed {passed} of {count} question.", "You passed {passed} of {count} questions."
        ),
        Message.counted(
            "You passed {passed} of {count} question, {at_once} at the first try.",
            "You passed {passed} of {count} questions, {at_once} at the first try.",
        ),
    ),
    "puzzle": _Wording(
        Message.counted("{title}: {count} puzzle.", "{title}: {count} puzzles."),
        Message("Puzzle {number} of {total}"),
        Message("Puzzle {number}: {title}"),
        Message.counted(
            "You passed {passed} of {count} puzzle.", "You passed {passed} of {count} puzzles."
        ),
        Message.counted(
            "You passed {passed} of {count} puzzle, {at_once} at the first try.",
            "You passed {passed} of {count} puzzles, {at_once} at the first try.",
        ),
    ),
}
# Translators: {step} is a text such as "Step 3: Follow the Future".
_PASSING = {"passed": Message("{step}, passed"), "answered": Message("{step}, answered")}


def first_kit(lesson: Lesson) -> AnyKit:
    return catalog.kit_or_default(next((step.game for step in lesson.steps if step.game), ""))


class LessonPage(Page):
    section = "learn"
    noun, passing = "step", "passed"  # keys of the two tables above

    def __init__(self, kit: AnyKit, lesson: Lesson, progress: Progress, number: int = 0) -> None:
        """With no `number`, it goes on where the learner was."""
        self.kit, self.lesson, self.progress = kit, lesson, progress
        self._sure = Confirmation()
        progress.begin(lesson.questions)
        self.step(number or progress.step)

    def step(self, number: int) -> None:
        steps = self.lesson.steps
        self.number = min(max(number, 1), len(steps) + 1)  # one more for the last page
        question = steps[self.number - 1].question if self.number <= len(steps) else None
        self.progress.go_to(self.number)
        self.attempt = self._attempt_at(question) if question else None
        self._sure.forget()

    def _attempt_at(self, question: Question) -> Attempt:
        attempt = Attempt(question, self._note)
        attempt.resume(self.progress.work(question))
        return attempt

    def _note(self) -> None:
        if attempt := self.attempt:
            self.progress.note(attempt.question, attempt.solved, attempt.missed, attempt.work)

    def start_again(self) -> None:
        self.progress.forget()
        self.step(1)

    @property
    def passed(self) -> set[int]:
        """The numbers of the steps that have been solved."""
        steps = enumerate(self.lesson.steps, 1)
        return {n for n, step in steps if step.question and self.progress.is_solved(step.question)}

    @property
    def token(self) -> str:
        return str(self.number)

    def tick(self, number: int) -> None:
        if self.attempt:
            self.attempt.tick(number)

    def css(self) -> str:
        games = dict.fromkeys([self.kit.id, *(step.game for step in self.lesson.steps)])
        return "".join(catalog.kit_for(game).board.css() for game in games if game)

    def about(self) -> Words:
        return _WORDINGS[self.noun].size.filled(
            title=self.lesson.title, count=len(self.lesson.steps)
        )

    def _query(self) -> Query:
        return {"step": self.number}

    def _above(self) -> Content:
        return self._dots()

    def _onward(self) -> Content:
        """What the last page offers."""
        return go_button(Message("Play a game"), "play?new=1", ".main.big", data_focus=True)

    def frame(self) -> Frame:
        steps, number = self.lesson.steps, self.number
        if number > len(steps):
            return Frame(h("div.pp-sheet.narrow", self._ending()), self._query(), place=number)
        return replace(self._step_frame(steps[number - 1]), query=self._query())

    def _step_frame(self, step: Step) -> Frame:
        return attempt_frame(step, self.number, self.attempt, self._above(), self._buttons())

    def _buttons(self) -> Content:
        number, attempt = self.number, self.attempt
        is_over, is_passed = not attempt or attempt.is_over, number in self.passed
        label, look = (Message("Next"), ".main") if is_over or is_passed else (Message("Skip"), "")
        where = _WORDINGS[self.noun].where.filled(number=number, total=len(self.lesson.steps))
        return h(
            "div.pp-row",
            button(Message("Back"), self.step, number - 1, disabled=number == 1),
            h("span.pp-soft", where, is_passed and " ✓"),
            button(label, self.step, number + 1, look=look, data_focus=is_over, data_key="n"),
        )

    def _dots(self) -> Content:
        passed, dot, passing = self.passed, _WORDINGS[self.noun].dot, _PASSING[self.passing]

        def label(number: int, step: Step) -> Message:
            name = dot.filled(number=number, title=plainly(step.title))
            return passing.filled(step=name) if number in passed else name

        dots = (
            clickable(
                f"button{flags(passed=number in passed)}",
                None,
                self.step,
                number,
                type="button",
                title=plainly(step.title),
                aria_label=label(number, step),
                aria_current="step" if number == self.number else None,
                tabindex=0 if number == self.number else -1,
            )
            for number, step in enumerate(self.lesson.steps, 1)
        )
        return h("div.pp-dots", dots, data_group=True)

    def _ending(self) -> Content:
        questions, passed = self.lesson.questions, self.passed
        steps = enumerate(self.lesson.steps, 1)
        skipped = [number for number, step in steps if step.question and number not in passed]
        at_once = sum(
            self.progress.is_solved(q) and not self.progress.is_missed(q) for q in questions
        )
        score = _WORDINGS[self.noun].full_score if passed else _WORDINGS[self.noun].score
        forget = button(Message("Really forget my progress"), self.start_again)
        return [
            self.kit.board.cover(),
            h("h1", Message("Nearly there") if skipped else Message("Well done")),
            h("p", score.filled(passed=len(passed), count=len(questions), at_once=at_once)),
            self._dots(),
            h(
                "div.pp-row",
                self._onward(),
                bool(skipped) and button(Message("Try those I skipped"), self.step, skipped[0]),
                self._sure.before(forget, Message("Start again"), "again"),
            ),
        ]


class LearnPage(LessonPage):
    def __init__(self, kit: AnyKit, query: Query, context: Context) -> None:
        lesson, progress = context.tutorial(kit.id), Progress(context.home, f"tutorial {kit.id}")
        self._tutorial = context.tutorial
        super().__init__(kit, lesson, progress, parse_count(query.get("step")))

    def frame(self) -> Frame:
        self.lesson = self._tutorial(self.kit.id)  # the viewer may have changed language
        return super().frame()

    def _puzzles(self, label: Message, look: str = "") -> Content:
        return bool(self.kit.coach) and go_button(label, "learn?puzzle=0", look)

    def _above(self) -> Content:
        puzzles = self._puzzles(Message("Know the rules? Solve puzzles"), ".link.pp-small")
        tabs = [game_tabs(self.kit, "learn"), h("div", puzzles)]
        return [self.number == 1 and tabs, self._dots()]

    def _onward(self) -> Content:
        sample = go_button(Message("Watch a sample"), "replay")
        return [super()._onward(), self._puzzles(Message("Solve puzzles")), sample]

    def _ending(self) -> Content:
        return [game_tabs(self.kit, "learn"), super()._ending()]


class PracticePage(LessonPage):
    """One of the context's own lessons."""

    def __init__(self, name: str, query: Query, context: Context) -> None:
        self._name, lesson = name, context.lessons[name]()
        progress = Progress(context.home, f"lesson {name}")
        super().__init__(first_kit(lesson), lesson, progress, parse_count(query.get("step")))

    def _query(self) -> Query:
        return {"lesson": self._name, "step": self.number}


class QuizPage(LessonPage):
    """The quiz that ends a game."""

    noun = "question"

    def __init__(self, back: Page, lesson: Lesson, progress: Progress, game: str = "") -> None:
        """`game` is the saved game's key, for the address."""
        self.section, self._back, self._game = back.section, back, game
        super().__init__(back.kit, lesson, progress)

    def done(self) -> Page:
        return self._back

    def _query(self) -> Query:
        return {"game": self._game, "quiz": 1}

    def _above(self) -> Content:
        return [
            h("div", button(Message("Back to the game"), self.done, look=".link")),
            self._dots(),
        ]

    def _onward(self) -> Content:
        return button(Message("Done"), self.done, look=".main.big", data_focus=True)
