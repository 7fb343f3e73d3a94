"""The site is built once for a run, whichever worker comes first.

Without `run.py test`, fetch the runtime first:
PROPHECIES_CACHE=.tests_cache python -m prophecies.site.runtime
"""

import os
from pathlib import Path
from typing import NamedTuple

import pytest
from filelock import FileLock

from prophecies import bundled
from prophecies.lessons.reading import lesson_at
from prophecies.site import building
from tests.browser.conftest import visit  # noqa: F401
from tests.harness import chromium
from tests.site.hosting import static_host

LESSON = bundled.NOTEBOOKS / "lessons" / "worksheet.ipynb"


class Built(NamedTuple):
    folder: Path
    file: Path


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    made = Built(shared / "hosted" / "class 7" / "games", shared / "site.html")
    with FileLock(shared / "site.lock"):
        if not made.file.exists():
            for target in made:
                building.write(target, {LESSON: lesson_at(LESSON)})
    return made


@pytest.fixture
def site(built):
    """The folder's address on a plain host, under a path."""
    with static_host(built.folder.parents[1]) as host:
        yield f"{host.url}class%207/games/"


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started
