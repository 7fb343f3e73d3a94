"""A class's marks and results are true: who was there, what was put, and how a game ended."""

import io
import shutil
import sqlite3
from contextlib import closing

import openpyxl
import pytest

from prophecies.live.model import results, roster
from prophecies.live.model.schema import VERSION
from prophecies.live.model.store import Draft, Store
from prophecies.widgets import Question
from tests.classroom.phone import ClassServer, Phone, cookie_of, request
from tests.classroom.test_lessons import lead
from tests.classroom.test_pages import Class, pupils
from tests.made import FIXTURES
from tests.released.common import STORED

SUMS = [Question(f"{n} + {n}?", accept=2 * n) for n in (1, 2, 3, 4)]


def sheet(server, name="Marks"):
    server.room.refresh()
    return list(openpyxl.load_workbook(io.BytesIO(results.spreadsheet(server.room)))[name].values)


def opened(home, path):
    home.mkdir()
    shutil.copy(path, home / "classroom.sqlite")
    return Class(home, [])


def test_a_pupil_is_marked_on_what_was_put_while_they_were_there(home, teacher_page):
    server = Class(home, ["North", "East", "South"])
    teacher = lead(teacher_page(), *SUMS)
    server.phone(1).click("typed", answer="2")
    server.phone(3).click("typed", answer="3")
    teacher.click("reveal", 1).click("go_to", 2).click("go_to", 3)
    server.connect(3, False)
    server.phone(2).click("typed", answer="6")
    teacher.click("go_to", 4)
    server.join("West")
    teacher.click("reveal", 4).act("jump_to", 1)  # looking back puts nothing to West
    assert sheet(server) == [
        ("name", "id", "total", "out of", "1. 1 + 1?", "3. 3 + 3?", "4. 4 + 4?"),
        ("East", None, 1, 3, None, 1, None),
        ("North", None, 1, 3, 1, None, None),
        ("South", None, 0, 1, 0, None, None),
        ("West", None, 0, 1, None, None, None),
    ]
    assert "North 1/3" in teacher.text and "West 0/1" in teacher.text
    teacher.click("leave_out", "1 4 True")
    assert [row[3] for row in sheet(server)[1:]] == [2, 2, 1, 0]
    teacher.click("leave_out", "1 4 False")
    assert len(sheet(server)[0]) == 7


def test_a_poll_counts_once_it_is_revealed_and_only_that_once(home, teacher_page):
    server = Class(home, pupils(2))
    teacher = lead(teacher_page(), SUMS[0]).click("reveal", 1).click("lobby")
    teacher.click("replay", replay="sample:off-suit-tie").act("seek", 32).click("ask", 2)
    server.phone(1).pick("B9")
    teacher.click("go_to", 32)  # Cancel
    assert [row[2:4] for row in sheet(server)[1:]] == [(0, 1), (0, 1)]
    assert sheet(server, "Answers")[-1][4:7] == ("Pupil 1", "Blue 9", None)
    server.room.lead(server.room.activity.asking(2))
    server.room.reveal(["B9"], "Blue 9")
    server.join("Pupil 3")
    server.room.reveal(["B9"], "Blue 9")
    header, *rows = sheet(server)
    assert [heading.split()[0] for heading in header[4:]] == ["1.1.", "2.1."]
    assert [row[2:4] for row in rows] == [(1, 2), (0, 2), (0, 0)]


def test_ids_are_asked_for_corrected_and_kept_off_the_wall(home, teacher_page):
    server, teacher = Class(home, pupils(3)), teacher_page()
    assert server.phone(1).offered("sign") == []
    teacher.click("ask_ids", True)
    phone = server.phone(1).click("sign", answer="9" * (roster.MAX_ID + 1))
    assert phone.notice and phone.click("sign", answer=" \uff10\uff10\uff17 ").offered("sign") == []
    server.phone(2).click("decline").click("change_id").click("sign", answer="=1+1")
    teacher.act("tick").click("edit", 3).click("rename", nickname="Pupil 3", id="1042")
    assert [row[1] for row in sheet(server)[1:]] == ["007", "=1+1", "1042"]
    assert "1042" not in server.wall().sent + server.phone(1).sent
    teacher.click("edit", 3).click("rename", nickname="N" * (roster.MAX_NICKNAME + 1), id="1")
    assert teacher.notice and sheet(server)[-1][:2] == ("Pupil 3", "1042")


def test_only_those_who_are_here_are_counted_and_seated(home, teacher_page):
    server = Class(home, pupils(4))
    server.connect(2, False)
    teacher = teacher_page()
    assert "3 pupils here" in teacher.text and "3 pupils here" in server.wall().text
    teacher.click("tab", "tables").click("seat")
    assert set(server.settle()[0].people) == {1, 3, 4} and teacher.offered("admit") == []
    server.connect(2)
    teacher.act("tick").click("admit", 2)
    assert set(server.settle()[0].people) == {1, 2, 3, 4}


