import json
import shutil

import pytest

from prophecies.games.seven.engine.moves import BIDS
from prophecies.lessons.library import tutorial_of
from tests.answers import TUTORIAL
from tests.driver import Driver
from tests.made import FIXTURES


def accepted(step):
    """Return the first picks that a step takes. Every other one must be explained."""
    right, page = set(), Driver(f"learn?step={step}")
    for pick in page.offered():
        page.page.attempt.begin()
        page.act("pick", pick)
        if " wrong" in page.frame["html"]:
            assert len(page.page.attempt.verdict.feedback) > 30
        else:
            right.add(pick)
    return right


@pytest.mark.parametrize(
    ("step", "right"),
    [
        (1, "choice:4"),
        (3, "R2 R8 R11"),
        (4, "G1 G5 G8 G10"),
        (5, "G9"),
        (6, "B7 B9"),
        (7, "seat:2"),
        (8, "R8 G1 G8 G10 B3 B9"),
        (9, "Y6"),
        (10, "seat:1 seat:3"),
        (11, "3"),
        (12, "1"),
        (13, "seat:2 choice:3"),
        (14, "seat:0 choice:1"),
        (15, "B9"),
    ],
)
def test_every_right_answer_is_accepted_and_every_wrong_one_explained(step, right):
    assert accepted(step) == set(right.split())


def test_every_bid_with_room_for_the_sure_cards_is_accepted():
    question = tutorial_of("seven").questions[15]
    for bid in BIDS[4]:
        verdict = question.check(bid)
        assert bool(verdict) == (bid[0] >= 3 and bid[0] + bid[1] >= 4)
        assert verdict or "must come 1st" in verdict.feedback


def test_the_tie_is_explained_and_progress_outlasts_the_rules_page():
    page = Driver("learn?step=9").pick("Y6", "Y3", "G8")
    assert "the later card is higher" in page.text
    page.pick("B8", "G8").click("step", 10).click("go", "rules").click("go", "learn")
    assert (page.page.number, page.page.passed) == (10, {9})


def test_the_answers_cover_every_step_before_the_guided_round():
    page = Driver("learn")
    for number, answer in enumerate(TUTORIAL, 1):
        for pick in answer.split():
            assert number not in page.page.passed
            page.pick(pick)
        page.click("step", number + 1)
    assert page.page.passed == set(range(1, 17))


def test_a_reload_keeps_the_guided_round():
    page = Driver("learn?step=17").pick(*["cube:2"] * 7, "seal").wait()
    before = page.pick("G4").wait().text
    assert "Green 4" in page.frame["html"] and page.reloaded().text == before


def test_a_hint_and_the_solution_come_on_request_and_pass_nothing():
    page = Driver("learn?step=6")
    assert "Which of those places" not in page.sent and "as foretold" not in page.sent
    assert "Which of those places" in page.click("hint").text
    assert "The answer: Blue 7 or Blue 9. 2nd place" in page.click("solve").text
    assert page.page.passed == set()
    page.click("again").pick("B9").act("step", 7)
    assert "You passed 1 of 17 steps, 0 at the first try" in Driver("learn?step=18").text


def test_two_tabs_keep_each_others_marks_until_the_learner_starts_again():
    one, other = Driver("learn?step=1"), Driver("learn?step=7")
    one.pick("choice:4")
    other.pick("seat:2")
    page = Driver("learn?step=18")
    assert page.page.passed == {1, 7}
    assert page.click("confirm", "again").click("start_again").reloaded().page.passed == set()


def test_an_address_of_the_first_release_keeps_its_marks():
    assert Driver("learn?step=4&passed=1-3").page.passed == {1, 3}


def test_version_1_progress_opens(home):
    home.mkdir()
    shutil.copy(FIXTURES / "progress-1.json", home / "progress.json")
    page = Driver("learn")
    assert (page.page.number, page.page.passed) == (5, {1})
    assert "3 more to go" in page.text


@pytest.mark.parametrize("text", ["{", "[]", json.dumps({"version": 2, "lessons": {}})])
def test_progress_that_cannot_be_read_is_left_alone(home, text):
    home.mkdir()
    (home / "progress.json").write_text(text)
    assert Driver("learn").pick("choice:4").page.passed == {1}
    assert (home / "progress.json").read_text() == text
