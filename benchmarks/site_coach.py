"""The site's coach against numba's on one thread, on the same positions. site.py runs this."""

import os
import pickle
import time
from collections import defaultdict
from statistics import median
from unittest.mock import patch

from playwright.sync_api import Browser, Page

import prophecies
from benchmarks.pages import CLICK_TO_PAINT
from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.files import links

# Gives a job to the worker that was started last, and times it until its pickled answer is back.
THINKER = """Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    let done;
    this.addEventListener("message", (event) => {
      if (event.data.id !== "timed") return;
      event.stopImmediatePropagation();
      done(event.data);
    });
    window.timed = async (job) => {
      const [values, start] = [["prophecies.site.jobs:step", -1, new Uint8Array(job)], performance.now()];
      this.postMessage({ id: "timed", task: "call", values });
      const { result } = await new Promise((resolve) => (done = resolve));
      return [performance.now() - start, [...result]];
    };
  }
};"""  # noqa: E501
NEXT_CARD = ['[data-key~="ArrowRight"]', ".pp-page", "data-serial"]


def steps_ms(page: Page, count: int = 8) -> float:
    times = []
    for _ in range(count):
        times.append(page.evaluate(CLICK_TO_PAINT, NEXT_CARD)[1])
        time.sleep(0.1)
    return float(median(times))


def hints(page: Page, rounds: int) -> dict[str, float]:
    """Time each of North's hints in some first rounds, there and here in turn."""
    kit, times = catalog.kit_for("seven"), defaultdict(list)
    assert kit.coach
    kit.coach.warm_up()
    for seed in range(rounds):
        game = prophecies.new_game(4, bots=dict.fromkeys((1, 2, 3), "easy"), seed=seed)
        while (view := game.view(0)).round.number == 1 and 0 in view.awaited:
            job = pickle.dumps((kit.bots.hints, (view, names := record_of(game).names), {}))
            there_ms, outcome = page.evaluate("job => timed(job)", list(job))
            start = time.perf_counter()
            here = kit.bots.hints(view, names)
            here_ms = 1000 * (time.perf_counter() - start)
            assert pickle.loads(bytes(outcome)) == (here, None)
            if len(here) > 1:
                times["bid" if view.bidding else "card"].append((there_ms, here_ms))
            game.play(here[0].move)
    found = {}
    for kind, pairs in times.items():
        found[f"site_{kind}_hint_ms"] = median(there for there, _ in pairs)
        found[f"numba_{kind}_hint_ms"] = median(here for _, here in pairs)
        found[f"{kind}_hint_ratio"] = median(there / here for there, here in pairs)
    return found


def measure_coach(browser: Browser, url: str, rounds: int) -> dict[str, float]:
    (page := browser.new_page()).add_init_script(THINKER)
    bots = dict.fromkeys(range(4), "easy")
    record = record_of(prophecies.new_game(4, bots=bots, seed=rounds))
    page.goto(f"{url}#/replay?link={links.packed(record)}")
    page.wait_for_selector(".pp-chart svg")
    start = time.perf_counter()
    page.locator("[data-act=review]").first.click()
    page.wait_for_selector(".pp-mistakes", timeout=180_000)
    found = {"first_review_s": time.perf_counter() - start}
    page.select_option("[data-change=watch_as]", "1")
    found["step_ms"] = steps_ms(page)
    page.locator("[data-act=review]").first.click()
    found["step_in_a_review_ms"] = steps_ms(page)
    assert not page.locator(".pp-mistakes").count(), "The review ended before the steps did."
    page.wait_for_selector(".pp-mistakes", timeout=180_000)
    with patch.dict(os.environ, NUMBA_NUM_THREADS="1"):
        found |= hints(page, rounds)
    page.close()
    return found
