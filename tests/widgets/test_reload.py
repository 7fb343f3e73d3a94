"""Under Voilà a reload starts a new kernel, and the tab hands each widget its trail."""

import json
from collections import Counter

import pytest

import prophecies
from prophecies.widgets import Question, Stepper, page_widget
from tests.driver import Driver
from tests.lessons.made import to_lead


@pytest.fixture
def run(monkeypatch):
    """Make a widget as a new kernel does. With an earlier page, its tab's trail is sent too."""
    monkeypatch.setenv("VOILA_KERNEL_ID", "one")

    def started(cell, earlier=None):
        monkeypatch.setattr(page_widget, "_began", Counter())
        widget = cell()
        if earlier and earlier.screen._kept_as == widget._kept_as:
            trail = json.loads(earlier.sent)["kept_in_cell"]["trail"]
            for _view in range(2):
                widget._receive(None, {"name": "follow trail", "trail": trail, "answered": 0}, [])
        return Driver(widget)

    return started


@pytest.mark.parametrize(
    ("arguments", "actions"),
    [
        ({"accept": "R11"}, [("pick", "R2"), ("pick", "R11")]),
        ({"accept": "R11", "hint": "High."}, [("hint", ""), ("pick", "R2")]),
        ({"accept": "R11"}, [("solve", "")]),
        ({"accept": "R11"}, [("pick", "R11"), ("again", "")]),
        ({"accept": 0.25}, [("typed", "")]),
        ({"ask": "legal"}, [("pick", "R11")]),
        ({"ask": "round"}, [("pick", "R11")]),
    ],
)
def test_a_question_comes_back_as_it_was_left_every_time(run, arguments, actions):
    def cell():
        return Question("?", to_lead(), **arguments)

    page = run(cell)
    for name, arg in actions:
        page.click(name, arg, answer="1/4").wait()
    for _ in range(2):
        again = run(cell, page)
        assert again.frame["html"] == page.frame["html"]
        assert again.frame["kept_in_cell"] == page.frame["kept_in_cell"]
        assert (again.screen.answer, again.screen.solved) == (
            page.screen.answer,
            page.screen.solved,
        )
        page = again


def test_an_answer_goes_only_to_its_own_question_and_is_judged_anew(run):
    page = run(lambda: Question("How many?", accept=3)).click("typed", answer="3")
    assert Question("How many?", accept=4)._kept_as != page.screen._kept_as
    assert run(lambda: Question("How few?", accept=3), page).screen.answer is None
    mended = run(lambda: Question("How many?", accept=4), page).screen
    assert (mended.answer, mended.solved) == (3, False)


@pytest.mark.parametrize(
    "cell",
    [
        lambda: prophecies.replay("joint-finish"),
        lambda: prophecies.replay(prophecies.sample("joint-finish")),
        lambda: Stepper(prophecies.sample("joint-finish")),
    ],
)
def test_a_replay_keeps_its_step_and_its_viewer(run, cell):
    page = run(cell).act("seek", 20).act("watch_as", 1)
    again = run(cell, page)
    assert again.screen.step == 20 and again.text == page.text


def test_a_game_that_was_chosen_from_the_list_is_opened_again(run):
    page = run(prophecies.replay).act("go", "replay?sample=biblical-close-race").act("seek", 9)
    assert run(prophecies.replay, page).frame["address"] == page.frame["address"]
