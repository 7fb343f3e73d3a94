"""The Lesson tab's panel that sets a lesson as homework, and marks what comes back."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from functools import lru_cache, partial
from pathlib import Path

from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.words import counted
from prophecies.drawing.html import Content, h
from prophecies.drawing.layout import panel
from prophecies.kit.question import Lesson
from prophecies.live.pages.chores import Chore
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
def _left_out(path: Path, changed: int) -> list[str]:
    try:
        return posed(building.lesson_to_set(path)).left_out
    except PropheciesError as error:  # it has changed this very moment
        return [str(error)]


def _marked(path: Path, handed_in: list[Found]) -> Marks:
    """Judge by the notebook as it is now, since an answer may have been mended."""
    return Marks(with_questions(posed(building.lesson_to_set(path))), handed_in)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RecordError(
            f"The file passes this page's limit of {MAX_BYTES // 10**6} MB. If it is a zip file, "
            "unpack it, and choose the hand-ins themselves."
        )


class HomeworkPanel:
    def __init__(self, giving_out: _GivingOut, chores: Executor) -> None:
        """`giving_out` refuses a lesson that must not be given out just now."""
        self._giving_out = giving_out
        self._left_out: BackgroundJob[list[str]] = BackgroundJob(chores)
        self._chosen = ""
        self._handed_in: list[Found] = []
        self._marks: Marks | None = None

    def choose_homework(self, path: str) -> None:
        self._chosen, self._marks = path, None

    def homework_file(self, path: Path) -> Chore:
        def make(lesson: Lesson) -> Download:
            file = building.one_file(with_questions(posed(lesson)))
            return Download(f"{path.stem}-homework.html", file)

        return self._giving_out(partial(building.lesson_to_set, path), make)

    def scorm_package(self, path: Path) -> Chore:
        def make(lesson: Lesson) -> Download:
            return Download(f"{path.stem}-scorm.zip", building.package(lesson))

        return self._giving_out(partial(building.lesson_to_set, path), make)

    def mark(self, form: Action) -> Chore:
        path, files = Path(self._chosen), Collection()

        def judge() -> Marks:
            for upload in form.uploads:
                files.add_file(upload.name, partial(upload.read, _check_size))
            return _marked(path, files.found)

        def show(marks: Marks) -> None:
            self._chosen, self._handed_in, self._marks = str(path), files.found, marks

        return Chore(judge, show)

    def marks(self, is_csv: bool) -> Chore:
        path = Path(self._chosen)

        def file_of(marks: Marks) -> Download:
            if is_csv:
                return Download(f"{path.stem}-marks.csv", marks.as_csv())
            return Download(f"{path.stem}-marks.xlsx", marks.as_workbook())

        def show(marks: Marks) -> Chore:
            self._chosen, self._marks = str(path), marks
            return Chore(partial(file_of, marks))

        return Chore(partial(_marked, path, self._handed_in), show)

    def _result(self, marks: Marks) -> Content:
        notes = [h("li", h("b", file), ": ", note) for file, note in marks.notes[:_NOTES_SHOWN]]
        more = marks.notes[_NOTES_SHOWN:] and h("li", "The spreadsheet lists the rest.")
        files = [
            button("Marks as a spreadsheet", self.marks, False, look=".main"),
            button("Marks as CSV", self.marks, True),
        ]
        marked = h("b", f"Marked: {counted(len(marks.papers), 'pupil')}.", role="status")
        return [
            h("div.pp-row", marked, bool(marks.papers) and files),
            notes and h("div.pp-alert.caution", h("ul", notes, more, tabindex=0)),
        ]

    def draw(self, titles: Mapping[Path, str]) -> Content:
        names = {str(path): f"{title} · {path.name}" for path, title in titles.items()}
        if self._chosen not in names:
            self.choose_homework(next(iter(names)))
        path = Path(self._chosen)
        key = path, path.stat().st_mtime_ns if path.exists() else 0
        self._left_out.ask(key, _left_out, *key)
        lines = self._left_out.answer() if self._left_out.ready(key) else []
        items = h("ul", (h("li", line) for line in lines), tabindex=0)
        return panel(
            "Homework",
            labelled("Lesson", select("Lesson to set", names, str(path), self.choose_homework)),
            h("p", "Send the file to your pupils. It holds no answer, and each hands a file back."),
            h(
                "div.pp-row",
                button("Homework file", self.homework_file, path, look=".main"),
                upload_button("Mark hand-ins", self.mark, multiple=True, accept=None),
            ),
            self._marks is not None and self._result(self._marks),
            lines and h("div.pp-alert.caution", h("b", "Not in the homework file"), items),
            h("p", "Or let Moodle or a system like it do the marking. ", building.HOLDS_ANSWERS),
            h("div.pp-row", button("SCORM package", self.scorm_package, path)),
        )
