"""The pages as a browser runs them: one thread, no child process, and the coach elsewhere."""

import os
import pickle
import subprocess
import threading
from collections import deque
from concurrent.futures import Executor, Future
from random import Random

import pytest

from prophecies import catalog
from prophecies.games.seven.coach import memory, simulation
from prophecies.records import storage
from prophecies.tables.runner import Pace, Runner
from prophecies.tables.table import Table
from tests import driver
from tests.made import bot_game, cut

pytestmark = pytest.mark.slow  # for the compiled coach


class AfterTheFrame(Executor):
    def __init__(self):
        self.queued, self.is_running = deque(), False

    def submit(self, work, /, *args):
        self.queued.append((future := Future(), pickle.dumps((work, args))))
        return future

    def run(self):
        while self.queued:
            future, job = self.queued.popleft()
            if future.set_running_or_notify_cancel():
                work, args = pickle.loads(job)
                self.is_running = True
                future.set_result(pickle.loads(pickle.dumps(work(*args))))
                self.is_running = False


class Tab(driver.Driver):
    def act(self, *args, **fields):
        driver.WORKERS.run()
        return super().act(*args, **fields)


@pytest.fixture(autouse=True)
def alone(monkeypatch):
    tried = []  # a page may catch the error, and go on without the coach
    own_thread, real_wait = threading.current_thread(), threading.Condition.wait

    def refuse(*args, **kwargs):
        tried.append(args)
        raise RuntimeError("There is one thread here, which must not wait.")

    def wait(*args):
        """An earlier test may have left a thread behind, as a progress bar does."""
        return (refuse if threading.current_thread() is own_thread else real_wait)(*args)

    def only_in_a_job(ask):
        return lambda *args: (ask if driver.WORKERS.is_running else refuse)(*args)

    monkeypatch.setattr(driver, "WORKERS", AfterTheFrame())
    monkeypatch.setattr(memory, "_asked", only_in_a_job(memory._asked))
    monkeypatch.setattr(simulation, "knowledge_of", only_in_a_job(simulation.knowledge_of))
    monkeypatch.setenv("NUMBA_NUM_THREADS", "1")
    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(threading.Condition, "wait", wait)
    monkeypatch.setattr(subprocess.Popen, "__init__", refuse)
    monkeypatch.setattr(os, "fork", refuse, raising=False)
    yield
    assert tried == []


@pytest.mark.parametrize("kind", catalog.GAMES)
def test_bots_reply_and_a_hint_comes_in_every_game(kind):
    page = Tab(f"play?kind={kind}&new=1").click("start").act("set_coach", "hints").wait()
    table = page.page.table
    while table.moves_made(0) < 3 or not table.moves_made(1):
        page.click("hint")
        best = page.page.seat.adviser.hints(table.decision(0))[0].move
        page.page.seat._submit(0, best)
        page.act("tick", -1).wait()
    assert page.reloaded().page.table.history == table.history


@pytest.mark.parametrize("bot", catalog.kit_for("seven").bots.by_name)
def test_a_bot_that_thinks_on_copies_plays_the_same_game(bot):
    kit, dealt = catalog.kit_for("seven"), cut(bot_game(3), 1)
    bots = dict.fromkeys(range(3), kit.bots.by_name[bot])
    apart, here = (Table(catalog.rules_for(dealt), dealt, bots, Random(0)) for _ in range(2))
    runner = Runner(kit, apart)
    while apart.steps < 8:
        runner.poll(0, Pace(0, 0, 0), driver.WORKERS, apart.submit)
        driver.WORKERS.run()
    driver.WORKERS.is_running = True
    while here.steps < 8:
        seat, view, moves = here.next_bot()
        here.submit(seat, bots[seat](view, moves, here.bot_rng))
    assert apart.history == here.history
    assert apart.bot_rng.getstate() == here.bot_rng.getstate()


@pytest.mark.parametrize(("kind", "hints"), [("seven", 1), ("biblical", 0), ("adventure", 1)])
def test_only_slow_work_is_given_to_the_workers(kind, hints, monkeypatch):
    jobs, submit = [], driver.WORKERS.submit
    monkeypatch.setattr(driver.WORKERS, "submit", lambda *job: jobs.append(job) or submit(*job))
    page = Tab(f"play?kind={kind}&new=1").click("start").wait()
    table = page.page.table
    while not table.moves_made(1):
        page.page.seat._submit(0, table.rules.moves(table.look(0))[0])
        page.act("tick", -1).wait()
    assert jobs == []
    page.act("set_coach", "hints").wait().click("hint")
    assert len(jobs) == hints


def test_a_hint_is_dropped_when_the_move_is_made_or_the_coach_is_turned_off():
    page = Tab("play?new=1").click("start").wait()
    for actions in ([("set_coach", "off")], [*[("pick", "cube:1")] * 7, ("pick", "seal")]):
        page.act("set_coach", "hints")
        ((hint, _),) = driver.WORKERS.queued
        for action in actions:
            driver.Driver.act(page, *action)  # with no time for the job
        assert hint.cancelled()


def test_two_hints_are_watched_side_by_side():
    page = Tab("play?new=1").click("start").act("set_coach", "hints").wait().click("hint")
    assert not page.click("compare", page.offered("compare")[0]).offered("watch_both")
    assert page.wait().click("watch_both").frame["html"].count("sv-goes-on") == 2


def test_a_replay_has_charts_a_side_line_by_bots_and_a_review():
    record = cut(bot_game(), 21)
    page = Tab("replay").upload("upload", {"game.json": storage.dumps(record)})
    assert page.act("seek", 5).frame["charts"]
    page.click("what_if").click("toggle_bots").wait().click("done")
    assert len(page.page.study.record.events[4].notes.lines[0]) >= 28
    page.click("main_line").click("review", 0).wait()
    (report,) = page.page.study.line.reports(0)
    assert report.moves


def test_a_lesson_and_a_puzzle_are_answered():
    assert Tab("learn?step=1").pick("choice:4").page.attempt.is_over
    page = Tab("learn?puzzle=1").pick("Y1")
    assert page.frame["tick"] and driver.WORKERS.queued
    assert page.wait().pick("B11").wait().page.attempt.is_over
