"""The page in which a pupil answers. It has no answers, so it cannot say what is right."""

import json
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from prophecies.core.errors import NotationError, PropheciesError
from prophecies.core.messages import Message
from prophecies.drawing.html import Content, Html, h, marked_up
from prophecies.drawing.markdown import phrase
from prophecies.kit.question import Lesson, Question, Step, Work
from prophecies.lessons.library import stem_for
from prophecies.lessons.stored import unkeyed_from
from prophecies.library.home import Home, SmallFile
from prophecies.pages.framework.controls import Action, button, form_button, labelled, text_field
from prophecies.pages.framework.page import Download, Frame, Page
from prophecies.pages.framework.session import Session
from prophecies.pages.learn.attempt import TYPED, Attempt, attempt_frame
from prophecies.pages.learn.lesson import first_kit
from prophecies.pages.learn.progress import Progress
from prophecies.questions.moves import MoveQuestion
from prophecies.questions.taps import TapQuestion
from prophecies.records.limits import MAX_NAME
from prophecies.records.record import name_key
from prophecies.records.shapes import shape, whole
from prophecies.site import built_lessons, host
from prophecies.site.homework import hand_in
from prophecies.site.homework.hand_in import HandIn, Stamp
from prophecies.site.homework.posing import said, titled, with_gap_said
from prophecies.site.homework.steps import CSS, HomeworkSteps, tapped_so_far, title_bar

_IN_THE_BAR = 12  # letters of a name
_PUPILS = shape({"pupils": [{"name": str, "id": str}], "last": whole})


class Pupil(NamedTuple):
    name: str = ""
    id: str = ""


class Desk:
    """One homework in one browser, which several pupils may share. Each has a number."""

    def __init__(self, lesson: Lesson, stamp: Stamp, home: Home) -> None:
        self.lesson, self.stamp, self.home = lesson, stamp, home
        self._file = SmallFile(home, "pupils.json", 1, _PUPILS)

    @property
    def pupils(self) -> list[Pupil]:
        return [Pupil(each["name"], each["id"]) for each in self._file.read().get("pupils", ())]

    def page(self) -> Page:
        last = self._file.read().get("last", -1)
        return AnswerPage(self, last) if last in range(len(self.pupils)) else StartPage(self)

    def seat(self, pupil: Pupil, number: int) -> None:
        def seated(data: dict[str, Any]) -> dict[str, Any]:
            pupils = list(data.get("pupils", ()))
            pupils[number : number + 1] = [pupil._asdict()]
            return {"pupils": pupils, "last": number}

        self._file.change(seated)


def opened(visit: host.Visit) -> Session:
    lesson = built_lessons.loads((host.APP / "lesson").read_bytes(), unkeyed_from)
    stamp = Stamp(*json.loads((host.APP / "stamp").read_bytes()))
    return Session(Desk(titled(lesson), stamp, visit.home).page(), notices=visit.home.notices)


def _signing(pupil: Pupil) -> Html:
    def field(label: Message, name: str, text: str, **more: object) -> Html:
        more |= {"autocomplete": "off", "dir": "auto"}
        return labelled(label, text_field(label, name, text, **more))

    return h(
        "div.pp-stack.pp-signing",
        field(Message("Your name"), "name", pupil.name),
        field(
            Message("Your ID"),
            "id",
            pupil.id,
            placeholder=Message("If your school has given you one"),
        ),
    )


def _signed(form: Action) -> Pupil:
    name, id = (" ".join(form.fields.get(key, "").split()) for key in Pupil._fields)
    if not name:
        raise PropheciesError(
            Message("Type your name, so that your teacher knows whose work this is.")
        )
    if max(len(name), len(id)) > MAX_NAME:
        long = Message("A name or an ID can have at most {most} characters.", most=MAX_NAME)
        raise PropheciesError(long)
    return Pupil(name, id)


def _going_on(pupil: Pupil) -> Message:
    return Message("Go on as {name}", name=h("bdi", " · ".join(filter(None, pupil))))


class StartPage(Page):
    section = "homework"

    def __init__(self, desk: Desk) -> None:
        self._desk, self.kit = desk, first_kit(desk.lesson)

    def css(self) -> str:
        return super().css() + CSS

    def bar(self) -> Html:
        return title_bar(Message("Homework"))

    def start(self, form: Action) -> Page:
        pupil = _signed(form)
        *known, own = ([*map(name_key, each)] for each in (*self._desk.pupils, pupil))
        return self._open(pupil, known.index(own) if own in known else len(known))

    def go_on(self, number: int) -> Page:
        return self._open(self._desk.pupils[number], number)

    def _open(self, pupil: Pupil, number: int) -> Page:
        self._desk.seat(pupil, number)
        return AnswerPage(self._desk, number)

    def draw(self) -> Content:
        lesson = self._desk.lesson
        about = Message("There is one question. At the end you get a file for your teacher.")
        if lesson.questions[1:]:
            about = Message(
                "There are {questions} questions. Take your time: you can change any answer, or "
                "close this page and go on later in the same browser. At the end you get a file "
                "for your teacher.",
                questions=len(lesson.questions),
            )
        known = (
            button(h("span", marked_up(_going_on(pupil))), self.go_on, number)
            for number, pupil in enumerate(self._desk.pupils)
        )
        return h(
            "div.pp-sheet.narrow",
            self.kit.board.cover(),
            h("h1", phrase(said(lesson.title)), dir="auto"),
            h("p", about),
            _signing(Pupil()),
            h(
                "div.pp-row",
                form_button(Message("Start"), self.start, ".main.big", data_submit=True),
                known,
            ),
        )


