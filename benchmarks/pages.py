"""The play page against a Voilà page with one ipywidgets Button, on one server in one run.

Both pages get our template, so the baseline is spared the stock one's style sheets too.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import Browser, Page

if not __package__:  # started as a file, which cannot import from the checkout: start as a module
    command = [sys.executable, "-m", "benchmarks.pages", *sys.argv[1:]]
    sys.exit(subprocess.call(command, cwd=Path(__file__).parents[1]))

from benchmarks import frames
from prophecies import bundled
from prophecies.core import languages
from tests.harness import Server, chromium, until

BUTTON = """
import ipywidgets
button = ipywidgets.Button(description="0")
button.on_click(lambda _: setattr(button, "description", str(int(button.description) + 1)))
button
"""
SERVE = (
    "import sys, prophecies.server.dashboards as d; "
    "d.PAGES['button'] = 'button.ipynb'; "
    "d.KernelPage.max_kernels = 200; "  # a class's baseline opens a page for each pupil
    "import prophecies.server.voila_app as v; v.START_SECONDS = 60; "  # give up a lost one sooner
    "d.run(0, False, sys.argv[1])"
)
# From the click until the frame after each of two changes: any change, and Python's answer.
CLICK_TO_PAINT = """([clicked, watched, answer]) => {
  const painted = (changes) => new Promise((done) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    observer.observe(document.querySelector(watched), changes);
  });
  const any = { subtree: true, childList: true, characterData: true };
  const both = Promise.all([painted(any), painted(answer ? { attributeFilter: [answer] } : any)]);
  const start = performance.now();
  document.querySelector(clicked).click();
  return both;
}"""


def with_button(folder: Path) -> Path:
    """Copy the notebooks, and add the baseline."""
    notebooks = Path(shutil.copytree(bundled.NOTEBOOKS, folder / "notebooks"))
    notebook = nbformat.read(notebooks / "play.ipynb", 4)
    notebook.cells = [nbformat.v4.new_code_cell(BUTTON)]
    nbformat.write(notebook, notebooks / "button.ipynb")
    return notebooks


def load(browser: Browser, server: Server, path: str, usable: str) -> float:
    page = browser.new_page()  # with an empty cache
    start = time.perf_counter()
    page.goto(server.at(path), wait_until="commit")
    page.wait_for_function("selector => document.querySelector(selector)?.offsetWidth", arg=usable)
    seconds = time.perf_counter() - start
    page.goto("about:blank")
    page.close()
    until(lambda: not server.kernels(), 90)
    return seconds


def reach_my_card(page: Page) -> None:
    """Start games, bid and deal until there is a card to play."""
    steps = (
        ".main[data-arg=seal]",
        ".sv-drop",
        "[data-act=resume]",
        "[data-act=start]",
        "[data-act=play_again]",
    )
    while (
        page.wait_for_selector(", ".join((".legal", *steps))) and not page.locator(".legal").count()
    ):
        serial = page.get_attribute(".pp-page", "data-serial")
        if page.locator("[data-change=set_pace]").count() and "pace=fast" not in page.url:
            page.select_option("[data-change=set_pace]", "fast")
        else:
            page.locator(next(step for step in steps if page.locator(step).count())).first.click()
        page.wait_for_selector(f'.pp-page:not([data-serial="{serial}"])')


def measure(loads: int, clicks: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        notebooks = with_button(Path(scratch))
        with Server(str(notebooks), home=scratch, command=(sys.executable, "-c", SERVE)) as server:
            play, plain = browser.new_page(), browser.new_page()
            play.goto(server.at("play"))
            plain.goto(server.at("button"))
            plain.wait_for_selector(".widget-button")
            card_ms, answer_ms, button_ms = [], [], []
            for _ in range(clicks):
                reach_my_card(play)
                play.wait_for_selector(".pp-chart svg")
                time.sleep(0.7)  # a person looks first, and the last card has landed
                button_ms.append(plain.evaluate(CLICK_TO_PAINT, [".widget-button"] * 2)[1])
                time.sleep(0.1)
                first, answer = play.evaluate(CLICK_TO_PAINT, [".legal", ".pp-page", "data-serial"])
                card_ms.append(first)
                answer_ms.append(answer)
            reach_my_card(play)
            for page in (play, plain):
                page.goto("about:blank")
            until(lambda: not server.kernels(), 90)
            play_s, button_s = [], []
            for _ in range(loads):
                button_s.append(load(browser, server, "button", ".widget-button"))
                play_s.append(load(browser, server, "play", ".legal"))
    return {
        "load_ratio": median(play_s) / median(button_s),
        "play_load_s": median(play_s),
        "button_load_s": median(button_s),
        "card_moves_ratio": median(card_ms) / median(button_ms),
        "card_moves_ms": median(card_ms),
        "card_answered_ratio": median(answer_ms) / median(button_ms),
        "card_answered_ms": median(answer_ms),
        "button_click_ms": median(button_ms),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loads", type=int, default=7)
    parser.add_argument("--clicks", type=int, default=30)
    parser.add_argument("--games", type=int, default=9, help="in which frames are timed")
    parser.add_argument("--frames", action="store_true", help="time only those, with no browser")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    found = {} if options.frames else measure(options.loads, options.clicks)
    found |= frames.measure(list(languages.names()), options.games)
    figures = {name: round(x, 2) for name, x in found.items()}
    print(json.dumps(figures, indent=None if options.json else 1))


if __name__ == "__main__":
    main()
