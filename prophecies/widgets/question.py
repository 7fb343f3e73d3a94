"""A question in a notebook's cell, and the tally of them all."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import traitlets
from IPython.core.getipython import get_ipython

from prophecies import catalog
from prophecies.api.game import Game, checked_game, record_of, seat_of
from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message
from prophecies.core.rules import Seat
from prophecies.drawing import svg
from prophecies.drawing.html import Content, flags, h
from prophecies.drawing.markdown import phrase
from prophecies.kit.question import Verdict
from prophecies.lessons import stored
from prophecies.lessons.asking import question_data
from prophecies.pages.framework.page import Component
from prophecies.pages.parts.question import QuestionPart
from prophecies.widgets.page_widget import Mirror, PageWidget
from prophecies.widgets.saving import save_boxes_too


def _request() -> dict[str, Any]:
    """Return what the notebook has told the kernel about the cell that is being run."""
    kernel = getattr(get_ipython(), "kernel", None)
    return dict(kernel.get_parent().get("metadata", {})) if kernel else {}


def _forget_cells(_: object) -> None:
    """A cell that is run again replaces its questions, and a deleted one takes them along."""
    gone = {_request().get("cellId"), *_request().get("deletedCells", ())} - {None}
    if forgotten := [question for question in _asked() if question._cell in gone]:
        for question in forgotten:
            question._is_asked = False
        _recount()


if shell := get_ipython():
    shell.events.register("pre_run_cell", _forget_cells)
    save_boxes_too()  # a box may be shown before its first question is made


class _Tallied(PageWidget):
    def close(self) -> None:
        super().close()
        if self in _open:
            _open.remove(self)
            _recount()


_open: list[_Tallied] = []  # the kernel's questions and tallies


def _asked() -> list["Question"]:
    return [widget for widget in _open if isinstance(widget, Question) and widget._is_asked]


class Question(_Tallied):
    """Ask about a game as it stands now, from one player's view. It never changes the game.

    `accept` gives the right moves, choices or number: one, a list, or a function that tests a move
    or a choice. With none, the coach's near-best moves are right. `ask` names a question that the
    rules judge: "legal", "ranking", "leader", "cubes", "points" or "round". `feedback` is a
    sentence for each answer, or one for all wrong ones. `explanation` comes with the solution.
    `script` lists several moves to play through, with the replies and chance's between them.
    `labels` are shown in place of the `choices`, so that a translation can keep the same answers.

    Traits:
        answer: the latest answer, or None. Setting it answers.
        solved: whether that answer is right.

    >>> game = prophecies.setup(hands={0: "R11 R10"}, future="R", lead=0, bids=["2 2 2 1"] * 4)
    >>> question = Question("Which card cannot be beaten?", game, accept=["R11"])
    >>> question.answer = "R11"
    >>> question.solved
    True
    """

    answer: Any = Mirror()
    solved: Any = Mirror(read_only=True)

    def __init__(
        self,
        text: str,
        game: Game | None = None,
        *,
        player: Seat | str | None = None,
        accept: object = None,
        choices: Iterable[object] | None = None,
        labels: Iterable[str] | None = None,
        within: float | None = None,
        ask: str | None = None,
        script: Iterable[object] | None = None,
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
            labels=labels,
            within=within,
            ask=ask,
            script=script,
            feedback=feedback,
            hint=hint,
            explanation=explanation,
        )
        self._question = stored.question_from(self._data)
        self._key = json.dumps(self._data)  # the same words may ask different things
        self._cell, self._is_asked = _request().get("cellId"), False
        super().__init__(QuestionPart(self._question, given or ()), **traits)
        _open.append(self)

    @property
    def text(self) -> str:
        """The question's words.

        >>> Question("How many cubes make a bid?", accept=7).text
        'How many cubes make a bid?'
        """
        return str(self._question.text)

    def check(self, answer: object) -> Verdict:
        """Judge an answer, and change nothing. The verdict is true if it is right.

        >>> verdict = Question("How many cubes make a bid?", accept=7).check(8)
        >>> bool(verdict), verdict.feedback
        (False, '8 is too high.')
        """
        return self._question.check(answer)

    @traitlets.observe("solved")
    def _tallied(self, _: object) -> None:
        _recount()

    def _note_shown(self) -> None:
        self._is_asked = True
        _recount()

    def _lesson_parts(self) -> list[stored.Part]:
        return [self._data]


class _Marks(Component):
    def draw(self) -> Content:
        # A question that its cell asks again, unchanged, stays solved.
        solved_ones = {each._key for each in _open if isinstance(each, Question) and each.solved}
        marks = {each._key: (each.text, each._key in solved_ones) for each in _asked()}
        solved = sum(is_solved for _, is_solved in marks.values())
        title = Message.counted(
            "You have solved {solved} of {count} question.",
            "You have solved {solved} of {count} questions.",
            len(marks),
            solved=solved,
        )
        rows = (
            h(f"li{flags(passed=is_solved)}", phrase(text), is_solved and " ✓")
            for text, is_solved in marks.values()
        )
        return h("div.pp-stack", h("h2", title), h("ol.pp-tally", rows))

    def about(self) -> Message:
        return Message("The questions that you have solved.")

    def picture(self) -> str:
        how = Message("Run the notebook, and they are ticked off here.")
        return svg.note(str(self.about()), [str(how)])


class Tally(_Tallied):
    """A list of the questions that the notebook shows, which ticks off each as it is solved.

    >>> question, tally = Question("How many cubes make a bid?", accept=7), Tally()
    >>> question.answer = 7
    """

    def __init__(self, **traits: Any) -> None:
        super().__init__(_Marks(), **traits)
        _open.append(self)

    def _lesson_parts(self) -> list[stored.Part]:
        return [{"kind": "nothing"}]  # a class keeps its own marks


def _recount() -> None:
    for widget in _open:
        if isinstance(widget, Tally):
            widget._show()
