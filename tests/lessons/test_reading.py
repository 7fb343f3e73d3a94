"""A lesson's file is a stranger's."""

import base64
import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import prophecies
from prophecies import RecordError, bundled
from prophecies.cli import main
from prophecies.lessons import library, stored
from prophecies.lessons.handout import handout
from prophecies.lessons.reading import read_lesson
from prophecies.records import limits
from prophecies.widgets import BidControl, Board, Question
from tests.lessons.made import code, displaying, notebook, to_lead
from tests.made import FIXTURES

BUNDLED = [*sorted(bundled.NOTEBOOKS.glob("tutorial*.ipynb")), *library.bundled_lessons()]


def seven():
    return Question("How many cubes?", accept=7)


def test_headings_and_questions_make_the_steps():
    lesson = read_lesson(
        notebook(
            "# My *own* lesson\nWelcome.\n## Look",
            Board(to_lead(), player="North"),
            seven(),
            "> **For the teacher.** It is seven.",
            "That was easy.",
        )
    )
    assert lesson.title == "My own lesson"
    assert [(s.title, len(s.figures), bool(s.question), bool(s.notes)) for s in lesson.steps] == [
        ("My own lesson", 0, False, False),
        ("Look", 1, True, True),
        ("Look", 0, False, False),
    ]
    assert "Red 11" in lesson.steps[1].figures[0].drawn


def test_what_a_class_cannot_show_is_named():
    widget = {"application/vnd.jupyter.widget-view+json": {}, "text/plain": "IntSlider(value=0)"}
    chart = {"text/html": "<div></div><script>draw()</script>", "text/plain": "alt.Chart(...)"}
    others = (displaying(widget), displaying(chart), displaying({"audio/wav": ""}))
    shown = (*others, BidControl(prophecies.setup()), "![a](http://a.invalid/a.png)", seven())
    lesson = read_lesson(notebook(*shown))
    words = ("IntSlider", "offline_charts", "audio/wav", "BidControl", "a.invalid")
    for number, (line, word) in enumerate(zip(lesson.left_out, words, strict=True), 1):
        assert line.startswith(f"Cell {number}: ") and word in line


