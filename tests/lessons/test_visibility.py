"""Two lessons that differ only in what a pupil may not see look the same to a pupil."""

import re
from functools import cache
from unicodedata import normalize

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ipywidgets import Accordion, Layout, Stack, Tab, VBox
from nbconvert.filters import markdown2html

import prophecies
from prophecies.core import terms
from prophecies.lessons import visibility
from prophecies.lessons.handout import handout
from prophecies.lessons.reading import read_lesson
from prophecies.server.for_pupils import ForPupils
from prophecies.server.typesetting import Typesetting
from prophecies.widgets import Board, Question, saving
from tests.lessons.made import BIDS, HAND, cell, code, displaying, notebook, to_lead

OPENINGS = (
    "For the teacher: ",
    "> **Notes for teachers.** ",
    "## Teacher notes\n",
    "_Teacher's note_ ",
    "TEACHERS’ NOTES\n\n",
    "<!-- #region -->\n<!-- > -->\nFor the teacher: ",
    '<div class="alert">📝 <b>Teacher note:</b> ',
)
ANY_CELL = (
    {"tags": ["teacher"]},
    {"tags": ["teacher", "jupyter-only"]},
    {"tags": ["remove-cell"]},
    {"slideshow": {"slide_type": "notes"}},
)
CODE_ONLY = ({"collapsed": True}, {"jupyter": {"outputs_hidden": True}}, {"tags": ["hide_output"]})


def printing(text):
    return code("report()", {"output_type": "stream", "name": "stdout", "text": text})


def boxed(box):
    return displaying(box._repr_mimebundle_() | saving.bundle(box))


@cache
def hidden_cells(secret):
    texts = [cell(f"# {secret}\n{secret}") | {"metadata": given} for given in ANY_CELL]
    folded = cell(secret) | {"metadata": {"jupyter": {"source_hidden": True}}}
    outputs = [
        shown | {"metadata": given}
        for shown in (printing(secret), cell(Question(secret, accept=1)))
        for given in (*ANY_CELL, *CODE_ONLY)
    ]
    return [*(cell(opening + secret) for opening in OPENINGS), *texts, folded, *outputs]


def lesson(secret, seed, right, after=""):
    """The seed deals the cards that North cannot see."""
    game = prophecies.setup(hands=HAND, future="R G B Y R G B Y R G", lead=0, bids=BIDS, seed=seed)
    own, told = Board(game, player=0), {"feedback": secret, "explanation": secret}
    unseen = Board(game, layout=Layout(display="none"))
    folded = Accordion([Board(game)]), Tab([own, Board(game)]), Stack([Board(game)]), unseen
    return [
        f"## Part <span hidden>{secret}</span>",
        *hidden_cells(secret),
        f"Welcome. <!-- {secret} --> <span hidden>{secret}</span>",
        f"One\n\n<div hidden>\n\n# {secret}\n{secret}\n\n</div>",
        displaying({"text/html": f'<p>So</p><div style="display: none"><p>{secret}</p></div>'}),
        boxed(VBox(folded)),
        Question("Which?", game, accept=right, **told),
        *([after, Board(game), printing(after)] if after else []),
        Question("Who?", choices=["R11", "R10"], accept=right, **told),
        *([f"## {after}", Board(game)] if after else []),
        "## Last\nCount them.",
        *hidden_cells(secret),
        Question("How many?", accept=seed, within=seed, **told),
        *([f"### {after}", f"## So, {after}\nYes."] if after else []),
    ]


def sheet(*shown):
    return handout(read_lesson(notebook("# Mine", *shown)))


def test_the_pupils_sheets_are_the_same_and_the_teachers_copy_has_the_rest():
    one = lesson("Amber", 1, "R11", "Onyx")
    assert sheet(*one) == sheet(*lesson("Jade", 2, "R10", "Opal")) == sheet(*lesson("A", 3, "R10"))
    assert all(words in sheet(*one) for words in ("Welcome", "Who?", "Count them", "How many?"))
    key = handout(read_lesson(notebook(*one)), key=True)
    assert key.count("Onyx") == 5 and key.count("Amber") == 3 + 2 * (len(OPENINGS) + 2 * 2 + 2 * 2)


def served(cells):
    book = nbformat.from_dict({"cells": cells})
    book, resources = ForPupils().preprocess(book, {})
    return [each.source for each in book.cells if resources["admits"](each)], book.cells


