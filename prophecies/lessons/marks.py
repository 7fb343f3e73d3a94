"""The table of marks, as a gradebook takes it: a row for each pupil, a column for each question."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from prophecies.records.grid import Cell, guarded, write_csv

_HEADING = 60  # letters of a question


class Marked(NamedTuple):
    name: str
    id: str
    marks: Sequence[bool | None]  # by question; None where no answer was given

    @property
    def total(self) -> int:
        return sum(map(bool, self.marks))


def headings(questions: Mapping[int, str]) -> list[str]:
    """Name a column by its question's number and first words."""
    lines = (" ".join([f"{number}.", *text.split()]) for number, text in questions.items())
    return [line if len(line) <= _HEADING else f"{line[: _HEADING - 1]}…" for line in lines]


def marks_table(questions: Mapping[int, str], pupils: Iterable[Marked]) -> list[list[Cell]]:
    rows: list[list[Cell]] = [["name", "id", "total", "out of", *headings(questions)]]
    for pupil in pupils:
        marks: list[Cell] = ["" if mark is None else int(mark) for mark in pupil.marks]
        rows.append([pupil.name, pupil.id, pupil.total, len(questions), *marks])
    return rows


def marks_csv(table: Sequence[Sequence[Cell]]) -> bytes:
    """No cell can run as a formula. An ID is otherwise as typed, since a gradebook matches it."""
    return write_csv(
        [guarded(name), id if str(id)[:1].isalnum() else guarded(id), *rest]
        for name, id, *rest in table
    )
