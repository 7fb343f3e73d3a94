"""The review's fields and laws. Its numbers may improve."""

import json

import pytest

import prophecies
from tests.released.common import FOUR, assert_has, read, run, write


def test_review(tmp_path):
    sheet = write(tmp_path / "a.csv", FOUR.read_text("utf-8").partition("2,bid")[0])
    command = ("review", sheet, "--player", "North", "--seed", 3)
    review = json.loads(run(*command, "--json", "--save", tmp_path / "a.json").stdout)
    assert_has(review, {"version": 1, "seat": 0, "seed": 3, "missing": []})
    first = [
        {"step": 1, "round": 1, "trick": "bid", "played": "1 1 2 3"},
        {"step": 7, "round": 1, "trick": 1, "played": "B2"},
    ]
    assert_has(review["decisions"][:2], first)
    for made in review["decisions"]:
        values = made["values"]
        assert made["best"] in made["answers"] and made["margin"] >= 0
        loss = values[made["best"]] - values[made["played"]]
        assert made["cost"] == pytest.approx(loss, abs=0.02)
        assert made["mistake"] is (made["played"] not in made["answers"])
    (only,) = review["rounds"]
    assert (only["number"], only["split"]["points"], len(only["chances"])) == (1, 3, 9)
    assert sum(only["split"][part] for part in ("deal", "bid", "play", "luck")) == pytest.approx(3)
    assert len(only["chances"][0]["odds"]) == len(only["chances"][0]["points"]) == 4
    assert [sorted(lost) for lost in only["lost"]] == [["1", "2", "3", "5"]] * 4
    assert read(tmp_path / "a.json")["annotations"]["reviews"]["0"] == review

    one_thread = run(*command, "--json", "--save", tmp_path / "a.html", NUMBA_NUM_THREADS="1")
    assert json.loads(one_thread.stdout) == review
    assert "Review of North" in (tmp_path / "a.html").read_text("utf-8")
    assert "Round 1: deal" in run(*command[:4], "--encoding", "utf-8").stdout


def test_the_coachs_bots_take_seats():
    game = prophecies.new_game(4, bots={1: "medium", 2: "expert", 3: "easy"}, seed=1)
    game.play("2 2 2 1")
    assert [sum(bid) for bid in game.view().bids] == [7] * 4
    assert [seat for seat, _ in game.view().table] == [2, 3]
