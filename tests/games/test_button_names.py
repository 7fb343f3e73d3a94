"""A sample's comments and a tutorial's words name only buttons that are on their page."""

import json
import re
from html import unescape

import pytest

from prophecies import bundled, catalog
from prophecies.core.rules import Audience
from prophecies.tables.replay_line import ReplayLine
from tests.driver import Driver

NAMED = re.compile(r"(?:button|[Pp]ress) “(.+?)”|“([^”]+)” button|the (\S) button")


def named(text):
    names = ["".join(groups) for groups in NAMED.findall(text)]
    assert len(names) >= text.count("button"), f"Put the button's name in quotes: {text}"
    return set(names)


def buttons(page):
    faces = re.findall("<button[^>]*>(.*?)</button>", page.frame["html"], re.DOTALL)
    return {unescape(re.sub("<[^>]*>", "", face)).strip() for face in faces}


def missing(text, page):
    return named(text) and named(text) - buttons(page())


@pytest.mark.parametrize("name", bundled.sample_records())
def test_a_sample_names_the_replays_buttons(name):
    record = bundled.sample_records()[name]
    lines = [event.notes for _, line in record.side_lines() for event in line]
    comments = " ".join(notes.comment for notes in (*record.all_notes, *lines))
    assert not missing(comments, lambda: Driver(f"replay?sample={name}"))


@pytest.mark.parametrize("kind", catalog.GAMES)
def test_a_tutorial_names_the_buttons_of_each_step(kind):
    book = json.loads((bundled.NOTEBOOKS / catalog.kit_for(kind).tutorial.lesson).read_bytes())
    steps = re.split("(?m)^## ", "\n".join("".join(cell["source"]) for cell in book["cells"]))
    for step, text in enumerate(steps[1:], 1):
        assert not missing(text, lambda n=step: Driver(f"learn?kind={kind}&step={n}")), step


def test_a_button_that_is_not_there_is_found():
    assert missing("Use the “key” buttons.", lambda: Driver("replay?sample=joint-finish"))


def test_the_buttons_that_the_race_names_stop_at_every_battle():
    record = bundled.sample_records()["adventure-first-artifact"]
    kit = catalog.kit_for(record.game)
    line = ReplayLine(kit, catalog.rules_for(record), record, record.events)
    (length,) = map([each.unit for each in kit.board.strides].index, named(record.notes.comment))
    rolls = (step for step, event in enumerate(record.events, 1) if event.move.startswith("dice"))
    ends = [step for step in rolls if not line.states[step].world.battle]
    assert [line.stop(step - 1, length, 1, Audience.ALL) for step in ends] == ends
