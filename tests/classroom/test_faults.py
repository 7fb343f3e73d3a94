"""A failing disk, a damaged file, typos and slow readers, with no server process."""

import asyncio
import json
import math
import socket
import sqlite3
from contextlib import closing
from itertools import count
from secrets import token_hex
from types import SimpleNamespace

import pytest
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from websockets.asyncio.client import connect

from prophecies import RecordError, cli
from prophecies.live.model import roster
from prophecies.live.model.classes import Classes, only_server
from prophecies.live.model.room import Room
from prophecies.live.model.store import Store
from prophecies.live.server import guesses, sockets
from prophecies.live.server.app import application
from prophecies.live.server.hub import Hub, Setup
from prophecies.live.server.school import School, seat_cookie
from tests.classroom.test_pages import Class, coach_here, pupils

FULL = "classroom.sqlite cannot be written, because the disk is full. Free some space"


SETUP = Setup("http://class/", True, 60, 0)


def fill(store):
    """Let the file grow no further, and make every change need a new page."""
    store._db.execute("CREATE TABLE ballast (x)")
    for table, change in (("events", "INSERT"), ("pupils", "INSERT"), ("pupils", "UPDATE")):
        store._db.execute(
            f"CREATE TRIGGER {table}_{change} BEFORE {change} ON {table} "
            "BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END"
        )
    store._db.execute("PRAGMA max_page_count=1")


def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(home, teacher_page, caplog):
    server = Class(home, pupils(1))
    teacher_page().click("tab", "tables").click("seat")
    server.room.refresh()
    (table,) = server.room.tables.values()
    table.submit(None, table.draw())  # by hand, so that the bots have yet to bid
    told = []
    phone = server.phone(1).pick(*["cube:2"] * 7)
    steps = table.game.steps
    fill(server.room.store)
    assert FULL in phone.pick("seal").notice
    with pytest.raises(RecordError, match=FULL):
        roster.join(server.room, "East")

    async def look_on():
        hub = Hub(server.room, SETUP, coach_here())
        hub.tidy = lambda: math.inf  # no coach
        hub.connect(SimpleNamespace(pupil_id=1, page="", show=lambda: None, tell=told.append))
        while not told:  # a bot's move fails too
            await asyncio.sleep(0.01)

    asyncio.run(asyncio.wait_for(look_on(), 20))
    assert FULL in str(told[0]) and table.game.steps == steps
    assert [(FULL in entry.message, entry.exc_info) for entry in caplog.records] == [(True, None)]
    server.room.store._db.execute("PRAGMA max_page_count=100000")
    server.play_out(until=lambda table: table.game.steps > 8)
    assert Room(Store(server.room.store.path)).tables[1].record == table.record


def test_a_damaged_file_is_named_wherever_the_damage_lies(home, teacher_page):
    server = Class(home, pupils(4))
    teacher_page().click("tab", "tables").click("seat")
    server.settle()
    server.room.store._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    whole, said = server.room.store.path.read_bytes(), set()
    spoilt = [whole[:at] + b"\xff" * 4096 + whole[at + 4096 :] for at in range(0, len(whole), 4096)]
    spoilt += [whole[:5000], whole.replace(b'{"kind"', b'#"kind"'), whole.replace(b"key", b"kex")]
    for number, data in enumerate(spoilt):
        path = home / str(number) / "7b.sqlite"
        path.parent.mkdir()
        path.write_bytes(data)
        try:
            said |= {str(damage.told(path)) for damage in Room(Store(path)).damaged.values()}
        except RecordError as error:
            said.add(str(error))
    assert sorted(words.partition(". ")[0] for words in said) == [
        "7b.sqlite is damaged",
        "7b.sqlite is damaged, or is no class",
        "Table 1 of game 1 is damaged in 7b.sqlite, and is left out",
    ]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET move = 'R7 R7' WHERE table_id = 1",
        "UPDATE tables SET head = '{' WHERE id = 1",
        "UPDATE tables SET head = CAST(x'ff00fe' AS TEXT) WHERE id = 1",
        "UPDATE seats SET bot = 'nobody' WHERE table_id = 1",
        "UPDATE events SET seat = 'North' WHERE table_id = 1",
        "UPDATE events SET at = 'noon' WHERE table_id = 1",
        "UPDATE events SET seat = 9 WHERE table_id = 1",
        "DELETE FROM seats WHERE table_id = 1 AND seat = 2",
    ],
)
def test_one_damaged_table_stops_no_other(home, teacher_page, damage):
    before = Class(home, pupils(6))
    teacher_page().click("tab", "tables").click("seat")
    first, _ = before.settle()
    with closing(sqlite3.connect(home / "classroom.sqlite", isolation_level=None)) as file:
        file.execute(damage)
    server, teacher = Class(home, []), teacher_page()
    assert "Table 1 of game 1 is damaged in classroom.sqlite" in teacher.text
    assert "R7" not in teacher.text and "Table 2" in server.wall().text
    server.play_out(until=lambda table: table.game.steps > 6)
    for place in first.places:
        if place.pupil:
            assert "will give you a seat" in server.phone(place.pupil.id).text
            roster.admit(server.room, place.pupil.id)
    other, new = server.settle()
    assert sum(bool(place.pupil) for place in new.places) == 3
    assert (other.number, new.number) == (2, 3) and new.seed != first.seed
    assert not teacher.click("tab", "results").click("export_results").notice


