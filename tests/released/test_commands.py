"""The commands that end by themselves."""

import json
import re

import prophecies
from tests.released.common import (
    BROKEN,
    EXPECTED,
    FOUR,
    HIGHEST,
    SHEETS,
    SLOW,
    TABLE,
    assert_has,
    japanese,
    read,
    run,
    write,
)


def test_replay_reads_every_spelling_and_names_every_slip():
    refused = read(SHEETS / "refused.json")
    options = (
        "--json",
        "--encoding",
        "cp1252",
    )  # for excel-german.csv; the others are ASCII or marked
    done = run("replay", *(SHEETS / name for name in (*refused, *EXPECTED)), *options, status=1)
    lines = list(map(json.loads, done.stdout.splitlines()))
    assert_has(lines[len(refused) :], list(EXPECTED.values()))
    for line, (name, words) in zip(lines, refused.items(), strict=False):
        assert all(word in line["error"] for word in (name.partition("/")[2], *words))


def test_replay_tells_a_game_in_a_named_encoding(tmp_path):
    told = run("replay", japanese(tmp_path / "a.csv"), "--encoding", "cp932").stdout
    assert "東京" in told and "West wins" in told


def test_convert(tmp_path):
    source, result = japanese(tmp_path / "in.csv"), EXPECTED["clean/four-players.csv"]
    for ending in ("json", "csv", "tsv", "xlsx"):
        run("convert", source, tmp_path / f"a.{ending}", "--encoding", "cp932")
        game = prophecies.load(tmp_path / f"a.{ending}")
        assert_has(game.result(), result | {"players": ["東京", "East", "South", "West"]})
    run("convert", FOUR, tmp_path / "all.html")
    run("convert", FOUR, tmp_path / "own.html", "--player", "East")
    prophecies.load(FOUR).save(tmp_path / "east.html", "East")
    whole, own, east = ((tmp_path / f"{name}.html").read_bytes() for name in ("all", "own", "east"))
    assert whole != own == east and b"<html" in whole


def test_a_tournament_with_the_default_seed_on_two_workers(tmp_path):
    done = run("tournament", *TABLE, "--games", 30, "--jobs", 2, "--save", tmp_path, "--json")
    easy = {"name": "easy", "win_share": 0.75, "points_per_round": 153 / 84, "faults": 0}
    head = {"game": "seven", "players": 3, "seed": 0, "games": 30, "unfinished": 0}
    assert_has(json.loads(done.stdout), head | {"bots": [easy, {"rank": 3}, {"rank": 2}]})
    seats = [prophecies.load(path).players.index("easy") for path in tmp_path.glob("*.json")]
    assert sorted(seats) == [0] * 10 + [1] * 10 + [2] * 10


def test_a_tournament_of_another_game():
    flags = ("--game", "biblical", "--games", 2, "--seed", 5, "--jobs", 1, "--json")
    result = json.loads(run("tournament", "expert", "random", *flags).stdout)
    assert_has(result, {"game": "biblical", "seed": 5, "games": 2, "players": 2})


def test_a_folder_a_time_limit_and_a_report(tmp_path):
    for name, code in (("highest", HIGHEST), ("slow", SLOW), ("_no_bot", "")):
        write(tmp_path / "class" / f"{name}.py", code)
    flags = ("--players", 3, "--games", 3, "--jobs", 1, "--time-limit", 0.3, "--json")
    done = run("tournament", tmp_path / "class", "easy", *flags, "--report", tmp_path / "out")
    bots = [{"name": "highest"}, {"name": "slow", "benched": True}, {"name": "easy", "faults": 0}]
    assert_has(json.loads(done.stdout), {"players": 3, "bots": bots})
    for ending in ("html", "csv", "svg"):
        assert "highest" in (tmp_path / "out" / f"leaderboard.{ending}").read_text("utf-8")
    assert list((tmp_path / "out").glob("fault-seven-*.json"))


def test_a_faults_position_goes_to_the_cache_folder(tmp_path):
    bots, cache = (write(tmp_path / "north.py", BROKEN), "easy", "random"), tmp_path / "cache"
    flags = ("--games", 1, "--jobs", 1, "--time-limit", 60)
    done = run("tournament", *bots, *flags, PROPHECIES_CACHE=str(cache))
    assert "north" in done.stdout and "north raised ZeroDivisionError" in done.stderr
    path = re.search("Position: (.*)", done.stderr)[1]
    assert path.startswith(str(cache)) and not prophecies.load(path).finished


def test_the_flags_that_need_a_network_are_offered():
    assert "--lan" in run("classroom", "--help").stdout
    assert "--scheduler ADDRESS" in run("tournament", "--help").stdout
