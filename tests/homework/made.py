"""A small lesson, and its homework as a pupil's browser would run it."""

import json
from pkgutil import resolve_name
from unittest.mock import patch

from prophecies.lessons.reading import read_lesson
from prophecies.library.home import Home
from prophecies.site import host
from prophecies.site.homework import building, posing
from prophecies.widgets import Question
from tests.driver import Driver
from tests.lessons.made import notebook, to_lead


def quiz(cubes=7, title="# Quiz", intro="Think first."):
    why = "The rulebook says so."
    return notebook(
        f"{title}\n{intro}",
        Question("How many cubes make a bid?", accept=cubes, hint=r"$\sqrt{49}$", explanation=why),
        "## Seven is the name of the game",
        "## Colours",
        Question("Which suit is asked for?", to_lead(), choices=["Red", "Blue"], accept="Red"),
        Question("Play your highest.", to_lead(), script=["R11"]),
        Question("Lead a sure winner.", to_lead(), accept="R11", feedback={"R2": "Far too low."}),
        Question("Tap what you may play.", to_lead(), ask="legal"),
    )


def homework(data):
    return posing.posed(read_lesson(data, posing.UNTITLED))


def _opened(module, files, home):
    """Only `files` reach the page."""
    (app := home.with_name(f"{home.name}-app")).mkdir(exist_ok=True)
    for name, data in files.items():
        (app / name).write_bytes(data)
    with patch.object(host, "APP", app):
        opened = resolve_name(f"prophecies.site.homework.{module}:opened")
        return Driver(opened(host.Visit("", "", Home(home))).component)


def pupil(data, home):
    return _opened("page", building.contents(homework(data)), home)


def in_a_course(data, home, suspended=""):
    home.mkdir()
    (home / "suspended").write_text(suspended)
    return _opened("scorm_page", building.package_contents(read_lesson(data)), home)


def start(you, name, id=""):
    """`Driver.act` cannot send a field called name."""
    return press(you, "start", name, id)


def press(you, action, name, id=""):
    message = {"name": action, "fields": {"name": name, "id": id}, "token": you.frame["token"]}
    you.screen._receive(None, message, [])
    return you


def handed_in(you, name="North", id=""):
    while not you.offered("hand_in"):
        you.click("step", you.page.number + 1)
    return json.loads(press(you, "hand_in", name, id).downloads[-1][1])
