"""Shared by the tests and the notebooks: nothing may touch the user's own saved games."""

import os
import tempfile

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

_SCRATCH = tempfile.TemporaryDirectory(prefix="prophecies-tests-")
os.environ["PROPHECIES_HOME"] = _SCRATCH.name
os.environ["PROPHECIES_CACHE"] = _SCRATCH.name


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PROPHECIES_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def pytest_unconfigure():
    _SCRATCH.cleanup()
