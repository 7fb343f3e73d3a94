"""The tutorial and the rules."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from prophecies.core.errors import IllegalMove
from prophecies.core.words import parse_count
from prophecies.drawing.html import Content, flags, h
from prophecies.drawing.layout import panel, stage
from prophecies.kit import AnyKit
from prophecies.kit.board import Picks
from prophecies.kit.parts import Lesson
from prophecies.pages.choosers import game_tabs
from prophecies.pages.documents import printable, rules_summary
from prophecies.pages.framework.component import button, clickable, go_button, on_signal
from prophecies.pages.framework.page import Download, Frame, Page, Query

_BOT_PAUSE_MS = 900


class LessonStep:
    """One lesson being worked through: in the tutorial, in class, or as a quiz."""

    def __init__(self, lesson: Lesson, passed: Callable[[], None] = lambda: None) -> None:
        self.lesson, self._passed = lesson, passed
        self.picks: Picks = ()
        self.mistake = ""

    def pick(self, picked: str) -> None:
        self.mistake = ""
        try:
            self.picks = self.lesson.answer(self.picks, picked)
        except IllegalMove as refusal:
            self.mistake = str(refusal)
        if self.lesson.show(self.picks).passed:
            self._passed()

    def tick(self, number: int) -> None:
        auto = self.lesson.show(self.picks).auto
        if auto and number == len(self.picks):
            self.pick(auto)

    def frame(self, above: Content, buttons: Callable[[bool], Content], place: int = 0) -> Frame:
        """`buttons` is told whether the lesson has just been passed."""
        lesson, slide = self.lesson, self.lesson.show(self.picks)
        remark = self.mistake or slide.remark
        side = [
            panel("", above, h("h2", lesson.title), h("p", lesson.text), look=".pp-lesson"),
            h(
                "div.pp-verdict",
                remark and h(f"p{flags(right=slide.passed, wrong=self.mistake)}", remark),
                h("div.pp-row", buttons(slide.passed)),
            ),
        ]
        board = h("div", on_signal(slide.board, "pick", self.pick), data_id=place)
        return Frame(
            stage(h("strong", lesson.task), board, side, look=".lesson"),
            spoken=remark or f"{lesson.title}. {lesson.text} {lesson.task}",
            tick=(_BOT_PAUSE_MS, len(self.picks)) if slide.auto else None,
            place=place,
        )


class LearnPage(Page):
    section = "learn"

    def __init__(self, kit: AnyKit, query: Query) -> None:
        self.kit = kit
        self.lessons = kit.tutorial.lessons()
        self.passed = {parse_count(number) for number in str(query.get("passed", "")).split("-")}
        self.passed &= set(range(1, len(self.lessons) + 1))
        self.step(parse_count(query.get("step"), 1))

    def step(self, number: int) -> None:
        self.number = min(max(number, 1), len(self.lessons) + 1)  # one more for the last page
        lesson = self.lessons[min(self.number, len(self.lessons)) - 1]
        self.current = LessonStep(lesson, lambda: self.passed.add(self.number))

    @property
    def token(self) -> str:
        return str(self.number)

    def tick(self, number: int) -> None:
        self.current.tick(number)

    def frame(self) -> Frame:
        query = {"step": self.number, "passed": "-".join(map(str, sorted(self.passed)))}
        if self.number > len(self.lessons):
            return Frame(h("div.pp-sheet.narrow", self._ending()), query, place=self.number)
        puzzles = bool(self.kit.coach) and go_button(
            "Know the rules? Solve puzzles", "learn?puzzle=1", ".link.pp-small"
        )
        above = [
            self.number == 1 and [game_tabs(self.kit, "learn"), h("div", puzzles)],
            self._dots(),
        ]
        return replace(self.current.frame(above, self._buttons, self.number), query=query)

    def _buttons(self, passed: bool) -> Content:
        done, number = self.number in self.passed, self.number
        label, look = ("Next", ".main") if done else ("Skip", "")
        return [
            button("Back", self.step, number - 1, disabled=number == 1),
            h("span.pp-soft", f"Step {number} of {len(self.lessons)}"),
            button(label, self.step, number + 1, look=look, data_focus=passed, data_key="n"),
        ]

    def _dots(self) -> Content:
        dots = (
            clickable(
                f"button{flags(passed=number in self.passed)}",
                None,
                self.step,
                number,
                type="button",
                title=lesson.title,
                aria_label=f"Step {number}: {lesson.title}"
                + (", passed" if number in self.passed else ""),
                aria_current="step" if number == self.number else None,
                tabindex=0 if number == self.number else -1,
            )
            for number, lesson in enumerate(self.lessons, 1)
        )
        return h("div.pp-dots", dots, data_group=True)

    def _ending(self) -> Content:
        skipped = sorted(set(range(1, len(self.lessons) + 1)) - self.passed)
        return [
            self.kit.board.cover(),
            h("h1", "Nearly there" if skipped else "You know the game"),
            h("p", f"You passed {len(self.passed)} of {len(self.lessons)} steps."),
            self._dots(),
            h(
                "div.pp-row",
                go_button("Play a game", "play?new=1", ".main.big", data_focus=True),
                bool(self.kit.coach) and go_button("Solve puzzles", "learn?puzzle=1"),
                go_button("Watch a sample", "replay"),
                bool(skipped) and button("Try the steps I skipped", self.step, skipped[0]),
            ),
        ]


class QuizPage(Page):
    """One lesson on its own, such as the quiz that ends a game."""

    def __init__(self, back: Page, lesson: Lesson, query: Query) -> None:
        self.section, self.kit = back.section, back.kit
        self._back, self._query, self.current = back, query, LessonStep(lesson)

    def done(self) -> Page:
        return self._back

    def frame(self) -> Frame:
        frame = self.current.frame(
            None, lambda over: button("Done", self.done, look=flags(main=over))
        )
        return replace(frame, query=self._query)


class RulesPage(Page):
    section = "rules"

    def __init__(self, kit: AnyKit) -> None:
        self.kit = kit

    def frame(self) -> Frame:
        offer = h("div.pp-row", BlankSheet(self.kit, "A copy to print").draw())
        return Frame(
            h("div.pp-sheet", game_tabs(self.kit, "rules"), rules_summary(self.kit), offer)
        )


class BlankSheet(NamedTuple):
    kit: AnyKit
    label: str

    def draw(self) -> Content:
        return button(self.label, self.blank)

    def blank(self) -> Download:
        return Download("score-sheet.html", printable(self.kit).encode())