def test_a_served_page_runs_hidden_code_and_shows_no_hidden_cell():
    own = code("slider") | {"metadata": {"tags": ["jupyter-only"]}}
    cells = [*hidden_cells("Amber"), cell("Hello"), own]
    shown, run = served(cells)
    assert shown == ["Hello", "slider"]
    assert [each for each in cells if each["cell_type"] == "code"] == [
        each for each in run[:-1] if each.cell_type == "code"
    ]


def test_a_served_heading_keeps_no_hidden_word_in_its_anchor():
    html = markdown2html('## Open\n## A third <span style="display:none">Amber</span>')
    page = Typesetting().finished(html)
    assert 'id="Open"' in page and "A third" in page and "Amber" not in page


def test_a_title_keeps_its_code_and_its_signs():
    lesson = read_lesson(notebook("# `<b hidden>` & a < b > <i>c</i>\nHello"))
    assert lesson.title == "<b hidden> & a < b > c"
    assert read_lesson(notebook(r"### The $\frac12$ rule")).title == "The 1/2 rule"


def test_a_dashboard_runs_only_its_page():
    page = code("page") | {"metadata": {"tags": ["page"]}}
    assert served([cell("Read me"), page, code("more")]) == (["page"], [page])


def test_the_law_would_notice_a_leak(monkeypatch):
    monkeypatch.setattr(visibility, "_begins_a_note", re.compile("For the teacher").match)
    assert sheet(*lesson("Amber", 1, "R11")) != sheet(*lesson("Jade", 1, "R11"))


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 25)), max_size=4))
def test_hidden_cells_anywhere_change_nothing(places):
    shown = ["One", displaying({"text/plain": "1"}), "## Two", "Three"]
    mixed = list(shown)
    for at, kind in places:
        mixed.insert(at, hidden_cells("Amber")[kind])
    assert sheet(*mixed) == sheet(*shown)


@pytest.mark.parametrize(
    "text",
    ["<!-- #region -->\nHello", "Teacher's notebook", "Wait for the teacher.", "<!--" * 40_000],
    ids=lambda text: text[:20],
)
def test_other_text_is_no_note(text):
    assert visibility.reach(cell(text)) is visibility.Reach.EVERYONE


@pytest.mark.parametrize("code", terms.codes())
def test_a_note_may_begin_in_any_language(code):
    for words in visibility.NOTE.written(code):
        for text in (
            f"{words}: R11",
            f"## 【{words.upper()}】R11",
            normalize("NFD", f"**{words}**"),
        ):
            assert visibility.reach(cell(text)) is visibility.Reach.TEACHER, text
        assert visibility.reach(cell(f"R11 {words}")) is visibility.Reach.EVERYONE


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        ("a<DIV Hidden>b<div>c</div><!-- </div> -->d</div>e", "ae"),
        ("a<img hidden src=b>c<p style='visibility:hidden'>d", "ac"),
        ('<p class="not hidden" aria-hidden="true" title="display:none">a</p>', None),
        ("a<!-- never closed <b>", "a"),
    ],
)
def test_what_a_browser_would_hide_is_taken_out(html, kept):
    assert visibility.visible_html(html) == (kept or html)


def test_a_note_under_a_last_heading_is_kept():
    (step,) = read_lesson(notebook("Hello", "## End", "For the teacher: smile.")).steps
    assert "smile" in step.notes


def test_what_a_questions_own_cell_shows_is_printed_with_it():
    first, second = Question("One?", accept=1), Question("Two?", accept=2)
    page = sheet(
        first, "Amber", Board(to_lead()), boxed(VBox([Board(to_lead(), player=0), second]))
    )
    assert page.count("<img") == 1 and "Amber" not in page


def test_a_heading_after_a_question_is_not_the_title():
    assert read_lesson(notebook(Question("One?", accept=1), "# It is 1", "Yes.")).title == "Lesson"


def boxes(game):
    return re.findall("<li>(.*?)</li>", sheet(Question("?", game, accept=lambda move: True)))


def test_tick_boxes_do_not_tell_which_cards_are_legal():
    red, green = (prophecies.setup(hands=HAND, future=suit, lead=0, bids=BIDS) for suit in "RG")
    assert len(red.moves()) != len(green.moves())
    assert boxes(red) == boxes(green) and len(boxes(red)) == 10


def test_the_prophecy_games_list_their_offers_but_no_cards_of_a_hand():
    cards, adventure = (prophecies.new_game(2, game=g, seed=1) for g in ("biblical", "adventure"))
    assert [len(boxes(game)) for game in (cards, adventure)] == [len(cards.moves()), 2]
    while str(cards.moves()[0]).startswith("pick"):
        cards.play(cards.moves()[0])
    assert boxes(cards) == []
