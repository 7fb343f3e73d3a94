"""Keeping each game's result, so that a long run can be stopped and go on later."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any


def kept(
    folder: Path | None, name: str, play: Callable[[int, int], Any], seed: int, number: int
) -> Any:
    """Return `play(seed, number)`, or what JSON holds of it."""
    if folder is None:
        return play(seed, number)
    file = folder / f"{name}-{seed}-{number}.json"
    if not file.exists():
        folder.mkdir(parents=True, exist_ok=True)
        (draft := file.with_suffix(".part")).write_text(json.dumps(play(seed, number)))
        draft.replace(file)
    return json.loads(file.read_text())
