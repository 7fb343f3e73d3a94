"""A change redraws every screen that it concerns, and no other."""

from random import Random

import pytest

from prophecies.live.model import club
from prophecies.live.model.news import News
from prophecies.live.pages.club.friend import FriendPage
from prophecies.live.pages.pupil import PupilPage
from prophecies.live.pages.teacher import TeacherPage
from prophecies.pages.context import Context
from prophecies.pages.framework.session import Session
from prophecies.tables.jobs import AtOnce
from tests.classroom.test_club import Club
from tests.classroom.test_pages import Class, pupils

TEACHERS = {"tab", "seat", "confirm", "tutorial", "go_to", "reveal", "pause", "resume", "stand_in"}
TEACHERS |= {"admit", "toggle_spoilers", "project", "invite", "lobby"}


def watched(server, page_class, rng, steps, teacher=None):
    """Press buttons at random, and fail if a phone changes that the news does not name."""
    room, news, changes = server.room, News(server.room), 0
    phones = {who: Session(page_class(room, who, AtOnce())) for who in room.pupils}
    shown = {who: phone.frame()["html"] for who, phone in phones.items()}
    for _ in range(steps):
        actor = None if teacher and rng.random() < 0.2 else rng.choice(list(phones))
        session = phones.get(actor, teacher)
        token = session.frame()["token"]
        offered = [
            c for c in session.controls if c.arg is not None and (actor or c.name in TEACHERS)
        ]
        actions = [(c.name, c.arg) for c in offered if not c.arg.endswith(("medium", "expert"))]
        if rng.random() < 0.15:
            room.store.set_online(rng.choice(list(phones)), rng.random() < 0.7)
            actor = None
        elif actor and (seated := room.seat_of(actor)) and rng.random() < 0.6:
            table, seat = seated
            moves = table.game.rules.moves(table.game.look(seat))
            if moves and room.activity.kind == "games" and room.is_running(table):
                table.submit(seat, rng.choice(moves))
        elif actor and room.step and room.step.question and room.step.question.choices:
            session.act({"name": "pick", "arg": f"choice:{rng.randint(1, 2)}", "token": token})
        elif actions:
            name, arg = rng.choice(actions)
            session.act({"name": name, "arg": arg, "token": token})
        room.refresh()
        server.dealer.step()
        at_once, soon = news.take()
        for who, phone in phones.items():
            before, shown[who] = shown[who], phone.frame()["html"]
            if who != actor and before != shown[who]:
                changes += 1
                assert who in at_once | soon, (before, shown[who])
    return changes


@pytest.mark.slow
def test_no_phone_in_a_class_is_left_behind(home):
    server = Class(home, pupils(5))
    teacher = Session(TeacherPage(server.room, "http://class/", False, Context(AtOnce())))
    assert watched(server, PupilPage, Random(1), 250, teacher) > 50


@pytest.mark.slow
def test_no_phone_in_a_club_is_left_behind(home):
    night = Club(home, pupils(5))
    night.table_for_two()
    assert watched(night, FriendPage, Random(1), 200) > 30


def test_an_answer_and_a_move_concern_nobody_elsewhere(home, teacher_page):
    server = Class(home, pupils(6))
    teacher = teacher_page().click("tab", "lesson").click("tutorial")
    phone, news = server.phone(2), News(server.room)
    phone.pick("choice:4")
    assert news.take() == ({2}, {None}) and news.take() == (set(), set())
    teacher.click("tab", "tables").click("seat", size="3")
    table, _ = server.settle()
    assert news.take().at_once == {None, *server.room.pupils}
    table.submit(0, table.game.rules.parse("2 2 3"))
    assert news.take() == (set(table.people), {None})


def test_a_move_in_a_club_concerns_its_table_and_the_lobby_only_hears_the_result(home):
    night = Club(home, pupils(4))
    table = night.table_for_two()
    night.phone(3).click("visit", table.id)
    news = News(night.room)
    night.play_out(until=lambda table: table.game.steps > 12)
    assert news.take() == ({1, 2, 3}, {None})
    night.play_out()
    assert news.take() == ({1, 2, 3}, {None, 4})


def test_a_result_reaches_standings_that_are_open_at_another_table(home):
    night = Club(home, pupils(4))
    ending, room = night.table_for_two(), night.room
    club.open_table(room, 3, ending.kit)
    club.deal(room, club.table_of(room, 3))
    news = News(room)
    while not ending.game.finished:
        seat = next(iter(ending.game.awaited), None)
        moves = [ending.draw()] if seat is None else ending.game.rules.moves(ending.game.look(seat))
        ending.submit(seat, moves[0])
    assert 3 in news.take().soon
