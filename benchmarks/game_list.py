"""Does the list of games stay quick? Every figure is for 1,000 games over ten, in processor time.

python -m benchmarks.game_list
"""

import json
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import prophecies
from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.files import formats
from prophecies.library import skimming
from prophecies.library.games import Library
from prophecies.library.home import Home
from prophecies.library.importing import bring_in
from prophecies.library.saved import PLAYED
from prophecies.pages.context import Context
from prophecies.pages.framework.session import Session
from prophecies.pages.replay.game_list import GameListPage
from prophecies.records import storage
from prophecies.records.reading import Reading
from prophecies.tables.jobs import AtOnce

GAME = catalog.DEFAULT_GAME
FEW, MANY = 10, 1_000
REPEATS = 15


def _seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def _visit(home: Path, upload: bytes) -> dict[str, float]:
    """Open the list as a new page does, and time some clicks until their frames are drawn."""
    began, context = time.process_time(), Context(AtOnce(), home=Home(home))
    session = Session(GameListPage(context, catalog.kit_for(GAME)))
    token = session.frame()["token"]
    seconds = {"open": time.process_time() - began}
    name = context.library.names(GAME)[0]

    def click(action: str) -> None:
        session.act({"name": action, "arg": name, "token": token})
        assert not session.frame()["notice"]

    for action in ("rename", "delete", "restore"):
        seconds[action] = _seconds(partial(click, action))
    skimming._skimmed.cache_clear()  # as in a new page's process
    seconds["upload"] = _seconds(lambda: bring_in(context.library, formats.one_game(upload)))
    context.library.games(GAME)[0].path.unlink()
    return seconds


def measure() -> dict[str, dict[str, float]]:
    record = record_of(prophecies.new_game(4, bots=dict.fromkeys(range(4), "easy"), seed=1))
    other = record_of(prophecies.new_game(4, bots=dict.fromkeys(range(4), "easy"), seed=2))
    visits: dict[int, list[dict[str, float]]] = {FEW: [], MANY: []}
    with tempfile.TemporaryDirectory() as scratch:
        for repeat in range(REPEATS):
            for count, times in visits.items():
                home = Path(scratch, str(count))
                for number in range(0 if repeat else count):
                    game = replace(record, id="", title=f"Game {number}")
                    Library(home / "games").add(PLAYED, Reading(game))
                times.append(_visit(home, storage.dumps(other)))
    figures = {}
    for name in visits[FEW][0]:
        few, many = (median(visit[name] for visit in visits[count]) for count in (FEW, MANY))
        figures[name] = {"few_ms": round(few * 1000, 1), "many_over_few": round(many / few, 2)}
    return figures


def main() -> None:
    print(json.dumps(measure()))


if __name__ == "__main__":
    main()
