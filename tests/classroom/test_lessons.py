"""A notebook led in class."""

import io
import re
import shutil

import openpyxl
import pytest

import prophecies
from prophecies.lessons import library
from prophecies.library.home import Home
from prophecies.live.model.store import Answer
from prophecies.widgets import Question
from tests.classroom.test_pages import Class, pupils
from tests.lessons.made import HAND, code, notebook, to_lead
from tests.lessons.test_visibility import lesson
from tests.made import FIXTURES
from tests.released.common import STORED


def lead(teacher, *shown):
    teacher.click("tab", "lesson").upload("add_lesson", {"Mine.ipynb": notebook("# Mine", *shown)})
    return teacher.click("lead", f"own/{library.own_lessons(Home())[0].name}")


def exported(teacher):
    data = teacher.click("tab", "results").click("export_results").downloads[-1][1]
    return list(openpyxl.load_workbook(io.BytesIO(data))["Answers"].values)[1:]


def test_answers_are_counted_revealed_marked_and_exported(home, teacher_page):
    server = Class(home, pupils(3))
    card = Question("=Sure?", to_lead(), accept="R11", feedback={"R10": "Keep it."})
    teacher = lead(teacher_page(), card, "For the teacher: smile.", Question("Odds?", accept=0.25))
    server.phone(1).pick("R2", "R11")
    assert "Future card is Red" in server.phone(2).pick("R10", "G2").text
    assert "=Sure?" in server.wall().text and "2 of 3 have answered" in server.wall().text
    assert "smile" in teacher.act("tick").text and "smile" not in server.wall().sent
    stale = server.phone(3)
    teacher.click("reveal", 1)
    stale.act("pick", "R11")
    bars = server.wall().frame["charts"]["answers"]["data"]["rows"]
    assert {bar["answer"]: bar["pupils"] for bar in bars} == {"✓ Red 11": 1, "Red 10": 1}
    assert "Your answer: Red 10. Keep it." in server.phone(2).text
    teacher.click("go_to", 2)
    server.phone(3).click("typed", answer="1/4")
    teacher.click("go_to", 1)
    assert server.phone(2).offered() == []
    assert [row[2:] for row in exported(teacher)] == [
        (1, "=Sure?", "Pupil 1", "Red 11", 1, "Red 11"),
        (1, "=Sure?", "Pupil 2", "Red 10", 0, "Red 11"),
        (1, "=Sure?", "Pupil 3", None, None, "Red 11"),
        (2, "Odds?", "Pupil 1", None, None, "0.25"),
        (2, "Odds?", "Pupil 2", None, None, "0.25"),
        (2, "Odds?", "Pupil 3", "1/4", 1, "0.25"),
    ]


def test_numbers_are_kept_as_typed_and_equal_ones_share_a_bar(home, teacher_page):
    typed = ["1/3", "2/6", "1/3", "0.3333", "33.33%", "0.33331", "1.250"]
    server = Class(home, pupils(len(typed)))
    teacher = lead(teacher_page(), Question("Odds?", accept=1 / 3))
    for pupil, answer in enumerate(typed, 1):
        server.phone(pupil).click("typed", answer=answer)
    teacher.click("reveal", 1)
    bars = server.wall().frame["charts"]["answers"]["data"]["rows"]
    counts = [(bar["answer"], bar["pupils"]) for bar in bars]
    assert counts == [("✓ 1/3", 3), ("0.3333", 2), ("0.33331", 1)]
    assert [row[5:] for row in exported(teacher)] == [
        *((answer, int("/" in answer), "1/3") for answer in typed[:-1]),
        (None, None, "1/3"),
    ]


def test_numbers_that_an_earlier_release_stored_keep_their_marks(home, teacher_page):
    server = Class(home, pupils(3))
    teacher = lead(teacher_page(), Question("Odds?", accept=1 / 3))
    server.room.refresh()
    server.room.answer(1, Answer("0.3333333333", "0.3333", True))
    server.room.answer(2, Answer("1.125", "1.125", False))
    server.phone(3).click("typed", answer="9/8")
    server.room.reveal(["0.3333333333333333"], "0.3333")
    bars = server.wall().frame["charts"]["answers"]["data"]["rows"]
    assert [(bar["right"], bar["pupils"]) for bar in bars] == [(False, 2), (True, 1)]
    assert "too high" in server.phone(2).text
    assert [row[6] for row in exported(teacher)] == [1, 0, 0]


