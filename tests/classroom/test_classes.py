"""Many classes in one server: keeping them apart, backups, and deleting."""

import re
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from prophecies import bundled, cli
from prophecies.lessons import library
from prophecies.library import migration
from prophecies.library.home import Home
from prophecies.library.saved import PLAYED
from prophecies.live.model import roster
from prophecies.live.model.classes import Classes, id_of, name_of, read_backup
from prophecies.live.pages import lesson_tab
from prophecies.live.pages.classes import ClassesPage
from prophecies.live.pages.teacher import Office, TeacherPage
from prophecies.pages.context import Context
from prophecies.records.reading import Reading
from prophecies.tables.jobs import AtOnce
from tests.classroom.phone import ClassServer, Phone, request
from tests.classroom.test_club import Club
from tests.classroom.test_pages import Class
from tests.driver import WORKERS, Driver
from tests.harness import until
from tests.lessons.made import notebook
from tests.made import FIXTURES


@pytest.fixture
def classes(home):
    with closing(Classes(Home(home / "classes").path)) as opened:
        opened.open_folder()
        yield opened


def listing(classes):
    return Driver(ClassesPage(classes, "http://class/", AtOnce()))


def desk(classes, room, **more):
    return Driver(
        TeacherPage(room, "http://class/", False, Context(WORKERS), Office(classes, **more))
    )


def names(room):
    return [pupil.name for pupil in room.pupils.values()]


def on_disk(home, words):
    return [file.name for file in home.rglob("*") if file.is_file() and words in file.read_bytes()]


@pytest.mark.slow
def test_classes_are_kept_apart_and_a_class_link_opens_only_its_class(home):
    game = bundled.sample_records()["joint-finish"]
    saved = migration.opened(Home()).add(PLAYED, Reading(replace(game, id="0123456789abcdef")))
    own = library.keep(Home(), "private.ipynb", notebook("# Private", "Words."))
    with ClassServer(home, every=True) as server:
        host, port = server.teacher(), server.port
        host.click("ask_name").click("name", called="Tuesday")
        monday, tuesday = host.offered("link")
        host.click("link", tuesday)
        key = re.search(r'#key=([\w-]+)"', host.frame["html"])[1]
        code = re.findall(r'pp-class-code"[^>]*>(\w+)', host.frame["html"])[1]
        north, east = Phone.join(server, "North"), Phone.join(server, "East", code.lower())
        guest, first = server.teacher(key), host.again(f"/teach?class={monday}")
        assert "North" in first.text and "East" not in first.text
        assert "East" in guest.text and "North" not in guest.text
        both = f"{north.cookie}; {east.cookie}"
        assert len(re.findall("class[?]class=", request(port, "/", cookie=both).text)) == 2
        assert request(port, f"/?code={code}", cookie=both).getheader("Location") == f".{east.path}"
        assert request(port, north.path, cookie=east.cookie).status == 302

        for page in ("teach", "projector"):
            assert request(port, f"/{page}?class={monday}", cookie=guest.cookie).status == 403
            assert code in guest.again(f"/{page}").text
        assert not guest.again("/teach").offered("ask_name")
        first.click("tab", "lesson")
        assert (
            first.offered("lead")[0] == f"own/{own.name}"
            and f"saved:{saved.key}" in first.frame["html"]
        )
        guest.click("tab", "lesson").act("lead", own).act("lead", f"own/{own.name}").settle()
        assert guest.click("replay", replay=f"saved:{saved.key}").frame["notice"]
        secrets = (
            "rivate",
            "saved:",
            server.key,
            str(home),
            str(library.bundled_lessons()[0].parent),
        )
        assert not any(word in raw for _, raw in guest.traffic for word in secrets)
        guest.upload("add_lesson", "theirs.ipynb", notebook("# Theirs", "Words.")).sees("Theirs")
        assert library.own_lessons(Home()) == [own]

        heard = len(north.traffic)
        guest.click("replay", replay="sample:joint-finish")
        east.sees(game.names[0])
        assert len(north.act("nothing").traffic) == heard + 1

        backup = guest.click("tab", "results").download("backup")
        guest.click("confirm", "erase").click("erase")
        east.wait(lambda: east.closed)
        assert request(port, guest.path, cookie=guest.cookie).status == 410
        assert not any(
            on_disk(home / "classes", words) for words in (b"East", b"Tuesday", b"Theirs")
        )
        host.upload("bring_back", "tuesday.sqlite", backup)
        assert game.names[0] in east.again().text and "Tuesday" in guest.again().text
        assert cli.main(["classroom", "--port", "0"]) == 1
        server.stop(kill=True)
    with ClassServer(home, every=True, port=port) as again:
        assert (again.key, again.codes) == (server.key, [server.code, code])
        assert "North" in north.again().text


@pytest.mark.parametrize("name", ["classroom-1.sqlite", "classroom-2.sqlite", "classroom-3.sqlite"])
def test_an_earlier_default_file_is_listed_and_can_be_put_back(home, name):
    shutil.copy(FIXTURES / name, Home().path / "classroom.sqlite")
    with closing(Classes(Home(home / "classes").path)) as classes:
        classes.open_folder()
        page = listing(classes).upload("bring_back", {name: (FIXTURES / name).read_bytes()})
        old, copy = classes.rooms.values()
        assert old.settings.code in page.text and names(old) == names(copy) != []
        assert [t.record for _, t in old.history()] == [t.record for _, t in copy.history()]
        assert old.settings.code != copy.settings.code and name_of(copy) == Path(name).stem
        page.upload("bring_back", {name: (FIXTURES / name).read_bytes()[:9000]})
        assert name in page.notice and "--data" not in page.notice and len(classes.rooms) == 2


