import os
import subprocess
import sys

import pytest

from prophecies import catalog

# Six threads ask at once. The child that makes the charts is replaced by a line in a file.
ASKING = """
import subprocess, sys, time, types
from concurrent.futures import ThreadPoolExecutor
from prophecies.drawing.chart_cache import chart_assets

def make(*_, **__):
    with open(sys.argv[2], "a") as made:
        made.write("made ")
    time.sleep(0.5)
    return types.SimpleNamespace(returncode=0, stdout=b'{"specs": {}, "runtime": "vega"}')

subprocess.run = make
print("ready", flush=True)
input()
assert list(ThreadPoolExecutor(6).map(chart_assets, [sys.argv[1]] * 6)) == [({}, "vega")] * 6
"""


@pytest.mark.slow
@pytest.mark.parametrize(("cache", "processes"), [("cache", 3), ("made/no folder", 1)])
def test_charts_are_made_once_for_all_who_ask_at_once(tmp_path, cache, processes):
    made, module = tmp_path / "made", catalog.kit_for("seven").stats.chart_module
    made.touch()
    children = [
        subprocess.Popen(
            [sys.executable, "-c", ASKING, module, str(made)],
            env={**os.environ, "PROPHECIES_CACHE": str(tmp_path / cache)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        for _ in range(processes)
    ]
    assert [child.stdout.readline().strip() for child in children] == [b"ready"] * processes
    for child in children:
        child.stdin.write(b"\n")
        child.stdin.flush()
    for child in children:
        child.communicate()
    assert ([child.returncode for child in children], made.read_text()) == (
        [0] * processes,
        "made ",
    )
