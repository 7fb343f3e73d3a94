"""Many at once on the real server: `classroom.py --classes`, `--kills` and `--club`.

Each class has its teacher's page on the Tables tab, and its projector. No page has a browser. A
move's CPU time is all that the server's own process uses during play, over the pupils' moves.
"""

import re
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPException
from pathlib import Path
from random import Random
from statistics import quantiles

import psutil
from websockets.exceptions import WebSocketException

from prophecies.live.model.room import Room
from prophecies.live.model.store import Store
from tests.classroom.phone import ClassServer, Phone
from tests.harness import Server

THINKING_S = (0.5, 1.5)
_PATIENCE_S = 300
_CUT_OFF = (OSError, HTTPException, WebSocketException)


def peak_memory(server: Server, stop: threading.Event) -> float:
    peak, parent = 0, psutil.Process(server.process.pid)
    while not stop.wait(1):
        with suppress(psutil.Error):
            family = [parent, *parent.children(recursive=True)]
            peak = max(peak, sum(process.memory_full_info().pss for process in family))
    return peak / 1e6


def cpu_s(server: Server) -> float:
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def _due(phone: Phone) -> list[tuple[str, str]]:
    """After a restart, a phone may come back with all its cubes placed."""
    due: list[tuple[str, str]] = phone.due()
    return due or [("pick", "seal")] * ('data-arg="seal"' in phone.frame["html"])


class Player:
    """Plays a game to its end, and comes back whenever the server does."""

    def __init__(self, phone: Phone) -> None:
        self.phone, self._rng = phone, Random(phone.name)
        self.accepted: Counter[str] = Counter()
        self.sent: Counter[str] = Counter()
        self.waits: list[float] = []

    def play(self, thinking_s: tuple[float, float] = THINKING_S) -> None:
        while not self.phone.finished:
            with suppress(*_CUT_OFF):
                if self.phone.closed:
                    time.sleep(self._rng.uniform(0.5, 1.5))  # as the page's script does
                    self.phone = self.phone.again()
                self._turn(self.phone, thinking_s)

    def _turn(self, phone: Phone, thinking_s: tuple[float, float]) -> None:
        phone.wait(lambda: _due(phone) or phone.finished or phone.closed, _PATIENCE_S)
        time.sleep(self._rng.uniform(*thinking_s))
        for name, arg in _due(phone):
            is_move, move = name == "pick" and ":" not in arg, arg.replace("seal", "bid")
            began, token = time.perf_counter(), phone.frame["token"]
            self.sent[move] += is_move and not phone.closed
            phone.act(name, arg)
            if is_move and phone.frame["token"] != token:
                self.accepted[move] += 1
                self.waits.append(time.perf_counter() - began)


def _seated(server: ClassServer, classes: int, pupils: int) -> tuple[list[Phone], list[Player]]:
    """Return the teachers' pages and the players, before the deal."""
    host, teachers, players = server.teacher(), [], []
    for number in range(1, classes):
        host.click("ask_name").click("name", called=f"Class {number}")
    codes = re.findall(r'pp-class-code"[^>]*>(\w+)', host.frame["html"])
    for own, code in zip(host.offered("link"), codes, strict=True):
        names = (f"{code} {n}" for n in range(pupils))
        players += [Player(Phone.join(server, name, code, keeps_traffic=False)) for name in names]
        _, teacher = (
            Phone(server.port, page, host.cookie, f"/{page}?class={own}", keeps_traffic=False)
            for page in ("projector", "teach")
        )
        teachers.append(teacher.click("tab", "tables"))
    return teachers, players


def _deal(teachers: Sequence[Phone], rounds: int) -> None:
    for teacher in teachers:  # different cards leave the coach most to do, and need no bots
        teacher.click("seat", deal="own", **{"option:rounds": str(rounds), "option:target": "20"})


def _tally(home: str, players: Sequence[Player]) -> dict[str, float]:
    """A move that was sent as the server died may be stored, although it got no answer."""
    rooms = (Room(Store(path)) for path in Path(home).rglob("*.sqlite"))
    stored = Counter(
        (table.names[event.seat], "bid" if " " in event.move else event.move)
        for room in rooms
        for table in room.tables.values()
        for event in table.record.events
        if event.seat is not None and table.places[event.seat].pupil
    )
    accepted = Counter({(p.phone.name, move): n for p in players for move, n in p.accepted.items()})
    sent = Counter({(p.phone.name, move): n for p in players for move, n in p.sent.items()})
    return {
        "finished": sum(player.phone.finished for player in players),
        "moves": accepted.total(),
        "lost_moves": (accepted - stored).total(),
        "repeated_moves": (stored - sent).total(),
    }