def test_joining_and_leaving_on_a_real_server(home):
    with ClassServer(home) as server:
        wide = "\u3000".join(chr(ord(letter) + 0xFEE0) for letter in server.code.lower())
        long = "N" * (roster.MAX_NICKNAME + 1)
        refused = request(server.port, "/", {"code": wide, "name": long})
        assert refused.status == 400 and f'value="{long}"' in refused.text
        assert "maxlength" not in refused.text
        joined = request(server.port, "/", {"code": wide, "name": "North"})
        north = Phone(server.port, "North", cookie_of(joined))
        teacher, east = server.teacher(), Phone.join(server, "East")
        teacher.sees("2 pupils here")
        east.close()
        teacher.sees("1 pupil here")
        teacher.act("tab", "tables")
        teacher.act("seat")
        north.sees("Round 1")
        assert "East" not in north.text


def test_a_game_that_was_ended_says_so_and_takes_no_more_moves(home, teacher_page):
    server = Class(home, pupils(3))
    teacher = teacher_page().click("tab", "tables").click("seat", size="3")
    teacher.click("confirm", "seat").click("seat", size="3")
    (table,) = server.settle()
    assert [row[7] for row in sheet(server, "Results")[1::3]] == ["ended early", "playing"]
    phone = server.phone(1).pick(*["cube:1"] * 7)
    teacher.click("confirm", "end").click("end_games")
    server.settle()
    assert phone.act("pick", "seal").offered() == [] and table.game.steps == 1
    assert {row[7] for row in sheet(server, "Results")[1:]} == {"ended early"}
    assert teacher.offered("seat") and not server.room.is_running(table)


def test_the_same_cards_are_worth_the_same_at_any_score_and_with_any_bots(home, teacher_page):
    server = Class(home, pupils(9))
    teacher = teacher_page().click("tab", "tables").click("seat", size="3")
    review = Store(shutil.copy(STORED / "classroom.sqlite", home / "other.sqlite")).reviews(1)[0]
    for table, deal in zip(server.settle(), (4.0, 4.1, 4.33), strict=True):
        split = {"deal": deal, "bid": -0.07, "play": -0.1, "luck": 3.17 - deal, "points": 3}
        rounds = [{**review["rounds"][0], "split": split}]
        server.room.store.add_review(table.id, 0, {**review, "rounds": rounds})
    rows = [row[-3:] for row in sheet(server, "Results")[1:] if row[-1] is not None]
    assert rows == [(4.14, -0.17, -0.97)] * 3
    teacher.click("toggle_spoilers").click("tab", "results")
    assert teacher.text.count("+4.1 -0.2 -0.9") == 3


def test_a_version_3_class_has_no_marks_for_skipped_steps_or_before_joining(home):
    server = opened(home, FIXTURES / "classroom-3-marks.sqlite")
    assert [(row[0], *row[2:]) for row in sheet(server)[1:]] == [
        ("East", 1, 3, None, 1, None),
        ("North", 1, 3, 1, None, None),
        ("South", 0, 3, 0, None, None),
        ("West", 1, 1, None, None, 1),
    ]
    assert [row[7] for row in sheet(server, "Results")[1::3]] == ["ended early", "playing"]


def test_a_version_4_class_opens_whole(home):
    server = opened(home, FIXTURES / "classroom-4.sqlite")
    assert sheet(server)[1:] == [("East", None, 0, 0, None), ("North", "007", 1, 1, 1)]
    assert {row[7] for row in sheet(server, "Results")[1:]} == {"ended early"}
    assert server.room.store.draft(2, "question 1 3") == Draft(typed="1/")
    assert 'value="1/"' in server.phone(2).frame["html"]


@pytest.mark.parametrize(
    "path",
    [*sorted(FIXTURES.glob("classroom-*.sqlite")), *sorted(STORED.glob("*.sqlite"))],
    ids=lambda path: path.name,
)
def test_every_stored_answer_outlasts_the_upgrade(home, path):
    server = opened(home, path)
    with closing(sqlite3.connect(home / "classroom.sqlite")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (VERSION,)
        query = (
            "SELECT count(*), total(mark) FROM answers JOIN questions USING (activity_id, question)"
        )
        given, right = db.execute(f"{query} WHERE NOT left_out").fetchone()
    assert sum(row[2] for row in sheet(server)[1:]) == right
    assert sum(row[5] is not None for row in sheet(server, "Answers")[1:]) >= given
    assert all(row[2] <= row[3] for row in sheet(server)[1:])
