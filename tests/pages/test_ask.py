"""Ask this, in Replay."""

import json

import pytest

import prophecies
from prophecies.lessons import library, stored
from prophecies.library.home import Home
from tests.driver import Driver


def ask(step):
    return Driver(f"replay?sample=off-suit-tie&step={step}").click("ask_this")


def test_ask_this_writes_a_lesson_that_runs_again_alike():
    page = ask(32).click("add", text="Why?", title="# <My> lesson")
    assert "Make each right move" in page.notice
    token = page.pick("B1", "B9", "B1").frame["token"]
    for _ in range(2):  # a double press
        page.act(
            "add", token=token, text="Why 'this'?", title="# <My> lesson", explanation="Later."
        )
    page = ask(1).pick(*["cube:1"] * 7, "seal").click("add", text="Bid.")
    assert "has 2 questions" in page.text
    (path,) = library.own_lessons(Home())
    lesson = prophecies.load_lesson(path)
    card, bid = lesson.questions
    assert lesson.title == "# <My> lesson" and bid.check("7 0 0 0")
    assert card.check("B9").feedback == "Yes! Later." and not card.check("B1")
    _, _, position, question, *_ = json.loads(path.read_bytes())["cells"]
    exec(position["source"], names := {})
    again = eval(question["source"], names)._repr_mimebundle_()[0]
    assert again[stored.MIME] == question["outputs"][0]["data"][stored.MIME]


def test_only_another_player_drops_the_answers():
    page = ask(1).click("ask_for", 1).pick(*["cube:1"] * 7, "seal")
    assert page.click("ask_for", 1).offered("toggle") == ["7 0 0 0"]
    assert page.click("ask_for", 2).offered("toggle") == []


@pytest.mark.parametrize("sample", ["biblical-close-race", "adventure-first-artifact"])
def test_ask_this_takes_the_coachs_answers_in_the_other_games(sample):
    pages = (Driver(f"replay?sample={sample}&step={n}").click("ask_this") for n in range(20, 40))
    page = next(page for page in pages if not page.notice)
    assert "has 1 question" in page.click("ask_coach").wait().click("add", text="Well?").text
