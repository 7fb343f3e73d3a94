"""A season counts each game once, and drops nothing in silence."""

import shutil
import unicodedata

import pytest

import prophecies
from prophecies.cli import main
from tests.driver import Driver
from tests.made import FOUR, SHEETS

POINTS = {"South": 22, "North": 17, "East": 14, "West": 14}


def season_in(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    with pytest.warns(UserWarning) as warned:
        return prophecies.load_season(folder), "\n".join(str(w.message) for w in warned)


def test_every_game_of_every_file_counts_once(tmp_path):
    shutil.copytree(SHEETS / "season", tmp_path, dirs_exist_ok=True)
    season, said = season_in(tmp_path, {"night.pdf": "", "Thumbs.db": "", ".DS_Store": ""})
    assert dict(season.standings()[["player", "points"]].values) == POINTS
    assert set(season.to_frame().player) == set(season.bid_accuracy().player) == set(POINTS)
    assert len(season.games) == 4 and "two-games.csv (game 2)" in season.games
    assert list(season.problems) == ["night.pdf", "two-worksheets.xlsx"]
    assert "two-worksheets.xlsx (game 1, worksheet " in season.problems["two-worksheets.xlsx"]
    assert "night.pdf: This kind of file is not read" in said


def test_a_copy_is_known_by_any_spelling_by_any_first_column_and_by_its_beginning(tmp_path):
    text = FOUR.replace("North", "Zürich")
    rows = [line.split(",") for line in text.splitlines()]
    files = {
        "a.csv": text[: text.index("3,bid")],
        "b.csv": unicodedata.normalize("NFD", text),
        "c.csv": text.upper(),
        "d.csv": "\n".join(",".join([*row[:4], *row[5:], row[4]]) for row in rows),
    }
    season, said = season_in(tmp_path, files)
    assert list(season.games) == ["b.csv"] and "a.csv: This is the beginning of b.csv" in said
    assert set(season.to_frame().player) == {"Zürich", "East", "South", "West"}


def test_two_versions_of_a_game_are_both_named_with_their_first_difference(tmp_path):
    miscopied = (SHEETS / "mend/total-disagrees.csv").read_text()
    season, _ = season_in(tmp_path, {"a.csv": miscopied, "b.csv": FOUR})
    assert not season.games and list(season.problems) == ["a.csv", "b.csv"]
    for problem in season.problems.values():
        assert all(word in problem for word in ("a.csv", "b.csv", "Round 2 · trick 6"))


def test_an_old_backup_does_not_displace_the_game_that_went_another_way(tmp_path):
    game = prophecies.new_game(3, bots={1: "easy", 2: "easy"}, seed=1)
    game.play("7 0 0")
    game.save(tmp_path / "backup.json")
    game.undo()
    game.play("3 2 2")
    game.save(tmp_path / "corrected.json")
    season, said = season_in(tmp_path, {})
    assert set(season.problems) == {"backup.json", "corrected.json"} and "7 0 0" in said


def test_classmates_who_made_the_same_moves_against_the_same_bots_both_count(tmp_path):
    for name in ("North", "Centre"):
        game = prophecies.new_game([name, "East", "South"], bots={1: "easy", 2: "easy"}, seed=1)
        while not game.finished:
            game.play(game.moves()[0])
        game.save(tmp_path / f"{name}.json")
        game.save(tmp_path / f"{name}.csv")
    season, _ = season_in(tmp_path, {})
    assert list(season.games) == ["Centre.csv", "North.csv"]
    assert dict(season.standings()[["player", "games"]].values)["East"] == 2


def test_a_total_that_disagrees_and_a_bad_further_game_are_named(tmp_path):
    sheet = (SHEETS / "mend/total-disagrees.csv").read_text()
    files = {"a.csv": sheet + FOUR.replace("G8,G10", "G8,Z10")}
    season, said = season_in(tmp_path, files)
    assert list(season.games) == list(season.warnings) == ["a.csv"]
    page = Driver("replay").upload("season", {"a.csv": files["a.csv"].encode(), "b.png": b""})
    for words in ("a.csv: row 50", "4 4 8 11", "a.csv (game 2): row 56"):
        assert words in said and words in page.text
    assert "b.png" in page.text


def test_an_upload_asks_for_each_encoding_once():
    three = (SHEETS / "clean/three-players.csv").read_text()
    other = (SHEETS / "clean/nobody-follows.csv").read_text()
    files = {
        "a.csv": FOUR.replace("North", "東京").encode("cp932"),
        "b.csv": three.replace("North", "東京").encode("cp932"),
        "c.csv": other.replace("North", "Kėdainiai").encode("cp1257"),
    }
    page = Driver("replay").upload("season", files)
    assert "東京 Japanese" in page.text and "--encoding" not in page.text
    assert "A season of 2 games" in page.click("encoding", "cp932").text
    page.click("encoding", "cp1257")
    assert "Kėdainiai" in page.text and not page.offered("encoding")


def test_a_named_encoding_is_only_for_the_files_that_need_one(tmp_path, capsys):
    three = (SHEETS / "clean/three-players.csv").read_text()
    (tmp_path / "a.csv").write_bytes(FOUR.replace("North", "Třebíč").encode("cp1250"))
    prophecies.loads(three.replace("North", "Třebíč")).save(tmp_path / "b.json")
    season = prophecies.load_season(tmp_path, encoding="cp1250")
    assert [game.players[0] for game in season.games.values()] == ["Třebíč"] * 2
    assert main(["replay", str(tmp_path / "*"), "--encoding", "cp1250"]) == 0
    assert capsys.readouterr().out.count("Players: Třebíč") == 2
