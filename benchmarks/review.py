"""The CPU time of `prophecies review`, beside the first release's on the same games.

The release is taken from this repository's history. Each side runs on one thread in a process of
its own, which has reviewed another game first, and they take turns. A close call is a decision in
which both prefer another move to the one made, by less than 0.3 points on average.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import mean, median
from typing import Any

import prophecies

ROOT = Path(__file__).parents[1]
RELEASE = "adf8e2f"
CLOSE = 0.3
REVIEWER = """
import contextlib, io, json, sys, time
from prophecies.cli import main
for line in sys.stdin:
    began = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()) as out:
        main(["review", line.strip(), "--player", "North", "--json"])
    seconds = time.process_time() - began
    print(json.dumps({**json.loads(out.getvalue()), "seconds": seconds}), flush=True)
"""


def released(folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return folder


@contextmanager
def reviewer(checkout: Path) -> Iterator[Callable[[Path], Any]]:
    env = {**os.environ, "PYTHONPATH": str(checkout), "NUMBA_NUM_THREADS": "1"}
    command, pipe = [sys.executable, "-c", REVIEWER], subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, text=True, cwd=checkout, env=env
    ) as run:

        def review(game: Path) -> Any:
            assert run.stdin and run.stdout
            print(game, file=run.stdin, flush=True)
            return json.loads(run.stdout.readline())

        yield review


def saved_game(seed: int, folder: Path) -> Path:
    """Let `medium` play a whole game. Every third has three players."""
    players, path = 4 if seed % 3 else 3, folder / f"{seed}.json"
    prophecies.new_game(players, bots=dict.fromkeys(range(players), "medium"), seed=seed).save(path)
    return path


def measure(games: int, seed: int, baseline: Path | None) -> dict[str, float]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        checkouts = (baseline or released(folder / "released"), ROOT)
        sides = [stack.enter_context(reviewer(checkout)) for checkout in checkouts]
        paths = [saved_game(seed + number, folder) for number in range(games + 1)]
        _, *pairs = [[review(path) for review in sides] for path in paths]
    close = [
        (old["margin"], new["margin"])
        for before, after in pairs
        for old, new in zip(before["decisions"], after["decisions"], strict=True)
        if old["played"] not in (old["best"], new["best"])
        and old["cost"] + abs(new["cost"]) < 2 * CLOSE
    ]
    old_margins, new_margins = zip(*close, strict=True)
    old_s, new_s = (mean(pair[side]["seconds"] for pair in pairs) for side in (0, 1))
    return {
        "speedup": old_s / new_s,
        "least_speedup": min(old["seconds"] / new["seconds"] for old, new in pairs),
        "cpu_seconds": new_s,
        "released_cpu_seconds": old_s,
        "decisions_a_game": mean(len(new["decisions"]) for _, new in pairs),
        "close_calls": len(close),
        "mean_margin": mean(new_margins),
        "released_mean_margin": mean(old_margins),
        "median_margin": median(new_margins),
        "released_median_margin": median(old_margins),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--baseline", type=Path, help="a checkout of the release, if you have one")
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    measured = measure(given.games, given.seed, given.baseline)
    figures = {name: round(figure, 3) for name, figure in measured.items()}
    print(json.dumps(figures, indent=None if given.json else 1))


if __name__ == "__main__":
    main()
