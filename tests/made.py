"""Games and files for tests to work on."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from hypothesis import strategies as st

import prophecies
from prophecies.api.game import Game, record_of
from prophecies.files import formats

FIXTURES = Path(__file__).parent / "fixtures"
SHEETS = FIXTURES / "sheets"
EXPECTED = json.loads((SHEETS / "expected.json").read_text("utf-8"))
FOUR = (SHEETS / "clean/four-players.csv").read_text()
AWKWARD_NAMES = ["=1+1", "<img src=x onerror=alert(1)>", "note", "\x1b[31m'東京\",;"]


@cache
def bot_game(players=4, seed=0, bot="easy", names=None):
    game = prophecies.new_game(names or players, bots=dict.fromkeys(range(players), bot), seed=seed)
    return record_of(game)


def cut(record, steps):
    return record.with_line((), record.events[:steps])


def read(content, encoding=None):
    """Read a file, with its slips and warnings put into words."""
    found = formats.read(content.encode() if isinstance(content, str) else content, encoding)
    return replace(
        found, slips=tuple(map(str, found.slips)), warnings=tuple(map(str, found.warnings))
    )


def result(content, encoding=None):
    return Game(read(content, encoding).require_no_slips("sheet")).result()


records = st.builds(
    bot_game, st.sampled_from([3, 4]), st.integers(0, 300), st.sampled_from(["easy", "random"])
)
stopped_anywhere = records.flatmap(
    lambda r: st.integers(0, len(r.events) + 30).map(lambda n: cut(r, n))
)
