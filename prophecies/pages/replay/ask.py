"""Ask this: the position on show becomes a question in one of the teacher's lessons."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message, Words
from prophecies.core.rules import Seat
from prophecies.drawing.html import Content, Html, h
from prophecies.drawing.layout import panel, stage
from prophecies.kit.coach import THINKING
from prophecies.kit.question import Question, Situation
from prophecies.kit.rated import RatedMove
from prophecies.lessons import asking, editing, library, stored, writing
from prophecies.lessons.editing import Written
from prophecies.library.choices import Choices
from prophecies.pages.context import Context
from prophecies.pages.framework.controls import (
    Action,
    button,
    form_button,
    labelled,
    on_signal,
    select,
    text_field,
)
from prophecies.pages.framework.page import Frame, Page
from prophecies.pages.replay.own_lesson import OwnLessonPage
from prophecies.pages.replay.study import Study, StudyPage
from prophecies.questions.moves import MoveQuestion
from prophecies.records.limits import MAX_NAME
from prophecies.tables.jobs import POLL_MS, BackgroundJob
from prophecies.tables.picker import Picker

_NEW = ""  # in the list of lessons
_TITLE = Message("My lesson")


class AskPage(StudyPage):
    def __init__(
        self, study: Study, back: Page, context: Context, old: Written | None = None
    ) -> None:
        """With `old`, the page mends that question, whichever game it is about."""
        self.study, self._back, self._context, self._old = study, back, context, old
        self._coach: BackgroundJob[Sequence[RatedMove[Any]]] = BackgroundJob(context.workers)
        self._lessons = {path.name: path for path in library.own_lessons(context.home)}
        last = Choices(context.home).recalled().get("lesson", "")
        self._lesson = last if last in self._lessons else _NEW
        self._words: dict[str, Words] = {
            "text": Message("What would you do here?"),
            "explanation": "",
        }
        self._accept: list[str] = []
        self._feedback: dict[str, str] = {}
        self._done = [Action("ask_this")]
        if old:
            self._reopen(stored.question_from(old.part))
            return
        line, step = study.line, study.step
        self.kit, self._seats = study.kit, list(line.choosers(step))
        if not self._seats:
            raise PropheciesError(
                Message("Nobody has a choice at this step. Go to the moment just before a move.")
            )
        self._record = stored.moves_only(replace(study.record, events=line.events), step)
        self._begin(next((seat for seat in self._seats if seat == study.viewer), self._seats[0]))

    def _reopen(self, question: Question) -> None:
        at = question.situation
        assert at and at.record
        self.kit, self._record, self._seats = at.kit, at.record, [at.seat]
        self._begin(at.seat)
        self._accept = list(question.solutions)
        self._feedback = {move: str(said) for move, said in question.feedback.items()}
        self._words = {"text": str(question.text), "explanation": str(question.explanation)}

    def handle(self, action: Action, handler: Callable[[Action], object]) -> object:
        reply = handler(action)
        if reply is None and not action.is_for(self.tick):  # the others leave this page
            self._done.append(Action(action.name, action.arg))
        return reply

    def trail(self) -> list[Action]:
        return [] if self._old else self._done

    def ask_for(self, seat: Seat) -> None:
        if seat != self._at.seat:  # a second press must not drop the answers
            self._begin(seat)

    def _begin(self, seat: Seat) -> None:
        self._at: Situation = stored.situation_of(self._record, seat)
        self._picker = Picker(self.kit, self._at.rules, self._at.names)
        self._accept, self._feedback = [], {}
        self._coach.drop()

    def pick(self, picked: str) -> None:
        if made := self._picker.pick(self._at.state, self._at.seat, picked):
            self.toggle(str(made.move))

    def toggle(self, move: str) -> None:
        if move in self._accept:
            self._accept.remove(move)
        else:
            self._accept.append(move)
        self._feedback.pop(move, None)  # the coach's words were for its own verdict

    def ask_coach(self) -> None:
        self._coach.ask(self._at.seat, self.kit.bots.hints, self._at.view, self._at.names)

    def tick(self, number: int) -> None:
        if self._coach.ready(self._at.seat):
            try:
                self._take(self._coach.answer())
            finally:
                self._coach.drop()

    def _take(self, hints: Sequence[RatedMove[Any]]) -> None:
        """The coach's word becomes the teacher's own, to edit in the notebook."""
        rated = [hint._replace(move=str(hint.move)) for hint in hints]
        judged = MoveQuestion(text="", situation=self._at, rated=rated)
        self._accept = list(judged.solutions)
        self._feedback = {
            each.move: str(each.reason if each.right else judged.against(each.move))
            for each in rated
        }

    def choose_lesson(self, name: str) -> None:
        self._lesson = name

    def add(self, form: Action) -> Page:
        text, title = form.fields.get("text", "").strip(), form.fields.get("title", "").strip()
        if not text:
            raise PropheciesError(Message("Write the question first."))
        if not self._accept:
            raise PropheciesError(
                Message("Make each right move on the table first, or ask the coach.")
            )
        part = asking.question_data(
            text,
            self._record,
            self._at.seat,
            accept=self._accept,
            feedback=self._feedback,
            explanation=form.fields.get("explanation", "").strip(),
        )
        if self._old:
            editing.mend(self._old, part)
            return self.show_lesson(self._old.path)
        cells = writing.question_cells(str(self.kit.board.moment(self._at.view).label), part)
        if path := self._lessons.get(self._lesson):
            editing.extend(path, cells)
        else:
            path = editing.begin(self._context.home, title or str(_TITLE), cells)
        Choices(self._context.home).remember("lesson", path.name)
        return self.show_lesson(path)

    def show_lesson(self, path: Path) -> Page:
        mending = partial(AskPage, self.study, self._back, self._context)
        return OwnLessonPage(self.study, self._back, path, mending)

    def done(self) -> Page:
        old = self._old  # another tab may have removed its lesson
        return self.show_lesson(old.path) if old and old.path.exists() else self._back

    def frame(self) -> Frame:
        at, board = self._at, self.kit.board
        marks = dict.fromkeys(self._accept, "✓")
        drawn = board.draw(at.view, replace(self._picker.scene(True), marks=marks))
        prompt = Message("Make each move that is right for {name}.", name=at.names[at.seat])
        heading = [h("b", board.moment(at.view).label), h("strong", prompt)]
        body = stage(heading, on_signal(drawn, "pick", self.pick), self._form())
        tick = (POLL_MS, 0) if self._coach.key is not None else None
        return Frame(body, self.study.query, spoken=str(prompt), tick=tick)

    def _field(self, label: Words, name: str) -> Html:
        box = h("textarea.pp-input", self._words[name], rows=2, maxlength=1000, data_field=name)
        return h("label.pp-stack.pp-small", label, box)

    def _form(self) -> Html:
        at = self._at
        seats = [
            button(at.names[seat], self.ask_for, seat, aria_pressed=seat == at.seat)
            for seat in self._seats
        ]
        say = MoveQuestion(text="", situation=at, rated=()).say
        right = [button([say(move), " ✕"], self.toggle, move) for move in self._accept]
        is_thinking = self._coach.key is not None
        coach = THINKING if is_thinking else Message("Let the coach choose")
        add = form_button(
            Message("Save") if self._old else Message("Add the question"), self.add, ".main"
        )
        chosen = None if self._old else self._lessons.get(self._lesson)
        return panel(
            Message("Mend the question") if self._old else Message("Ask this"),
            h(
                "div.pp-row.pp-small",
                len(seats) > 1
                and [
                    Message.within(
                        "before buttons with the players whose move it may be", "Ask for"
                    ),
                    seats,
                ],
            ),
            self._field(Message("Your question"), "text"),
            h(
                "div.pp-row.pp-small",
                h("b", Message("Right answers:")),
                right or Message.within("no right answer has been chosen", "none yet"),
            ),
            button(coach, self.ask_coach, disabled=is_thinking),
            self._field(Message("Why, if you like"), "explanation"),
            not self._old and self._where(),
            h("div.pp-tools", add, button(Message("Cancel"), self.done)),
            chosen is not None
            and button(Message("Open that lesson instead"), self.show_lesson, chosen),
        )

    def _where(self) -> Content:
        lessons: dict[str, Words] = {name: path.stem for name, path in self._lessons.items()}
        lessons[_NEW] = Message("A new lesson")
        where = Message.within("before a list of lessons", "Add to")
        named = Message.within("of a new lesson", "Its title")
        title = text_field(named, "title", str(_TITLE), maxlength=MAX_NAME)
        return [
            labelled(where, select(where, lessons, self._lesson, self.choose_lesson)),
            labelled(named, title, hidden=self._lesson != _NEW),
        ]
