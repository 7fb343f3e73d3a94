"""The PettingZoo environment, for every game that has an encoding."""

import copy
import pickle
import runpy
from dataclasses import replace
from random import Random

import pytest
from pettingzoo.test import api_test, seed_test

from prophecies import IllegalMove, catalog, rl
from prophecies.api.game import record_of
from prophecies.core.events import states_along
from tests.lab.running import ROOT

KITS = [kit for kit in map(catalog.kit_for, catalog.GAMES) if kit.bots.encoding]
CASES = [(kit.id, players) for kit in KITS for players in kit.engine.player_counts]


def episode(env, seed):
    """Play at random, and return each agent's rewards."""
    env.reset(seed=seed)
    rng, earned = Random(seed), dict.fromkeys(env.possible_agents, 0)
    for agent in env.agent_iter():
        seen, reward, over, cut_off, _ = env.last()
        assert env.observation_space(agent).contains(seen)
        earned[agent] += reward
        env.step(None if over or cut_off else rng.choice(seen["action_mask"].nonzero()[0]))
    return list(earned.values())


# PettingZoo warns of every observation with a mask, except in its own games.
@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Observation (space for each agent|is not a NumPy)")
@pytest.mark.parametrize(("game", "players"), CASES)
def test_pettingzoo_s_own_tests_pass(game, players):
    api_test(rl.env(game, players), num_cycles=100)
    seed_test(lambda: rl.env(game, players), num_cycles=100)


@pytest.mark.parametrize("players", [3, 4])
def test_rewards_add_up_to_the_score(players):
    env = rl.env("seven", players)
    for seed in range(3):
        assert episode(env, seed) == env.unwrapped.game().result()["totals"]


def test_without_points_the_winners_share_a_reward_and_a_long_game_is_cut_off(monkeypatch):
    kit = catalog.kit_for("seven")
    monkeypatch.setattr(kit, "stats", replace(kit.stats, round_rows=None))
    env = rl.env()
    earned = episode(env, 0)
    assert sum(earned) == pytest.approx(1)
    assert tuple(seat for seat in range(4) if earned[seat]) == env.unwrapped.game().winners
    monkeypatch.setattr(kit, "engine", replace(kit.engine, max_steps=20))
    env = rl.env()
    assert episode(env, 0) == [0] * 4
    assert env.unwrapped.game().steps == 20


def test_the_mask_is_the_legal_moves_and_other_actions_change_nothing():
    env = rl.env(render_mode="ansi")
    env.reset(seed=4)
    for _ in range(30):
        mask, game = env.last()[0]["action_mask"], env.unwrapped.game()
        allowed, steps = mask.nonzero()[0], game.steps
        assert {env.unwrapped.actions[n] for n in allowed} == set(map(str, game.moves()))
        for action in (mask.argmin(), -1, len(mask), None):
            with pytest.raises(IllegalMove):
                env.step(action)
        assert env.unwrapped.game().steps == steps
        env.step(allowed[0])
    assert "Round 1" in env.render()


def test_an_observation_does_not_change_with_what_the_seat_cannot_see():
    env, kit = rl.env(), catalog.kit_for("seven")
    env.reset(seed=2)
    for _ in range(50):
        record = record_of(env.unwrapped.game())
        rules = catalog.rules_for(record)
        for seat, agent in enumerate(env.agents):
            blind = states_along(rules, kit.engine.conceal(rules, record.events, seat))[-1]
            expected = kit.bots.encoding(record).observe(rules.view(blind, seat))
            assert env.observe(agent)["observation"].tolist() == pytest.approx(expected)
        env.step(env.last()[0]["action_mask"].argmax())


@pytest.mark.slow
def test_the_example_learns_to_beat_random():
    example = runpy.run_path(str(ROOT / "examples" / "train_agent.py"))
    share, error = example["evaluate"](example["train"](games=80), games=50)
    assert share - error > 0.25


@pytest.mark.parametrize("game", ["seven", "biblical"])
@pytest.mark.parametrize("copier", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copied_environment_goes_on_alike(game, copier):
    def go_on(env, steps):
        for _ in env.agent_iter(steps):
            seen, _, over, cut_off, _ = env.last()
            env.step(None if over or cut_off else seen["action_mask"].argmax())
        return env.unwrapped.game().history

    env = copier(rl.env(game))
    env.reset(seed=1)
    go_on(env, 5)
    twin = copier(env)
    assert go_on(twin, 60) == go_on(env, 60)
    for each in (env, twin):
        each.reset()
    assert go_on(twin, 1) == go_on(env, 1)
