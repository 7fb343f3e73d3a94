import json
import os
import subprocess
import sys
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
STORED, SHEETS = FIXTURES / "released-1", FIXTURES / "sheets"
FOUR = SHEETS / "clean" / "four-players.csv"
EXPECTED = json.loads((SHEETS / "expected.json").read_text("utf-8"))
NAMES = ["North", "East", "South", "West"]
TABLE = ["easy", "random", "random"]
HIGHEST = """
def bid(view):
    return (2, 2, 2, 1) if view.players == 4 else (3, 2, 2)

def play(view):
    return max(view.legal, key=lambda card: card.number)
"""
SLOW = "import time\n" + HIGHEST.replace("return max", "time.sleep(1)\n    return max")
BROKEN = HIGHEST.replace("return max", "print('thinking')\n    return 1 / 0 or max")


def cut_to(found, expected):
    """Drop the keys that `expected` lacks, since later releases may add some."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: cut_to(found[key], expected[key]) for key in expected if key in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(cut_to, found, expected))
    return found


def assert_has(found, expected):
    assert cut_to(found, expected) == expected


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding)
    return path


def read(path):
    return json.loads(path.read_text("utf-8"))


def record(game, folder):
    game.save(folder / "record.json")
    return read(folder / "record.json")


def japanese(path):
    """Write a sheet that opens only once its encoding is named."""
    return write(path, FOUR.read_text("utf-8").replace("North", "東京"), "cp932")


def run(*arguments, status=0, **env):
    done = subprocess.run(
        [sys.executable, "-m", "prophecies", *map(str, arguments)],
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **env},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done
