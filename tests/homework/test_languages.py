"""A homework is one homework, whatever language its teacher and its pupils speak."""

import json

import pytest

from prophecies.core.languages import names, speaking
from prophecies.site.homework import building
from prophecies.site.homework.collecting import Found
from prophecies.site.homework.marking import Marks
from prophecies.widgets import Board, Question
from tests import made_up
from tests.homework.made import handed_in, homework, pupil, quiz, start
from tests.lessons.made import notebook, to_lead


@pytest.mark.parametrize("code", names())
def test_a_hand_in_from_any_language_gets_the_same_marks_in_any_other(home, code):
    data = quiz(cubes=2.5)
    you = start(pupil(data, home).act("speak", code), "North")
    you.act("typing", answer="2,5").click("step", 2, answer="2,5").pick("choice:1")
    you.click("step", 4).pick("R2")
    handed = [Found("north.json", json.dumps(handed_in(you)).encode())]
    for teachers in ("en", "de"):
        with speaking(teachers):
            marks = Marks(homework(data), handed)
        assert (marks.papers[0].marked.marks, marks.notes) == ([True, True, False, None], [])


@pytest.mark.parametrize("sent_by", ["typing", "typed"])
@pytest.mark.parametrize("then", ["ja", "en"])
@pytest.mark.parametrize(("text", "kept"), [("1.000", "1000"), ("1,125", "1.1250")])
def test_a_number_keeps_its_meaning_when_the_language_changes(home, sent_by, then, text, kept):
    you = start(pupil(quiz(), home).act("speak", "de"), "North")
    you.act(sent_by, answer=text).act("speak", then, answer=text).click("step", 2, answer=text)
    assert you.page.number == 2 and handed_in(you)["answers"][0] == kept


def test_a_number_that_is_typed_again_is_read_by_the_new_language(home):
    you = start(pupil(quiz(), home).act("speak", "de"), "North").act("typing", answer="1.125")
    you.act("speak", "ja").act("typing", answer="").act("typing", answer="1.125")
    assert handed_in(you.click("step", 2, answer="1.125"))["answers"][0] == "1.1250"


def test_the_file_is_the_same_whoever_makes_it():
    with made_up.offered(), speaking(made_up.CODE):
        theirs = building.contents(homework(quiz(title="")))
    assert theirs == building.contents(homework(quiz(title="")))


def test_our_words_within_the_lesson_follow_the_pupil(home, monkeypatch):
    """They are a lesson's lack of a title, the place of an exercise, and a board."""
    monkeypatch.setitem(names(), made_up.CODE, "")
    exercise = Question("Go", to_lead(), script=["R11"])
    with made_up.offered():
        you = pupil(notebook(Board(to_lead()), exercise, Question("Go", accept=1)), home)
        shown = [you.act("speak", made_up.CODE).frame["html"], start(you, "North").frame["html"]]
        while not you.offered("hand_in"):
            shown.append(you.click("step", you.page.number + 1).frame["html"])
    assert made_up.plain_words("".join(shown), ["Go", "North", "East", "South", "West"]) == []
