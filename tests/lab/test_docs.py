"""docs/lab.md and the example bots stay true."""

import doctest
import json

from prophecies import lab
from tests.lab.running import ROOT

PAGE = (ROOT / "docs" / "lab.md").read_text("utf-8")


def test_the_examples_on_the_page_run():
    examples = doctest.DocTestParser().get_doctest(PAGE.replace("```", "\n"), {}, "lab", "lab", 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted
    assert not outcome.failed


def test_every_public_name_is_on_the_page():
    members = [name for name in (*vars(lab.Leaderboard), *vars(lab.FileBot)) if name[0] != "_"]
    assert [name for name in (*lab.__all__, *members) if f"`{name}" not in PAGE] == []


def test_the_example_bots_play_without_a_fault():
    board = lab.tournament(ROOT / "examples" / "bots", 3, players=3, jobs=1, seconds=60)
    assert [row["faults"] for row in board.result()["bots"]] == [0, 0, 0]


def test_the_searching_bot_is_the_notebooks():
    source = (ROOT / "examples" / "searching_bot.py").read_text("utf-8")
    cells = json.loads((ROOT / "notebooks" / "lab.ipynb").read_text("utf-8"))["cells"]
    search = source[source.index("def worth") :].replace("def play(", "def search(")
    assert any(search in "".join(cell["source"]) for cell in cells)
