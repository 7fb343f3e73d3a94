"""One of the teacher's lessons, after Ask this: its questions, and its two handouts."""

from collections.abc import Callable
from pathlib import Path

from prophecies import bundled
from prophecies.core.messages import Message
from prophecies.drawing.html import Content, h, marked_up
from prophecies.drawing.markdown import phrase
from prophecies.kit.question import Question
from prophecies.lessons import editing
from prophecies.lessons.cells import bytes_at
from prophecies.lessons.editing import Written
from prophecies.lessons.markup import image
from prophecies.lessons.reading import lesson_at
from prophecies.pages.framework.controls import Action, Confirmation, button
from prophecies.pages.framework.page import Download, Frame, Page
from prophecies.pages.parts.copies import copy_buttons, copy_of
from prophecies.pages.replay.study import Study, StudyPage


class OwnLessonPage(StudyPage):
    def __init__(
        self, study: Study, back: Page, path: Path, mend: Callable[[Written], Page]
    ) -> None:
        self.study, self.kit, self._back = study, study.kit, back
        self._path, self._mend, self._sure = path, mend, Confirmation()
        self._read()

    def _read(self) -> None:
        self._lesson, self._written = lesson_at(self._path), editing.written_in(self._path)

    @property
    def token(self) -> str:
        return str(len(self._lesson.questions))

    def handle(self, action: Action, handler: Callable[[Action], object]) -> object:
        self._sure.forget()
        return handler(action)

    def mend(self, question_id: str) -> Page:
        return self._mend(self._written[question_id])

    def remove(self, question_id: str) -> Page | None:
        try:
            editing.remove(self._written[question_id])
        finally:
            if self._path.exists():  # another tab may have changed it too
                self._read()
        if self._path.exists():
            return None
        self._back.notice = Message(
            "That was the lesson’s only question, so the lesson is removed too."
        )
        return self._back

    def print(self, path: Path, key: bool) -> Download:
        return copy_of(lesson_at(path), path.stem, key)

    def download(self) -> Download:
        return Download(self._path.name, bytes_at(self._path))

    def done(self) -> Page:
        return self._back

    def frame(self) -> Frame:
        back = button(Message("Back to the replay"), self.done, look=".main", data_focus=True)
        where = Message(
            "It is ready on the Lesson tab of {command}. It is an ordinary notebook, which you can "
            "also edit in JupyterLab.",
            command=h("code", bundled.command("classroom")),
        )
        size = Message.counted(
            "This lesson has {count} question.",
            "This lesson has {count} questions.",
            len(self._lesson.questions),
        )
        files = (
            copy_buttons(self.print, self._path),
            button(Message("Download the notebook"), self.download),
        )
        tiles = (self._tile(*each) for each in enumerate(self._lesson.questions, 1))
        body = h(
            "div.pp-sheet",
            h("h1", phrase(self._lesson.title)),
            h("div", h("p.pp-text", size), h("p.pp-soft", marked_up(where))),
            h("div.pp-row", back, files),
            h("div.pp-tiles", tiles),
        )
        return Frame(body, self.study.query, spoken=size)

    def _tile(self, number: int, question: Question) -> Content:
        tools: Content = h("span.pp-soft.pp-small", Message("Edit this one in JupyterLab."))
        if question.id in self._written:
            really = button(Message("Remove for good"), self.remove, question.id, look=".danger")
            remove = self._sure.before(really, Message("Remove"), question.id)
            tools = h("div.pp-row", button(Message("Mend"), self.mend, question.id), remove)
        return h(
            "section.pp-tile.asked",
            bool(question.situation)
            and image("image/svg+xml", question.picture(), Message("Its position")),
            h("b", f"{number}. ", phrase(question.text), dir="auto"),
            h(
                "span.pp-soft",
                marked_up(Message("Right: {answer}", answer=phrase(question.solution))),
            ),
            tools,
            aria_label=Message("Question {number}", number=number),
            data_id=question.id,
        )
