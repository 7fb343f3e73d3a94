"""A whole class on the real server: all join at once, and each plays a game of Seven Prophecies.

The teacher's page runs in a browser. Pupils use the real form, page and websocket, with no browser,
since thirty of those would not fit this machine beside the server.

With --classes, --kills or --club, many play at once: see class_load.py.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import quantiles

from playwright.sync_api import Browser

if not __package__:  # started as a file, which cannot import from the checkout: start as a module
    command = [sys.executable, "-m", "benchmarks.classroom", *sys.argv[1:]]
    sys.exit(subprocess.call(command, cwd=Path(__file__).parents[1]))

from benchmarks import class_hints, class_load
from benchmarks.pages import SERVE, with_button
from prophecies import Card
from prophecies.live.model.room import Room
from prophecies.live.model.store import Store
from tests.classroom.phone import ClassServer, Phone, request
from tests.harness import Server, chromium

THINKING_S = (0.2, 0.6)  # several times quicker than a pupil, so the load is higher than a class's


def play(phone: Phone) -> list[tuple[float, str]]:
    """Play a whole game, and return each acknowledged move with the time it was sent."""
    rng, made = Random(phone.name), []
    while phone.wait(lambda: phone.due() or phone.finished, 300) and not phone.finished:
        bid = "2 2 3 0" if "cube:4" in phone.frame["html"] else "2 2 3"
        time.sleep(rng.uniform(*THINKING_S))
        for name, arg in phone.due():
            sent, token = time.perf_counter(), phone.frame["token"]
            phone.act(name, arg)
            if phone.frame["token"] != token:
                made.append((sent, bid if arg == "seal" else arg))
    return made


def delays(
    phones: dict[str, Phone], made: dict[str, list[tuple[float, str]]], room: Room
) -> list[float]:
    """For each card and each other pupil at its table: from sending it until they had it."""
    found = []
    for table in room.tables.values():
        seated = [name for name in table.names if name in phones]
        for mover in seated:
            for sent, move in (item for item in made[mover] if " " not in item[1]):
                news = f"{mover} plays {Card.parse(move).words}."
                for other in (phones[name] for name in seated if name != mover):
                    found.append(
                        next(at for at, raw in other.traffic if at > sent and news in raw) - sent
                    )
    return found


def lesson(browser: Browser, pupils: int) -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as home,
        ClassServer(home, "--max-pupils", str(pupils)) as server,
        ThreadPoolExecutor(pupils + 1) as pool,
    ):
        stop = threading.Event()
        memory = pool.submit(class_load.peak_memory, server, stop)
        try:
            teacher = browser.new_page()
            teacher.goto(server.url)
            teacher.get_by_role("button", name="Seat the class").click(timeout=120_000)
            start, names = time.perf_counter(), [f"Pupil {n}" for n in range(pupils)]
            phones = dict(
                zip(names, pool.map(lambda name: Phone.join(server, name), names), strict=True)
            )
            join_s = time.perf_counter() - start
            teacher.get_by_label("Cards").select_option("own")  # tables of 3 and 4, with no bots
            teacher.get_by_role("button", name="Seat everyone").click()
            made = dict(zip(names, pool.map(play, phones.values()), strict=True))
            busy = class_hints.family_cpu_s(server) / (time.perf_counter() - start)
            teacher.close()
        finally:
            stop.set()
        room = Room(Store(Path(home) / "classroom.sqlite"))
        acknowledged = Counter((name, move) for name in names for _, move in made[name])
        stored = Counter(
            (t.names[e.seat], e.move)
            for t in room.tables.values()
            for e in t.record.events
            if e.seat is not None and t.names[e.seat] in phones
        )
        return {
            "finished": sum(1 for phone in phones.values() if phone.finished),
            "moves": acknowledged.total(),
            "lost_moves": (acknowledged - stored).total(),
            "repeated_moves": (stored - acknowledged).total(),
            "server_mb": memory.result(),
            "server_cores": busy,
            "join_s": join_s,
            "p95_ms": 1000 * quantiles(delays(phones, made, room), n=20)[-1],
        }


def button_pages_s(pages: int, tries: int = 3) -> float:
    """Time how long Voilà takes to serve this many single-button pages at once."""

    def load(_: int) -> bool:
        return "widget-view" in request(server.port, "/button", cookie=server.cookie).text

    with tempfile.TemporaryDirectory() as home:
        notebooks = str(with_button(Path(home)))
        with (
            Server(notebooks, home=home, command=(sys.executable, "-c", SERVE)) as server,
            ThreadPoolExecutor(pages) as pool,
        ):
            load(0)
            start = time.perf_counter()
            if all(list(pool.map(load, range(pages)))):
                return time.perf_counter() - start
    # Of many kernels that start at once, Jupyter may give two the same port.
    assert tries > 1, "Not all of the baseline's pages opened."
    return button_pages_s(pages, tries - 1)


def measure(pupils: int) -> dict[str, float]:
    with chromium() as browser:
        lone, full = lesson(browser, 4), lesson(browser, pupils)
    pages = min(pupils, 30)  # a hundred kernels at once would time out
    baseline = button_pages_s(pages)
    return {
        "pupils": pupils,
        **full,
        "lone_table_p95_ms": lone["p95_ms"],
        "p95_ratio": full["p95_ms"] / lone["p95_ms"],
        "button_pages": pages,
        "button_pages_s": baseline,
        "join_ratio": full["join_s"] / baseline,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--hints", action="store_true", help="measure hints and the debrief")
    parser.add_argument("--cases", nargs="+", choices=class_hints.CASES, help="of --hints")
    parser.add_argument("--classes", type=int, help="measure so many classes at once")
    parser.add_argument("--kills", type=int, help="kill their server so many times")
    parser.add_argument("--club", type=int, metavar="IDLE", help="with so many idle phones")
    parser.add_argument("--rounds", type=int, default=1, help="for the last three")
    options = parser.parse_args()
    pupils, rounds = options.pupils, options.rounds
    if options.hints:
        measured = class_hints.measure(pupils, THINKING_S, options.cases or class_hints.CASES)
    elif options.club is not None:
        measured = class_load.club(options.club, rounds)
    elif options.kills:
        measured = class_load.killed(options.classes or 1, pupils, rounds, options.kills)
    elif options.classes:
        measured = class_load.many_classes(options.classes, pupils, rounds)
    else:
        measured = measure(pupils)
    figures = {name: round(x, 2) for name, x in measured.items()}
    print(json.dumps(figures, indent=None if options.json else 1))


if __name__ == "__main__":
    main()
