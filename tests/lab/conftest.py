import textwrap

import pytest

BID = "def bid(view):\n    return (2, 2, 2, 1) if view.players == 4 else (3, 2, 2)\n"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PROPHECIES_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "tournaments"


@pytest.fixture
def bot(tmp_path):
    """Write a bot file. Its `play` has the given body from line 2 on, and `after` comes last."""

    def write(name, body="return view.legal[0]", after=""):
        path = tmp_path / "class" / f"{name}.py"
        path.parent.mkdir(exist_ok=True)
        play = "def play(view):\n" + textwrap.indent(body, "    ")
        path.write_text(f"{play}\n{BID}import os, random, sys, time\n{after}\n", "utf-8")
        return path

    return write
