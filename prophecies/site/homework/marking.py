"""Judging hand-ins against the teacher's notebook. Only the answers in a file count."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from prophecies.core.errors import PropheciesError, RecordError, quoted
from prophecies.core.messages import Message, Words, all_of, paragraph
from prophecies.kit.question import Question
from prophecies.lessons.marks import Marked, heading, marks_csv, marks_table
from prophecies.records.grid import Cell
from prophecies.records.record import name_key
from prophecies.records.workbook import write_workbook
from prophecies.site.homework import hand_in
from prophecies.site.homework.collecting import Found
from prophecies.site.homework.hand_in import HandIn
from prophecies.site.homework.posing import Homework

_SAME_NAME = Message("The same name is in {files}. Each has a row of its own.")
_SAME_ID = Message("The same ID is in {files}. Each has a row of its own.")


class Paper(NamedTuple):
    file: str
    given: HandIn
    marked: Marked


class Marks:
    """`papers` are those that count, by name. `notes` has a file's name and a remark on it."""

    def __init__(self, homework: Homework, files: Iterable[Found]) -> None:
        self._homework = homework
        self.notes: list[tuple[str, Words]] = []
        by_pupil: dict[tuple[str, str], list[Paper]] = defaultdict(list)
        for found in files:
            try:
                paper = self._judged(found)
                by_pupil[name_key(paper.given.name), name_key(paper.given.id)].append(paper)
            except RecordError as error:
                self.notes.append((found.name, paragraph(Message("Not marked."), error.words)))
        self.papers = [self._latest(by_pupil[pupil]) for pupil in sorted(by_pupil)]
        self.notes += _doubts(self.papers, homework)

    def _judged(self, found: Found) -> Paper:
        if found.fault:
            raise RecordError(found.fault)
        given, questions = hand_in.loads(found.content), self._homework.questions.values()
        if given.lesson.questions != self._homework.stamp.questions:
            other = Message(
                "{name} answered another lesson of this title, or its questions have changed "
                "since. Use the notebook from which that homework was made."
            )
            if given.lesson.title != self._homework.stamp.title:
                other = Message("{name} answered another lesson, {title}.")
            raise RecordError(
                other.filled(name=quoted(given.name), title=quoted(given.lesson.title))
            )
        if len(given.answers) != len(questions):
            raise RecordError(
                Message.counted(
                    "It is damaged: it should list {count} answer.",
                    "It is damaged: it should list {count} answers.",
                    len(questions),
                )
            )
        pairs = zip(questions, given.answers, strict=True)
        marks = [bool(question.check(answer)) if answer else None for question, answer in pairs]
        return Paper(found.name, given, Marked(given.name, given.id, marks))

    def _latest(self, papers: Sequence[Paper]) -> Paper:
        *earlier, latest = sorted(papers, key=lambda paper: paper.given.time)
        for file, given, marked in earlier:
            second = Message(
                "Not counted. {name} handed in a second time. The latest counts, with a total of "
                "{latest} where this has {total}: {file}",
                name=quoted(given.name),
                latest=latest.marked.total,
                total=marked.total,
                file=latest.file,
            )
            self.notes.append((file, second))
        return latest

    def _headings(self) -> list[str]:
        return [heading(number, each.text) for number, each in self._homework.questions.items()]

    def _table(self) -> list[list[Cell]]:
        return marks_table(self._headings(), (paper.marked for paper in self.papers))

    def as_csv(self) -> bytes:
        return marks_csv(self._table())

    def as_workbook(self) -> bytes:
        answers: list[Sequence[Cell]] = [["name", "id", *self._headings(), "file", "time"]]
        for file, given, _ in self.papers:
            said = map(_said, self._homework.questions.values(), given.answers)
            time = f"{given.time:%Y-%m-%d %H:%M} UTC"
            answers.append([given.name, given.id, *said, _storable(file), time])
        notes = [["file", "note"], *(list(map(_storable, note)) for note in self.notes)]
        sheets: dict[str, Sequence[Sequence[Cell]]] = {"Marks": self._table(), "Answers": answers}
        return write_workbook({**sheets, "Notes": notes} if self.notes else sheets)


def _doubts(papers: Sequence[Paper], homework: Homework) -> Iterator[tuple[str, Words]]:
    """Find what was marked, and yet needs the teacher's eye."""
    alike: dict[tuple[Message, str], list[str]] = defaultdict(list)
    for file, given, _ in papers:
        if given.lesson.text != homework.stamp.text:
            yield (
                file,
                Message("Marked, but the text round the questions has changed since it was set."),
            )
        alike[_SAME_NAME, name_key(given.name)].append(file)
        alike[_SAME_ID, name_key(given.id)].append(file)
    for (same, value), (first, *others) in alike.items():
        if value and others:
            yield first, same.filled(files=all_of(others[:3]))


def _said(question: Question, answer: str | None) -> str:
    """A number stays as it was typed, and a tap is put into words."""
    try:
        return str(question.say(question.read(answer))) if answer else ""
    except PropheciesError:
        return answer or ""


def _storable(text: Words) -> str:
    """A file's name may be in another encoding than the system's."""
    return str(text).encode(errors="replace").decode()[:10_000]
