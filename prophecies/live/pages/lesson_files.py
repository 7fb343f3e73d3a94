"""The notebooks that a teacher's page offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from prophecies.lessons import library
from prophecies.library.home import Home

OWN_OFFERED = 30


@dataclass(frozen=True)
class LessonFile:
    """A button names it by its `key`, since its path would tell a guest the host's folders."""

    key: str
    path: Path
    changed: int

    def __str__(self) -> str:
        return self.key


def changed(path: Path) -> int:
    return path.stat().st_mtime_ns if path.exists() else 0


def on_shelf(shelf: str, path: Path) -> LessonFile:
    return LessonFile(f"{shelf}/{path.name}", path, changed(path))


def offered(named: Sequence[Path], home: Home) -> list[LessonFile]:
    """List each file once: those from the command line, the teacher's own, and ours."""
    files = [
        *(on_shelf(f"named-{number}", path) for number, path in enumerate(named, 1)),
        *(on_shelf("own", path) for path in library.own_lessons(home)[:OWN_OFFERED]),
        *(on_shelf("bundled", path) for path in library.bundled_lessons()),
    ]
    return list({file.path: file for file in files}.values())
