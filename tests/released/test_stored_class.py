"""The first release's class opens in the real server, for those who were in it."""

import io
import shutil
import zipfile
from contextlib import closing

import openpyxl

import prophecies
from prophecies.live.model.store import Store
from prophecies.server.keys import cookie_name
from tests.classroom.phone import ClassServer, Phone, request
from tests.harness import until
from tests.released.common import STORED

CODE, KEY = "WAWFE8", "By0D2XQAlZ5hiyrVT5dc1RQp-UeLs7Mq"
TOKENS = {
    "North": "dDfUdTsNeZjrdp0bLjO2_otYHLcbWiRO",
    "East": "jd3FyFUix3uVqZQJ_lWMmQRTHkx3KMps",
    "South": "OSuLo8OALK7J5PI1MYbsfW1ou9dwXpJO",
}


def serving(home, name):
    home.mkdir()
    shutil.copy(STORED / name, home / "classroom.sqlite")
    server = ClassServer(home, every=True)
    with closing(Store(home / "classroom.sqlite")) as store:
        server.class_key = store.settings().key
    return server


def phone(server, name):
    cookie = f"{cookie_name('seat', server.class_key + server.code)}={TOKENS[name]}"
    return closing(Phone(server.port, name, cookie))


def test_the_tutorial_remembers_who_passed(home):
    with serving(home, "tutorial.sqlite") as server:
        for name, passed in (("North", True), ("East", False), ("South", True)):
            with phone(server, name) as pupil:
                assert "The future is face up" in pupil.text and name in pupil.text
                assert ("Passed ✓" in pupil.text) is passed
        teacher = f"{cookie_name('teacher', server.class_key)}={server.class_key}"
        assert request(server.port, "/projector", cookie=teacher).status == 200


def test_the_question_the_game_under_way_and_the_reviewed_game(home, tmp_path, browser):
    with (
        serving(home, "classroom.sqlite") as server,
        phone(server, "East") as east,
        closing(browser.new_page()) as teacher,
    ):
        assert server.code == CODE and CODE in server.teacher().text  # in the list of classes
        assert "Your answer: Blue 1" in east.text
        assert "Blue 9 1 5.00 ★ Blue 1 1 1.15" in east.text

        teacher.set_default_timeout(120_000)
        teacher.goto(f"{server.root}teach?key={KEY}")
        teacher.get_by_role("button", name="Back to the games").click()
        east.sees("Round 1 · trick 2")
        east.act("pick", "B4")
        with phone(server, "South") as south:
            until(lambda: south.due() == [("pick", "B2")])

        def export(what):
            with teacher.expect_download() as download:
                teacher.click(f"[data-act=export_{what}]")
            return io.BytesIO(download.value.path().read_bytes())

        teacher.click("[data-act=tab][data-arg=results]")
        header, *rows = openpyxl.load_workbook(export("results")).active.values
        zipfile.ZipFile(export("records")).extractall(tmp_path)

    wanted = ("game", "player", "result", "points", "deal", "skill", "luck")
    assert [[row[header.index(name)] for name in wanted] for row in rows] == [
        [1, "East", "won", 3, 5.66, -3.18, 0.52],
        [1, "North", "lost", 2, 6.05, -4.67, 0.62],
        [1, "South", "lost", 1, 8.1, -5.98, -1.12],
        *([2, name, "playing", 0, None, None, None] for name in TOKENS),
    ]
    first, second = (prophecies.load(tmp_path / f"game-{n}-table-1.json") for n in (1, 2))
    assert (first.finished, first.result()["totals"], second.steps) == (True, [3, 2, 1], 9)