class Requests(HTMLParser):
    """Finds all that could run or fetch."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html.partition("<body")[2])

    def handle_starttag(self, tag, attributes):
        active = tag in ("script", "style", "iframe", "object", "svg", "link", "meta", "form", "a")
        self.found += [tag] if active else []
        for name, value in attributes:
            is_inline = name == "src" and value.startswith("data:image/")
            if not is_inline and re.match("on|src|href|style|data-|background|poster", name):
                self.found.append(name)


def test_the_search_for_requests_finds_them():
    html = '<body><script></script><img src="//a.invalid/a" onerror="a()">'
    assert Requests(html).found == ["script", "src", "onerror"]


HOSTILE = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    '<img src="//a.invalid/a" srcset="//a.invalid/b">',
    "![a](http://a.invalid/a)",
    "[a](javascript:alert(1))",
    "<style>@import 'http://a.invalid/a';</style>",
    '<p style="background:url(http://a.invalid/a)" data-act="erase">',
    '<svg onload=alert(1)><image href="http://a.invalid/a"/></svg>',
    '<table background="http://a.invalid/a"><meta http-equiv=refresh content=0>',
    "<math><mi><noscript><p title='</noscript><img src=x onerror=alert(1)>'>",
    *"<>\"'`\n#",
]


@given(st.lists(st.sampled_from(HOSTILE), min_size=1, max_size=6).map("".join))
def test_nothing_in_a_lesson_can_run_or_fetch(text):
    shown = [displaying({kind: text}) for kind in ("text/html", "image/svg+xml", "image/png")]
    asked = Question(f"?{text}", choices=[text, "b"], accept="b", explanation=text)
    book = notebook(text, *shown, displaying({"text/markdown": text}), asked)
    page = handout(read_lesson(book), key=True)
    assert "<body" in page and Requests(page).found == []


def with_data(version=1, **part):
    question = {"kind": "question", "text": "?", "ask": "number", "accept": ["7"], **part}
    return displaying({stored.MIME: {"version": version, "parts": [question]}}, "Question()")


@pytest.mark.parametrize(
    ("book", "words"),
    [
        (
            notebook("# A", code("x = 1", count=None)),
            r'Cell 2 \("x = 1"\): It has not been run.*Run All',
        ),
        (notebook(code("1/0", {"output_type": "error", "ename": "Oops"})), "Cell 1.*Oops.*Mend"),
        (notebook(with_data(version=3)), "Cell 1.*newer.*Upgrade"),
        (notebook(with_data(accept=7)), 'Cell 1.*"accept" must be a list.*Run the cell again'),
        (notebook(with_data(record={})), "Cell 1.*game cannot be read.*Run the cell again"),
        (notebook(with_data(record={"events": [0] * 20_001})), "Cell 1.*limit of 20,000 moves"),
        (notebook(*["a"] * 501), "Cell 501.*limit of 500 cells.*Split"),
        (notebook("a" * 150_000, "[" * 150_000), "Cell 2.*limit of 200,000 characters"),
        (notebook("a" * limits.MAX_NOTEBOOK_BYTES), "limit of 25 MB"),
        (notebook("<div>" * 30_000), "Cell 1.*limit of 200 HTML tags"),
        (notebook(code("g = 1\nQuestion('?')")), "Cell 1.*output is missing.*Run All"),
        (notebook(code("# to do", count=None)), "nothing that could be taught"),
        (notebook("# Only a title"), "nothing that could be taught"),
        (notebook("a")[:-9], "damaged or cut short.*Save the notebook again"),
        (b"[1]", "no Jupyter notebook"),
        (b"\xff\xfe", "no Jupyter notebook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cell_and_the_cure(book, words, tmp_path):
    (tmp_path / "a.ipynb").write_bytes(book)
    with pytest.raises(RecordError, match=f"(?s)^a.ipynb: .*{words}"):
        prophecies.load_lesson(tmp_path / "a.ipynb")


ANY = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "move", "round", "R2", 1e9]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("kind"), inner),
    max_leaves=3,
)


@given(st.data())
def test_any_damage_gives_a_lesson_or_a_message(data):
    book = json.loads((FIXTURES / "lesson-1.ipynb").read_bytes())
    holder, key = book, "cells"
    while isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 9)):
        holder = holder[key]
        key = data.draw(
            st.sampled_from(list(holder) if type(holder) is dict else range(len(holder)))
        )
    holder[key] = data.draw(ANY)
    try:
        assert "Answer key" in handout(read_lesson(json.dumps(book).encode()), key=True)
    except RecordError as error:
        assert re.match("Cell \\d+|This notebook|The notebook", str(error))


def test_a_version_2_lesson_opens_with_the_coachs_ratings():
    (question,) = prophecies.load_lesson(FIXTURES / "lesson-2.ipynb").questions
    best, *_, worst = question.rated
    assert (best.move, best.right, worst.right) == ("B9", True, False) and best.win > worst.win
    for rating in (best, worst):
        verdict = question.check(rating.move)
        assert bool(verdict) is rating.right and str(rating.reason) in verdict.feedback


def test_a_version_1_lesson_opens_whole():
    lesson = prophecies.load_lesson(FIXTURES / "lesson-1.ipynb")
    answers = ["R11", "East", "3.7%", "R2 R10 R11", "R7 R4 R2 R1", "East"]
    assert (lesson.title, lesson.left_out) == ("Version 1", [])
    assert all(question.check(a) for question, a in zip(lesson.questions, answers, strict=True))
    assert lesson.questions[0].check("R10").feedback == "Keep it."
    assert len(lesson.steps[0].figures) == 2


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_our_lessons_are_whole_small_and_show_pictures(path):
    lesson = prophecies.load_lesson(path)
    assert lesson.left_out == [] and path.stat().st_size < 1_200_000
    assert all(question.check(question.solutions[0]) for question in lesson.questions)
    assert path.read_text("utf-8").count("image/svg+xml") >= len(lesson.questions) >= 5
    images = re.findall(r"base64,([^\\]*)", path.read_text("utf-8"))
    assert len(images) >= len(lesson.questions)
    for data in images:
        assert ElementTree.fromstring(base64.b64decode(data)).tag.endswith("svg")


def test_the_handout_prints_a_position_once():
    games = (to_lead(), to_lead(cards="R2"), to_lead())
    page = handout(read_lesson(notebook(*(Question("?", game, ask="legal") for game in games))))
    assert page.count("<img") == 2 and page.count("The position is that of question 1.") == 1


def test_the_pupils_sheet_is_the_same_whatever_the_answers_and_the_notes():
    def lesson(card, number, secret):
        told = {"feedback": secret, "explanation": secret}
        return read_lesson(
            notebook(
                "# Mine",
                f"For the teacher: {secret}",
                Question("Which?", to_lead(), accept=card, **told),
                Question("Who?", choices=["R11", "R10"], accept=card, **told),
                Question("How many?", accept=number, within=number, **told),
            )
        )

    one, other = lesson("R11", 1, "Amber"), lesson("R10", 2, "Jade")
    assert handout(one) == handout(other)
    assert handout(one, key=True).count("Amber") == 4


def test_convert_writes_the_answers_only_when_asked_for_the_key(tmp_path):
    source = bundled.NOTEBOOKS / "lessons" / "worksheet.ipynb"
    assert main(["convert", str(source), str(tmp_path / "a.html")]) == 0
    assert main(["convert", str(source), str(tmp_path / "b.html"), "--key"]) == 0
    pupils, key = ((tmp_path / name).read_text("utf-8") for name in ("a.html", "b.html"))
    for answer in ("Blue 1, Red 9, Yellow 7, Green 7", "North 3, East 1", "0.1176", "About 10 min"):
        assert answer in key and answer not in pupils
    assert pupils.count("<img") == key.count("<img") == 6
    game = FIXTURES / "records/version-1.json"
    assert main(["convert", str(game), str(tmp_path / "c.html"), "--key"]) != 0
    assert not (tmp_path / "c.html").exists()
