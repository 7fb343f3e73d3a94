"""A question in a notebook's cell, and the tally of them all."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import traitlets
from IPython.core.getipython import get_ipython
from ipywidgets.widgets.widget import _instances as open_widgets  # it has no public name

from prophecies import catalog
from prophecies.api.game import Game, checked_game, record_of, seat_of
from prophecies.core.errors import PropheciesError
from prophecies.core.rules import Seat
from prophecies.core.words import counted, spelled
from prophecies.drawing import svg
from prophecies.drawing.html import Html, flags, h, joined
from prophecies.kit.question import Verdict, Work
from prophecies.lessons import stored
from prophecies.lessons.asking import question_data
from prophecies.lessons.writing import question_picture, question_words
from prophecies.pages.framework.page import Frame, Page
from prophecies.pages.learn.attempt import Attempt
from prophecies.widgets.page_widget import Checked, PageWidget


def _running_cell() -> tuple[object, object]:
    """Name the cell that is being run, and this run of it."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    return request.get("metadata", {}).get("cellId"), request.get("header", {}).get("msg_id")


class _QuestionPage(Page):
    section = ""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt, at = attempt, attempt.question.situation
        self.kit = at.kit if at else catalog.kit_for(catalog.DEFAULT_GAME)

    def bar(self) -> Html:
        return Html()

    def tick(self, number: int) -> None:
        self._attempt.tick(number)

    def frame(self) -> Frame:
        attempt = self._attempt
        board, verdict, frame = attempt.parts()
        badge = h("b.pp-solved", "✓ Solved") if attempt.solved else h("b", "Question")
        asked = h("div.pp-prompt", badge, h("strong.pp-text", attempt.question.text, dir="auto"))
        body = joined(
            asked, h("div.pp-stack", board, data_board=True), h("div.pp-verdict", verdict)
        )
        return replace(frame, body=h("div.pp-question", body))

    def about(self) -> str:
        return question_words(self._attempt.question)

    def picture(self) -> str:
        return question_picture(self._attempt.question)


