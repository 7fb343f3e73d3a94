"""This install, from a wheel or in a checkout: its notebooks, its samples, and adding to it."""

import sys
from functools import cache
from pathlib import Path

from prophecies.records import storage
from prophecies.records.record import Record

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

NOTEBOOKS = _ROOT / "notebooks"
SAMPLE_GAMES = _ROOT / "data" / "sample_games"


@cache
def sample_records() -> dict[str, Record]:
    return {name: storage.loads(path.read_text("utf-8")) for name, path in sample_paths().items()}


def sample_paths() -> dict[str, Path]:
    """Return each annotated sample's file by its name."""
    return {path.stem: path for path in sorted(SAMPLE_GAMES.glob("*.json"))}


def command(arguments: str) -> str:
    """Spell a command as this user types it: run.py puts no `prophecies` on their PATH."""
    if Path(sys.prefix).resolve() != _ROOT / ".venv":
        return f"prophecies {arguments}"
    return f"{'py' if sys.platform == 'win32' else 'python3'} run.py {arguments}"


def install_command(package: str) -> str:
    """Name the package and not our extra: by name, pip would fetch a stranger's `prophecies`."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f'{python} -m pip install "{package}"'
