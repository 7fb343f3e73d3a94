"""The lessons on offer: each game's tutorial, those that come with us, and the teacher's own."""

import re
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path

from prophecies import bundled, catalog
from prophecies.core.languages import language
from prophecies.kit.question import Lesson
from prophecies.lessons.cells import bytes_at
from prophecies.lessons.reading import lesson_at
from prophecies.library.home import Home
from prophecies.records.disk import write_bytes

_FOLDER = "lessons"
_bundled_lesson = cache(lesson_at)


def tutorial_of(game: str, code: str = "") -> Lesson:
    """Give a game's tutorial in the language spoken, or in that of `code`, or else in English.

    All languages have the same steps, question ids and notation of answers. So keep no tutorial
    for a viewer, but ask again for each frame.
    """
    return _bundled_lesson(tutorial_path(game, code or language()))


@cache
def tutorial_path(game: str, code: str) -> Path:
    english = bundled.NOTEBOOKS / catalog.kit_for(game).tutorial.lesson
    translated = english.with_suffix(f".{code}.ipynb")
    return translated if translated.exists() else english


def bundled_lessons() -> list[Path]:
    return sorted((bundled.NOTEBOOKS / "lessons").glob("*.ipynb"))


def own_lessons(home: Home) -> list[Path]:
    """List the uploaded lessons and those made in Replay, the latest first."""
    changed = {}
    for path in (home.path / _FOLDER).glob("*.ipynb"):
        with suppress(OSError):
            changed[path] = path.stat().st_mtime_ns
    return sorted(changed, key=changed.__getitem__, reverse=True)


def stem_for(name: str) -> str:
    """Turn a title into a file's name, without the ending."""
    stem = "-".join(re.findall(r"\w+", name.removesuffix(".ipynb").lower()))[:50] or "lesson"
    is_reserved = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem)  # by Windows
    return f"{stem}-lesson" if is_reserved else stem


def keep(home: Home, name: str, notebook: bytes) -> Path:
    """Add a lesson to the teacher's own. It never replaces another of the same name."""
    folder = home.path / _FOLDER
    with suppress(OSError):  # the write will then say what is wrong
        folder.mkdir(parents=True, exist_ok=True)
    stem = stem_for(name)
    paths = (folder / (f"{stem}.ipynb" if n == 1 else f"{stem}-{n}.ipynb") for n in count(1))
    path = next(path for path in paths if not path.exists() or bytes_at(path) == notebook)
    write_bytes(path, notebook)
    return path