def _school(classes: int, pupils: int, rounds: int) -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as home,
        ClassServer(home, every=True) as server,
        ThreadPoolExecutor(classes * pupils + 1) as pool,
    ):
        memory = pool.submit(peak_memory, server, stop := threading.Event())
        try:
            teachers, players = _seated(server, classes, pupils)
            _deal(teachers, rounds)
            before, began = cpu_s(server), time.perf_counter()
            list(pool.map(Player.play, players))
            used, seconds = cpu_s(server) - before, time.perf_counter() - began
        finally:
            stop.set()
        found, waits = _tally(home, players), [wait for p in players for wait in p.waits]
        return found | {
            "server_mb": memory.result(),
            "moves_a_second": found["moves"] / seconds,
            "move_cpu_ms": 1000 * used / found["moves"],
            "answer_p95_ms": 1000 * quantiles(waits, n=20)[-1],
        }


def many_classes(classes: int, pupils: int, rounds: int) -> dict[str, float]:
    lone, full = _school(1, 4, rounds)["move_cpu_ms"], _school(classes, pupils, rounds)
    ratio = full["move_cpu_ms"] / lone
    return {"classes": classes, **full, "lone_move_cpu_ms": lone, "move_cpu_ratio": ratio}


def _is_left(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def killed(classes: int, pupils: int, rounds: int, kills: int) -> dict[str, float]:
    """Kill only the server's own process, each time after a further share of the moves."""
    with ExitStack() as held:
        home = held.enter_context(tempfile.TemporaryDirectory())
        server = held.enter_context(ClassServer(home, every=True))
        teachers, players = _seated(server, classes, pupils)
        _deal(teachers, rounds)
        games = [threading.Thread(target=player.play, daemon=True) for player in players]
        for game in games:
            game.start()
        share, made, children = 8 * rounds * len(players) // (kills + 1), 0, []
        for _ in range(kills):  # a round has at least a bid and seven cards for each
            while sum(len(player.waits) for player in players) < made + share:
                assert any(game.is_alive() for game in games), "The games ended too soon."
                time.sleep(0.02)
            made += share
            print(f"Killed after {made} moves.", file=sys.stderr)
            children += psutil.Process(server.process.pid).children(recursive=True)
            server.process.kill()
            server.process.wait()
            server = held.enter_context(ClassServer(home, every=True, port=server.port))
        for game in games:
            game.join()
        left = {"processes_left": sum(map(_is_left, children))}
        return {"classes": classes, "kills": kills, **_tally(home, players), **left}


def _club_move_ms(idle: int, rounds: int) -> float:
    with (
        tempfile.TemporaryDirectory() as home,
        ClassServer(home, command="club") as server,
        ThreadPoolExecutor(4) as pool,
    ):
        server.teacher(page="projector")
        phones = [Phone.join(server, f"Friend {n}", keeps_traffic=False) for n in range(4 + idle)]
        first, *others = phones[:4]
        first.click("open_table", "seven").click("rule", f"rounds {rounds}")
        for phone in others:
            phone.click("join", 1)
        while psutil.Process(server.process.pid).cpu_percent(2) > 5:
            pass  # the lobby is still hearing who has come
        before, players = cpu_s(server), list(map(Player, phones[:4]))
        first.click("deal")
        list(pool.map(lambda player: player.play((0.1, 0.3)), players))
        phones[-1].wait(lambda: phones[-1].finished or "Won by" in phones[-1].text)
        return 1000 * (cpu_s(server) - before) / sum(p.accepted.total() for p in players)


def club(idle: int, rounds: int) -> dict[str, float]:
    """The time runs from the deal until the lobby has the result."""
    lone, full = _club_move_ms(0, rounds), _club_move_ms(idle, rounds)
    return {
        "idle": idle,
        "move_cpu_ms": full,
        "lone_move_cpu_ms": lone,
        "move_cpu_ratio": full / lone,
    }
