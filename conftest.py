"""Shared by the tests and the notebooks: nothing may touch the user's own saved games."""

import os
import tempfile
from fnmatch import fnmatch
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Files that need a browser, a server, a kernel, many processes, the compiled coach or many
# files. A slow test in any other file carries the marker itself.
SLOW = (
    "*.ipynb",
    "tests/browser/*",
    "*/coach/*",
    "*/test_coach*",
    "*/test_server*",
    "tests/released/*",
    "tests/pupil_bots/*",
    "tests/lab/tournaments/*",
    "tests/classroom/test_club.py",
    "tests/classroom/test_history.py",
    "tests/classroom/test_faults.py",
    "tests/classroom/test_spoilers.py",
    "tests/pages/test_one_game.py",
    "tests/records/test_workbooks.py",
)

_SCRATCH = tempfile.TemporaryDirectory(prefix="prophecies-tests-")
os.environ["PROPHECIES_HOME"] = _SCRATCH.name
# What is cached is named after its sources, so a later run may use it.
os.environ["PROPHECIES_CACHE"] = str(Path(__file__).with_name(".tests_cache"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PROPHECIES_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def pytest_itemcollected(item):
    file = item.nodeid.partition("::")[0]
    if any(fnmatch(file, pattern) for pattern in SLOW):
        item.add_marker("slow")


def pytest_collectstart(collector):
    """In a lesson, the HTML is only a copy of the picture, which scripts/run_lessons.py adds."""
    if collector.path.name == "tutorial.ipynb" or collector.path.match("lessons/*.ipynb"):
        collector.skip_compare += ("text/html",)


def pytest_unconfigure():
    _SCRATCH.cleanup()
