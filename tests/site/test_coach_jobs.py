"""The way of a job from the page's Python, through the queue, to the thinker and back."""

import json
import math
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from prophecies.api import reviews
from prophecies.core.errors import PropheciesError
from prophecies.site import jobs, runtime
from prophecies.tables.jobs import BackgroundJob, InSteps
from tests.made import bot_game, cut


@pytest.fixture
def told(monkeypatch):
    said = []
    monkeypatch.setitem(sys.modules, "page", SimpleNamespace(tell=lambda *what: said.append(what)))
    yield said
    assert not jobs._awaited and not jobs._begun


def think(number, job):
    """Return the number of steps."""
    steps = 1
    while (outcome := jobs.step(number, job)) is None:
        steps += 1
    jobs.answered(number, outcome)
    return steps


def test_a_job_comes_back_with_its_answer_or_its_error(told):
    good, bad, lost = (jobs.Workers().submit(math.sqrt, number) for number in (9, "9", 16))
    assert not good.done()
    think(*told[0][1]), think(*told[1][1]), jobs.failed(told[2][1][0])
    assert good.result(0) == 3 and isinstance(bad.exception(0), TypeError)
    assert isinstance(lost.exception(0), PropheciesError)


def test_a_review_goes_in_steps_and_can_be_dropped_between_them(told):
    job, record = BackgroundJob(jobs.Workers()), cut(bot_game(3), 9)
    job.ask(0, InSteps(reviews.review_in_steps), record, 0)
    number, dropped = told.pop()[1]
    assert jobs.step(number, dropped) is None
    job.ask(1, InSteps(reviews.review_in_steps), record, 1)
    assert told[0] == ("dropped", number)
    jobs.forget(number)
    jobs.answered(number, b"an answer that was already on its way")
    assert think(*told[1][1]) > len(record.events)
    assert job.answer() == reviews.review(record, 1)


def queued(events, starts=(True,)):
    script, story = (
        Path(jobs.__file__).parent / "web/thinker.js",
        {"starts": starts, "events": events},
    )
    command = [runtime.node(), Path(__file__).with_name("queue.mjs"), script, json.dumps(story)]
    return ", ".join(json.loads(subprocess.run(command, capture_output=True, check=True).stdout))


def asked(number, steps):
    return "asked", [number, steps]


def test_the_thinker_starts_with_the_first_job_and_a_short_one_passes_a_long_one():
    assert queued({}) == ""
    log = queued({0: [asked(0, 3)], 1: [asked(1, 1)]})
    assert log == "start, step 0, step 1, answered 1, step 0, step 0, answered 0"


def test_a_dropped_job_gets_no_further_step():
    log = queued({0: [asked(0, 99), asked(1, 1)], 1: [("dropped", 1), ("dropped", 0), asked(2, 1)]})
    assert log == "start, step 0, forget 1, forget 0, step 2, answered 2"


def test_a_thinker_that_cannot_start_or_dies_fails_its_jobs_and_is_started_again():
    log = queued({0: [asked(0, 1)], 1: [asked(1, 0)], 3: [asked(2, 1)]}, (False, True, True))
    assert log == "start, failed 0, start, step 1, stop, failed 1, start, step 2, answered 2"
