"""What a learner has solved, and where they are. It lasts in one small file."""

from collections.abc import Callable
from typing import Any, TypeAlias

from voluptuous import Optional, Schema

from prophecies.kit.question import Question, Work
from prophecies.library.home import Home, SmallFile
from prophecies.pages.learn import progress_1
from prophecies.records.shapes import by_key, shape, whole

FORMAT, VERSION = "prophecies-progress", 2

_Stored: TypeAlias = dict[str, Any]
_MARKS = {
    Optional("solved"): bool,
    Optional("missed"): bool,
    Optional("parts"): [str],
    Optional("picks"): [str],
    Optional("answer"): str,  # in homework, where nothing is judged
}
LESSON = {"step": whole, "questions": by_key(_MARKS), Optional("version 1"): by_key(_MARKS)}
_VERSION_2 = shape({"lessons": by_key(LESSON)})
_VERSION_1 = shape({"lessons": by_key({Optional("step"): whole, **by_key(_MARKS)})})
_NOT_BEGUN: _Stored = {"step": 1, "questions": {}}


def _current(data: _Stored) -> _Stored:
    return dict(progress_1.upgraded(_VERSION_1(data)) if data["version"] == 1 else _VERSION_2(data))


class Progress:
    """One lesson's, by its questions' ids. With no home, as on a pupil's phone, it is not saved."""

    def __init__(self, home: Home | None = None, lesson: str = "", *former: str) -> None:
        """A lesson that was begun under a `former` name goes on under it."""
        self._file = home and SmallFile(home, "progress.json", VERSION, Schema(_current))
        lessons = self._file.read().get("lessons", {}) if self._file else {}
        self._lesson = next((name for name in (lesson, *former) if name in lessons), lesson)
        self._own: _Stored = lessons.get(self._lesson, _NOT_BEGUN)

    def _change(self, edit: Callable[[_Stored], _Stored]) -> None:
        """Edit what the file holds now, since another tab may have added to it."""
        saved = _NOT_BEGUN

        def in_file(data: _Stored) -> _Stored:
            nonlocal saved
            lessons = data.get("lessons", {})
            saved = edit(lessons.get(self._lesson, _NOT_BEGUN))
            return {**data, "format": FORMAT, "lessons": {**lessons, self._lesson: saved}}

        is_saved = self._file and self._file.change(in_file)
        self._own = saved if is_saved else edit(self._own)

    def begin(self, questions: list[Question]) -> None:
        if "version 1" in self._own:
            self._change(lambda own: progress_1.by_ids(own, self._lesson, questions))

    @property
    def step(self) -> int:
        return int(self._own["step"])

    def go_to(self, step: int) -> None:
        self._change(lambda own: {**own, "step": step})

    def _of(self, question: Question) -> _Stored:
        return dict(self._own["questions"].get(question.id, {}))

    def is_solved(self, question: Question) -> bool:
        return bool(self._of(question).get("solved"))

    def is_missed(self, question: Question) -> bool:
        """Say whether it took more than one try."""
        return bool(self._of(question).get("missed"))

    def work(self, question: Question) -> Work:
        found = self._of(question)
        return Work(tuple(found.get("parts", ())), tuple(found.get("picks", ())))

    def answer(self, question: Question) -> str | None:
        return self._of(question).get("answer")

    def note(
        self, question: Question, solved: bool, missed: bool, work: Work, answer: str | None = None
    ) -> None:
        def noted(own: _Stored) -> _Stored:
            was = own["questions"].get(question.id, {})
            marks = {
                "solved": solved or was.get("solved"),
                "missed": was.get("missed") or (missed and not was.get("solved")),
                "parts": not solved and list(work.parts),
                "picks": not solved and list(work.picks),
                "answer": answer,
            }
            kept = {name: value for name, value in marks.items() if value}
            return {**own, "questions": {**own["questions"], question.id: kept}}

        self._change(noted)

    def forget(self) -> None:
        self._change(lambda own: _NOT_BEGUN)
