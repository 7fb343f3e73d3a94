"""Notebooks as JupyterLab, VS Code, Colab and nbstripout save them."""

import base64
import io
import json
import random
import re
from urllib.parse import quote

import nbformat
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from prophecies import RecordError
from prophecies.lessons import editing, writing
from prophecies.lessons.handout import handout
from prophecies.lessons.reading import read_lesson
from prophecies.widgets import Question
from tests.lessons.made import code, displaying, notebook, to_lead

DOT = base64.b64encode(b"a picture").decode()
SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>'
SVG_64 = base64.b64encode(SVG.encode()).decode()


def attaching(source, attachments):
    return {"cell_type": "markdown", "source": source, "attachments": attachments}


def body(*cells):
    lesson = read_lesson(notebook(*cells))
    assert lesson.left_out == []
    return "".join(step.body for step in lesson.steps)


def printing(*texts, name="stdout"):
    return [{"output_type": "stream", "name": name, "text": text} for text in texts]


def asked(source, *arguments, **more):
    return displaying(Question(*arguments, **more)._repr_mimebundle_()[0], source)


@given(
    st.text("aé手 ()%#&$*_<1.", min_size=1).map("{}.png".format),
    st.sampled_from(["![a](attachment:{})", "![a](<attachment:{}>)", '<img src="attachment:{}">']),
    st.sampled_from([str, quote]),
)
def test_an_attachment_may_have_any_name(name, form, spelled):
    cell = attaching(form.format(spelled(name)), {name: {"image/png": DOT}})
    assert f'src="data:image/png;base64,{DOT}"' in body(cell)


@pytest.mark.parametrize(
    ("kind", "saved", "shown"),
    [("image/svg+xml", SVG, SVG_64), ("image/svg+xml", [SVG_64], SVG_64), ("image/webp", DOT, DOT)],
)
def test_each_kind_of_picture_shows_attached_inline_or_as_an_output(kind, saved, shown):
    address = f"data:{kind};base64,{shown}"
    cells = attaching("![](attachment:a)", {"a": {kind: saved}}), f"![]({address})"
    lesson = read_lesson(notebook(*cells, displaying({kind: saved})))
    assert handout(lesson).count(address) == 3


def test_an_inline_picture_does_not_count_as_text():
    assert "A" * 300_000 in body(f"![a](data:image/png;base64,{'A' * 300_000})")


def test_two_photos_are_scaled_down_upright_and_lose_their_place():
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112], exif[0x010E] = 6, "At home"  # held on its side
    noise = Image.frombytes("L", (2800, 2100), random.Random(1).randbytes(2800 * 2100))
    noise.save(file, "JPEG", exif=exif)
    photo = {"a.jpg": {"image/jpeg": base64.b64encode(file.getvalue()).decode()}}
    cells = [attaching("![](attachment:a.jpg)", photo)] * 2
    assert len(notebook(*cells)) > 5 * 10**6
    shown = [base64.b64decode(data) for data in re.findall('base64,([^"]*)', body(*cells))]
    assert [Image.open(io.BytesIO(data)).size for data in shown] == [(1200, 1600)] * 2
    assert b"At home" not in shown[0]


def test_printed_text_is_what_a_terminal_shows():
    said = printing("\r1 of 2\r", "2 of 2\r\n\x1b[1;31mRed\x1b[0m lex\bads\n")
    assert body(code("report()", *said)) == "<pre>2 of 2\nRed leads\n</pre>"


def test_null_counts_are_no_sign_of_a_cell_that_was_not_run():
    quiet = code("random.seed(1)", count=None)
    assert "1" in body(quiet, code("print(1)", *printing("1"), count=None))
    assert "Words" in body("Words", code("import prophecies", count=None))
    with pytest.raises(RecordError, match=r"Cell 2.*not been run"):  # stripped of its outputs too
        body("Words", quiet)


def test_nbclients_tags_are_followed():
    error = {"output_type": "error", "ename": "IllegalMove", "evalue": "Follow Red."}
    skipped = code("input()", count=None) | {"metadata": {"tags": ["skip-execution"]}}
    failed = code("play()", error) | {"metadata": {"tags": ["raises-exception"]}}
    assert body(skipped, failed) == "<pre>IllegalMove: Follow Red.</pre>"


def test_long_tables_and_colabs_tables_are_whole():
    table = pd.DataFrame([range(12)] * 300).to_html()
    colab = (
        f'<div class="colab-df-container"><style>td {{}}</style>{table}'
        "<button><svg><path/></svg>Convert</button><script>convert()</script></div>"
    )
    data = {"text/html": colab, "application/vnd.google.colaboratory.intrinsic+json": float("nan")}
    shown = body(displaying(data), "|a" * 8 + "\n" + "|-" * 8 + ("\n" + "|1" * 8) * 300)
    assert shown.count("<td") == 300 * 20 and "onvert" not in shown


def test_a_deep_list_loses_nothing():
    items = "".join(f"{'  ' * depth}- item\n" for depth in range(25))
    shown = body(f"{items}\nThe end")
    assert shown.count("item") == 25 and "The end" in shown