@pytest.mark.parametrize("value", ['"two"', "[]", "null", "{"])
def test_a_setting_of_the_wrong_shape_is_damage(home, value):
    store = Class(home, []).room.store
    store._db.execute("INSERT INTO settings VALUES ('sitting', ?)", [value])
    with pytest.raises(RecordError, match=r"classroom\.sqlite is damaged"):
        Room(store)


def test_a_damaged_review_is_made_again(home, teacher_page):
    store = Class(home, pupils(1)).room.store
    teacher_page().click("tab", "tables").click("seat")
    store._db.execute("INSERT INTO reviews VALUES (1, 0, '{')")
    assert store.reviews(1) == {}
    store.add_review(1, 0, {"whole": True})
    assert store.reviews(1) == {0: {"whole": True}}


def test_a_file_has_one_server_at_a_time_and_a_lock_that_cannot_be_made_is_named(tmp_path, capsys):
    def start():
        return cli.main(["classroom", "--data", str(tmp_path / "7b.sqlite"), "--port", "0"])

    with only_server(tmp_path / "7b.sqlite"), only_server(tmp_path / "other.sqlite"):
        assert start() == 1
        assert "7b.sqlite is in use by another server" in capsys.readouterr().err
    with only_server(tmp_path / "7b.sqlite"):
        pass
    (tmp_path / "7b.sqlite.lock").unlink(missing_ok=True)
    (tmp_path / "7b.sqlite.lock").mkdir()  # which stops even the superuser
    assert start() == 1
    assert "7b.sqlite.lock cannot be opened for writing" in capsys.readouterr().err


def test_typos_delay_a_class_and_never_shut_it_out_while_guessing_stays_slow(monkeypatch):
    clock, sleep = SimpleNamespace(now=1000.0), asyncio.sleep

    async def pass_time(seconds):
        await sleep(0)
        clock.now += seconds

    monkeypatch.setattr(guesses, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(guesses, "asyncio", SimpleNamespace(sleep=pass_time))
    door = guesses.Guesses()

    async def attempt(is_right, address):
        if not await door.wait_turn(address):
            return None
        if not is_right:
            door.count_wrong(address)
        return clock.now - 1000

    async def at_once(tries, address="school"):
        return await asyncio.gather(*(attempt(is_right, address) for is_right in tries))

    async def lesson():
        assert await at_once([False] * 59 + [True] * 30) == [0] * 89
        assert await at_once([False] * 5 + [True] * 30) == [0, 1, 2, 3, 4] + [5] * 30
        assert await at_once([False] * 151) == [*range(5, 106)] + [None] * 50
        assert await at_once([False, True], "elsewhere") == [105, 105]
        assert await at_once([True]) == [106]  # a right code is told no sooner than a wrong one

    asyncio.run(lesson())


@pytest.mark.parametrize("reads_at_last", [False, True])
def test_nothing_piles_up_for_a_socket_that_does_not_read(home, monkeypatch, reads_at_last):
    monkeypatch.setattr(sockets, "SECONDS_TO_READ", 60 if reads_at_last else 0.1)
    monkeypatch.setattr(Hub, "tidy", lambda hub: math.inf)  # no coach
    room = (classes := Classes()).open(home / "classroom.sqlite")
    token = roster.join(room, "North")

    async def lesson():
        (listener,) = bind_sockets(0, "127.0.0.1")
        school = School(classes, SETUP, coach_here())
        hub, server = school.hub(room), HTTPServer(application(school))
        server.add_socket(listener)
        line = socket.create_connection(listener.getsockname())
        cookie = {"Cookie": f"{seat_cookie(room.settings)}={token}"}
        phone = await connect("ws://127.0.0.1/class/socket", sock=line, additional_headers=cookie)
        await phone.recv()
        phone.transport.pause_reading()
        (connection,) = hub.connections
        for sent in count():
            connection.tell(token_hex(20_000))
            await asyncio.sleep(0)
            assert sent < 1000
            if connection._stalled:
                break
        for number in range(100):
            connection.tell(f"Notice {number}")
        if reads_at_last:
            phone.transport.resume_reading()
            frames = [json.loads(await phone.recv())["frame"] for _ in range(sent + 2)]
            assert frames[-1]["notice"] == "Notice 99" and hub.connections == [connection]
            phone.transport.abort()
        while hub.connections:
            await asyncio.sleep(0.01)
        assert not room.store.pupils()[0].online
        phone.transport.abort()
        server.stop()

    with closing(classes):
        asyncio.run(asyncio.wait_for(lesson(), 20))
