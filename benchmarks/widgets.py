"""A notebook with 30 of our widgets against one with 30 Buttons: time to open, and file size.

Opening is from the request until all 30 are on show, in Voilà with an empty browser cache.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import Browser

if not __package__:  # started as a file, which cannot import from the checkout: start as a module
    command = [sys.executable, "-m", "benchmarks.widgets", *sys.argv[1:]]
    sys.exit(subprocess.call(command, cwd=Path(__file__).parents[1]))

from tests.browser.notebooks import write
from tests.harness import Server, chromium, until

COUNT = 30
OURS = """import prophecies
from prophecies.widgets import BidControl, Board, CardChooser, GameChart, Question

games = [prophecies.setup(future="R", lead=0, bids=["2 2 2 1"] * 4, seed=n) for n in range(6)]"""
KINDS = (
    "Board(games[{}], player=0)",
    "BidControl(games[{}], 0)",
    "CardChooser(games[{}], 0)",
    "GameChart(games[{}])",
    "Question('Which may you play?', games[{}], ask='legal')",
)
# Each is done when so many of these are there.
SHOWN = {"buttons": (".widget-button", COUNT), "widgets": (".pp-page[data-serial]", COUNT)}
CHARTS = (".pp-chart svg", COUNT // len(KINDS))


def notebooks(folder: Path) -> dict[str, Path]:
    buttons = ["from ipywidgets import Button", *["Button(description='Go')"] * COUNT]
    ours = [OURS, *(kind.format(n) for n in range(COUNT // len(KINDS)) for kind in KINDS)]
    cells = {"buttons": buttons, "widgets": ours}
    return {name: write(folder / f"{name}.ipynb", *each) for name, each in cells.items()}


def opened(browser: Browser, server: Server, *awaited: tuple[str, int]) -> list[float]:
    page, seconds = browser.new_page(), []
    start = time.perf_counter()
    page.goto(server.at(), wait_until="commit")
    for wanted in awaited:
        test = "([selector, count]) => document.querySelectorAll(selector).length >= count"
        page.wait_for_function(test, arg=list(wanted), timeout=120_000)
        seconds.append(time.perf_counter() - start)
    page.goto("about:blank")
    page.close()
    until(lambda: not server.kernels(), 90)
    return seconds


def saved_kb(path: Path, with_state: bool) -> float:
    book = nbformat.read(path, 4)
    NotebookClient(book, store_widget_state=with_state).execute()
    return len(nbformat.writes(book).encode()) / 1000


def measure(loads: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        books = notebooks(Path(scratch))
        flags = ("--port", "0", "--no-browser")
        with (
            Server("serve", str(books["buttons"]), *flags, home=scratch) as plain,
            Server("serve", str(books["widgets"]), *flags, home=scratch) as ours,
        ):
            times = [
                opened(browser, plain, SHOWN["buttons"])
                + opened(browser, ours, SHOWN["widgets"], CHARTS)
                for _ in range(loads + 1)
            ][1:]  # the first fills the server's caches
        buttons, widgets, charts = map(median, zip(*times, strict=True))
        return {
            "open_ratio": widgets / buttons,
            "open_with_charts_ratio": charts / buttons,
            "buttons_s": buttons,
            "widgets_s": widgets,
            "charts_s": charts,
            **{
                f"{name}{'_with_state' if state else ''}_kb": saved_kb(path, state)
                for name, path in books.items()
                for state in (False, True)
            },
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loads", type=int, default=5)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    figures = {name: round(x, 2) for name, x in measure(options.loads).items()}
    print(json.dumps(figures, indent=None if options.json else 1))


if __name__ == "__main__":
    main()
