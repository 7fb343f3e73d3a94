"""The command, the schedule, one result for one seed, and resuming."""

import csv
import json
import signal
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations

import psutil
import pytest

import prophecies
from prophecies import catalog, cli, lab
from prophecies.api.game import record_of
from prophecies.lab.tournaments import checkpoint, running, workers
from prophecies.lab.tournaments.match import MoveFault, PlayedGame
from prophecies.lab.tournaments.schedule import make_plan
from prophecies.lab.tournaments.standings import Standings
from prophecies.pupil_bots.faults import Fault
from tests.lab.running import ROOT, alive, contents, started, until

FOUR = ["easy", "random", "random", "random"]
CHANCY = """dice = [random.random(), own.random(), random.Random().random(), at_load, len(calls)]
calls.append(1)
return list(set(view.legal))[int(sum(dice) * 1000) % len(view.legal)]"""
CHANCY_AFTER = "own, at_load, calls = random.Random(), random.random(), []"


@pytest.fixture
def command(capsys, monkeypatch):
    monkeypatch.setattr(workers, "use_one_thread", lambda: None)  # it would outlast the test

    def run(*arguments):
        status = cli.main(["tournament", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def plan_for(bots, games, players=4):
    return make_plan(["random"] * bots, games, 0, "seven", players, 2, None)


def test_the_result_is_what_the_saved_games_add_up_to(command, bot, tmp_path):
    bots = [bot("mine"), "easy", "random", "random"]
    more = ["--jobs", 1, "--time-limit", 60, "--save", tmp_path / "games", "--json"]
    status, out, err = command(*bots, "--games", 10, *more)
    result = json.loads(out)
    games = [prophecies.load(path) for path in sorted((tmp_path / "games").iterdir())]
    assert (status, result["games"], result["unfinished"], len(games)) == (0, 10, 0, 10)
    assert "10/10" in err
    assert [row["name"] for row in result["bots"]] == ["mine", "easy", "random", "random"]
    for row in result["bots"]:
        seats = [(game.result(), game.players.index(row["label"])) for game in games]
        wins = sum((seat in told["winners"]) / len(told["winners"]) for told, seat in seats)
        points = sum(told["totals"][seat] for told, seat in seats)
        assert row["win_share"] == pytest.approx(wins / 10)
        assert row["points_per_round"] == points / sum(len(told["rounds"]) for told, _ in seats)
        assert row["low"] <= row["win_share"] <= row["high"]
        assert row["faults"] == 0
        assert {seat for _, seat in seats[:4]} == {0, 1, 2, 3}
    deals = [record_of(game).events[0].move for game in games]
    assert list(Counter(deals).values()) == [4, 4, 2]


@pytest.mark.parametrize("game", catalog.GAMES)
def test_every_game_has_tournaments_and_a_game_that_is_cut_off_is_unfinished(game, monkeypatch):
    kit = catalog.kit_for(game)
    monkeypatch.setattr(kit, "engine", replace(kit.engine, max_steps=10))
    bots = ["random"] * kit.engine.player_counts[0]
    result = lab.tournament(bots, 3, game=game, jobs=1, progress=False).result()
    assert (result["games"], result["unfinished"]) == (3, 3)
    assert {row["win_share"] for row in result["bots"]} == {0}
    assert ("points_per_round" in result["bots"][0]) == bool(kit.stats.round_rows)


@pytest.mark.slow
def test_one_seed_gives_one_result_on_any_number_of_workers(bot, tmp_path):
    # The second bot is benched partway, while other workers are already ahead of that game.
    greedy = "if len(view.tricks) == 9 and not view.table: raise MemoryError\nreturn view.legal[0]"
    bots = [bot("chancy", CHANCY, CHANCY_AFTER), bot("greedy", greedy), "easy", "random"]

    def run(jobs, seed):
        folder = tmp_path / f"{jobs}-{seed}"
        board = lab.tournament(bots, 16, seed=seed, jobs=jobs, seconds=60, save=folder)
        return board.result(), contents(folder)

    alone = run(1, 5)
    assert run(3, 5) == alone
    assert [row["benched"] for row in alone[0]["bots"]] == [False, True, False, False]
    assert alone[0]["bots"][0]["faults"] == 0
    assert run(1, 6)[0]["bots"] != alone[0]["bots"]


def test_a_game_played_ahead_with_the_wrong_bench_is_played_again(monkeypatch):
    plan, standings, sent = plan_for(4, 12), Standings.blank(4), []

    def play_games(plan, pairings, strikes, keep, pool):
        sent.extend(pairing.number for pairing in pairings)
        for pairing in pairings:
            benched = tuple(strikes[bot] >= 3 for bot in pairing.seats)
            faults = (MoveFault(0, 1, Fault("start", "")),) if pairing.number == 0 else ()
            yield PlayedGame(pairing, benched, (0,), True, [], (0,) * 4, faults, b"")

    def submit(batch):
        results = list(batch(None))
        return lambda: (results, 1.0)

    monkeypatch.setattr(running, "play_games", play_games)
    counted = []
    for played in running.in_order(plan, standings, workers.Workers(lambda: 3, submit), False):
        standings.add(played)
        counted.append((played.pairing.number, any(played.benched)))
    assert counted == [(number, number > 0) for number in range(12)]
    assert [number for number, times in Counter(sent).items() if times > 1] == [1, 2]


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("bots", [5, 6, 8, 13, 30, 31])
def test_the_schedule_is_balanced(bots, players):
    pairings = list(plan_for(bots, 40 * bots - 1, players).pairings())
    assert all(len(set(pairing.seats)) == players for pairing in pairings)
    sat = Counter((p.deal, seat, bot) for p in pairings for seat, bot in enumerate(p.seats))
    assert len(sat) == 40 * players * bots
    assert set(sat.values()) == {1}
    met = Counter(pair for p in pairings for pair in combinations(sorted(p.seats), 2))
    assert len(met) == bots * (bots - 1) // 2
    assert max(met.values()) - min(met.values()) <= 3


@pytest.mark.slow
def test_a_folder_is_ranked_and_reported_with_names_as_text(command, bot, tmp_path):
    names = ["=1+1", "<img src=x>", "easy", "東京"]
    for name in [*names, "_helper", ".hidden"]:
        folder = bot(name).parent
    bot("<img src=x>", "raise ValueError('<script>\\x1b[2J')")
    report = tmp_path / "report"
    more = ["--jobs", 1, "--time-limit", 60, "--report", report]
    status, out, err = command(folder, "easy", "--games", 9, *more)
    assert status == 0
    assert "10 games at tables of 4" in out
    assert "cannot be told apart" in out
    assert "Line 2: raise ValueError" in err
    assert "\x1b" not in out + err
    with (report / "leaderboard.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert {row["bot"] for row in rows} == {"'=1+1", *names[1:], "easy 2"}
    assert {row["games"] for row in rows} == {"8"}
    for name in ("leaderboard.html", "leaderboard.svg"):
        text = (report / name).read_text("utf-8")
        assert "東京" in text
        assert "<img" not in text
        assert "<script" not in text


def test_a_small_folder_is_filled_up_with_random_bots(bot):
    result = lab.tournament(bot("alone").parent, 1, jobs=1).result()
    assert [row["label"] for row in result["bots"]] == ["alone", "random", "random 2", "random 3"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["easy", "easy"], "3 or 4 players, and you gave 2 bots"),
        (["easy"] * 5, "you gave 5 bots"),
        (["easy", "easy", "esay"], 'no bot "esay"'),
        (["easy", "easy", "gone.py"], "gone.py: The bot cannot be read"),
        ([ROOT / "data"], "no Python files"),
        ([*FOUR, "--games", 0], "number of games"),
        ([*FOUR, "--jobs", -1], "number of jobs"),
        ([*FOUR, "--players", 9], "3 or 4 players"),
        ([*FOUR, "--time-limit", "nan"], "time for a move"),
        ([*FOUR, "--game", "chess"], 'no game "chess"'),
        ([*FOUR, "--save", __file__], "cannot be made"),
        ([*FOUR, "--scheduler", ""], "No Dask scheduler"),
    ],
)
def test_bad_settings_get_a_message(command, arguments, words):
    status, out, err = command(*arguments, "--json")
    assert (status, out) == (1, "")
    assert words in err


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_resumes_and_leaves_no_process(command, bot, cache, tmp_path, how):
    # The bot is slow while the file `hold` exists, which keeps the run from finishing first.
    hold = tmp_path / "hold"
    body = f"if os.path.exists({str(hold)!r}): time.sleep(0.02)\nreturn random.choice(view.legal)"
    settings = [bot("mine", body), *FOUR[:3], "--games", 40, "--time-limit", 60, "--json"]
    saving = [*settings, "--save", tmp_path / "resumed"]
    hold.touch()
    with started("prophecies", "tournament", *saving, "--jobs", 2) as first:
        until(lambda: list(cache.glob("*.json")))
        own = psutil.Process(first.pid).children(recursive=True)
        first.send_signal(how)
        assert first.wait() != 0
    until(lambda: not any(map(alive, own)))
    hold.unlink()
    earliest = min((tmp_path / "resumed").glob("*.json"))
    written = earliest.stat().st_ino
    _, resumed, err = command(*saving, "--jobs", 1)
    assert "Resuming after" in err
    assert earliest.stat().st_ino == written
    assert list(cache.glob("*.json")) == []
    assert resumed == command(*settings, "--save", tmp_path / "whole", "--jobs", 1)[1]
    assert contents(tmp_path / "resumed") == contents(tmp_path / "whole")


def test_the_games_of_a_changed_bot_count_beside_its_earlier_ones(bot, tmp_path):
    for card in (0, -1, -1):
        mine = bot("mine", f"return view.legal[{card}]")
        lab.tournament([mine, *FOUR[1:]], 2, jobs=1, progress=False, save=tmp_path / "games")
    season = prophecies.load_season(tmp_path / "games")
    assert len(season.games) == 4 and not season.problems


def test_a_checkpoint_serves_only_its_own_tournament(bot, tmp_path):
    def at(save=None, seed=0):
        plan = make_plan([tmp_path / "class"], 8, seed, "seven", None, 2, None)
        return checkpoint.Checkpoint(plan, save)

    bot("mine")
    for save in (None, tmp_path):
        at(save).write(replace(Standings.blank(4), games=4))
    assert at().read().games == 4
    assert at(seed=1).read().games == 0
    assert at(tmp_path).read().games == 0  # its records are gone
    bot("mine", "return view.legal[-1]")
    assert at().read().games == 0


def test_a_checkpoint_of_version_1_opens_and_a_damaged_one_is_ignored():
    data = (ROOT / "tests/fixtures/lab/checkpoint-v1.json").read_bytes()
    standings = checkpoint.loads(data)
    board = lab.Leaderboard(plan_for(3, 3, players=3), standings)
    assert sum(row["win_share"] for row in board.result()["bots"]) == pytest.approx(1)
    assert "ZeroDivisionError" in board.faults[0].message
    for damaged in (data[:-9], b"[]", b"{}", data.replace(b'"version": 1', b'"version": 2', 1)):
        assert checkpoint.loads(damaged) is None


def test_a_script_needs_no_main_guard_and_the_command_loads_nothing_heavy(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
        "from prophecies import cli, lab\n"
        "print(sorted({'altair', 'pandas', 'numpy', 'ipywidgets', 'loky'} & set(sys.modules)))\n"
        "print(lab.tournament(['random'] * 3, 3, jobs=2).result()['games'])\n"
    )
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "random.py").write_text("raise SystemExit('a pupil ran')")
    done = subprocess.run(
        [sys.executable, script], capture_output=True, text=True, cwd=tmp_path / "class"
    )
    assert "a pupil ran" not in done.stderr
    assert done.stdout == "[]\n3\n", done.stderr


def test_a_built_in_bot_that_fails_has_faults(monkeypatch):
    def fails(*_):
        raise MemoryError("no room")

    monkeypatch.setitem(catalog.kit_for("seven").bots.by_name, "medium", fails)
    board = lab.tournament(["medium", "easy", "random"], 3, jobs=1, progress=False)
    (fault,) = board.faults
    assert fault.bot == "medium" and "MemoryError" in fault.message
    counted = {row["name"]: row["faults"] for row in board.result()["bots"]}
    assert counted == {"medium": fault.count, "easy": 0, "random": 0} and fault.count > 20
