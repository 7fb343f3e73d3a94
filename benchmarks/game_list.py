"""Does the list of games stay quick? Every figure is for 1,000 games over ten, in processor time.

python -m benchmarks.game_list
"""

import json
import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median

import prophecies
from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.files import own_games
from prophecies.pages.context import Context
from prophecies.pages.framework.session import Session
from prophecies.pages.replay.game_list import GameListPage
from prophecies.records import storage
from prophecies.tables import library
from prophecies.tables.jobs import AtOnce

FEW, MANY = 10, 1_000
REPEATS = 15


def _seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def _session() -> Session:
    return Session(GameListPage(Context(AtOnce()), catalog.kit_for(catalog.DEFAULT_GAME)), None)


def _visit(upload: bytes) -> dict[str, float]:
    """Open the list, and time some clicks until their frames are drawn."""
    session = _session()
    seconds = {"open": _seconds(session.frame)}
    token, name = session.frame()["token"], library.saved_names()[0]

    def click(action: str) -> None:
        session.act({"name": action, "arg": name, "token": token})
        assert not session.frame()["notice"]

    for action in ("rename", "delete", "restore"):
        seconds[action] = _seconds(partial(click, action))
    seconds["upload"] = _seconds(partial(own_games.keep, "upload", ".json", upload))
    library.Saved(library.saved_names()[0]).path.unlink()
    return seconds


def measure() -> dict[str, dict[str, float]]:
    record = record_of(prophecies.new_game(4, bots=dict.fromkeys(range(4), "easy"), seed=1))
    other = record_of(prophecies.new_game(4, bots=dict.fromkeys(range(4), "easy"), seed=2))
    visits: dict[int, list[dict[str, float]]] = {FEW: [], MANY: []}
    with tempfile.TemporaryDirectory() as scratch:
        for repeat in range(REPEATS):
            for count, times in visits.items():
                os.environ["PROPHECIES_HOME"] = f"{scratch}/{count}"
                for number in range(0 if repeat else count):
                    data = storage.dumps(replace(record, title=f"Game {number}"))
                    library.Saved.new(library.PLAYED, label=str(number)).write(data)
                times.append(_visit(storage.dumps(other)))
    figures = {}
    for name in visits[FEW][0]:
        few, many = (median(visit[name] for visit in visits[count]) for count in (FEW, MANY))
        figures[name] = {"few_ms": round(few * 1000, 1), "many_over_few": round(many / few, 2)}
    return figures


def main() -> None:
    print(json.dumps(measure()))


if __name__ == "__main__":
    main()
