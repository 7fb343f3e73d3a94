"""Real processes for the lab's tests."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]


@contextmanager
def started(*arguments, **more):
    """Run a Python module, and end it afterwards."""
    process = subprocess.Popen(
        [sys.executable, "-m", *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        **{"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **more},
    )
    try:
        yield process
    finally:
        with process:
            process.kill()


def until(condition, patience=120):
    """Wait for something to happen. The patience only keeps a failure from waiting for ever."""
    deadline = time.monotonic() + patience
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.json")}
