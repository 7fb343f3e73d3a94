"""The Lesson tab's panel that sets a lesson as homework, and marks what comes back."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from functools import lru_cache, partial
from pathlib import Path

from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.messages import Message, Words, paragraph
from prophecies.drawing.html import Content, h
from prophecies.drawing.layout import panel
from prophecies.drawing.markdown import plainly
from prophecies.kit.question import Lesson
from prophecies.live.pages.chores import Chore
from prophecies.live.pages.lesson_files import LessonFile
from prophecies.pages.framework.controls import Action, button, labelled, select, upload_button
from prophecies.pages.framework.page import Download
from prophecies.records.limits import MAX_BYTES
from prophecies.site.homework import building
from prophecies.site.homework.collecting import Collection, Found
from prophecies.site.homework.marking import Marks
from prophecies.site.homework.posing import posed, with_questions
from prophecies.tables.jobs import BackgroundJob

_NOTES_SHOWN = 50
_GivingOut = Callable[[Callable[[], Lesson], Callable[[Lesson], Download]], Chore]


@lru_cache(8)
def _left_out(file: LessonFile) -> Sequence[Words]:
    try:
        return posed(building.lesson_to_set(file.path)).left_out
    except PropheciesError as error:  # it has changed this very moment
        return [error.words]


def _marked(path: Path, handed_in: list[Found]) -> Marks:
    """Judge by the notebook as it is now, since an answer may have been mended."""
    return Marks(with_questions(posed(building.lesson_to_set(path))), handed_in)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        large = Message(
            "The file passes this page's limit of {most} MB. If it is a zip file, unpack it, and "
            "choose the hand-ins themselves."
        )
        raise RecordError(large.filled(most=MAX_BYTES // 10**6))


class HomeworkPanel:
    def __init__(self, giving_out: _GivingOut, chores: Executor) -> None:
        """`giving_out` refuses a lesson that must not be given out just now."""
        self._giving_out = giving_out
        self._left_out: BackgroundJob[Sequence[Words]] = BackgroundJob(chores)
        self._chosen = ""  # a key of `_files`
        self._files: dict[str, LessonFile] = {}
        self._handed_in: list[Found] = []
        self._marks: Marks | None = None

    def choose_homework(self, key: str) -> None:
        self._chosen, self._marks = key, None

    def homework_file(self, chosen: LessonFile) -> Chore:
        def make(lesson: Lesson) -> Download:
            file = building.one_file(with_questions(posed(lesson)))
            return Download(f"{chosen.path.stem}-homework.html", file)

        return self._giving_out(partial(building.lesson_to_set, chosen.path), make)

    def scorm_package(self, chosen: LessonFile) -> Chore:
        def make(lesson: Lesson) -> Download:
            return Download(f"{chosen.path.stem}-scorm.zip", building.package(lesson))

        return self._giving_out(partial(building.lesson_to_set, chosen.path), make)

    def mark(self, form: Action) -> Chore:
        chosen, files = self._files[self._chosen], Collection()

        def judge() -> Marks:
            for upload in form.uploads:
                files.add_file(upload.name, partial(upload.read, _check_size))
            return _marked(chosen.path, files.found)

        def show(marks: Marks) -> None:
            self._chosen, self._handed_in, self._marks = chosen.key, files.found, marks

        return Chore(judge, show)

    def marks(self, is_csv: bool) -> Chore:
        key, path = self._chosen, self._files[self._chosen].path

        def file_of(marks: Marks) -> Download:
            if is_csv:
                return Download(f"{path.stem}-marks.csv", marks.as_csv())
            return Download(f"{path.stem}-marks.xlsx", marks.as_workbook())

        def show(marks: Marks) -> Chore:
            self._chosen, self._marks = key, marks
            return Chore(partial(file_of, marks))

        return Chore(partial(_marked, path, self._handed_in), show)

    def _result(self, marks: Marks) -> Content:
        notes = [h("li", h("b", file), ": ", note) for file, note in marks.notes[:_NOTES_SHOWN]]
        more = marks.notes[_NOTES_SHOWN:] and h("li", Message("The spreadsheet lists the rest."))
        files = [
            button(Message("Marks as a spreadsheet"), self.marks, False, look=".main"),
            button(Message("Marks as CSV"), self.marks, True),
        ]
        count = Message.counted(
            "Marked: {count} pupil.", "Marked: {count} pupils.", len(marks.papers)
        )
        marked = h("b", count, role="status")
        return [
            h("div.pp-row", marked, bool(marks.papers) and files),
            notes and h("div.pp-alert.caution", h("ul", notes, more, tabindex=0)),
        ]

    def draw(self, lessons: Mapping[LessonFile, Lesson]) -> Content:
        self._files = {file.key: file for file in lessons}
        names = {f.key: f"{plainly(one.title)} · {f.path.name}" for f, one in lessons.items()}
        codes = {file.key: one.language for file, one in lessons.items()}
        if self._chosen not in names:
            self.choose_homework(next(iter(names)))
        file = self._files[self._chosen]
        self._left_out.ask(file, _left_out, file)
        lines = self._left_out.answer() if self._left_out.ready(file) else []
        items = h("ul", (h("li", line) for line in lines), tabindex=0)
        moodle = Message("Or let Moodle or a system like it do the marking.")
        return panel(
            Message("Homework"),
            labelled(
                Message("Lesson"),
                select(Message("Lesson to set"), names, file.key, self.choose_homework, codes),
            ),
            h(
                "p",
                Message(
                    "Send the file to your pupils. It holds no answer, and each hands a file back."
                ),
            ),
            h(
                "div.pp-row",
                button(Message("Homework file"), self.homework_file, file, look=".main"),
                upload_button(Message("Mark hand-ins"), self.mark, multiple=True, accept=None),
            ),
            self._marks is not None and self._result(self._marks),
            lines and h("div.pp-alert.caution", h("b", Message("Not in the homework file")), items),
            h("p", paragraph(moodle, building.HOLDS_ANSWERS)),
            h("div.pp-row", button(Message("SCORM package"), self.scorm_package, file)),
        )
