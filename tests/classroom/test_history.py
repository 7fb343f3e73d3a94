"""Results are history: nothing that the teacher does later takes them away."""

import io
import re
import zipfile

import openpyxl
import pytest

from prophecies.records import storage
from prophecies.widgets import Question
from tests.classroom.phone import ClassServer, Phone, request
from tests.classroom.test_lessons import exported, lead
from tests.classroom.test_pages import Class, pupils

ONE_ROUND = {"size": "3", "option:rounds": "1"}


def test_a_removed_pupil_keeps_their_results_and_answers(home, teacher_page):
    server = Class(home, pupils(2))
    teacher = lead(teacher_page(), Question("Odds?", accept=0.25))
    server.phone(1).click("typed", answer="1/4")
    teacher.click("tab", "tables").click("seat", **ONE_ROUND)
    server.play_out()

    def exports():
        answers = exported(teacher)
        results = list(openpyxl.load_workbook(io.BytesIO(teacher.downloads[-1][1])).active.values)
        with zipfile.ZipFile(io.BytesIO(teacher.click("export_records").downloads[-1][1])) as games:
            return answers, results, storage.loads(games.read("game-1-table-1.json").decode())

    before = exports()
    teacher.click("tab", "pupils").click("confirm", "remove 1").click("remove", 1)
    assert exports() == before and "Pupil 1" in before[2].names
    teacher.click("tab", "tables").click("seat", **ONE_ROUND)
    assert server.settle()[0].names == ["Pupil 2", "Bot 2", "Bot 3"]


def test_the_code_goes_on_the_wall_and_stops_nothing(home, teacher_page):
    server = Class(home, pupils(1))
    teacher = teacher_page().click("tab", "tables").click("seat")
    teacher.click("tab", "pupils").click("invite", True)
    assert server.settle()[0].game.steps and "QR code" in server.wall().sent
    assert server.phone(1).offered()
    teacher.click("invite", False)
    assert "Table 1" in server.wall().text
    teacher.click("tab", "tables").click("pause")
    assert "paused" in server.phone(1).text
    teacher.click("tab", "lesson").click("tutorial").click("tab", "pupils").click("invite", True)
    assert server.phone(1).pick("choice:4") and "QR code" in server.wall().sent
    teacher.click("tab", "results").click("project_debrief")
    assert "Your answer" in server.phone(1).text


def test_every_lesson_goes_on_where_it_was_left(home, teacher_page):
    server = Class(home, pupils(1))
    teacher = teacher_page().click("tab", "lesson").click("tutorial")
    server.phone(1).pick("choice:4")
    teacher.click("go_to", 2).click("lobby").click("replay", replay="sample:off-suit-tie")
    teacher.act("seek", 32).click("lobby")
    teacher = teacher_page().click("tab", "lesson")
    assert re.findall(r"Go on at step (\d+)", teacher.text) == ["32", "2"]
    assert "1 of 1 have answered" in teacher.click("go_on", 1).click("go_to", 1).text


@pytest.mark.slow
def test_an_earlier_game_is_still_reviewed_debriefed_and_replayed(home, teacher_page):
    server = Class(home, pupils(1))
    teacher = teacher_page().click("tab", "tables").click("seat", **ONE_ROUND)
    (first,) = server.settle()
    server.play_out()
    teacher.act("tick").click("seat", **ONE_ROUND)
    teacher.click("tab", "results").act("choose_game", 1).click("project_debrief")
    server.review()
    assert "left to review" not in teacher.act("tick").text
    assert "Skill" in server.wall().sent and server.settle() and server.phone(1).offered()
    teacher.click("replay", first.id)
    assert server.settle() and server.room.line.record == first.record


def test_a_removal_offers_to_close_the_door(home, teacher_page):
    warning = "can still join from another phone"
    Class(home, pupils(2))
    teacher = teacher_page()
    assert warning not in teacher.text
    assert warning in teacher.click("confirm", "remove 1").click("remove", 1).text
    assert warning not in teacher.click("toggle_closed").text


def test_the_door(home):
    def knock(**form):
        response = request(server.port, "/", {"code": server.code, **form})
        cookie = response.getheader("Set-Cookie").partition(";")[0]
        assert request(server.port, "/class", cookie=cookie).status == 302
        return cookie, re.search(r'pp-code">(\d+)<', request(server.port, "/", cookie=cookie).text)[
            1
        ]

    with ClassServer(home) as server:
        old, east = Phone.join(server, "North"), Phone.join(server, "East")
        teacher = server.teacher().click("toggle_closed").click("tab", "tables").click("seat")
        old.sees("Round 1")
        closed = request(server.port, "/", {"code": server.code, "name": "South"}).text
        assert "class is closed" in closed and "full" not in closed.partition("<main")[2]
        assert "new phone" in request(server.port, "/", {"code": server.code, "name": "north"}).text

        thief, _ = knock(name="North", returning=1)
        own, number = knock(name="north", returning=1)
        teacher.sees("old phone is still connected")
        teacher.click("let_in", number)
        new = Phone(server.port, "North", own)
        old.wait(lambda: old.closed)
        hand = re.compile(r'sv-hand.*?class="pp-side')
        assert hand.search(new.frame["html"])[0] == hand.search(old.frame["html"])[0]
        for cookie in (thief, old.cookie):
            assert request(server.port, "/class", cookie=cookie).status == 302
        assert teacher.offered("let_in") == []

        teacher.click("tab", "pupils").click("toggle_closed")
        teacher.click("confirm", "remove 2").click("remove", 2)
        east.wait(lambda: east.closed)
        for form in (None, {"code": server.code, "name": "Other"}):
            assert "You were removed" in request(server.port, "/", form, east.cookie).text
        Phone.join(server, "South").sees("will give you a seat")  # North has that address too

        for pupil in (1, 3):
            teacher.click("confirm", f"remove {pupil}").click("remove", pupil)
        cookie, number = knock(name="Other")  # now it may be one phone, with its cookies cleared
        teacher.click("turn_away", number)
        assert "Join the class" in request(server.port, "/", cookie=cookie).text
        cookie, number = knock(name="West")
        teacher.click("let_in", number).click("let_back", 2)
        Phone(server.port, "West", cookie).sees("will give you a seat")
        east.again().sees("Round 1")
