"""Reading lessons: the time and memory of real ones, and of refusing files that would swell."""

import argparse
import base64
import io
import json
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

if not __package__:  # started as a file, which cannot import from the checkout: start as a module
    command = [sys.executable, "-m", "benchmarks.lessons", *sys.argv[1:]]
    sys.exit(subprocess.call(command, cwd=Path(__file__).parents[1]))

import psutil

import prophecies
from prophecies import bundled

Cell = dict[str, Any]


def text(source: str, **pictures: dict[str, str]) -> Cell:
    return {"cell_type": "markdown", "source": source, "attachments": pictures}


def output(kind: str, data: object) -> Cell:
    shown = {"output_type": "display_data", "data": {kind: data}}
    return {"cell_type": "code", "execution_count": 1, "outputs": [shown]}


def photo(seed: int) -> Cell:
    from PIL import Image

    grain = Image.frombytes("RGB", (1344, 1008), random.Random(seed).randbytes(1344 * 1008 * 3))
    grain.resize((4032, 3024)).save(file := io.BytesIO(), "JPEG", quality=80)
    return text("![](attachment:a)", a={"image/jpeg": base64.b64encode(file.getvalue()).decode()})


def cases() -> Iterator[tuple[str, list[Cell]]]:
    yield "two photos", [photo(1), photo(2)]
    yield "a table of 300 rows", [output("text/html", "<table>" + f"<tr>{'<td>1</td>' * 10}" * 300)]
    yield "500 formulas", [text(r"The chance is $\frac{\binom{20}{3}}{\binom{30}{3}}$. " * 500)]
    unclosed = "".join(f"<b a={n}>" for n in range(2400)) + "<p>x" * 2400
    yield "unclosed tags", [text(unclosed)] * 5
    yield "tags closed in comments", [output("text/html", "<div><!--</div>-->" * 30_000)] * 3
    yield (
        "one attachment 100 times",
        [text("![](attachment:a)" * 100, a={"image/gif": "A" * 4_000_000})],
    )
    yield "sparse tables", [text("|a" * 255 + "\n" + "|-" * 255 + "\nx" * 255)] * 50
    yield "one address 5,000 times", [text(f"[a]: http://{'a' * 90_000}\n\n" + "[a] " * 5000)]
    yield "attributes", [output("text/html", "<p" + "".join(f" a{n}" for n in range(200_000)))]
    yield "brackets", [text("[" * 190_000)]
    yield "emphasis", [text("*a **b " * 28_000)]
    yield "unclosed comments", [text("a <!--" * 33_000)]
    yield "quotations", [text((">" * 55 + " a\n") * 3400)]
    yield "long formulas", [text("$" + r"\frac12" * 700 + "$\n")] * 40
    yield "a macro that doubles", [text(r"$\def\a#1{\a{#1#1}}$" + r" $\a x$" * 25_000)]
    yield "empty lists", [output("application/json", [[]] * 5_000_000)]
    yield "24 MB of text", [text("🂡" + "a" * 24_000_000)]


def read(path: str) -> dict[str, Any]:
    """A thread watches the whole process, since nh3 and Pillow take memory outside Python."""
    prophecies.load_lesson(bundled.NOTEBOOKS / "lessons" / "worksheet.ipynb")  # the imports
    process, done = psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.002):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    start, result = time.thread_time(), "read"
    try:
        prophecies.load_lesson(path)
    except prophecies.RecordError:
        result = "refused"
    done.set()
    seconds, more = time.thread_time() - start, max(sizes) - sizes[0]
    return {"result": result, "seconds": round(seconds, 2), "more_mb": round(more / 1e6)}


def in_a_new_process(path: Path) -> dict[str, Any]:
    command = [sys.executable, "-m", "benchmarks.lessons", "--read", str(path)]
    return dict(json.loads(subprocess.check_output(command)))


def measure() -> dict[str, Any]:
    figures = {"the tutorial": (usual := in_a_new_process(bundled.NOTEBOOKS / "tutorial.ipynb"))}
    with tempfile.TemporaryDirectory() as scratch:
        for name, cells in cases():
            path = Path(scratch, "lesson.ipynb")
            path.write_text(json.dumps({"nbformat": 4, "cells": cells}), "utf-8")
            figures[name] = found = in_a_new_process(path)
            found["times_the_tutorial"] = round(found["seconds"] / usual["seconds"], 1)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--read", help="measure this notebook alone")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    found = read(options.read) if options.read else measure()
    lines = (f"{name}: {figures}" for name, figures in found.items())
    print(json.dumps(found) if options.json or options.read else "\n".join(lines))


if __name__ == "__main__":
    main()