def test_formulas_are_typeset_wherever_they_stand():
    latex = {"text/latex": r"$\displaystyle \E X$", "text/plain": "<Math object>"}
    cells = r"$\newcommand{\E}{\mathbb{E}}$", "## Of $k$\n<center>$a<b$</center>", displaying(latex)
    lesson = read_lesson(notebook(*cells))
    (step,) = lesson.steps
    assert (step.title, step.body.count("<math"), lesson.left_out) == ("Of $k$", 2, [])


def test_a_dollar_sign_in_a_hidden_comment_begins_no_formula():
    shown = body("Words <!-- $secret --> and $x$")
    assert re.sub("<[^>]*>", "", shown).split() == ["Words", "and", "x"]


def test_a_slip_is_named_with_its_cell():
    lesson = read_lesson(notebook(r"$\fract12$", Question("$x^$?", accept=1)))
    assert [re.findall(r'^Cell \d|"\$.*"', line) for line in lesson.left_out] == [
        ["Cell 1", r'"$\fract12$"'],
        ["Cell 2", '"$x^$"'],
    ]


def test_a_question_that_no_cell_shows_is_named():
    source = (
        'Question("Lost?", accept=1)\nq = Question("Later?", accept=2)\nQuestion("A?", accept=3)'
    )
    lesson = read_lesson(notebook(asked(source, "A?", accept=3), asked("q", "Later?", accept=2)))
    (line,) = lesson.left_out
    assert line.startswith("Cell 1") and "Lost?" in line and len(lesson.questions) == 2


@pytest.mark.parametrize(
    ("arguments", "old", "new"),
    [
        ("accept=7", "Which", "What"),
        ("accept=1/3, within=0.1", "1/3", "0.35"),
        ("accept=7, within=1", "=1", "=2"),
        ("accept=7, hint='Count.'", ", hint='Count.'", ""),
        ("accept=7, feedback={6: 'Low.'}", "Low", "High"),
        ("choices=['a', 'b'], accept='a'", "'b'", "'c'"),
        ("game, accept=['R11', 'R10']", ", 'R10'", ""),
        ("game, accept='R11', explanation='Top.'", "Top", "Best"),
        ("game, ask='legal'", "legal", "round"),
    ],
)
@pytest.mark.parametrize("form", ["Question('Which?', {})", "q = Question('Which?', {})\nq"])
def test_a_question_that_was_edited_since_its_run_is_refused(arguments, old, new, form):
    cell = eval(f"asked('', 'Which?', {arguments})", {"asked": asked, "game": to_lead()})
    source = form.format(arguments)
    assert read_lesson(notebook(cell | {"source": f"# Reworded\n{source}"})).left_out == []
    edited = notebook(cell | {"source": source.replace(old, new)})
    with pytest.raises(RecordError, match=r"Cell 1.*out of date.*Run All"):
        read_lesson(edited)
    assert read_lesson(edited, is_led=True).questions[0].text == "Which?"


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("".join(f"<b x={n}>" for n in range(2000)) + "<p>x" * 2000, "open at once"),
        (attaching("![](attachment:a)" * 100, {"a": {"image/gif": "A" * 10**6}}), "pictures pass"),
        ("|a" * 300 + "\n" + "|-" * 300 + "\nx" * 300, "pieces of markup"),
        (f"[a]: http://{'a' * 9000}\n\n" + "[a] " * 500, "pieces of markup"),
        ("<p" + "".join(f" a{n}" for n in range(20_000)), "pieces of markup"),
        (">" * 100 + " a", "levels"),
        (code("", *[{}] * 5001), "outputs"),
        (code("", *printing([""] * 10**6)), "lines and values"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_what_would_swell_is_refused_in_words_about_lessons(cell, words):
    with pytest.raises(RecordError, match=words) as refusal:
        read_lesson(notebook(cell))
    assert "lesson" in str(refusal.value)


def test_an_unclosed_tag_is_not_opened_again_and_again():
    shown = body("<p>" + "".join(f"<b x={n}><!--</b>-->" for n in range(300)) + "<p>x" * 300)
    assert shown.count("<b>") == 300


@pytest.mark.parametrize("minor", [2, 5])
def test_a_notebook_stays_valid_in_its_own_version_when_a_question_is_added(minor, tmp_path):
    book = json.loads(notebook("Mine", Question("A?", accept=1))) | {"nbformat_minor": minor}
    (path := tmp_path / "a.ipynb").write_text(json.dumps(book))
    title, part = r"[x=1] \(a\) *b*", Question("B?", to_lead(), accept="R11")._data
    editing.extend(path, writing.question_cells(title, part))
    saved, lesson = json.loads(path.read_bytes()), read_lesson(path.read_bytes())
    nbformat.validate(saved)
    assert saved["nbformat_minor"] == minor
    assert (lesson.questions[0].id, lesson.steps[1].title) == ("cell-2.1", title)
