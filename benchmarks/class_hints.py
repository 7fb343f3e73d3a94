"""A class in which every pupil asks for a hint at each turn: `classroom.py --hints`.

A wait runs from the frame that begins a pupil's turn to the one with the hint. The debrief's time
runs from the class's last card until the teacher's page has every pupil's review.
"""

import re
import sys
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles

import psutil
from playwright.sync_api import Browser, expect

from prophecies.api import reviews
from prophecies.live.model.room import Room
from prophecies.live.model.store import Store
from prophecies.records.record import Record
from tests.classroom.phone import ClassServer, Phone
from tests.harness import chromium, until

_PATIENCE_S = 900
# For each: how its figures' names begin, the cards, and whether hints come on only with the deal.
CASES = {
    "same": ("", "same", False),
    "late": ("late_", "same", True),
    "different": ("different_cards_", "own", False),
}


def family_cpu_s(server: ClassServer) -> float:
    parent = psutil.Process(server.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (parent, *parent.children()))


def is_idle(server: ClassServer) -> bool:
    before = family_cpu_s(server)
    time.sleep(2)
    return family_cpu_s(server) - before < 0.4


def hint_wait(phone: Phone, began: float) -> float:
    phone.wait(lambda: 'data-act="hint"' in phone.frame["html"], _PATIENCE_S)
    phone.act("hint")
    assert "pp-hints" in phone.frame["html"]
    return time.perf_counter() - began


def chosen(phone: Phone, rng: Random) -> list[tuple[str, str]]:
    """Take the first hint half of the time, and else another, so that the tables soon differ."""
    page = phone.frame["html"]
    (best,) = re.findall(r'class="good" data-id="([^"]+)"', page)
    others = re.findall(rf'data-act="compare" data-arg="([^"]+) {best}"', page)[:2]
    hint = best if rng.random() < 0.5 else rng.choice(others or [best])
    if " " in hint:
        cubes = (f"cube:{n}" for n, own in enumerate(hint.split(), 1) for _ in range(int(own)))
        return [("pick", pick) for pick in (*cubes, "seal")]
    return [("pick", hint)]


def play(phone: Phone, thinking_s: tuple[float, float]) -> tuple[list[float], float]:
    """Play a whole game. Return the waits, and when the last move was sent."""
    rng, waits, sent = Random(phone.name), [], 0.0
    while phone.wait(lambda: phone.due() or phone.finished, _PATIENCE_S) and not phone.finished:
        if (actions := phone.due())[0][0] == "pick":
            waits.append(hint_wait(phone, time.perf_counter()))
            actions = chosen(phone, rng)
        time.sleep(rng.uniform(*thinking_s))
        for name, arg in actions:
            sent = time.perf_counter()
            phone.act(name, arg)
    return waits, sent


def lesson(
    browser: Browser, pupils: int, cards: str, is_late: bool, thinking_s: tuple[float, float]
) -> tuple[dict[str, float], Record]:
    pause = str(thinking_s[0] if pupils == 1 else mean(thinking_s))  # bots are as quick as pupils
    with (
        tempfile.TemporaryDirectory() as home,
        ClassServer(home, "--max-pupils", str(pupils), "--bot-pause", pause) as server,
        ThreadPoolExecutor(pupils) as pool,
    ):
        teacher = browser.new_page()
        teacher.set_default_timeout(_PATIENCE_S * 1000)
        teacher.goto(server.url)
        phones = list(pool.map(lambda n: Phone.join(server, f"Pupil {n}"), range(pupils)))
        teacher.get_by_role("button", name="Seat the class").click()
        room = Room(Store(Path(home) / "classroom.sqlite"))
        teacher.get_by_label("Cards").select_option(cards)
        teacher.get_by_role("button", name="Hints for pupils").click()
        if not is_late:  # or else the coach has had no pause since the last pupil came
            until(lambda: is_idle(server), _PATIENCE_S)
        teacher.get_by_role("button", name="Seat everyone").click()
        before = family_cpu_s(server)
        games = [pool.submit(play, phone, thinking_s) for phone in phones]
        teacher.get_by_role("link", name="Results").click()
        own_waits, last_moves = zip(*(game.result() for game in games), strict=True)
        room.refresh()
        until(lambda: sum(len(room.store.reviews(t)) for t in room.tables) == pupils, _PATIENCE_S)
        expect(teacher.get_by_text("left to review")).to_have_count(0, timeout=_PATIENCE_S * 1000)
        teacher.get_by_role("columnheader", name="Skill").first.wait_for()
        debrief_s = time.perf_counter() - max(last_moves)
        waits = [wait for own in own_waits for wait in own]
        teacher.close()
        figures = {
            "hints": len(waits),
            "hint_median_s": median(waits),
            "hint_p95_s": quantiles(waits, n=20, method="inclusive")[-1],
            "first_hint_median_s": median(own[0] for own in own_waits),
            "debrief_s": debrief_s,
            "server_cpu_s": family_cpu_s(server) - before,
        }
        print(pupils, "pupils:", figures, file=sys.stderr)
        return figures, next(iter(room.tables.values())).record


def review_s(record: Record) -> float:
    """Time one seat's review with nothing remembered, as the mean over a table's seats."""
    reviews.coach_of(record).warm_up()
    seconds = []
    for seat in range(len(record.players)):
        began = time.perf_counter()
        reviews.review(record, seat)
        seconds.append(time.perf_counter() - began)
    return mean(seconds)


def measure(pupils: int, thinking_s: tuple[float, float], cases: Iterable[str]) -> dict[str, float]:
    with chromium() as browser:
        lone, _ = lesson(browser, 1, "same", False, thinking_s)
        found = {"pupils": pupils, "lone_hint_p95_s": lone["hint_p95_s"]}
        for prefix, cards, is_late in map(CASES.__getitem__, cases):
            figures, record = lesson(browser, pupils, cards, is_late, thinking_s)
            figures["review_s"] = review_s(record)
            figures["hint_p95_ratio"] = figures["hint_p95_s"] / lone["hint_p95_s"]
            figures["debrief_ratio"] = figures["debrief_s"] / figures["review_s"]
            found |= {prefix + name: figure for name, figure in figures.items()}
    return found
