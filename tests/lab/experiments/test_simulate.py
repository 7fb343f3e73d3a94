"""Simulating from a position, on several cores, and with pupils' ordinary code."""

import pytest

import prophecies
from prophecies import PropheciesError, lab

pytestmark = pytest.mark.filterwarnings("error:Some moves")


def test_each_game_starts_from_what_is_given():
    def play(view):
        assert "R11" in map(str, [*view.hand, *view.round.played(0)]) and view.future[1] == "G"
        assert [str(card) for _, card in (*view.tricks, view.table)[0][:2]] == ["B1", "B2"]
        return view.legal[0]

    mine = lab.make_bot("mine", bid=lambda view: (1, 2, 4), play=play)
    given = {"hands": {"mine": "R11"}, "future": "B G", "lead": "East", "cards": "B1 B2"}
    rows = lab.simulate([mine, "easy", "easy", "easy"], 10, **given, bids={0: "1 2 3 1"}, seed=1)
    assert len(rows) == 40 and rows[rows.seat == 1].bid.nunique() > 1
    assert rows[rows.seat == 0].filter(like="bid_").values.tolist() == [[1, 2, 3, 1]] * 10
    assert lab.simulate(["easy"] * 4, 5, lead=0, options={"rounds": 4})["round"].max() > 1


def test_the_result_does_not_depend_on_jobs():
    one, two = (lab.simulate(["easy"] * 3, 12, hands=["R9"], seed=1, jobs=n) for n in (1, 2))
    assert one.equals(two)


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"jobs": 0}, "number of jobs"),
        ({"hands": ["R1", "R1"]}, "East's hand: R1"),
        ({"hands": ["R1"], "lead": 1, "cards": "R1"}, "R1 is in North's hand"),
        ({"game": "biblical", "future": "R"}, "Only Seven Prophecies can be given future"),
    ],
)
def test_what_cannot_be_simulated_is_refused(more, words):
    with pytest.raises(PropheciesError, match=words):
        lab.simulate(["random"] * 3, 4, **more)


ORDINARY = """
from pathlib import Path
import numpy as np
import prophecies
BID = open("bid.txt").read()
def bid(view):
    assert [path.name for path in Path().glob("*.txt")] == ["bid.txt"]
    return BID
def play(view):
    assert prophecies.imagine(view).view() == view
    return np.random.choice(view.legal)
"""


def test_a_bot_file_reads_its_data_imagines_and_uses_numpy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "class").mkdir()
    (folder / "north.py").write_text(ORDINARY)
    (folder / "bid.txt").write_text("1 2 4")
    rows = lab.simulate(["class/north.py", "easy", "easy"], 2, seed=1, seconds=60)
    assert set(rows[rows.seat == 0].bid) == {"1 2 4"}
    assert prophecies.new_game(3, bots={0: "class/north.py"}).history[1] == (0, (1, 2, 4))
