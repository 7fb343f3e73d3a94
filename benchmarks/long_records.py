"""Do long records stay quick? Every figure is a ratio of processor times from the same run.

python -m benchmarks.long_records
"""

import gc
import json
import time
from collections.abc import Callable
from dataclasses import replace
from random import Random
from statistics import median

from prophecies import catalog
from prophecies.core.rules import random_bot
from prophecies.files import formats
from prophecies.library.importing import NotesOnFile
from prophecies.pages.context import Context
from prophecies.pages.replay.game import ReplayPage
from prophecies.pages.replay.study import Study
from prophecies.records import storage
from prophecies.records.record import DEFAULT_NAMES, Player, Record
from prophecies.tables.jobs import AtOnce
from prophecies.tables.table import Table

EVENTS = 1_000  # about a whole game between five experts
WINDOW = 200  # steps timed at each end
REPEATS = 5


def _wandering(events: int) -> Record:
    """Return a game between random bots, who fight and die but do not win."""
    kit = catalog.kit_for("adventure")
    record = catalog.new_record(kit, [Player(name, "random") for name in DEFAULT_NAMES], {})
    table = Table(catalog.rules_for(record), record, dict.fromkeys(range(5), random_bot), Random(1))
    table.run(events)
    assert table.steps == events
    return table.record


def _seconds(work: Callable[[], object]) -> float:
    gc.collect()
    began = time.process_time()
    work()
    return time.process_time() - began


def _ratio(work: Callable[[], object], baseline: Callable[[], object]) -> float:
    return round(median(_seconds(work) / _seconds(baseline) for _ in range(REPEATS)), 2)


def measure() -> dict[str, float]:
    """Loading is from the file's bytes to a replay. A step draws the page and its charts' rows."""
    record = _wandering(10 * EVENTS)
    long, short = (
        storage.dumps(record),
        storage.dumps(replace(record, events=record.events[:EVENTS])),
    )

    context = Context(AtOnce())

    def load(data: bytes) -> Study:
        return Study(context.library, NotesOnFile(context.library, formats.one_game(data), ""))

    page = ReplayPage(context, load(long))

    def step_from(first: int) -> None:
        page.study.seek(first)
        for _ in range(WINDOW):
            page.stepping.onward(0)
            page.frame()

    return {
        "short_events": EVENTS,
        "long_events": 10 * EVENTS,
        "load_long_over_short": _ratio(lambda: load(long), lambda: load(short)),
        "step_late_over_early": _ratio(
            lambda: step_from(10 * EVENTS - WINDOW), lambda: step_from(50)
        ),
    }


def main() -> None:
    print(json.dumps(measure()))


if __name__ == "__main__":
    main()
