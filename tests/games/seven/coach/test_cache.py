"""numba's cache, on one small function of the kernel."""

import ast
import os
import subprocess
import sys
from pathlib import Path

from prophecies.games.seven.coach.kernel import native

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


def test_the_digest_covers_all_that_the_kernel_imports_from_the_engine():
    def imported(path):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        imports = (node for node in nodes if isinstance(node, ast.ImportFrom))
        return {n.name for node in imports if ".engine" in node.module for n in node.names}

    own = Path(native.__file__)
    assert set().union(*map(imported, own.parent.glob("*.py"))) == imported(own)
