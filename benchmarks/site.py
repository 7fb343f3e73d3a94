"""The site's play page against the served one, on loopback, in one browser and one run.

The site's host compresses nothing, and every load begins with an empty cache.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page

if not __package__:  # started as a file, which cannot import from the checkout: start as a module
    command = [sys.executable, "-m", "benchmarks.site", *sys.argv[1:]]
    sys.exit(subprocess.call(command, cwd=Path(__file__).parents[1]))

from benchmarks.pages import CLICK_TO_PAINT, reach_my_card
from benchmarks.site_coach import measure_coach
from prophecies.site import building
from tests.harness import Server, chromium, until
from tests.site.hosting import static_host

USABLE = "[data-act=start]"
Figures = dict[str, float]


def loads(
    browser: Browser, urls: dict[str, str], count: int, rest: Callable[[], object]
) -> Figures:
    seconds = defaultdict(list)
    for _ in range(count):
        for name, url in urls.items():
            page = browser.new_page()
            start = time.perf_counter()
            page.goto(url, wait_until="commit")
            page.wait_for_function("css => document.querySelector(css)?.offsetWidth", arg=USABLE)
            seconds[f"{name}_load_s"].append(time.perf_counter() - start)
            page.goto("about:blank")
            page.close()
            rest()
    return {name: median(times) for name, times in seconds.items()}


def taps(pages: dict[str, Page], count: int) -> Figures:
    """Time a card from the click until Python's answer is painted. By then it has been saved."""
    times = defaultdict(list)
    for _ in range(count):
        for page in pages.values():
            reach_my_card(page)
            page.wait_for_selector(".pp-chart svg")
        for name, page in pages.items():
            time.sleep(0.7)  # a person looks first, and the last card has landed
            _, answer = page.evaluate(CLICK_TO_PAINT, [".legal", ".pp-page", "data-serial"])
            times[f"{name}_tap_ms"].append(answer)
            reach_my_card(page)  # so that its bots do not slow the other page
    return {name: median(each) for name, each in times.items()}


def megabytes(processes: list[psutil.Process]) -> float:
    return sum(process.memory_full_info().uss for process in processes) / 1e6


def memory(url: str, server: Server | None = None) -> tuple[float, float]:
    """Return the memory that one tab and its kernel alone hold, before and after a hint."""
    with chromium() as browser:
        (page := browser.new_page()).goto(url)
        found = []
        for has_hint in (False, True):
            reach_my_card(page)
            page.wait_for_selector(".pp-chart svg")
            if has_hint:
                page.select_option("[data-change=set_coach]", "hints")
                page.wait_for_selector("[data-act=hint]", timeout=180_000)
            page.request_gc()
            page.wait_for_timeout(3000)
            children = psutil.Process().children(recursive=True)
            commands = {each: each.as_dict(["cmdline"], [])["cmdline"] for each in children}
            tabs = [each for each, words in commands.items() if "=renderer" in " ".join(words)]
            tab = max(megabytes([each]) for each in tabs)
            found.append(tab + megabytes(server.kernels() if server else []))
        page.goto("about:blank")
    return found[0], found[1]


def measure(load_count: int, tap_count: int, hint_rounds: int) -> Figures:
    with tempfile.TemporaryDirectory() as scratch:
        folder, file = Path(scratch, "site"), Path(scratch, "site.html")
        found: Figures = {
            "folder_mb": building.write(folder, {}) / 1e6,
            "one_file_mb": building.write(file, {}) / 1e6,
        }
        serving = Server("serve", "--port", "0", "--no-browser", home=Path(scratch, "home"))
        with serving as server, static_host(folder) as host:

            def rest() -> None:
                until(lambda: not server.kernels(), 90)

            urls = {
                "served": server.at("play?new=1"),
                "site": f"{host.url}#/play?new=1",
                "one_file": f"{file.as_uri()}#/play?new=1",
            }
            with chromium() as browser:
                pages = {name: browser.new_page() for name in ("served", "site")}
                for name, page in pages.items():
                    page.goto(urls[name])
                    reach_my_card(page)
                # The service worker's download begins at once, but no move waits for it.
                pages["site"].wait_for_function("navigator.serviceWorker.controller")
                awaited = takewhile(lambda sent: sent[0] != "/service.js", host.sent)
                found["awaited_mb"] = sum(size for _, size in awaited) / 1e6
                found["first_visit_mb"] = sum(size for _, size in host.sent) / 1e6
                found |= taps(pages, tap_count)
                for page in pages.values():
                    page.goto("about:blank")
                rest()
                found |= loads(browser, urls, load_count, rest)
                found |= measure_coach(browser, host.url, hint_rounds)
            found["site_mb"], found["site_with_coach_mb"] = memory(urls["site"])
            found["served_mb"], found["served_with_coach_mb"] = memory(urls["served"], server)
    return found | {
        "load_ratio": found["site_load_s"] / found["served_load_s"],
        "one_file_load_ratio": found["one_file_load_s"] / found["served_load_s"],
        "tap_ratio": found["site_tap_ms"] / found["served_tap_ms"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loads", type=int, default=5)
    parser.add_argument("--taps", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=10, help="in which to time every hint")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    found = measure(options.loads, options.taps, options.rounds)
    figures = {name: round(x, 2) for name, x in found.items()}
    print(json.dumps(figures, indent=None if options.json else 1))


if __name__ == "__main__":
    main()
