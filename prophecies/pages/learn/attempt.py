"""One learner at one question: in a lesson, a puzzle, a quiz, a notebook's cell or a class."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import methodcaller

from prophecies.core.errors import NotationError, PropheciesError
from prophecies.core.messages import Message, Words, paragraph
from prophecies.drawing.html import Content, Html, flags, h
from prophecies.drawing.layout import panel, stage
from prophecies.drawing.markdown import phrase, plainly
from prophecies.kit.question import GO_ON, Mode, Question, Slide, Step, Verdict, Work
from prophecies.pages.framework.controls import Action, Control, button, form_button, on_signal
from prophecies.pages.framework.page import Frame
from prophecies.questions.numbers import LONGEST

TYPED = "answer"  # the name of the field for a number
_REPLY_PAUSE_MS = 900


class Attempt:
    def __init__(
        self, question: Question, changed: Callable[[], None] = lambda: None, sealed: bool = False
    ) -> None:
        """`changed` is called after each pick. A `sealed` attempt gets no verdict or solution."""
        self.question, self._changed = question, changed
        self.mode = Mode.SEALED if sealed and not question.is_exercise else Mode.PRACTICE
        self._may_ask = not sealed
        self.missed = False  # a wrong answer was given, or the solution was shown
        self.on_typing: Callable[[Action], None] | None = None  # hears each change of the field
        self.begun = ""  # what the field holds at first
        self.begin()

    def begin(self) -> None:
        self.work = Work()
        self.answer: str | None = None
        self.verdict: Verdict | None = None
        self._settled: str | None = None
        self._hinted = False
        self._unread: Words = ""  # why the last pick could not be read, which is no miss
        self._judge: Callable[[Question], Verdict] | None = None  # what gave the verdict

    def reword(self, question: Question) -> None:
        """Go on with the same question in another language. The work and the answer stay."""
        if question is not self.question:
            self.question = question
            if self.verdict is not None and self._judge:
                self.verdict = self._judge(question)

    @property
    def solved(self) -> bool:
        return bool(self.verdict)

    @property
    def is_over(self) -> bool:
        return self._settled is not None

    @property
    def is_unread(self) -> bool:
        """Whether the last pick, such as a typed number, could not be read."""
        return bool(self._unread)

    def resume(self, work: Work) -> None:
        """Take up work from a file, unless it no longer fits the question."""
        try:
            self.question.draw(work, self.mode)
        except (PropheciesError, LookupError, ValueError):
            return
        self.work = work

    def pick(self, picked: str) -> None:
        if self.is_over:
            return
        self._unread = ""
        try:
            work, answer = self.question.take(self.work, picked, self.mode)
        except NotationError as doubt:
            self._unread = doubt.words
            return
        except PropheciesError as refusal:
            self.verdict, self.missed = Verdict(False, refusal.words), True
            self._judge = partial(_refusal, self.work, picked, self.mode)
        else:
            self.work, self.verdict = work, None
            if answer is not None:
                self.give(answer)
        self._changed()

    def give(self, answer: object) -> None:
        try:
            self.answer = self.question.read(answer)
        except PropheciesError:
            self.answer = None
        if self.mode is Mode.SEALED:
            return
        self._judge = methodcaller("check", answer)
        self.verdict = self._judge(self.question)
        self._settled = self.answer if self.verdict else None
        if not self.verdict:
            self.work, self.missed = Work(picks=self.work.picks), True

    def typed(self, form: Action) -> None:
        self.pick(form.fields.get(TYPED, ""))

    def hint(self) -> None:
        self._hinted = True

    def solve(self) -> None:
        self.missed = self.missed or not self.solved
        self.verdict, self._settled, self._unread = None, self.question.solutions[0], ""

    def again(self) -> None:
        self.begin()
        self._changed()

    def tick(self, number: int) -> None:
        if number == len(self.work.parts) and self._slide().goes_on:
            self.pick(GO_ON)

    def _slide(self) -> Slide:
        return self.question.draw(
            self.work, Mode.SHUT if self.is_over else self.mode, self._settled
        )

    def _remark(self, slide: Slide) -> Words:
        if self.verdict is not None:
            return self.verdict.remark
        return solution_words(self.question) if self.is_over else slide.remark

    def _aids(self) -> Content:
        question = self.question
        if self.is_over:
            return self._may_ask and button(Message("Try again"), self.again, look=".link")
        return [
            question.hint
            and not self._hinted
            and button(Message("Hint"), self.hint, look=".link", data_key="h"),
            # Translators: On a phone this shares a line with Back, Hint and Skip.
            self._may_ask and button(Message("Show the answer"), self.solve, look=".link"),
        ]

    def parts(self, remark: Words = "", aid: Content = None) -> tuple[Html, Html, Frame]:
        """Return the board, the verdict with the controls, and a frame that lacks only its body.

        A `remark` takes the place of the question's own, and an `aid` joins its links.
        """
        slide = self._slide()
        remark = self._unread or remark or self._remark(slide)
        is_wrong = self.verdict is not None and not self.verdict and not self._unread
        is_hinted = self._hinted and not self.is_over
        hint = is_hinted and h("p.pp-hint.pp-text", phrase(self.question.hint))
        said = remark and h(f"p.pp-text{flags(right=self.solved, wrong=is_wrong)}", phrase(remark))
        verdict = h(
            "div.pp-stack",
            h("div.pp-remarks", said, hint),  # always there, so that the field keeps what is typed
            on_signal(slide.controls, "pick", self.pick),
            slide.takes_text and self._field(),
            h("div.pp-row.pp-aids", self._aids(), aid),
        )
        tick = (_REPLY_PAUSE_MS, len(self.work.parts)) if slide.goes_on else None
        spoken = plainly(remark or (self.question.hint if hint else self.question.text))
        return (
            on_signal(slide.figure, "pick", self.pick),
            verdict,
            Frame(Html(), spoken=spoken, tick=tick),
        )

    def _field(self) -> Html:
        field = h(
            "input.pp-input",
            type="text",
            value=(self.answer or self.begun or None) if self.mode is Mode.SEALED else None,
            maxlength=LONGEST,
            autocomplete="off",
            # Translators: Ways to type a number. Use your own decimal sign.
            placeholder=Message("3, 0.25, 25% or 1/4"),
            aria_label=Message("Your answer"),
            data_field=TYPED,
            data_focus=True,
            data_change=self.on_typing and self.on_typing.__name__,
        )
        if heard := self.on_typing:
            field = field.carrying(Control(heard.__name__, None, heard, heard))
        return h(
            "div.pp-row.pp-typed",
            field,
            form_button(
                Message.within("a button that sends an answer", "Answer"),
                self.typed,
                ".main",
                data_submit=True,
            ),
        )


def _refusal(work: Work, picked: str, mode: Mode, question: Question) -> Verdict:
    try:
        question.take(work, picked, mode)
    except PropheciesError as refusal:
        return Verdict(False, refusal.words)
    return Verdict(False, "")


def solution_words(question: Question) -> Words:
    return paragraph(Message("The answer: {right}.", right=question.solution), question.why_right)


def step_frame(
    step: Step,
    number: int,
    board: Content,
    above: Content,
    bottom: Content,
    *side: Content,
    look: str = "",
) -> Frame:
    """Lay out a step: its words beside its figures, and `bottom` within a thumb's reach."""
    prose = h("div.pp-prose", step.body if isinstance(step.body, Html) else h("p", step.body))
    figures = [figure.drawn for figure in step.figures]
    is_only_words = not figures and not board
    words = panel(
        "", above, h("h2", phrase(step.title)), not is_only_words and prose, look=".pp-lesson"
    )
    asked = h("strong.pp-text", phrase(step.question.text), dir="auto") if step.question else None
    main = h("div.pp-stack", is_only_words and [prose, asked], figures, board, data_id=number)
    column = [words, h("div.pp-verdict", bottom, data_id=number), side]
    look = f".lesson{look}" + flags(words=is_only_words)
    body = stage(None if is_only_words else asked, main, column, look=look)
    return Frame(body, spoken=plainly(step.title), place=number)


def attempt_frame(
    step: Step,
    number: int,
    attempt: Attempt | None,
    above: Content,
    buttons: Content,
    *side: Content,
) -> Frame:
    """The step may be in another language than that in which the attempt was begun."""
    if attempt is None:
        return step_frame(step, number, None, above, buttons, *side)
    attempt.reword(step.question or attempt.question)
    board, verdict, frame = attempt.parts()
    body = step_frame(step, number, board, above, [verdict, buttons], *side).body
    return replace(frame, body=body, place=number)
