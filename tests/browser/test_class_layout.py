"""The class's and the club's screens, with the longest names."""

from dataclasses import replace

from prophecies.classroom.model import door, roster
from prophecies.classroom.pages.teacher import TeacherPage
from prophecies.widgets import Question
from tests.browser.layout import Screen, sweep
from tests.classroom.test_club import Club
from tests.classroom.test_lessons import lead
from tests.classroom.test_pages import Class, pupils
from tests.driver import WORKERS, Driver

LONG = ["W" * roster.MAX_NICKNAME, "Wolfeschlegelsteinha", "North of the Estuary"]
ADAPTERS = {"192.0.2.7": "Wi-Fi", "198.51.100.1": "VMware Network Adapter VMnet8"}
SIZES = [(320, 640), (1024, 768)]  # on a larger wall, all grows in proportion
# The laws of layout allow an ellipsis, but a class must be able to tell its pupils apart.
_CUT_NAMES = """() => [...document.querySelectorAll(".pp :is(bdi, h1, li, text)")]
  .filter((el) => el.ownerSVGElement
    ? el.textContent.endsWith("…") : el.scrollWidth > el.clientWidth + 1)
  .map((el) => `cut: ${el.textContent}`)"""


def faults_in(visit, screens):
    screen, found = Screen(visit("about:blank").page), []
    for name, driver in screens:
        screen.show(driver)
        for size in SIZES:
            broken = sweep(screen.page, [size], task="") + screen.page.evaluate(_CUT_NAMES)
            found += [f"{name}: {fault}" for fault in broken]
    return found


def class_screens(home):
    server = Class(home, [*LONG, *pupils(3)])
    room = server.room
    room.change(replace(room.settings, adapters=ADAPTERS))
    door.knock(room, LONG[0], "", room.pupils[1])
    teacher = Driver(TeacherPage(room, "http://class:8899/", False, WORKERS))
    yield "pupils", teacher.click("confirm", "remove 4").click("remove", 4)
    yield "invitation", server.wall()
    choices = [f"{name} comes first in the next trick" for name in LONG]
    lead(teacher, Question("Who?", choices=choices, accept=choices[0]))
    yield "question", server.phone(1).pick("choice:1")
    yield "count", server.wall()
    yield "marks", teacher.click("reveal", 1)
    teacher.click("tab", "tables").click("seat")
    server.settle()
    yield "tables", teacher.act("tick")
    yield "all tables", server.wall()


def club_screens(home):
    night = Club(home, LONG)
    night.room.change(replace(night.room.settings, adapters=ADAPTERS))
    night.table_for_two()
    night.play_out()
    yield "rematch", night.phone(2).click("rematch")
    yield "lobby", night.phone(3)
    yield "host", night.wall().click("manage", True).click("confirm", "remove 1")


def test_a_class_fits_every_screen(visit, home):
    assert faults_in(visit, class_screens(home)) == []


def test_a_club_fits_every_screen(visit, home):
    assert faults_in(visit, club_screens(home)) == []
