"""Reading games: how time grows with their number, and what refusing an oversized file costs."""

import argparse
import io
import json
import subprocess
import sys
import tempfile
import time
import tracemalloc
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

if not __package__:  # started as a file, which cannot import from the checkout: start as a module
    command = [sys.executable, "-m", "benchmarks.records", *sys.argv[1:]]
    sys.exit(subprocess.call(command, cwd=Path(__file__).parents[1]))

import prophecies
from benchmarks import long_records
from prophecies.records import limits

REPEATED_ODS = """<office:document-content
 xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><office:body><office:spreadsheet>
<table:table table:name="Game"><table:table-row table:number-rows-repeated="1000000">
<table:table-cell table:number-columns-repeated="100"><text:p>R7</text:p></table:table-cell>
</table:table-row></table:table></office:spreadsheet></office:body></office:document-content>"""


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def season_seconds(folder: Path, games: int, ending: str) -> float:
    folder.mkdir()
    for seed in range(games):
        game = prophecies.new_game(4, bots=dict.fromkeys(range(4), "easy"), seed=seed)
        game.save(folder / f"{seed}{ending}")
    return seconds(lambda: prophecies.load_season(folder).standings())


def oversized(sheet: bytes) -> dict[str, bytes]:
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 500_000_000)
    crowded = io.BytesIO()
    with zipfile.ZipFile(crowded, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b"<c><v>1</v></c>" * 600_000)
    repeated = io.BytesIO()
    with zipfile.ZipFile(repeated, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", REPEATED_ODS)
    room = limits.MAX_BYTES - len(sheet)
    return {
        "100 MB file": sheet + b"\n" * 100_000_000,
        "500 MB unpacked": bomb.getvalue(),
        "600,000 cells": crowded.getvalue(),
        "ODS of 100 million cells": repeated.getvalue(),
        "deep nesting": b"[" * 2_000_000 + b"]" * 2_000_000,
        "too many rows": sheet + b"1,1\n" * (room // 4),
        "too many columns": sheet + b"a," * (room // 2),
    }


def refusal(path: Path, baseline: float) -> dict[str, float]:
    def refuse() -> None:
        try:
            prophecies.load(path)
        except prophecies.RecordError:
            return
        raise AssertionError("The file was not refused.")

    took = seconds(refuse)
    tracemalloc.start()
    refuse()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {
        "seconds": round(took, 3),
        "times_one_game": round(took / baseline, 1),
        "peak_mb": round(peak / 1e6),
    }


def measure(games: int) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for ending in (".json", ".csv", ".xlsx"):
            few, many = (
                season_seconds(folder / f"{n}{ending}", n, ending) for n in (games, 10 * games)
            )
            figures[ending] = {
                "ten_times_ratio": round(many / few, 1),
                "ms_per_game": round(100 * many / games, 1),
            }
        sheet = folder / f"{games}.csv" / "0.csv"
        one_game = seconds(lambda: prophecies.load(sheet))
        for name, content in oversized(sheet.read_bytes()).items():
            (folder / "oversized").write_bytes(content)
            figures[name] = refusal(folder / "oversized", one_game)
    return figures | {"long adventure records": long_records.measure()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="in the smaller season")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    found = measure(options.games)
    print(json.dumps(found) if options.json else "\n".join(f"{k}: {v}" for k, v in found.items()))


if __name__ == "__main__":
    main()
