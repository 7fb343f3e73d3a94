"""The pages as a browser's Python runs them: one thread, one core and no child process."""

import os
import subprocess
import threading
from collections import deque
from concurrent.futures import Executor, Future
from functools import partial

import pytest

from prophecies import catalog
from prophecies.records import storage
from tests import driver
from tests.made import bot_game, cut

pytestmark = pytest.mark.slow  # for the compiled coach


class AfterTheFrame(Executor):
    def __init__(self):
        self.queued = deque()

    def submit(self, work, /, *args):
        self.queued.append((future := Future(), partial(work, *args)))
        return future

    def run(self):
        while self.queued:
            future, work = self.queued.popleft()
            if future.set_running_or_notify_cancel():
                future.set_result(work())


class Tab(driver.Driver):
    def act(self, *args, **fields):
        driver.WORKERS.run()
        return super().act(*args, **fields)


@pytest.fixture(autouse=True)
def alone(monkeypatch):
    tried = []  # a page may catch the error, and go on without the coach

    def refuse(*args, **kwargs):
        tried.append(args)
        raise RuntimeError("There is one thread here, which must not wait.")

    monkeypatch.setattr(driver, "WORKERS", AfterTheFrame())
    monkeypatch.setenv("NUMBA_NUM_THREADS", "1")
    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(threading.Condition, "wait", refuse)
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
