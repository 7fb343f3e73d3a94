"""The table of marks, as a gradebook takes it: a row for each pupil, a column for each question."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from prophecies.core.messages import Words
from prophecies.records.grid import Cell, guarded, write_csv
from prophecies.records.record import name_key

_HEADING = 60  # letters of a question


class Marked(NamedTuple):
    name: str
    id: str
    marks: Sequence[bool | None]  # by question; None where no answer was given
    missed: int = 0  # how many of the questions were put while the pupil was away

    @property
    def total(self) -> int:
        return sum(map(bool, self.marks))

    @property
    def out_of(self) -> int:
        return len(self.marks) - self.missed


def heading(number: int | str, text: Words) -> str:
    """Name a column by its question's number and first words."""
    line = " ".join([f"{number}.", *str(text).split()])
    return line if len(line) <= _HEADING else f"{line[: _HEADING - 1]}…"


def marks_table(headings: Sequence[str], pupils: Iterable[Marked]) -> list[list[Cell]]:
    rows: list[list[Cell]] = [["name", "id", "total", "out of", *headings]]
    for pupil in sorted(pupils, key=lambda pupil: (name_key(pupil.name), name_key(pupil.id))):
        marks: list[Cell] = ["" if mark is None else int(mark) for mark in pupil.marks]
        rows.append([pupil.name, pupil.id, pupil.total, pupil.out_of, *marks])
    return rows


def marks_csv(table: Sequence[Sequence[Cell]]) -> bytes:
    """No cell can run as a formula. An ID is otherwise as typed, since a gradebook matches it."""
    return write_csv(
        [guarded(name), id if str(id)[:1].isalnum() else guarded(id), *rest]
        for name, id, *rest in table
    )
