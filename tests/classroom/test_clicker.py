"""Page Down and Page Up in a class."""

import re

import pytest

from tests.classroom.test_lessons import lead
from tests.classroom.test_pages import Class, pupils


def press(page, key):
    (control,) = re.findall(rf'<[^>]*data-key="{key}"[^>]*>', page.frame["html"])
    return page.act(*(re.search(f'data-{name}="(.*?)"', control)[1] for name in ("act", "arg")))


def step_of(server):
    server.room.refresh()
    return server.room.activity.step


@pytest.mark.parametrize("on_the_wall", [False, True])
def test_a_lesson_moves_by_one_step_and_stops_at_its_ends(home, teacher_page, on_the_wall):
    server = Class(home, pupils(1))
    teacher = lead(teacher_page(), "## A\nOne", "## B\nTwo", "## C\nThree")
    page, keys = server.wall() if on_the_wall else teacher, ["Up", *["Down"] * 3, "Up"]
    steps = [press(page, f"Page{key}") and step_of(server) for key in keys]
    assert steps == [1, 2, 3, 3, 2] and "Two" in server.phone(1).text


def test_a_replay_moves_by_one_card_also_from_a_question(home, teacher_page):
    server = Class(home, pupils(1))
    teacher = teacher_page().click("tab", "lesson").click("replay", replay="sample:joint-finish")
    teacher.act("seek", 12)
    assert press(teacher, "PageDown") and step_of(server) == 13
    assert press(server.wall(), "PageUp") and step_of(server) == 12
    teacher.act("tick").click("ask", teacher.offered("ask")[0])
    assert press(teacher, "PageDown") and step_of(server) == 13 and server.room.step is None
    assert press(teacher, "Shift.PageDown") and step_of(server) == 37  # the round is over


def test_no_phone_and_no_other_picture_on_the_wall_turns_the_step(home, teacher_page):
    server = Class(home, pupils(1))
    teacher = lead(teacher_page(), "## A\nOne", "## B\nTwo")
    assert server.phone(1).act("turn", 1) and step_of(server) == 1
    teacher.click("tab", "pupils").click("invite", True)
    assert server.wall().act("turn", 1) and step_of(server) == 1


def test_a_led_replay_plays_by_itself_as_any_replay_does(home, teacher_page):
    server = Class(home, pupils(1))
    teacher = teacher_page().click("tab", "lesson").click("replay", replay="sample:joint-finish")

    def after_a_pause():
        return teacher.act("tick", teacher.frame["tick"][1]) and step_of(server)

    at_a_comment = teacher.act("seek", 33).click("autoplay").frame["tick"][0]
    assert after_a_pause() == 34 and teacher.frame["tick"][0] < at_a_comment
    assert press(teacher, "ArrowLeft") and after_a_pause() == 33  # going back stops it
    for page, step in (teacher, 32), (server.wall(), 31):
        assert teacher.click("autoplay") and press(page, "PageUp")
        assert [after_a_pause(), after_a_pause()] == [step, step]
    assert teacher.act("seek", 70).click("autoplay") and after_a_pause() == 2
    teacher.click("lobby").click("replay", replay="sample:joint-finish")
    assert after_a_pause() == 1
