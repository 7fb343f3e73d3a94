"""What a learner has solved, and where they are. It lasts in one small file."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from prophecies.core.errors import RecordError
from prophecies.kit.question import Question, Work
from prophecies.records.disk import read_bytes, write_bytes
from prophecies.tables import library

FORMAT, VERSION = "prophecies-progress", 1


def _key(question: Question) -> str:
    """Name a question by what it asks, so that its mark follows it when a lesson is reordered."""
    record = question.situation and question.situation.record
    moves = [event.move for event in record.events] if record else []
    return sha256(json.dumps([question.text, moves]).encode()).hexdigest()[:16]


def _strings(value: object) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, list) else ()


class Progress:
    """One lesson's. With no name, as on a pupil's phone, it is kept in memory alone."""

    def __init__(self, lesson: str = "") -> None:
        self._lesson = lesson
        self._path: Path | None = library.folder().parent / "progress.json" if lesson else None
        self._own: dict[str, Any] = {}
        self._load()

    def _load(self) -> dict[str, Any]:
        """Read every lesson's progress, since another tab may have added to it."""
        if not self._path or not self._path.exists():
            return {}
        with suppress(RecordError, ValueError, LookupError, TypeError, RecursionError):
            data = json.loads(read_bytes(self._path))
            if data["version"] == VERSION:
                lessons = dict(data["lessons"])
                self._own = dict(lessons.get(self._lesson, {}))
                return lessons
        self._path = None  # damaged, or a later release's: it is not ours to overwrite
        return {}

    def _put(self, key: str | None, value: object) -> None:
        lessons = self._load()
        own = {} if key is None else {**self._own, key: value}
        if own != self._own and self._path:
            data = {"format": FORMAT, "version": VERSION, "lessons": {**lessons, self._lesson: own}}
            with suppress(OSError, RecordError):  # a read-only home must not stop a lesson
                self._path.parent.mkdir(parents=True, exist_ok=True)
                write_bytes(self._path, json.dumps(data).encode())
        self._own = own

    def _of(self, question: Question) -> dict[str, Any]:
        found = self._own.get(_key(question))
        return found if isinstance(found, dict) else {}

    @property
    def step(self) -> object:
        return self._own.get("step")

    def go_to(self, step: int) -> None:
        self._put("step", step)

    def is_solved(self, question: Question) -> bool:
        return bool(self._of(question).get("solved"))

    def is_missed(self, question: Question) -> bool:
        """Say whether it took more than one try."""
        return bool(self._of(question).get("missed"))

    def work(self, question: Question) -> Work:
        found = self._of(question)
        return Work(_strings(found.get("parts")), _strings(found.get("picks")))

    def note(self, question: Question, solved: bool, missed: bool, work: Work) -> None:
        self._load()
        was_solved = self.is_solved(question)
        marks = {
            "solved": solved or was_solved,
            "missed": self.is_missed(question) or (missed and not was_solved),
            "parts": [] if solved else list(work.parts),
            "picks": [] if solved else list(work.picks),
        }
        self._put(_key(question), {name: value for name, value in marks.items() if value})

    def forget(self) -> None:
        self._put(None, None)
