import json
import shutil
from pathlib import Path

import pytest

from prophecies import bundled
from prophecies.games.seven.engine.moves import BIDS
from prophecies.kit.question import Work
from prophecies.lessons.library import tutorial_of
from prophecies.lessons.reading import read_lesson
from prophecies.library.home import Home
from prophecies.pages.learn.progress import Progress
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


def test_version_1_progress_opens(home):
    home.mkdir()
    shutil.copy(FIXTURES / "progress-1.json", home / "progress.json")
    page = Driver("learn")
    assert (page.page.number, page.page.passed) == (5, {1})
    assert "3 more to go" in page.text


RACE = "played-race.json"  # as the earlier releases named a saved game


def marks(page):
    progress, questions = page.progress, page.lesson.questions
    return page.number, [(progress.is_solved(q), progress.is_missed(q)) for q in questions]


def lesson_pages():
    yield from (Driver(f"learn?kind={game}").page for game in ("seven", "biblical", "adventure"))
    yield Driver("learn?puzzle=0").page
    review = (FIXTURES / "records/review-1.2.json").read_bytes()
    yield Driver("replay").upload("upload", {"a": review}).page.reviewing.mistakes(2, 0)
    yield Driver(f"play?game={RACE}&quiz=1").page


@pytest.mark.parametrize("fixture", ["progress-1-all.json", "progress-2.json"])
def test_stored_progress_opens_whole_and_is_converted_once(home, fixture):
    (home / "games").mkdir(parents=True)
    shutil.copy(bundled.sample_paths()["biblical-close-race"], home / "games" / RACE)
    path = Path(shutil.copy(FIXTURES / fixture, home / "progress.json"))
    for page in lesson_pages():
        count = len(page.lesson.questions)
        assert marks(page) == (2, [(True, n == 1) for n in range(count)]), page.lesson
    assert json.loads(path.read_text()) == json.loads((FIXTURES / "progress-2.json").read_text())
    written = path.stat().st_ino
    assert len(list(lesson_pages())) == 6 and path.stat().st_ino == written


def test_a_mark_follows_its_question_through_new_words_and_a_new_order():
    book = json.loads((bundled.NOTEBOOKS / "tutorial.ipynb").read_bytes())
    first = tutorial_of("seven").questions[0]
    Progress(Home(), "mine").note(first, True, False, Work())
    book["cells"].reverse()
    edited = json.dumps(book).replace(json.dumps(first.text)[1:-1], "Wer gewinnt?")
    questions, progress = read_lesson(edited.encode()).questions, Progress(Home(), "mine")
    assert [q.text for q in questions if progress.is_solved(q)] == ["Wer gewinnt?"]


@pytest.mark.parametrize("text", ["{", "[]", '{"version": 2, "lessons": {"a": {"step": "x"}}}'])
def test_damaged_progress_is_set_aside_with_a_notice_and_saving_goes_on(home, text):
    home.mkdir(exist_ok=True)
    (home / "progress.json").write_text(text)
    page = Driver("learn")
    (aside,) = home.glob("progress-damaged-*.json")
    assert aside.read_text() == text and aside.name in page.notice
    assert page.pick("choice:4").reloaded().page.passed == {1}


def test_a_later_releases_progress_is_left_alone_and_the_lesson_goes_on(home):
    home.mkdir(exist_ok=True)
    (home / "progress.json").write_text(text := '{"version": 3}')
    page = Driver("learn")
    assert page.notice and page.pick("choice:4").click("step", 2).page.passed == {1}
    assert (home / "progress.json").read_text() == text


def test_a_scripted_steps_answer_is_given_in_the_tables_words():
    biblical, adventure = (tutorial_of(game).questions for game in ("biblical", "adventure"))
    assert str(biblical[4].solution) == "Ask East for Micah"
    assert str(adventure[7].solution) == "Ride to the Fortress; Learn Sword Drill"
