"""A new connection, a second tab or a restart finds a pupil's work as it was left."""

import re

import pytest

import prophecies
from prophecies.catalog import kit_for
from prophecies.lessons.library import tutorial_of
from prophecies.widgets import Question
from tests.classroom.test_lessons import lead
from tests.classroom.test_pages import Class, pupils
from tests.lessons.made import HAND


def restarted(home):
    return Class(home, []).phone(1)


def board(phone):
    return phone.frame["html"].partition("pp-side")[0]


def test_a_guided_round_goes_on_after_every_tap(home, teacher_page):
    server, steps = Class(home, pupils(1)), tutorial_of("seven").steps
    teacher = teacher_page().click("tab", "lesson").click("tutorial")
    teacher.act(
        "jump_to", max(n for n, s in enumerate(steps, 1) if s.question and s.question.is_exercise)
    )
    phone, other_tab = server.phone(1), server.phone(1)
    for taps in range(1, 100):
        if server.room.answers:
            break
        if phone.frame["tick"]:
            phone.act("tick", phone.frame["tick"][1])
        elif "sv-drop" in phone.sent:
            phone.pick("cube:1" if taps < 8 else "seal")
        else:
            phone.pick(re.search(r'legal"[^>]*data-arg="(\w+)"', phone.frame["html"])[1])
        left, phone = board(phone), server.phone(1)
        assert board(phone) == left == board(other_tab.act("ping"))
    assert taps > 20 and server.room.answers[1].mark
    assert board(restarted(home)) == left and not restarted(home).frame["tick"]


def test_ticks_that_were_not_sent_do_not_look_answered(home, teacher_page):
    server = Class(home, pupils(1))
    teacher = teacher_page().click("tab", "lesson").click("tutorial").act("jump_to", 3)
    assert "pp-unsent" not in server.phone(1).sent
    ticked = server.phone(1).pick("R2", "R8")
    assert "pp-unsent" in ticked.sent and restarted(home).frame["html"] == ticked.frame["html"]
    assert "pp-unsent" not in server.phone(1).pick("done").sent
    assert "pp-unsent" in server.phone(1).pick("R11").sent
    teacher.click("go_to", 4).click("go_to", 3)
    server.phone(1).pick("done")
    assert server.room.answers[1].mark


@pytest.mark.parametrize("at_a_table", [False, True])
def test_half_a_bid_is_kept(home, teacher_page, at_a_table):
    server, teacher = Class(home, pupils(1)), teacher_page()
    if at_a_table:
        teacher.click("tab", "tables").click("seat")
    else:
        lead(teacher, Question("?", prophecies.setup(hands=HAND), accept="4 3 0 0"))
    tables = server.settle()
    server.phone(1).pick(*["cube:1"] * 4)
    restarted(home).pick(*["cube:2"] * 3, "seal")
    server.settle()
    if tables:
        assert "4 3 0 0" in [event.move for event in Class(home, []).settle()[0].record.events]
    else:
        assert server.room.answers[1].mark


def test_a_number_is_kept_as_it_is_typed(home, teacher_page):
    server = Class(home, pupils(1))
    lead(teacher_page(), Question("Odds?", accept=0.25))
    assert "pp-unsent" in server.phone(1).act("typing", "1/", answer="1/").sent
    phone = restarted(home)
    assert 'value="1/"' in phone.frame["html"] and not server.room.answers
    assert "pp-unsent" not in phone.click("typed", answer="1/4").sent


def test_the_quiz_goes_on_where_it_was(home, teacher_page):
    server = Class(home, pupils(1))
    shortest = {f"option:{o.name}": str(min(o.choices)) for o in kit_for("biblical").engine.options}
    teacher_page().click("tab", "tables").act("game", "biblical").click("seat", **shortest)
    server.play_out()
    left = server.phone(1).click("quiz").click("step", 2).frame["html"]
    assert restarted(home).click("quiz").frame["html"] == left
