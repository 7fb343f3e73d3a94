"""numba's cache, on one small function of the kernel."""

import os
import subprocess
import sys

CODE = """
import numpy as np
from numba.core import event
from prophecies.games.seven.coach.kit import COACH
from prophecies.games.seven.coach.kernel.tally import play_on

class Spy(event.Listener):
    said = set()
    def on_start(self, _): self.said.add(COACH.waiting_words("thinking"))
    def on_end(self, _): pass

event.register("numba:compile", Spy())
wins = np.zeros((1, 4))
play_on(np.array([[0, 7, 0, -1]]), np.zeros((1, 0), np.int64), 7, wins)
print(wins[0, 1], "setting itself up" in str(Spy.said), COACH.waiting_words("thinking"))
"""


def test_a_cache_that_is_damaged_or_cannot_be_written_costs_a_compile(tmp_path):
    def compiles():
        env = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
        out = subprocess.check_output([sys.executable, "-c", CODE], env=env, text=True)
        assert out in ("1.0 True thinking\n", "1.0 False thinking\n")
        return "True" in out

    assert compiles()
    files = list(tmp_path.rglob("*.nb?"))
    assert len(files) == 2
    for file in files:
        file.write_bytes(file.read_bytes()[:40])
    assert compiles()
    assert not compiles()
    for file in files:  # a folder in a file's place stops even the superuser
        file.unlink()
        file.mkdir()
    assert compiles()