class AnswerPage(HomeworkSteps):
    def __init__(self, desk: Desk, number: int) -> None:
        self._desk, self._own_number, self._pupil = desk, number, desk.pupils[number]
        self._saved_as = ""
        progress = Progress(desk.home, f"pupil {number}")
        super().__init__(first_kit(desk.lesson), desk.lesson, progress)

    def bar(self) -> Html:
        name = self._pupil.name
        short = name if len(name) <= _IN_THE_BAR else f"{name[: _IN_THE_BAR - 1].rstrip()}…"
        label = h("span", marked_up(Message("Not {name}?", name=h("bdi", short))))
        return title_bar(self.lesson.title, button(label, self.change_pupil, look=".link"))

    def change_pupil(self) -> Page:
        return StartPage(self._desk)

    def _attempt_at(self, question: Question) -> Attempt:
        attempt, self._saved_as = Attempt(question, self._note, sealed=True), ""
        self._numbers: dict[str, str] = {}  # the field's text, with the number that it was read as
        attempt.resume(self.progress.work(question))
        attempt.answer, attempt.on_typing = self.progress.answer(question), self.typing
        return attempt

    def typing(self, form: Action) -> None:
        """Keep the answer in case the page is closed, but move nothing under the pupil's finger."""
        assert self.attempt
        question, typed = self.attempt.question, form.fields.get(TYPED, "").strip()
        try:
            answer = question.read(typed) if typed else None
        except NotationError:
            answer = self.attempt.answer
        self.progress.note(question, False, False, Work(), answer)

    def _note(self) -> None:
        assert self.attempt
        attempt, question = self.attempt, self.attempt.question
        if isinstance(question, TapQuestion) and question.in_order:
            if " ".join(attempt.work.parts) != attempt.answer:
                attempt.answer = None  # the order has been begun anew
        elif isinstance(question, TapQuestion | MoveQuestion):
            attempt.answer = tapped_so_far(attempt)
            if not attempt.answer:  # a bid that is being changed no longer counts
                attempt.work = attempt.work._replace(parts=())
        self.progress.note(question, False, False, attempt.work, attempt.answer)

    def handle(self, action: Action, handler: Callable[[Action], object]) -> object:
        if self.attempt and TYPED in action.fields:
            meant = self._meant(self.attempt.question, action.fields[TYPED])
            action = action._replace(fields={**action.fields, TYPED: meant})
        if self.attempt and action.is_for(self.change_pupil):
            self._may_leave(self.attempt, action.fields.get(TYPED))
        return super().handle(action, handler)

    def _meant(self, question: Question, typed: str) -> str:
        """1.000 stays a thousand if the pupil changes language and leaves the field alone."""
        if typed not in self._numbers:
            try:
                self._numbers = {typed: question.read(typed)}
            except NotationError:
                self._numbers = {}
        return self._numbers.get(typed, typed)

    def _may_leave(self, attempt: Attempt, typed: str | None) -> bool:
        if typed is None or typed == (self.progress.answer(attempt.question) or ""):
            return True
        if not typed.strip():
            self.progress.note(attempt.question, False, False, Work())
            return True
        attempt.pick(typed)
        return not attempt.is_unread

    @property
    def passed(self) -> set[int]:
        steps = enumerate(self.lesson.steps, 1)
        return {n for n, step in steps if step.question and self.progress.answer(step.question)}

    def _step_frame(self, step: Step) -> Frame:
        attempt = self.attempt
        given = attempt.question.say(attempt.answer) if attempt and attempt.answer else ""
        told = Message("You answered: {answer}").filled
        answer = given and h("p.pp-text", marked_up(told(answer=h("b", phrase(given), dir="auto"))))
        frame = attempt_frame(
            with_gap_said(step), self.number, attempt, self._dots(), [answer, self._buttons()]
        )
        is_news = attempt and given and attempt.verdict is None and not attempt.is_unread
        return replace(frame, spoken=told(answer=given)) if is_news else frame

    def hand_in(self, form: Action) -> Download:
        self._pupil = pupil = _signed(form)
        self._desk.seat(pupil, self._own_number)
        self.progress.go_to(self.number)  # which takes in what another tab has answered
        answers = list(map(self.progress.answer, self.lesson.questions))
        given = HandIn(self._desk.stamp, *pupil, datetime.now(UTC), answers)
        self._saved_as = f"{stem_for(self.lesson.title)[:30]}-{stem_for(pupil.name)[:30]}.json"
        return Download(self._saved_as, hand_in.dumps(given))

    def _ending(self) -> Content:
        count, left = len(self.lesson.questions), len(self._unanswered())
        where = Message("Your answers are in the file {name}.", name=h("b", self._saved_as))
        saved = self._saved_as and h(
            "p.pp-alert.caution",
            h("span", marked_up(where)),
            Message(
                "Find it among your downloads, and send it to your teacher. Nothing is sent for "
                "you."
            ),
            role="alert",
        )
        return [
            self.kit.board.cover(),
            h("h1", Message("Nearly there") if left else Message("All answered")),
            h(
                "p",
                Message.counted(
                    "You have answered {done} of {count} question.",
                    "You have answered {done} of {count} questions.",
                    count,
                    done=count - left,
                ),
            ),
            self._dots(),
            _signing(self._pupil),
            saved
            or h("p.pp-soft", Message("You get a small file, which you send to your teacher.")),
            h(
                "div.pp-row",
                form_button(Message("Hand in"), self.hand_in, ".main.big", data_focus=True),
                self._ways_back(),
            ),
        ]
