"""Each language's tutorial and Rules page keep in step with the English ones."""

import ast
import json
import re
import shutil
from unittest.mock import patch

import pytest

from prophecies import bundled, catalog
from prophecies.core import languages, wishes
from prophecies.core.errors import PropheciesError
from prophecies.core.languages import ENGLISH, speaking
from prophecies.drawing.markdown import prose
from prophecies.lessons import library, stored
from prophecies.lessons.cells import cells_in
from prophecies.lessons.handout import handout
from prophecies.lessons.library import tutorial_of, tutorial_path
from prophecies.lessons.markup import Markup
from prophecies.lessons.pictures import Attachments
from prophecies.lessons.reading import lesson_at
from prophecies.widgets import Question
from tests import made_up
from tests.answers import TUTORIAL
from tests.driver import Driver

CODES = [code for code in languages.names() if code != ENGLISH]
WORDS = ("text", "hint", "explanation", "otherwise", "labels")


def cells(code):
    return cells_in(tutorial_path("seven", code).read_bytes())


def free_of_words(question):
    part = {key: key in WORDS or value for key, value in question.stored.items()}
    part["record"] = {**part["record"], "players": len(part["record"]["players"])}
    return question.id, part | {"feedback": list(part.get("feedback", ())), "labels": None}


def switch(page, code):
    page.screen._session.language = code
    page.screen._show()
    return page


@pytest.mark.parametrize("code", CODES)
def test_a_tutorial_differs_from_the_english_one_only_in_its_words(code):
    ours, english = tutorial_of("seven", code), tutorial_of("seven")
    assert [cell["id"] for cell in cells(code)] == [cell["id"] for cell in cells(ENGLISH)]
    for own, step in zip(ours.steps, english.steps, strict=True):
        assert free_of_words(own.question) == free_of_words(step.question)
        assert own.title != step.title and own.body != step.body
        assert all(
            own.question.stored.get(key, 1) != step.question.stored.get(key) for key in WORDS
        )


@pytest.mark.parametrize("code", CODES)
def test_a_tutorial_is_saved_as_it_runs_and_its_widgets_speak_its_language(code, monkeypatch):
    monkeypatch.setenv(wishes.VARIABLE, "")
    names, shown = {}, []
    for cell in (cell for cell in cells(code) if cell["cell_type"] == "code"):
        *first, last = ast.parse(cell["source"]).body
        exec(ast.unparse(first if cell["outputs"] else [*first, last]), names)
        if cell["outputs"]:
            shown.append(widget := eval(ast.unparse(last), names))
            saved = stored.unpacked(cell["outputs"][0]["data"][stored.MIME])
            assert json.loads(json.dumps(widget._lesson_parts())) == saved
    assert {widget.frame["language"] for widget in shown} == {code}
    for widget in shown:
        widget.close()


@pytest.mark.parametrize("code", CODES)
def test_a_rules_page_has_the_english_ones_parts(code):
    rulebook = catalog.kit_for("seven").board.rulebook
    with speaking(code):
        own = rulebook()
    parts = [re.findall(r"<(?:h2|li|p|td)>|(?<=>)\d+(?=<)", page) for page in (own, rulebook())]
    assert own != rulebook() and parts[0] == parts[1]


def test_a_language_with_no_tutorial_or_rules_gets_the_english_ones():
    rulebook = catalog.kit_for("seven").board.rulebook
    with made_up.offered(), speaking(made_up.CODE):
        lesson, rules = tutorial_of("seven"), rulebook()
    assert lesson is tutorial_of("seven") and rules == rulebook()


def test_a_new_language_needs_only_its_file(tmp_path):
    shutil.copy(tutorial_path("seven", "de"), tmp_path / "tutorial.pt-BR.ipynb")
    with patch.object(bundled, "NOTEBOOKS", tmp_path):
        found = tutorial_of("seven", "pt-BR")
    assert found.title == tutorial_of("seven", "de").title


def test_learn_can_be_passed_with_another_language_for_each_tap():
    page, taps = Driver("learn"), 0
    for number, answer in enumerate(TUTORIAL, 1):
        for pick in answer.split():
            code = CODES[(taps := taps + 1) % len(CODES)]
            switch(page, code).pick(pick)
        for code in (*CODES, ENGLISH):
            question = tutorial_of("seven", code).questions[number - 1]
            assert question.text in switch(page, code).text
            assert question.stored.get("explanation", "") in page.text
        page.click("step", number + 1)
    assert page.reloaded().page.passed == set(range(1, len(TUTORIAL) + 1))


def test_a_wrong_answer_and_a_refused_tap_are_explained_anew_in_the_new_language():
    page = Driver("learn").pick("choice:1")
    assert tutorial_of("seven", "de").questions[0].otherwise in switch(page, "de").text
    page.click("step", 10).pick("seat:2")
    remark = switch(page, "ja").page.attempt.verdict.remark
    assert remark.values["name"] == "南" and page.page.attempt.missed


def test_a_label_is_shown_and_its_choice_is_the_answer():
    question = Question("?", choices=["Red", "Blue"], labels=["Rot", "Blau"], accept="Blue")
    page = Driver(question)
    assert "Rot" in page.pick("choice:1").text and "Red" not in page.text
    assert page.pick("choice:2") and (question.answer, question.solved) == ("Blue", True)
    assert question.check("blau") and "Blau" in repr(question)
    for labels in (["Rot"], ["Rot", "Rot"], "ab"):
        with pytest.raises(PropheciesError, match="labels"):
            Question("?", choices=["Red", "Blue"], labels=labels, accept="Blue")


def test_a_lesson_that_was_read_once_is_drawn_in_each_viewers_language():
    lessons = map(lesson_at, library.bundled_lessons())
    board = next(f for each in lessons for s in each.steps for f in s.figures if f.record)
    english = board.drawn, board.on_paper
    with made_up.offered(), speaking(made_up.CODE):
        assert board.drawn != english[0] and board.on_paper != english[1]
    assert (board.drawn, board.on_paper) == english


def test_a_handout_has_no_plain_word_but_its_lessons_own():
    with made_up.offered(), speaking(made_up.CODE):
        page = handout(tutorial_of("seven", "ja"), key=True)
    assert f'lang="{made_up.CODE}"' in page and made_up.plain_words(page) == []


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("**必ず出します。**次に", "<strong>必ず出します。</strong>次に"),
        ("これは**「予言」**です", "これは<strong>「予言」</strong>です"),
        ("色は*(赤)*で、**7個。**", "色は<em>(赤)</em>で、<strong>7個。</strong>"),
        ("赤 * 青 * 緑", "赤 * 青 * 緑"),
        ("**Follow.**Then", "**Follow.**Then"),
        ("色を\n出す。\n**次**\nに", "色を出す。<strong>次</strong>に"),
        ("手札は\n10枚", "手札は10枚"),
        ("one\ntwo 하나\n둘", "one\ntwo 하나\n둘"),
        ("色を  \n出す", "色を<br />\n出す"),
    ],
)
def test_japanese_needs_no_spaces(markdown, html):
    (section,) = Markup(print).sections(markdown, Attachments())
    assert section.body.strip() == f"<p>{html}</p>"


def test_a_japanese_comment_keeps_its_line_breaks():
    assert prose("**赤。**次\n青").strip() == "<p><strong>赤。</strong>次<br />\n青</p>"