@pytest.mark.parametrize(
    ("one", "other", "picks"),
    [
        ({"accept": "R11"}, {"accept": "R2", "explanation": "Low."}, ["R11"]),
        (
            {"choices": ["a", "b"], "accept": "a"},
            {"choices": ["a", "b"], "accept": "b"},
            ["choice:1"],
        ),
        ({"accept": 1}, {"accept": 2, "feedback": "No."}, []),
    ],
)
def test_before_the_reveal_no_screen_depends_on_the_right_answer(
    home, teacher_page, one, other, picks
):
    server, sent, rights = Class(home, pupils(1)), [], set()
    for arguments in (one, other):
        teacher = lead(teacher_page(), Question("?", to_lead(), **arguments))
        phone = server.phone(1)
        frames = [phone.frame, phone.pick(*picks).act("typed", answer="1").act("solve").frame]
        sent.append([(f["html"], f["spoken"], f["charts"]) for f in (*frames, server.wall().frame)])
        rights.add(str(server.room.step.question.solution))
        teacher.click("lobby")
    assert sent[0] == sent[1] and len(rights) == 2


def test_no_phone_and_no_wall_depends_on_what_a_pupil_may_not_see(home, teacher_page):
    server, sent = Class(home, pupils(1)), []
    for shown in (lesson("Amber", 1, "R11"), lesson("Jade", 2, "R10")):
        teacher, frames = lead(teacher_page(), *shown), []
        for step in "123":
            teacher.act("jump_to", step)
            frames += [server.phone(1).frame, server.wall().frame]
        sent.append([(frame["html"], frame["spoken"], frame["charts"]) for frame in frames])
        teacher.click("lobby")
    assert sent[0] == sent[1] and "How many?" in sent[0][-1][0]


def test_taps_are_taken_unjudged_and_can_be_changed(home, teacher_page):
    server = Class(home, pupils(2))
    teacher = teacher_page().click("tab", "lesson").click("tutorial").act("jump_to", 3)
    phone = server.phone(1).pick("R2", "G1")
    assert not server.room.answers and "wrong" not in phone.sent
    phone.pick("done", "G1", "R8", "R11", "done")
    teacher.act("jump_to", 5)
    server.phone(1).pick("G5", "G9", "G2", "Y11")
    teacher.act("jump_to", 11)
    server.phone(1).pick("5", "again", "3", "1", "0", "1")
    assert [row[5:7] for row in exported(teacher)[::2]] == [
        ("Red 2, Red 8 and Red 11", 1),
        ("Green 5, Green 9, Green 2, Yellow 11", 0),
        ("North 3, East 1, South 0 and West 1", 1),
    ]


@pytest.mark.parametrize(("alone", "tables"), [(False, 2), (True, 5)])
def test_a_position_is_dealt_played_out_and_left_for_the_lesson(home, teacher_page, alone, tables):
    server, game = Class(home, pupils(5)), to_lead(cards="R2", options={"rounds": 1})
    teacher = lead(teacher_page(), "Intro", "## Now", Question("?", game, accept=lambda c: True))
    teacher.click("go_to", 2).click("deal", alone)
    dealt = server.settle()
    assert len(dealt) == tables and all(table.places[1].pupil for table in dealt)
    assert {table.game.look(1).hand for table in dealt} == {game.view("East").hand}
    server.play_out()
    restarted = Class(home, []).room.tables.values()
    assert [table.game.finished for table in restarted] == [True] * tables
    teacher.act("tick").click("to_lesson")
    assert "Step 2 of 2" in server.phone(1).text


@pytest.mark.parametrize("game", ["biblical", "adventure"])
def test_a_prophecy_tutorials_last_position_is_played_out_at_the_tables(home, teacher_page, game):
    server = Class(home, pupils(1))
    teacher = teacher_page().click("tab", "lesson").act("game", game).click("tutorial")
    teacher.act("jump_to", len(library.tutorial_of(game).steps)).click("deal", True)
    (table,) = server.settle()
    server.play_out()
    assert table.kit.id == game and table.head.events and table.game.finished


def test_a_lesson_can_mix_games_and_outlasts_its_file(home, teacher_page):
    server, pairs = Class(home, pupils(1)), prophecies.new_game(2, game="biblical", seed=1)
    cubes = Question("?", prophecies.setup(hands=HAND), accept=7)
    teacher = lead(teacher_page(), cubes, Question("?", pairs))
    shutil.rmtree(Home().path / "lessons")
    teacher.click("go_to", 2)
    phone = Class(home, []).phone(1).pick(str(pairs.moves()[0]))
    assert phone.page.kit.id == "biblical" and server.room.refresh() and server.room.answers


def test_a_bad_upload_is_refused_and_a_namesake_replaces_nothing(home, teacher_page):
    teacher = teacher_page().click("tab", "lesson")
    teacher.upload("add_lesson", {"a.ipynb": notebook(code("x", count=None))})
    assert "a.ipynb: Cell 1" in teacher.notice and library.own_lessons(Home()) == []
    for text in ("One", "Two", "One"):
        teacher.upload("add_lesson", {"../a.ipynb": notebook(text, "![a](b.png)")})
    assert sorted(path.name for path in library.own_lessons(Home())) == ["a-2.ipynb", "a.ipynb"]
    assert "Left out of this lesson" in teacher.text and "Reading a hand" in teacher.text


