"""The homework's page, and the SCORM package's, with no browser."""

import json
import shutil

import pytest

import prophecies
from prophecies import bundled
from prophecies.lessons.cells import bytes_at
from prophecies.widgets import Question
from tests.answers import TUTORIAL
from tests.homework.made import handed_in, homework, in_a_course, press, pupil, quiz, start
from tests.lessons.made import notebook
from tests.made import FIXTURES


@pytest.fixture
def you(home):
    return start(pupil(quiz(), home), "North")


@pytest.mark.parametrize("name", ["  ", "N" * 101])
def test_it_takes_a_name_that_fits_to_start(home, name):
    you = start(pupil(quiz(), home), name)
    assert you.notice and you.offered("start")


def test_the_tutorial_can_be_answered_in_full(home):
    data = bytes_at(bundled.NOTEBOOKS / "tutorial.ipynb")
    you = start(pupil(data, home), "North")
    for number, picks in enumerate(TUTORIAL, 1):
        you.pick(*picks.split())
        assert not you.offered("solve") and "pp-text right" not in you.frame["html"]
        you.click("step", number + 1)
    pairs = zip(homework(data).questions.values(), handed_in(you)["answers"], strict=True)
    assert [bool(question.check(answer)) for question, answer in pairs] == [True] * len(TUTORIAL)


def test_next_takes_what_is_typed_and_stays_at_what_cannot_be_read(you):
    assert you.click("step", 2, answer="seven").page.number == 1 and "seven" in you.text
    assert you.click("step", 2, answer="14 / 2").page.number == 2
    assert 'value="14/2"' in you.click("step", 1).frame["html"]
    assert handed_in(you)["answers"] == ["14/2", None, None, None]


def test_an_answer_can_be_changed_and_taken_back(you):
    you.click("typed", answer="7").click("step", 2, answer="").pick("choice:1", "choice:2")
    you.click("step", 4).pick("R2").act("pick", "G2")  # which the rules forbid
    you.click("step", 5).pick("R2", "R10", "R11", "R10")
    assert handed_in(you)["answers"] == [None, "Blue", "R2", "R2 R11"]
    you.click("step", 5).pick("again")
    assert handed_in(you)["answers"][3] is None


def test_what_is_typed_outlasts_the_page_with_no_press(you, home):
    for typed, kept in (("1", "1"), ("1/", None), ("1/4", "1/4"), ("", None), ("7", "7")):
        assert "You answered" not in you.act("typing", answer=typed).text  # Next stays in its place
        assert pupil(quiz(), home).page.attempt.answer == kept
    assert handed_in(you.click("step", 2, answer=""))["answers"][0] is None


def test_the_bid_on_the_table_is_the_answer_though_it_is_not_sealed(home, tmp_path):
    data = notebook(Question("Bid.", prophecies.new_game(4, seed=1), accept="7 0 0 0"))
    you = start(pupil(data, home), "North").pick(*["cube:1"] * 7)
    assert handed_in(you)["answers"] == ["7 0 0 0"]
    assert handed_in(you.click("step", 1).pick("seal", "uncube:1"))["answers"] == [None]
    assert handed_in(you.click("step", 1).pick("cube:4"))["answers"] == ["6 0 0 1"]
    you.click("step", 1).pick("seal", "uncube:4", *["uncube:1"] * 6)
    assert handed_in(you)["answers"] == [None]
    you = in_a_course(data, tmp_path / "course").pick(*["cube:1"] * 7).click("step", 2)
    assert report(you)["values"]["cmi.core.score.raw"] == "100"


def test_an_order_that_is_begun_anew_is_no_answer(home):
    you = start(pupil(bytes_at(bundled.NOTEBOOKS / "tutorial.ipynb"), home), "North")
    assert you.click("step", 5).pick("G9", "G5", "G2", "Y11").page.passed == {5}
    assert not you.pick("G2").page.passed


