"""Ask this: the position on show becomes a question in one of the teacher's lessons."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from prophecies import bundled
from prophecies.core.errors import PropheciesError
from prophecies.core.rules import Seat
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Html, h
from prophecies.drawing.layout import panel, stage
from prophecies.kit.question import Situation
from prophecies.kit.rated import RatedMove
from prophecies.lessons import asking, library, stored, writing
from prophecies.lessons.reading import lesson_at
from prophecies.library.choices import Choices
from prophecies.pages.context import Context
from prophecies.pages.framework.controls import (
    Action,
    button,
    form_button,
    labelled,
    on_signal,
    select,
)
from prophecies.pages.framework.page import Download, Frame, Page
from prophecies.pages.replay.study import Study, StudyPage
from prophecies.questions.moves import MoveQuestion
from prophecies.records.disk import read_bytes
from prophecies.records.limits import MAX_NAME
from prophecies.tables.jobs import POLL_MS, BackgroundJob
from prophecies.tables.picker import Picker

_NEW = ""  # in the list of lessons


class AskPage(StudyPage):
    def __init__(self, study: Study, back: Page, context: Context) -> None:
        self.study, self.kit, self._back, self._home = study, study.kit, back, context.home
        line, step = study.line, study.step
        self._seats = line.choosers(step)
        if not self._seats:
            raise PropheciesError(
                "Nobody has a choice at this step. Go to the moment just before a move."
            )
        self._record = stored.moves_only(replace(study.record, events=line.events), step)
        self._coach: BackgroundJob[Sequence[RatedMove[Any]]] = BackgroundJob(context.workers)
        self._lessons = {path.name: path for path in library.own_lessons(self._home)}
        self._lesson = (
            last
            if (last := Choices(self._home).recalled().get("lesson", "")) in self._lessons
            else _NEW
        )
        self._written: Path | None = None
        self._begin(next((seat for seat in self._seats if seat == study.viewer), self._seats[0]))

    def ask_for(self, seat: Seat) -> None:
        if seat != self._at.seat:  # a second press must not drop the answers
            self._begin(seat)

    def _begin(self, seat: Seat) -> None:
        self._at: Situation = stored.situation_of(self._record, seat)
        self._picker = Picker(self.kit, self._at.rules, self._at.names)
        self._accept: list[str] = []
        self._feedback: dict[str, str] = {}
        self._coach.drop()

    @property
    def token(self) -> str:
        return str(self._written is None)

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

    def add(self, form: Action) -> None:
        text, title = form.fields.get("text", "").strip(), form.fields.get("title", "").strip()
        if not text:
            raise PropheciesError("Write the question first.")
        if not self._accept:
            raise PropheciesError("Make each right move on the table first, or ask the coach.")
        part = asking.question_data(
            text,
            self._record,
            self._at.seat,
            accept=self._accept,
            feedback=self._feedback,
            explanation=form.fields.get("explanation", "").strip(),
        )
        cells = writing.question_cells(self.kit.board.moment(self._at.view).label, part)
        if path := self._lessons.get(self._lesson):
            self._written = library.extend(path, cells)
        else:
            self._written = library.begin(self._home, title or "My lesson", cells)
        Choices(self._home).remember("lesson", self._written.name)

    def download(self, path: Path) -> Download:
        return Download(path.name, read_bytes(path))

    def done(self) -> Page:
        return self._back

    def frame(self) -> Frame:
        at, board, is_open = self._at, self.kit.board, self._written is None
        marks = dict.fromkeys(self._accept, "✓")
        drawn = board.draw(at.view, replace(self._picker.scene(is_open), marks=marks))
        prompt = f"Make each move that is right for {at.names[at.seat]}." if is_open else ""
        heading = [h("b", board.moment(at.view).label), h("strong", prompt)]
        side = self._added(self._written) if self._written else self._form()
        body = stage(heading, on_signal(drawn, "pick", self.pick), side)
        tick = (POLL_MS, 0) if self._coach.key is not None else None
        return Frame(body, self.study.query, spoken=prompt, tick=tick)

    def _form(self) -> Html:
        at, said = self._at, self.study.line.said

        def field(label: str, name: str, text: str, **more: object) -> Html:
            box = h("textarea.pp-input", text, rows=2, maxlength=1000, data_field=name, **more)
            return h("label.pp-stack.pp-small", label, box)

        seats = [
            button(at.names[seat], self.ask_for, seat, aria_pressed=seat == at.seat)
            for seat in self._seats
        ]
        step = len(self._record.events)
        right = [button([said(step, at.seat, m), " ✕"], self.toggle, m) for m in self._accept]
        is_thinking = self._coach.key is not None
        coach = "The coach is thinking…" if is_thinking else "Let the coach choose"
        lessons = {name: path.stem for name, path in self._lessons.items()} | {_NEW: "A new lesson"}
        title = h(
            "input.pp-input", type="text", value="My lesson", maxlength=MAX_NAME, data_field="title"
        )
        add = form_button("Add the question", self.add, ".main")
        return panel(
            "Ask this",
            h("div.pp-row.pp-small", len(seats) > 1 and ["Ask for", seats]),
            field("Your question", "text", "What would you do here?"),
            h("div.pp-row.pp-small", h("b", "Right answers:"), right or "none yet"),
            button(coach, self.ask_coach, disabled=is_thinking),
            field("Why, if you like", "explanation", ""),
            labelled("Add to", select("Add to", lessons, self._lesson, self.choose_lesson)),
            labelled("Its title", title, hidden=self._lesson != _NEW),
            h("div.pp-tools", add, button("Cancel", self.done)),
        )

    def _added(self, path: Path) -> Content:
        lesson = lesson_at(path)
        return panel(
            "Added",
            h("p.pp-text", f"“{lesson.title}” has {counted(len(lesson.questions), 'question')}."),
            h(
                "p.pp-soft",
                "It is ready on the Lesson tab of ",
                h("code", bundled.command("classroom")),
                ". It is an ordinary notebook, which you can also edit in JupyterLab.",
            ),
            button("Back to the replay", self.done, look=".main", data_focus=True),
            button("Download the notebook", self.download, path),
        )
