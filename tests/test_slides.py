"""The slides cut a notebook where a class does."""

import json
from collections import defaultdict
from functools import cache

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ipywidgets import Accordion, IntSlider, VBox

import prophecies
from prophecies import bundled
from prophecies.lessons.reading import read_lesson
from prophecies.server.slides import Cutter
from prophecies.widgets import Board, Question, saving
from tests.lessons.made import cell, code, displaying, notebook, to_lead

VIEW = "application/vnd.jupyter.widget-view+json"


def both(widget):
    """Return a widget's cell as it is saved, and as it is served."""
    view = {VIEW: {"model_id": widget.model_id}, "text/plain": "A widget"}
    saved = displaying(view | saving.bundle(widget))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOILA_KERNEL_ID", "one")
        return saved, displaying(view | saving.bundle(widget))


def tagged(tag, shown):
    return {**shown, "metadata": {"tags": [tag]}}


def slides_of(*cells):
    slides, cutter = defaultdict(list), Cutter()
    for each in cells:
        for piece in cutter.pieces(nbformat.from_dict(cell(each))):
            slides[piece.metadata.slide[0]].append((piece.metadata.slide[1], piece))
    return list(slides.values())


def ask():
    return Question("How many?", accept=7)


@cache
def kinds():
    other = Board(prophecies.new_game(3, game="biblical", seed=1), player=0)
    boxes = [ask(), ask()], [Board(to_lead()), IntSlider(), ask()], [ask(), VBox([other, ask()])]
    alike = (
        "Words.",
        "# One\nWords.\n## Two\n\n## Three\n### Small\n> ## Quoted",
        "Underlined\r\n---\r\n```\r\n# code\r\n```\r\n$$\r\na\r\n=\r\nb\r\n$$",
        "## Alone",
        "Words.\n\n<div hidden>\n\n## Hidden\nWords.\n\n</div>",
        displaying({"text/plain": "Markdown", "text/markdown": "## Shown\nWords."}),
        displaying({"text/plain": "7", "text/html": "<b>7</b>"}),
        code("1", {"output_type": "stream", "name": "stdout", "text": "7\n"}),
        code("1", {"output_type": "stream", "name": "stdout", "text": "\n"}),
        code("1", {"output_type": "stream", "name": "stderr", "text": "Careful"}),
    )
    widgets = (
        ask(),
        Board(to_lead()),
        other,
        *map(VBox, boxes),
        Accordion([ask()], selected_index=0),
    )
    return [*((each, each) for each in alike), *map(both, widgets)]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.data())
def test_the_slides_are_the_steps_of_the_class(data):
    saved, served = zip(*data.draw(st.lists(st.sampled_from(kinds()), min_size=1)), strict=True)
    steps = read_lesson(notebook("Welcome.", *saved)).steps
    slides = slides_of("Welcome.", *served)
    assert sum(any(place != "title" for place, _ in slide) for slide in slides) == len(steps)


def test_what_a_class_lacks_joins_a_slide_and_a_box_is_split_only_between_steps():
    first, second, slider = ask(), ask(), IntSlider()
    whole = VBox([slider, ask()])
    served = [both(widget)[1] for widget in (VBox([first, second]), slider, whole)]
    slides = slides_of(*served, tagged("jupyter-only", both(first)[1]))
    shown = [[piece.outputs[0].data[VIEW].model_id for _, piece in slide] for slide in slides]
    expected = [first], [second, slider], [whole, first]
    assert shown == [[widget.model_id for widget in slide] for slide in expected]


def test_a_hidden_cell_is_passed_on_whole_and_begins_no_step():
    hidden = tagged("teacher", both(ask())[1])
    ((_, (_, passed), _),) = slides_of("Before.", hidden, "After.")
    assert passed.outputs == hidden["outputs"] and passed.metadata.tags == ["teacher"]


def test_a_served_question_tells_nothing_of_its_answer():
    served = both(Question("?", to_lead(), accept="R11", explanation="Amber"))[1]
    assert not any(secret in json.dumps(served) for secret in ("R11", "Amber"))


def test_the_lecture_scores_each_bid_as_the_rules_do(monkeypatch):
    monkeypatch.setattr(prophecies, "offline_charts", lambda: None)
    book = nbformat.read(bundled.NOTEBOOKS / "lessons" / "what-a-bid-is-worth.ipynb", 4)
    model = next(each.source for each in book.cells if each.cell_type == "code")
    exec(model.replace("range(1000)", "range(40)"), names := {})
    for bid in (4, 1, 1, 1), (2, 2, 2, 1), (3, 1, 2, 1):
        points = [names["played"](seed, bid).points[0] for seed in range(40)]
        assert list(names["scores"][names["spelled"](bid)]) == points
