"""Opening a game from a file, from text or from the samples."""

import os
import warnings
from pathlib import Path

from prophecies import bundled
from prophecies.api.game import Game, named
from prophecies.files import formats


def load(
    path: str | os.PathLike[str], *, encoding: str | None = None, number: int | None = None
) -> Game:
    """Open a record or a score sheet. A RecordError lists every slip that can be found.

    A file with several games needs `number`, from 1, and one that is not UTF-8 its `encoding`.

    >>> prophecies.sample("joint-finish").save("night.json")
    >>> prophecies.load("night.json").finished
    True
    """
    path = Path(path)
    reading = formats.read_file(path, encoding, number)
    for warning in reading.warnings:
        warnings.warn(f"{path.name}: {warning}", stacklevel=2)
    return Game(reading.require_no_slips(path.name))


def loads(text: str, *, number: int | None = None) -> Game:
    """Open a record or a score sheet that is given as text, so that a notebook needs no file.

    >>> game = prophecies.loads("round,trick,future,lead,North,East,South\\n")
    >>> game.players
    ('North', 'East', 'South')
    """
    reading = formats.read(str(text).encode(errors="replace"), "utf-8", number)
    for warning in reading.warnings:
        warnings.warn(str(warning), stacklevel=2)
    return Game(reading.require_no_slips("The text"))


def samples() -> list[str]:
    """List the names of the annotated sample games.

    >>> "joint-finish" in prophecies.samples()
    True
    """
    return list(bundled.sample_paths())


def sample(name: str) -> Game:
    """Open an annotated sample game.

    >>> prophecies.sample("joint-finish").finished
    True
    """
    return load(named(bundled.sample_paths(), name, "sample"))
