"""docs/lab.md, from Python."""

from contextlib import closing

import pytest

import prophecies
from prophecies import lab, rl
from tests.released.common import BROKEN, HIGHEST, SLOW, TABLE, assert_has, record, write

# A failed assertion or a missing field would be a fault.
READS_ITS_VIEW = """
from _beside import BID

def bid(view):
    assert (view.seat, view.players, view.bids, len(view.hand)) == (0, 3, (), 10)
    assert len(view.future) == 10 and str(view.future[0]) in "RGBY" and view.leader in (0, 1, 2)
    return BID

def play(view):
    assert view.bids[0] == (3, 2, 2) and len(view.totals) == len(view.round.cubes) == 3
    assert len(view.hand) + len(view.tricks) == 10 and set(view.legal) <= set(view.hand)
    assert [seat for seat, card in view.table][:1] in ([], [view.leader])
    assert not {card.suit for card in view.hand} & set(view.round.voids(view.seat))
    print("chose")
    return f"{view.legal[0].suit}{view.legal[0].number}"
"""


def comments(game):
    return " ".join(game.position(step).comment for step in range(game.steps + 1))


def test_deals():
    first, _ = lab.deals(2, players=3, seed=1, game="seven")
    assert " ".join(map(str, first.hands[0])) == "B3 B7 G1 G9 R4 R8 R9 Y1 Y4 Y6"
    assert lab.deal(players=3, seed=1, game="seven").view(2).hand == first.hands[2]

    def red(deal):
        return deal.future[0] == "R"

    found = lab.deals(20, red, seed=1)
    assert found == lab.deals(count=20, where=red, seed=1)
    assert [(red(deal), len(deal.hands)) for deal in found] == [(True, 4)] * 20
    assert red(lab.deal(red).view()) and red(lab.deal(where=red).view())
    assert lab.deal(game="adventure").result()["game"] == "adventure"


def test_estimates_and_charts():
    outcomes = [True, False, False, False] * 50
    frame = lab.estimate(iter(outcomes))
    assert frame.equals(lab.estimate(outcomes=outcomes))
    assert (frame.trials.tolist(), frame.hits.tolist()) == ([10, 100, 200], [3, 25, 50])
    last = frame[["estimate", "low", "high"]].iloc[-1].tolist()
    assert last == pytest.approx([0.25, 0.1951, 0.3143], abs=1e-4)
    assert "0.2468" not in lab.estimate_chart(outcomes).to_json()
    assert "0.2468" in lab.estimate_chart(outcomes, 0.2468).to_json()
    assert "0.2468" in lab.estimate_chart(outcomes=outcomes, exact=0.2468).to_json()
    groups = {"mine": [1, 1, 1, 2]}
    assert "0.75" in lab.share_chart(groups).to_json()
    assert "Elevens" in lab.share_chart(groups, "Elevens").to_json()
    assert "Elevens" in lab.share_chart(groups=groups, title="Elevens").to_json()


def test_built_in_bots_and_exercises():
    old = ["random", "easy", "medium", "expert"]
    assert [name for name in lab.built_in_bots() if name in old] == old
    assert {"random", "expert"} <= {*lab.built_in_bots("biblical")}
    assert {"random", "expert"} <= {*lab.built_in_bots(game="adventure")}
    assert lab.check("count", lambda hand, suit: sum(card.suit == suit for card in hand))
    for name, answer in (("no elevens", 0.342), ("two voids", 10 / 22), ("halve the band", 40_000)):
        assert lab.check(exercise=name, answer=answer)
        assert not lab.check(name, 0) and "too low" in repr(lab.check(name, 0))
    assert not lab.check("beat random", ...) and not lab.check("beat easy", ...)


def test_simulate_and_play_game():
    frame = lab.simulate(TABLE, 2, seed=1)
    first = {"game": 1, "bot": "easy", "seat": 0, "win": 1, "round": 1, "bid": "3 3 1"}
    assert_has(frame.iloc[0].to_dict(), first | {"tricks": 7, "cubes_left": 0, "points": 5})
    assert frame.points.tolist() == [5, 0, 1, 1, 5, 0, 3, 3, 1, 5, 1, 0, 3, 1, 0]
    assert lab.simulate(TABLE).game.max() == 100
    assert lab.play_game(TABLE, seed=1).result()["totals"] == [9, 8, 2]
    other = {"bots": ["random"] * 2, "game": "biblical", "options": {"target": 2}, "seconds": 9}
    assert lab.simulate(games=3, seed=1, **other).groupby("game").win.sum().tolist() == [1] * 3
    assert_has(lab.play_game(seed=1, **other).result(), {"target": 2, "finished": True})


