"""The tutorial and the rules."""

from prophecies.core.errors import IllegalMove
from prophecies.core.words import parse_count
from prophecies.drawing.html import Content, button, flags, h
from prophecies.drawing.layout import panel, stage
from prophecies.kit import AnyKit
from prophecies.kit.board import Picks
from prophecies.kit.parts import Lesson
from prophecies.pages.choosers import game_tabs
from prophecies.pages.documents import printable, rules_summary
from prophecies.pages.framework.page import Action, Download, Frame, Page, Query

_BOT_PAUSE_MS = 900


class LearnPage(Page):
    section = "learn"

    def __init__(self, kit: AnyKit, query: Query) -> None:
        self.kit = kit
        self.lessons = kit.tutorial.lessons()
        self.passed = {parse_count(number) for number in str(query.get("passed", "")).split("-")}
        self.passed &= set(range(1, len(self.lessons) + 1))
        self._open(parse_count(query.get("step"), 1))

    def _open(self, number: int) -> None:
        self.number = min(max(number, 1), len(self.lessons) + 1)  # one more for the last page
        self.picks: Picks = ()
        self.mistake = ""

    @property
    def token(self) -> str:
        return str(self.number)

    def on_step(self, action: Action) -> None:
        self._open(action.number)

    def on_pick(self, action: Action) -> None:
        lesson, self.mistake = self.lessons[self.number - 1], ""
        try:
            self.picks = lesson.answer(self.picks, action.arg)
        except IllegalMove as refusal:
            self.mistake = str(refusal)
        if lesson.show(self.picks).passed:
            self.passed.add(self.number)

    def on_tick(self, action: Action) -> None:
        auto = self.lessons[self.number - 1].show(self.picks).auto
        if auto and action.number == len(self.picks):
            self.on_pick(Action("pick", auto))

    def frame(self) -> Frame:
        query = {"step": self.number, "passed": "-".join(map(str, sorted(self.passed)))}
        if self.number > len(self.lessons):
            return Frame(h("div.pp-sheet.narrow", self._ending()), query, place=self.number)
        lesson = self.lessons[self.number - 1]
        slide = lesson.show(self.picks)
        remark = self.mistake or slide.remark
        side = [
            panel("", self._steps(), h("h2", lesson.title), h("p", lesson.text), look=".pp-lesson"),
            h(
                "div.pp-verdict",
                remark and h(f"p{flags(right=slide.passed, wrong=self.mistake)}", remark),
                h("div.pp-row", self._buttons(slide.passed)),
            ),
        ]
        return Frame(
            stage(
                h("strong", lesson.task),
                h("div", slide.board, data_id=self.number),
                side,
                look=".lesson",
            ),
            query,
            spoken=remark or f"{lesson.title}. {lesson.text} {lesson.task}",
            tick=(_BOT_PAUSE_MS, len(self.picks)) if slide.auto else None,
            place=self.number,
        )

    def _steps(self) -> Content:
        puzzles = bool(self.kit.coach) and button(
            "Know the rules? Solve puzzles", "go", "learn?puzzle=1", ".link.pp-small"
        )
        return [
            self.number == 1 and [game_tabs(self.kit, "learn"), h("div", puzzles)],
            self._dots(),
        ]

    def _buttons(self, passed: bool) -> Content:
        done, number = self.number in self.passed, self.number
        return [
            button("Back", "step", number - 1, disabled=number == 1),
            h("span.pp-soft", f"Step {number} of {len(self.lessons)}"),
            button(
                "Next" if done else "Skip",
                "step",
                number + 1,
                ".main" * done,
                data_focus=passed,
                data_key="n",
            ),
        ]

    def _dots(self) -> Content:
        dots = (
            h(
                f"button{flags(passed=number in self.passed)}",
                type="button",
                data_act="step",
                data_arg=number,
                title=lesson.title,
                aria_label=f"Step {number}: {lesson.title}{', passed' * (number in self.passed)}",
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
                button("Play a game", "go", "play?new=1", ".main.big", data_focus=True),
                bool(self.kit.coach) and button("Solve puzzles", "go", "learn?puzzle=1"),
                button("Watch a sample", "go", "replay"),
                bool(skipped) and button("Try the steps I skipped", "step", skipped[0]),
            ),
        ]


class QuizPage(Page):
    """One lesson on its own, such as the quiz that ends a game."""

    def __init__(self, back: Page, lesson: Lesson, query: Query) -> None:
        self.section, self.kit = back.section, back.kit
        self.back, self.lesson, self.query = back, lesson, query
        self.picks: Picks = ()

    def on_pick(self, action: Action) -> None:
        self.picks = self.lesson.answer(self.picks, action.arg)

    def on_done(self, action: Action) -> Page:
        return self.back

    def frame(self) -> Frame:
        lesson, slide = self.lesson, self.lesson.show(self.picks)
        remark = slide.remark and h(f"p{flags(right=slide.passed)}", slide.remark)
        side = [
            panel(lesson.title, h("p", lesson.text), look=".pp-lesson"),
            h(
                "div.pp-verdict",
                remark,
                h("div.pp-row", button("Done", "done", look=".main" * slide.passed)),
            ),
        ]
        body = stage(h("strong", lesson.task), slide.board, side, look=".lesson")
        return Frame(body, self.query, spoken=slide.remark or lesson.task)


class RulesPage(Page):
    section = "rules"

    def __init__(self, kit: AnyKit) -> None:
        self.kit = kit

    def on_blank(self, action: Action) -> Download:
        return blank_sheet(self.kit)

    def frame(self) -> Frame:
        offer = h("div.pp-row", button("A copy to print", "blank"))
        return Frame(
            h("div.pp-sheet", game_tabs(self.kit, "rules"), rules_summary(self.kit), offer)
        )


def blank_sheet(kit: AnyKit) -> Download:
    return Download("score-sheet.html", printable(kit).encode())
