"""Shared by the tests and the notebooks: nothing may read or write the user's home folder."""

import os
import site
import sys
import tempfile
from fnmatch import fnmatch
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from platformdirs import user_cache_path

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Hypothesis also tries the constants of our modules, so its examples would depend on which of them
# earlier tests had imported. It has no setting for that.
providers.is_local_module_file = lambda path: False
# For the workers and all that they start: the order of a set of words.
os.environ.setdefault("PYTHONHASHSEED", os.environ.get("PROPHECIES_TEST_SEED", "0"))

# tests/lessons/test_translations.py runs these, with no kernel.
collect_ignore_glob = ["notebooks/tutorial.*.ipynb"]

# Files that need a browser, a server, a kernel, many processes, the compiled coach or many
# files. A slow test in any other file carries the marker itself.
SLOW = (
    "*.ipynb",
    "tests/browser/*",
    "tests/site/*",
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
    "tests/library/*",
    "tests/records/test_workbooks.py",
)

# Each of these can lead a program back to the user's own settings.
SETTINGS = ("JUPYTER", "IPYTHON", "VOILA", "DASK_", "GIT_", "NUMBA_CACHE_DIR", "XDG_*_HOME")


def move_home(folder):
    """Give this process, and every server, kernel and browser that it starts, an empty home."""
    # What was installed there is no setting, and must still be found.
    browsers = user_cache_path("ms-playwright", appauthor=False, opinion=False)
    os.environ.setdefault("PLAYWRIGHT_BROWSERS_PATH", str(browsers))
    os.environ.setdefault("PYTHONUSERBASE", site.getuserbase())
    for name in list(os.environ):
        if any(fnmatch(name, f"{start}*") for start in SETTINGS):
            del os.environ[name]
    os.environ.update(
        HOME=str(folder),
        USERPROFILE=str(folder),
        # Windows keeps these four outside the folder that those two name.
        JUPYTER_CONFIG_DIR=str(folder / "jupyter-config"),
        JUPYTER_DATA_DIR=str(folder / "jupyter-data"),
        PROPHECIES_HOME=str(folder / "prophecies"),
        # What is cached is named after its sources, so a later run may use it.
        PROPHECIES_CACHE=str(Path(__file__).with_name(".tests_cache")),
    )


_SCRATCH = tempfile.TemporaryDirectory(prefix="prophecies-tests-", ignore_cleanup_errors=True)
move_home(Path(_SCRATCH.name))
# Without bytecode, each of hundreds of child processes would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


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
    if collector.path.match("tutorial*.ipynb") or collector.path.match("lessons/*.ipynb"):
        collector.skip_compare += ("text/html",)


def pytest_unconfigure():
    _SCRATCH.cleanup()