@pytest.mark.filterwarnings("error:Some moves")
def test_a_bot_file_and_a_bot_from_a_cell(tmp_path):
    write(tmp_path / "_beside.py", "BID = '3 2 2'")
    path = write(tmp_path / "reader.py", READS_ITS_VIEW)
    mine = lab.make_bot("mine", bid=lambda view: [1, 1, 5], play=lambda view: view.legal[-1])
    other = lab.make_bot(name="other", bid=lambda view: (0, 7, 0), play=lambda view: view.legal[0])
    game = lab.play_game([path, mine, other], seed=1, seconds=60)
    assert (game.finished, game.players) == (True, ("reader", "mine", "other"))
    assert game.position(4).view.bids == ((3, 2, 2), (1, 1, 5), (0, 7, 0))
    assert "chose" in comments(game)


def test_a_leaderboard(tmp_path):
    board = lab.tournament(TABLE, 30, seed=1, jobs=1, progress=False)
    assert isinstance(board, lab.Leaderboard) and board.faults == []
    easy = {"name": "easy", "label": "easy", "rank": 1, "games": 30, "win_share": 0.9}
    easy |= {"low": pytest.approx(0.7438, abs=1e-4), "high": pytest.approx(0.9654, abs=1e-4)}
    easy |= {"points_per_round": pytest.approx(87 / 41), "faults": 0, "benched": False}
    bots = [easy, {"level_with": ["random 2"]}, {"name": "random", "label": "random 2", "rank": 3}]
    head = {"game": "seven", "players": 3, "seed": 1, "games": 30, "unfinished": 0}
    assert_has(board.result(), head | {"bots": bots})
    assert board.to_frame().bot.tolist() == ["easy", "random", "random 2"]
    assert "random 2" in board.chart().to_json() and "random 2" in board._repr_html_()
    board.save(folder=tmp_path)
    for ending in ("html", "csv", "svg"):
        assert "random 2" in (tmp_path / f"leaderboard.{ending}").read_text("utf-8")


def test_every_argument_of_a_tournament(tmp_path):
    board = lab.tournament(
        bots=["expert", "random"],
        games=3,
        jobs=1,
        game="biblical",
        players=3,
        options={"target": 2},
        seconds=5,
        save=tmp_path,
        scheduler=None,
        progress=True,
    )
    assert_has(board.result(), {"game": "biblical", "players": 3, "seed": 0, "games": 3})
    assert [prophecies.load(path).result()["target"] for path in tmp_path.glob("*.json")] == [2] * 3


def test_faults(tmp_path):
    bots = [str(write(tmp_path / "broken.py", BROKEN)), "random", "random"]
    board = lab.tournament(bots, 1, jobs=1, seconds=60, progress=False)
    (fault,) = board.faults
    assert (fault.bot, fault.line, "ZeroDivisionError" in fault.message) == ("broken", 7, True)
    assert fault.count == board.result()["bots"][0]["faults"] >= 7
    assert fault.position.view == fault.game.view() and len(fault.position.view.hand) == 10
    bots[0] = write(tmp_path / "slow.py", SLOW)
    with pytest.warns(UserWarning, match="slow"):
        assert "slow" in comments(lab.play_game(bots, seed=1, seconds=0.05))


def test_a_file_bot(tmp_path):
    with closing(lab.FileBot(write(tmp_path / "highest.py", HIGHEST))) as bot:
        bot.check()
        assert (bot.name, bot.faults) == ("highest", [])
    bad = lab.FileBot(path=write(tmp_path / "bad.py", "1 / 0"), seconds=5, game="seven")
    with closing(bad), pytest.raises(prophecies.PropheciesError, match="ZeroDivisionError"):
        bad.check()


def episode(env):
    env.reset(seed=1)
    paid = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        seen, reward, over, cut_off, _ = env.last()
        paid[agent] += reward
        assert env.observation_space(agent).contains(seen)
        env.action_space(agent).seed(env.unwrapped.game().steps)
        env.step(None if over or cut_off else env.action_space(agent).sample(seen["action_mask"]))
    assert env.unwrapped.game().finished
    return paid


def test_pettingzoo(tmp_path):
    env = rl.env("seven", 3, render_mode="ansi")
    env.reset(seed=1)
    actions, seen = env.unwrapped.actions, env.last()[0]
    assert (len(actions), actions[0], actions[-1]) == (72, "R1", "7 0 0")
    assert seen["action_mask"].tolist() == [0] * 36 + [1] * 36
    # A trained agent depends on the observation's exact length and order.
    assert seen["observation"].shape == (346,)
    hand = {actions[index] for index in seen["observation"][:36].nonzero()[0]}
    assert hand == set(map(str, env.unwrapped.game().view(0).hand))
    assert "Round 1" in env.render()
    with pytest.raises(prophecies.IllegalMove):
        env.step(0)
    paid = episode(env)
    assert list(paid) == ["player_0", "player_1", "player_2"]
    assert list(paid.values()) == env.unwrapped.game().result()["totals"]
    assert len(rl.env().possible_agents) == 4

    env = rl.env(game="biblical", players=2, options={"target": 2})
    assert sum(episode(env).values()) == 1
    assert record(env.unwrapped.game(), tmp_path)["options"]["target"] == 2
