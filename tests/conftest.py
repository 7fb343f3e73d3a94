import gc
import os
import signal
from fnmatch import fnmatch
from pathlib import Path

import pytest

from tests import chance

# The order in which the workers take files. One compiles the coach while the others do without
# it, so that it is compiled once. Then come the longest files, so that all workers end together.
ORDER = (
    "tests/games/seven/coach/test_advice.py",
    "tests/browser/test_second_press.py",
    "tests/site/test_in_a_browser.py",
    "tests/browser/test_layout.py",
    "tests/site/*",
    "tests/browser/*",
    "tests/classroom/*",
    "tests/released/*",
    "*/test_server*",
    "*.ipynb",
    "tests/lab/*",
    "tests/pupil_bots/*",
    "tests/games/*",
    "*",
)

# These are only read, and their code refuses to run.
collect_ignore = ["fixtures/lesson-2.ipynb", "fixtures/homework"]

_PATHS = (str(Path(__file__).with_name("on_path")), os.environ.get("PYTHONPATH"))
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, _PATHS))
# A shell's background job ignores Ctrl+C, and so would the commands that tests send it to.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)
chance.tame()
gc.set_threshold(50_000)  # see on_path/sitecustomize.py


def pytest_collectstart(collector):
    chance.seed(collector.nodeid)


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef, request):
    chance.seed(f"{request.node.nodeid} {fixturedef.argname}")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    chance.seed(item.nodeid)


def pytest_collection_modifyitems(items):
    def rank(item):
        file = item.nodeid.partition("::")[0]
        return next(n for n, pattern in enumerate(ORDER) if fnmatch(file, pattern))

    items.sort(key=rank)


@pytest.fixture(scope="module", autouse=True)
def settled_memory():
    """Imports, caches and open widgets pile up. Spare each search for garbage from them."""
    gc.collect()
    gc.freeze()


@pytest.fixture
def browser():
    """While Playwright runs, so does its event loop, and no test could call `asyncio.run`."""
    from tests.harness import chromium

    with chromium() as started:
        yield started