class Question(PageWidget):
    """Ask about a game as it stands now, from one player's view. It never changes the game.

    `accept` gives the right moves, choices or number: one, a list, or a function that tests a move
    or a choice. With none, the coach's near-best moves are right. `ask` names a question that the
    rules judge: "legal", "ranking", "leader", "cubes", "points" or "round". `feedback` is a
    sentence for each answer, or one for all wrong ones. `explanation` comes with the solution.

    Traits:
        answer: the latest answer, or None. Setting it answers.
        solved: whether that answer is right.

    >>> game = prophecies.setup(hands={0: "R11 R10"}, future="R", lead=0, bids=["2 2 2 1"] * 4)
    >>> question = Question("Which card cannot be beaten?", game, accept=["R11"])
    >>> question.answer = "R11"
    >>> question.solved
    True
    """

    answer: Any = Checked(None)
    solved: Any = traitlets.Bool(False, read_only=True)

    def __init__(
        self,
        text: str,
        game: Game | None = None,
        *,
        player: Seat | str | None = None,
        accept: object = None,
        choices: Iterable[object] | None = None,
        within: float | None = None,
        ask: str | None = None,
        feedback: Mapping[Any, str] | str | None = None,
        hint: str = "",
        explanation: str = "",
        **traits: Any,
    ) -> None:
        if game is None and player is not None:
            raise PropheciesError("A question with a `player` needs a game.")
        record = None if game is None else record_of(checked_game(game))
        past = catalog.kit_for(record.game).tutorial.looking_back if record else ()
        awaited = game.awaited if game and ask not in past else ()
        seat = seat_of(game.players, player) if game and player is not None else (*awaited, 0)[0]
        is_list = isinstance(choices, Iterable) and not isinstance(choices, str)
        given = list(choices) if choices is not None and is_list else choices
        self._data = question_data(
            text,
            record,
            seat,
            accept=accept,
            choices=given,
            within=within,
            ask=ask,
            feedback=feedback,
            hint=hint,
            explanation=explanation,
        )
        self._choices = {spelled(choice): choice for choice in given or ()}
        self._attempt = Attempt(stored.question_from(self._data), self._clicked)
        self._key = json.dumps([text, self._data.get("record")])
        self._cell, self._run = _running_cell()
        self._mirrored: object = None  # an answer that came from a click, and so has been given
        super().__init__(_QuestionPage(self._attempt), **traits)
        _recount()

    @property
    def text(self) -> str:
        """The question's words.

        >>> Question("How many cubes make a bid?", accept=7).text
        'How many cubes make a bid?'
        """
        return self._attempt.question.text

    def check(self, answer: object) -> Verdict:
        """Judge an answer, and change nothing. The verdict is true if it is right.

        >>> verdict = Question("How many cubes make a bid?", accept=7).check(8)
        >>> bool(verdict), verdict.feedback
        (False, '8 is too high.')
        """
        return self._attempt.question.check(answer)

    @traitlets.validate("answer")
    def _answered(self, proposal: Any) -> object:
        if proposal.value is not self._mirrored or proposal.value is None:
            self._attempt.begin()
            if proposal.value is not None:
                self._attempt.give(proposal.value)
        self._mirrored = None
        # Before `answer` is told, so that its observers find `solved` up to date.
        self._trait_values["answer"], was = proposal.value, self.answer
        self.set_trait("solved", self._attempt.solved)
        self._trait_values["answer"] = was
        self._show()
        return proposal.value

    def _clicked(self) -> None:
        attempt = self._attempt
        if attempt.answer is not None:
            value = self._choices.get(attempt.answer, attempt.question.value(attempt.answer))
            self._mirrored = value
            self.answer = value
        elif self.answer is not None and attempt.verdict is None and attempt.work == Work():
            self.answer = None  # "Try again"

    @traitlets.observe("solved")
    def _tallied(self, _: object) -> None:
        _recount()

    def _lesson_parts(self) -> list[stored.Part]:
        return [self._data]


class _TallyPage(Page):
    section = ""

    def __init__(self) -> None:
        self.kit = catalog.kit_for(catalog.DEFAULT_GAME)

    def bar(self) -> Html:
        return Html()

    def frame(self) -> Frame:
        asked = [widget for widget in list(open_widgets.values()) if isinstance(widget, Question)]
        latest = {question._cell: question._run for question in asked}
        solved_ones = {question._key for question in asked if question.solved}
        # A cell that is run again replaces its questions, and those that are unchanged stay solved.
        marks = {
            question._key: (question.text, question._key in solved_ones)
            for question in asked
            if question._cell is None or question._run == latest[question._cell]
        }
        solved = sum(is_solved for _, is_solved in marks.values())
        title = f"You have solved {solved} of {counted(len(marks), 'question')}."
        rows = (
            h(f"li{flags(passed=is_solved)}", text, is_solved and " ✓")
            for text, is_solved in marks.values()
        )
        return Frame(h("div.pp-stack", h("h2", title), h("ol.pp-tally", rows)))

    def about(self) -> str:
        return "The questions that you have solved."

    def picture(self) -> str:
        return svg.note(self.about(), ["Run the notebook, and they are ticked off here."])


class Tally(PageWidget):
    """A list of the notebook's questions, which ticks off each as it is solved.

    >>> question, tally = Question("How many cubes make a bid?", accept=7), Tally()
    >>> question.answer = 7
    """

    def __init__(self, **traits: Any) -> None:
        super().__init__(_TallyPage(), **traits)

    def _lesson_parts(self) -> list[stored.Part]:
        return [{"kind": "nothing"}]  # a class keeps its own marks


def _recount() -> None:
    for widget in list(open_widgets.values()):
        if isinstance(widget, Tally):
            widget._show()