def test_a_backup_takes_the_place_of_one_class_and_never_another_s_code_or_key(classes):
    one, other = classes.create("7a"), classes.create("7b")
    roster.join(one, "North")
    roster.join(other, "East")
    before, (_, backup) = (
        other.settings,
        desk(classes, one).click("tab", "results").click("backup").downloads[0],
    )
    page = desk(classes, other).click("tab", "results").upload("choose_backup", {"a": backup})
    assert names(other) == ["East"] and not page.click("keep_class").offered("put_back")
    page.upload("choose_backup", {"a": backup}).click("put_back")
    now = classes.rooms[id_of(other)]
    assert names(now) == ["North"] and classes.with_code(one.settings.code) is one
    assert (now.settings.code, now.settings.key, name_of(now)) == (before.code, before.key, "7b")
    roster.join(now, "South")
    assert names(one) == ["North"]


def test_what_is_no_backup_is_refused_and_changes_nothing(classes, tmp_path):
    room = classes.create("7a")
    roster.join(room, "North")
    whole = room.store.copy()
    with closing(sqlite3.connect(":memory:")) as file:
        file.deserialize(whole)
        file.execute("CREATE TRIGGER t AFTER UPDATE ON pupils BEGIN DELETE FROM pupils; END")
        with_code = file.serialize()
    with closing(sqlite3.connect(tmp_path / "live")) as file:
        file.execute("PRAGMA journal_mode=WAL")
        file.execute("CREATE TABLE pupils (name)")
        copied_in_a_lesson = (tmp_path / "live").read_bytes()
    club = Club(tmp_path).room.store.copy()
    for data in (
        b"",
        b"text",
        whole[:9000],
        whole[:8192].ljust(len(whole), b"\7"),
        club,
        with_code,
        copied_in_a_lesson,
    ):
        page = desk(classes, room).click("tab", "results").upload("choose_backup", {"a.db": data})
        assert "a.db" in page.notice and not page.offered("put_back")
    assert names(room) == ["North"] and read_backup("a.db", whole).pupils()


def test_deleting_says_so_if_names_are_left_and_works_the_second_time(classes, home):
    room = classes.create("7a")
    roster.join(room, "North")
    page, own = listing(classes), id_of(room)
    with closing(sqlite3.connect(room.store.path, isolation_level=None)) as viewer:
        viewer.execute("BEGIN")
        viewer.execute("SELECT * FROM pupils").fetchall()
        assert (
            "still on the disk"
            in page.click("confirm", f"delete {own}").click("delete", own).notice
        )
        assert on_disk(home, b"North") and name_of(classes.rooms[own]) == "7a"
    page.click("confirm", f"delete {own}").click("delete", own)
    assert own not in classes.rooms and list((home / "classes").iterdir()) == []


def test_a_name_is_checked_and_stays_text(classes):
    page = listing(classes).click("ask_name")
    for name in ("", "x" * 41, "my CLASS", "\u202e7b"):
        assert page.click("name", called=name).notice and len(classes.rooms) == 1
    assert "<b>7" not in page.click("name", called="<b>7 / ..").frame["html"]
    page.act("name", called="A second press")
    assert [str(name_of(room)) for room in classes.rooms.values()] == ["My class", "<b>7 / .."]


def test_a_damaged_file_and_a_twin_keep_no_class_from_opening(classes, home):
    room = classes.create("7a")
    (home / "classes/a copy.sqlite").write_bytes(room.store.copy())
    (home / "classes/bad.sqlite").write_bytes(b"North" * 1000)
    classes.close()
    with closing(Classes(home / "classes")) as again:
        again.open_folder()
        assert len(again.rooms) == 3 and again.rooms[id_of(room)].store.path == room.store.path
        page = listing(again)
        assert "bad.sqlite is damaged" in page.text
        page.click("confirm", "file bad.sqlite").click("delete_unread", "bad.sqlite")
    assert not on_disk(home, b"North")


def test_slow_work_is_done_on_another_thread_while_the_page_answers(home, monkeypatch):
    gate, read = threading.Event(), lesson_tab.read_lesson
    monkeypatch.setattr(lesson_tab, "read_lesson", lambda data: gate.wait(30) and read(data))
    with ThreadPoolExecutor(2) as chores:
        page = desk(Classes(), Class(home, []).room, chores=chores).click("tab", "lesson")
        page.upload("add_lesson", {"mine.ipynb": notebook("# Mine", "Words.")})
        assert page.click("tab", "pupils").click("tab", "lesson").frame["tick"][0] < 500
        assert not library.own_lessons(Home())
        gate.set()
        until(lambda: "Mine" in page.act("tick").text)
        gate.clear()
        page.click("lead", own := "own/mine.ipynb").click("lead", own)  # impatiently
        gate.set()
        until(lambda: page.act("tick").frame["tick"][0] > 500)
        assert len(page.page.room.store.led()) == 1
        page.click("lobby").upload("add_lesson", {"bad.ipynb": b"{"})
        until(lambda: "bad.ipynb" in page.notice or not page.act("tick"))
