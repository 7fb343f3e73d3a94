"""Adding, mending and removing the questions of Ask this. Nothing is written that cannot be led."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from prophecies.core.errors import RecordError
from prophecies.core.messages import Message
from prophecies.files.formats import naming
from prophecies.lessons import library, stored, writing
from prophecies.lessons.cells import Cell, bytes_at, cell_id, cells_in, notebook_in
from prophecies.lessons.reading import read_lesson
from prophecies.library.home import Home
from prophecies.records.disk import patiently, write_bytes
from prophecies.records.locks import locked


class Written(NamedTuple):
    """A question whose code is as Ask this wrote it, so that writing it anew loses nothing."""

    path: Path
    cell: Cell
    part: stored.Part


def written_in(path: Path) -> dict[str, Written]:
    """Return those of a lesson's questions that can be mended, by their ids."""
    found, cells = {}, cells_in(bytes_at(path))
    for number, (before, cell) in enumerate(pairwise(cells), 2):
        if writing.is_position(before) and (part := writing.part_written_in(cell)):
            found[f"{cell_id(number, cell)}.1"] = Written(path, cell, part)
    return found


def begin(home: Home, title: str, cells: list[Cell]) -> Path:
    return library.keep(home, title, _checked(writing.new_notebook(title, cells)))


def extend(path: Path, cells: list[Cell]) -> None:
    with _editing(path) as (notebook, _):
        notebook["cells"] += cells
        write_bytes(path, _checked(notebook))


def mend(written: Written, part: stored.Part) -> None:
    """The cell keeps its id, and so the question keeps its marks."""
    with _editing(written.path) as (notebook, cells):
        new = writing.question_cells("", part)[-1]
        notebook["cells"][_place(written, cells)] |= {k: new[k] for k in ("source", "outputs")}
        write_bytes(written.path, _checked(notebook))


def remove(written: Written) -> None:
    """A lesson goes with its last question, if only its title would be left."""
    with _editing(written.path) as (notebook, cells):
        first = at = _place(written, cells)
        following = next((cell for cell in cells[at + 1 :] if cell["cell_type"] == "code"), None)
        if not following or writing.is_position(following):  # or it may need the game
            first -= 1
            is_alone = all(map(writing.is_heading, cells[at + 1 : at + 2]))
            if is_alone and first > 1 and writing.is_heading(cells[first - 1]):
                first -= 1
        del notebook["cells"][first : at + 1], cells[first : at + 1]
        if len(cells) > 1 or not all(map(writing.is_heading, cells)):
            write_bytes(written.path, _checked(notebook))
            return
        try:
            patiently(written.path.unlink)
        except OSError as error:
            raise RecordError(
                Message("The lesson cannot be removed: {why}.", why=error.strerror)
            ) from None


@contextmanager
def _editing(path: Path) -> Iterator[tuple[dict[str, Any], list[Cell]]]:
    """Give the notebook as it is saved, and its cells in their known shape."""
    with locked(path.with_name(".lock")), naming(path.name):
        data = bytes_at(path)
        yield notebook_in(data), cells_in(data)


def _place(written: Written, cells: list[Cell]) -> int:
    for at, (before, cell) in enumerate(pairwise(cells), 1):
        if cell == written.cell and writing.is_position(before):
            return at
    raise RecordError(
        Message("That question has been changed or removed elsewhere, so nothing was done.")
    )


def _checked(notebook: dict[str, Any]) -> bytes:
    read_lesson(data := writing.saved(notebook))
    return data