def test_each_lesson_has_a_sheet_for_the_pupils_and_a_copy_for_the_teacher(teacher_page):
    teacher, path = teacher_page().click("tab", "lesson"), library.bundled_lessons()[0]
    teacher.click("print_tutorial", "seven False").click("print_tutorial", "seven True")
    teacher.click("print", f"bundled/{path.name} False").click("print", f"bundled/{path.name} True")
    led = lead(teacher, "Hello").page.room.activity.id
    teacher.click("lobby").click("tab", "lesson")
    shutil.rmtree(Home().path / "lessons")
    teacher.click("print_led", f"{led} False").click("print_led", f"{led} True")
    assert [(name, b'<ol class="pp-key"' in data) for name, data in teacher.downloads] == [
        ("tutorial.html", False),
        ("tutorial-key.html", True),
        (f"{path.stem}.html", False),
        (f"{path.stem}-key.html", True),
        ("mine.html", False),
        ("mine-key.html", True),
    ]


def test_passes_of_a_version_1_class_are_exported(home, teacher_page):
    home.mkdir()
    shutil.copy(STORED / "tutorial.sqlite", home / "classroom.sqlite")
    assert [row[4:7] for row in exported(teacher_page())] == [
        ("North", "Passed ✓", 1),
        ("East", None, None),
        ("South", "Passed ✓", 1),
    ]


def test_a_version_2_database_opens_whole(home, teacher_page):
    home.mkdir()
    shutil.copy(FIXTURES / "classroom-2.sqlite", home / "classroom.sqlite")
    assert "Your answer: Red 10. Keep it." in Class(home, []).phone(2).text
    assert [row[5:7] for row in exported(teacher_page())] == [("Red 11", 1), ("Red 10", 0)]


def test_revealed_answers_are_drawn_as_cards_and_cubes(home, teacher_page):
    server = Class(home, pupils(1))
    bid = Question("?", prophecies.setup(hands=HAND), accept="2 2 1 2")
    teacher = lead(teacher_page(), bid, Question("?", to_lead(), accept="R11"))
    server.phone(1).pick(*["cube:1"] * 7, "seal")
    teacher.click("reveal", 1)
    bars = server.wall().frame["html"].partition("pp-answers")[2]
    piles = re.findall(r'data-place="\w+">(.*?)</span>', bars)
    assert [pile.count("<i>") for pile in piles] == [7, 0, 0, 0, 2, 2, 1, 2]
    teacher.click("go_to", 2).click("reveal", 2)
    assert 'sv-card R piece"><b data-number="11"' in server.phone(1).frame["html"]


def test_formulas_are_typeset_on_every_screen_of_a_question(home, teacher_page):
    server, told = Class(home, pupils(1)), {"feedback": {"$b$": "$f$"}, "explanation": "$e$"}
    question = Question("$q$?", choices=["$a$", "$b$"], accept="$a$", hint="$h$", **told)
    teacher = lead(teacher_page(), "## $t$", question)
    asked = server.phone(1).click("hint").pick("choice:2").frame["html"]
    teacher.click("reveal", 1)
    screens = asked, server.phone(1).frame["html"], server.wall().frame["html"]
    for html, letters in zip(screens, ("abhqt", "abefqt", "abeqt"), strict=True):
        assert set(re.findall("<mi>(.)", html)) == set(letters) and "$" not in html
    assert "<mi>q" in question.frame["html"]
    assert "$" not in teacher.frame["html"] + server.phone(1).frame["spoken"]


@pytest.mark.parametrize(
    ("choice", "is_listed"),
    [("Lead the highest card", False), ("手札でいちばん大きい数字のカードを出す", True)],
)
def test_an_answer_too_wide_for_the_chart_is_listed_below(home, teacher_page, choice, is_listed):
    server = Class(home, pupils(1))
    question = Question("What now?", choices=[choice, "Pass"], accept=choice)
    lead(teacher_page(), "## Leading", question).click("reveal", 1)
    assert ("pp-lettered" in server.wall().frame["html"]) is is_listed


def test_a_formula_in_a_title_is_typeset_on_the_lesson_tab(home, teacher_page):
    Class(home, pupils(1))
    teacher = teacher_page().click("tab", "lesson")
    teacher.upload("add_lesson", {"Mine.ipynb": notebook("# Why $t$?", "Hello")})
    teacher.click("lead", f"own/{library.own_lessons(Home())[0].name}").click("lobby").click(
        "tab", "lesson"
    )
    assert teacher.frame["html"].count("<mi>t") == 2 and "$" not in teacher.frame["html"]
