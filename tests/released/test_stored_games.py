"""The first release's data folder opens whole, by the addresses that its pages gave."""

import re
import shutil
from urllib.parse import urlencode

import pytest

import prophecies
from tests.driver import Driver
from tests.released.common import STORED, assert_has, read, record
from tests.shelf import library

PLAYED = "played-2026-12-25-0712-{}.json".format
SHEET, PUZZLE = "entered-2026-12-25-0712-691e4c.csv", "puzzle-2026-12-25-0713-cfc6f9.json"
NOTES, UPLOAD = "studied-3304db49230c.json", "studied-58722eb7da1d.json"
SHEET_NOTES = "studied-f23c837b7bf5.json"
GAMES = {  # the game, its steps and its winners
    PLAYED("4d4ed4"): ("seven", 115, (1,)),
    PLAYED("44fc7b"): ("seven", 22, ()),
    PLAYED("a0c3df"): ("biblical", 43, (1,)),
    PLAYED("33deac"): ("biblical", 19, ()),
    PLAYED("f4d0ee"): ("adventure", 466, (1,)),
    PLAYED("0c5aa3"): ("adventure", 33, ()),
    SHEET: ("seven", 74, (1,)),
    SHEET_NOTES: ("seven", 74, (1,)),
    UPLOAD: ("seven", 144, (3,)),
    NOTES: ("seven", 70, (0,)),
    PUZZLE: ("seven", 1, ()),
}


@pytest.fixture(autouse=True)
def games(home):
    return shutil.copytree(STORED / "games", home / "games")


@pytest.mark.parametrize("name", GAMES)
def test_each_file_loads_is_listed_and_replays_to_its_end(name, games):
    kind, steps, winners = GAMES[name]
    game = prophecies.load(games / name)
    assert (game.result()["game"], game.steps, game.winners) == (kind, steps, winners)
    shelf = Driver(f"replay?kind={kind}").act("show_more")
    assert f"replay?{urlencode(library().at(name).source)}" in shelf.offered("go")
    page = Driver(f"/replay?game={name}&step={steps}")
    assert (page.notice, f"step={steps}" in page.frame["address"]) == ("", True)
    assert all(f"{game.players[seat]} wins" in page.text for seat in winners)
    assert (games / name).read_bytes() == (STORED / "games" / name).read_bytes()


@pytest.mark.parametrize("name", [name for name in GAMES if name != SHEET])
def test_saving_again_loses_nothing(name, games, tmp_path):
    old = read(games / name)
    del old["version"]  # a later layout may have a higher one
    assert_has(record(prophecies.load(games / name), tmp_path), old)


@pytest.mark.parametrize("name", [PLAYED("4d4ed4"), PLAYED("a0c3df"), PLAYED("f4d0ee")])
def test_a_finished_game_shows_its_result_at_its_play_address(name):
    assert "East wins" in Driver(f"/play?game={name}&kind={GAMES[name][0]}").text


@pytest.mark.parametrize(
    ("name", "move"),
    [
        (PLAYED("44fc7b"), "G7"),
        (PLAYED("33deac"), "ask seat 1 for Hosea"),
        (PLAYED("0c5aa3"), "take giants-porridge"),
    ],
)
def test_a_game_under_way_goes_on(name, move, games):
    old = read(games / name)["events"]
    assert Driver(f"/play?game={name}&kind={GAMES[name][0]}").pick(move).wait().notice == ""
    events = read(library().at(name).path)["events"]
    assert_has(events[: len(old) + 1], [*old, {"seat": 0, "move": move}])


def test_play_alone_returns_to_the_latest_game(games):
    for path in games.glob("played-*"):
        if path.name != PLAYED("44fc7b"):
            path.unlink()
    assert "Round 1 · trick 5" in Driver("/play").text


def test_a_tapped_in_sheet_can_be_edited_and_finds_its_notes():
    page = Driver(f"/replay?entry={SHEET}")
    assert "East wins with 7 points" in page.text and "cell:card:1:2" in page.offered()
    assert "Noted at the club." in Driver(f"/replay?game={SHEET}&step=6").text


def test_an_upload_keeps_its_comment_and_its_unknown_cards():
    page = Driver(f"/replay?game={UPLOAD}&step=6")
    assert "Only North’s hand was noted." in page.text and "Unknown card" in page.frame["html"]


@pytest.mark.parametrize("source", [f"game={NOTES}", "sample=joint-finish"])
def test_a_copy_for_notes_opens_by_its_name_and_in_its_samples_place(source):
    assert "Why not the other card?" in Driver(f"/replay?{source}&step=7").text
    assert "Your guess here was 7×1st" in Driver(f"/replay?{source}&step=4").text
    line = Driver(f"/replay?{source}&line=5.0&step=33").text
    assert "In a side line" in line and "Round 1 · result" in line
    review = Driver(f"/replay?{source}&step=4&as=3").text
    assert "2×3rd, 2×4th is better by 2.15" in review and "4 mistakes in 15 decisions" in review
    assert "Round 1 +2.65 -2.15 -0.23 +0.73 1" in review


def test_a_saved_puzzle_can_be_solved():
    number = re.search(r"(\d+): your own", Driver("/learn?puzzle=1").text)[1]
    page = Driver(f"/learn?puzzle={number}").pick(*(f"cube:{n}" for n in "1123344"), "seal")
    assert "Yes! " in page.text
