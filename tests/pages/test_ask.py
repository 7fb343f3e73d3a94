"""Ask this, in Replay."""

import json

import pytest

import prophecies
from prophecies.lessons import library, stored
from prophecies.library.home import Home
from tests.driver import Driver
from tests.lessons.made import code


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


def two_questions():
    ask(32).pick("B9").click("add", text="First?", title="Mine", explanation="Amber")
    page = ask(1).pick(*["cube:1"] * 7, "seal").click("add", text="Second?")
    return page, *library.own_lessons(Home())


def test_both_copies_are_offered_and_only_the_teachers_has_the_answers():
    page, path = two_questions()
    page.click("print", f"{path} False").click("print", f"{path} True")
    assert [(name, b"Second?" in data, b"Amber" in data) for name, data in page.downloads] == [
        ("mine.html", True, False),
        ("mine-key.html", True, True),
    ]


def test_a_question_is_mended_in_its_place_even_from_another_games_replay():
    _, path = two_questions()
    ids = [question.id for question in prophecies.load_lesson(path).questions]
    pages = (Driver(f"replay?sample=biblical-close-race&step={n}") for n in range(20, 40))
    page = next(page for page in pages if not page.click("ask_this").notice)
    page.click("show_lesson", path).click("mend", ids[0]).click("done").click("mend", ids[0])
    assert page.offered("toggle") == ["B9"] and "First?" in page.text and "Amber" in page.text
    page.pick("B9", "B1").click("add", text="Mended?", explanation="Jade")
    first, second = prophecies.load_lesson(path).questions
    assert [first.id, second.id] == page.offered("mend") == ids
    assert (first.text, first.solutions, first.explanation) == ("Mended?", ["B1"], "Jade")
    assert page.click("done").page.kit.id == "biblical"


def test_a_question_is_removed_with_its_cards_and_the_last_takes_the_lesson_along():
    page, path = two_questions()
    first, second = page.offered("mend")
    other_tab = ask(1).click("show_lesson", path).click("mend", first)
    assert page.offered("remove") == []
    page.click("confirm", first).click("remove", first)
    assert [question.text for question in prophecies.load_lesson(path).questions] == ["Second?"]
    assert len(json.loads(left := path.read_bytes())["cells"]) == 4
    assert "removed elsewhere" in other_tab.click("add", text="Late").notice
    assert path.read_bytes() == left
    page.click("confirm", second).click("remove", second)
    assert library.own_lessons(Home()) == [] and page.offered("ask_this")


def test_what_was_added_in_jupyterlab_is_not_written_over():
    page, path = two_questions()
    book = json.loads(path.read_bytes())
    book["cells"][6]["source"] = "own = 1\n" + "".join(book["cells"][6]["source"])
    book["cells"].insert(4, code("game.play('B9')"))
    path.write_text(json.dumps(book))
    page = ask(1).click("show_lesson", path)
    (first,) = page.offered("mend")
    page.click("confirm", first).click("remove", first)
    kept = [cell["source"] for n, cell in enumerate(book["cells"]) if n != 3]
    assert [cell["source"] for cell in json.loads(path.read_bytes())["cells"]] == kept


def test_only_another_player_drops_the_answers():
    page = ask(1).click("ask_for", 1).pick(*["cube:1"] * 7, "seal")
    assert page.click("ask_for", 1).offered("toggle") == ["7 0 0 0"]
    assert page.click("ask_for", 2).offered("toggle") == []


@pytest.mark.parametrize("sample", ["biblical-close-race", "adventure-first-artifact"])
def test_ask_this_takes_the_coachs_answers_in_the_other_games(sample):
    pages = (Driver(f"replay?sample={sample}&step={n}").click("ask_this") for n in range(20, 40))
    page = next(page for page in pages if not page.notice)
    assert "has 1 question" in page.click("ask_coach").wait().click("add", text="Well?").text
    assert page.click("mend", *page.offered("mend")).offered("toggle")