def test_it_goes_on_later_and_two_tabs_lose_nothing(you, home):
    you.click("step", 2, answer="7").pick("choice:2")
    later = pupil(quiz(), home)
    assert later.page.number == 2 and later.page.attempt.answer == "Blue"
    handed_in(you)
    later.click("step", 4).pick("R11")
    again = json.loads(press(you, "hand_in", "North").downloads[-1][1])
    assert again["answers"] == ["7", "Blue", "R11", None]


def test_pupils_who_share_a_browser_each_keep_their_own(you, home):
    start(you.click("change_pupil", answer="7"), "East", "007").click("typed", answer="8")
    east = handed_in(pupil(quiz(), home), "East Wind", "007")  # the name is mended at the end
    assert (east["name"], east["id"], east["answers"][0]) == ("East Wind", "007", "8")
    assert handed_in(start(you.click("change_pupil"), " north"))["answers"][0] == "7"
    assert handed_in(you.click("change_pupil").click("go_on", 1))["answers"][0] == "8"


def test_what_a_browser_kept_in_version_1_opens(home):
    shutil.copytree(FIXTURES / "homework/browser-1", home)
    you = pupil(bytes_at(FIXTURES / "homework/lesson.ipynb"), home)
    assert "North" in you.text and handed_in(you)["answers"] == ["14/2", "Red", "R2", None]


def report(you):
    return json.loads((you.page._home.path / "report.json").read_bytes())


def test_in_a_course_the_first_answer_counts_and_gets_its_feedback(tmp_path):
    you = in_a_course(quiz(), tmp_path / "first")
    assert report(you)["values"]["cmi.core.lesson_status"] == "incomplete"
    assert "cmi.core.score.raw" not in report(you)["values"] and not you.offered("solve")
    assert "The rulebook says so." in you.click("step", 2, answer="7").text
    you.click("step", 2).pick("choice:1").click("step", 3).pick("R11")
    you.click("step", 4).act("pick", "G2")  # a slip against the rules is no answer
    assert "Far too low." in you.pick("R2").text and you.pick("R11").page.attempt.solved
    before = report(you)
    assert [(each["student_response"], each["result"]) for each in before["answers"]][::3] == [
        ("7", "correct"),
        ("Red 2", "wrong"),
    ]
    you = in_a_course(quiz(), tmp_path / "later", before["values"]["cmi.suspend_data"])
    you.pick("R11").click("step", 5).pick("R2", "R10", "R11").click("step", 6)
    after = report(you)
    assert [each["id"] for each in after["answers"]] == ["question-5"]
    assert after["values"]["cmi.core.score.raw"] == "80"
    assert after["values"]["cmi.core.lesson_status"] == "completed"


def test_in_a_course_text_that_may_tell_an_answer_waits_for_it(tmp_path):
    data = notebook("# A", Question("How many?", accept=7), "## Seven it is\nIt is seven.")
    you = in_a_course(data, tmp_path / "pupil").click("step", 2)
    assert "seven" not in you.frame["html"].lower()
    assert "It is seven." in you.click("step", 1).click("typed", answer="3").click("step", 2).text


def test_the_largest_lesson_fits_the_limits_of_scorm(tmp_path):
    long = "🂡" * 300
    questions = [Question(f"{n}?", choices=[long, "no"], accept="no") for n in range(2)]
    you = in_a_course(notebook(questions[0], *questions[1:] * 290), tmp_path / "pupil")
    sent = report(you.pick("choice:1"))
    assert len(sent["values"]["cmi.suspend_data"]) <= 4096
    assert sent["answers"][0]["student_response"] == long[:127]  # each takes two of the 255


def test_marks_from_another_package_are_not_taken_over(tmp_path):
    you = in_a_course(quiz(), tmp_path / "first").click("typed", answer="7")
    suspended = report(you)["values"]["cmi.suspend_data"]
    assert suspended == (FIXTURES / "homework/suspended-1.txt").read_text().strip()
    assert in_a_course(quiz(cubes=8), tmp_path / "mended", suspended).page.passed == {1}
    other = quiz().replace(b"How many cubes", b"How many cards")
    assert not in_a_course(other, tmp_path / "other", suspended).page.passed
