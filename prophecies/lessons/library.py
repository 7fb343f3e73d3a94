"""The lessons on offer: each game's tutorial, those that come with us, and the teacher's own."""

import json
import re
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from prophecies import bundled, catalog
from prophecies.files.formats import naming
from prophecies.kit.question import Lesson
from prophecies.lessons.reading import lesson_at, notebook_in, read_lesson
from prophecies.lessons.writing import new_notebook
from prophecies.library.home import Home
from prophecies.records.disk import read_bytes, write_bytes

_FOLDER = "lessons"


@cache
def tutorial_of(game: str) -> Lesson:
    return lesson_at(bundled.NOTEBOOKS / catalog.kit_for(game).tutorial.lesson)


def bundled_lessons() -> list[Path]:
    return sorted((bundled.NOTEBOOKS / "lessons").glob("*.ipynb"))


def own_lessons(home: Home) -> list[Path]:
    """List the uploaded lessons and those made in Replay, the latest first."""
    changed = {}
    for path in (home.path / _FOLDER).glob("*.ipynb"):
        with suppress(OSError):
            changed[path] = path.stat().st_mtime_ns
    return sorted(changed, key=changed.__getitem__, reverse=True)


def keep(home: Home, name: str, notebook: bytes) -> Path:
    """Add a lesson to the teacher's own. It never replaces another of the same name."""
    folder = home.path / _FOLDER
    with suppress(OSError):  # the write will then say what is wrong
        folder.mkdir(parents=True, exist_ok=True)
    stem = "-".join(re.findall(r"\w+", name.removesuffix(".ipynb").lower()))[:50] or "lesson"
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem):  # Windows keeps these names for itself
        stem += "-lesson"
    paths = (folder / (f"{stem}.ipynb" if n == 1 else f"{stem}-{n}.ipynb") for n in count(1))
    path = next(path for path in paths if not path.exists() or read_bytes(path) == notebook)
    write_bytes(path, notebook)
    return path


def _checked(notebook: dict[str, Any]) -> bytes:
    """Never write what could not be led."""
    data = (json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True) + "\n").encode()
    read_lesson(data)
    return data


def begin(home: Home, title: str, cells: list[dict[str, Any]]) -> Path:
    return keep(home, title, _checked(new_notebook(title, cells)))


def extend(path: Path, cells: list[dict[str, Any]]) -> Path:
    with naming(path.name):
        notebook = notebook_in(read_bytes(path))
        notebook["cells"] += cells
        write_bytes(path, _checked(notebook))
    return path
