"""The public Python API."""

import doctest
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import prophecies
from tests.made import SHEETS

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
@pytest.mark.parametrize("page", ["docs/python.md"])
def test_the_examples_in_the_docs_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text("utf-8").replace("```", "\n")
    outcome = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    )
    assert outcome.attempted and not outcome.failed


def test_every_public_name_is_documented():
    docs = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    classes = (prophecies.Game, prophecies.Season)
    names = [*prophecies.__all__, *(name for c in classes for name in vars(c) if name[0] != "_")]
    assert [name for name in names if not re.search(rf"`[\w.]*\b{name}\b", docs)] == []


def test_importing_and_opening_a_page_load_nothing_heavy():
    code = (
        "import sys, prophecies\n"
        "heavy = {'pandas', 'altair', 'numpy', 'numba', 'openpyxl', 'vl_convert'}\n"
        "print(sorted((heavy | {'ipywidgets'}) & set(sys.modules))); prophecies.play()\n"
        "prophecies.replay('joint-finish'); print(sorted(heavy & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT) == "[]\n[]\n"


def test_the_view_has_what_a_bot_file_relies_on():
    game = prophecies.new_game(3, seed=1)
    assert (game.view(1).bids, game.view(1).legal, game.awaited) == ((), (), (0, 1, 2))
    for _ in range(3):
        game.play((3, 2, 2))
    for _ in range(4):
        game.play(game.moves()[0])
    view = game.view()
    assert (view.seat, view.players, len(view.hand), len(view.future)) == (
        game.awaited[0],
        3,
        9,
        10,
    )
    assert view.bids == ((3, 2, 2),) * 3
    assert [seat for seat, _ in view.table] == [view.leader]
    assert len(view.tricks[0]) == 3 and set(view.legal) <= set(view.hand)
    assert str(view.hand[0]) == f"{view.hand[0].suit}{view.hand[0].number}"


def test_a_game_under_way_draws_only_the_lone_persons_hand():
    game = prophecies.new_game(3, bots={"east": "easy", 2: "random"}, seed=1)
    shown = set(re.findall(r'aria-label="(\w+ \d+)"', game._repr_html_()))
    assert shown == {card.words for card in game.view(0).hand}
    assert 'aria-label="Red 7"' in prophecies.Card.parse("7r")._repr_html_()


def test_the_frame_is_tidy_and_adds_up():
    frame = prophecies.load(SHEETS / "clean/four-players.csv").to_frame()
    assert len(frame) == 31 * 4
    assert frame.groupby("seat").points.sum().tolist() == [4, 4, 8, 11]
    assert frame.iloc[0].to_dict() == {
        "round": 1,
        "trick": 1,
        "future": "B",
        "turn": 1,
        "seat": 2,
        "player": "South",
        "card": "B8",
        "suit": "B",
        "number": 8,
        "place": 2,
        "cube": True,
        "fulfilled": 1,
        "points": 0,
    }
    assert list(prophecies.new_game().to_frame()) == list(frame)


@pytest.mark.parametrize("name", ["progress", "bids", "scores"])
def test_a_chart_shows_in_a_notebook_with_no_network(name):
    bundle = prophecies.sample("joint-finish").chart(name)._repr_mimebundle_()
    assert "North" in bundle["image/svg+xml"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: prophecies.new_game(5), "3 or 4 players"),
        (lambda: prophecies.new_game(3, bots={0: "best"}), 'no bot "best"'),
        (lambda: prophecies.new_game(3).play("X5"), "not a card"),
        (lambda: prophecies.sample("none"), "Choose"),
        (lambda: prophecies.sample("joint-finish").position(999), "no step 999"),
        (lambda: prophecies.sample("joint-finish").play("R1"), "game is over"),
        (lambda: prophecies.load_season("absent"), "no such folder"),
    ],
)
def test_mistakes_are_explained(call, words):
    with pytest.raises(prophecies.PropheciesError, match=words):
        call()


def test_a_season_counts_each_game_once_and_survives_a_bad_file(tmp_path):
    for name in (
        "clean/four-players.csv",
        "clean/shared-win.csv",
        "clean/stops-mid-trick.csv",
        "broken/card-twice.csv",
    ):
        shutil.copy(SHEETS / name, tmp_path)
    prophecies.load(tmp_path / "four-players.csv").save(tmp_path / "four-players.json")
    (tmp_path / "~$lock.xlsx").write_text("")
    with pytest.warns(UserWarning, match="appears twice"):
        season = prophecies.load_season(tmp_path)
    assert list(season.problems) == ["card-twice.csv", "four-players.json", "stops-mid-trick.csv"]
    assert season.standings()[["player", "games", "wins", "points"]].values.tolist() == [
        ["West", 1, 1, 11],
        ["South", 2, 0.5, 15],
        ["North", 2, 0.5, 11],
        ["East", 2, 0, 7],
    ]
    frame, accuracy = season.to_frame(), season.bid_accuracy()
    assert frame.game.nunique() == 2
    assert accuracy.placed.sum() == frame[frame.game != "stops-mid-trick.csv"].cube.sum()
    assert accuracy.bid.sum() == 7 * (4 * 4 + 3 * 3)
    for name in ("standings", "bid_accuracy"):
        assert "West" in season.chart(name)._repr_mimebundle_()["image/svg+xml"]


def test_an_id_lasts_through_saving_loading_playing_on_and_undoing(tmp_path):
    def saved_id(game):
        game.save(tmp_path / "a.json")
        return json.loads((tmp_path / "a.json").read_text())["id"]

    first = saved_id(prophecies.new_game(3, seed=1))
    game = prophecies.load(tmp_path / "a.json")
    game.play("7 0 0")
    game.undo()
    game.play("3 2 2")
    assert saved_id(game) == first
    assert len({first, saved_id(game.copy()), saved_id(prophecies.new_game(3, seed=1))}) == 3
