"""This install, from a wheel or in a checkout: its notebooks, its samples, and adding to it."""

import sys
from functools import cache
from pathlib import Path

from prophecies.core.messages import Message, Words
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


def sample_texts(record: Record) -> list[str]:
    """List a sample's title and comments, which are ours and so are in the catalogues."""
    on_the_side = (event.notes for _, line in record.side_lines() for event in line)
    comments = (notes.comment for notes in (*record.all_notes, *on_the_side))
    return [text for text in (record.title, *comments) if text]


@cache
def _our_texts() -> set[str]:
    return {text for record in sample_records().values() for text in sample_texts(record)}


def said(comment: str) -> Words:
    """Give a comment of ours in its reader's language. A record holds it in English."""
    return Message.unlisted(comment) if comment and comment in _our_texts() else comment


def title(record: Record) -> Words:
    """A title is so short that a person might choose the same, so the game must be ours too."""
    return said(record.title) if record.id.startswith("sample-") else record.title


def command(arguments: str) -> str:
    """Spell a command as this user types it: run.py puts no `prophecies` on their PATH."""
    if Path(sys.prefix).resolve() != _ROOT / ".venv":
        return f"prophecies {arguments}"
    return f"{'py' if sys.platform == 'win32' else 'python3'} run.py {arguments}"


def install_command(package: str) -> str:
    """Name the package and not our extra: by name, pip would fetch a stranger's `prophecies`."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f'{python} -m pip install "{package}"'
