"""How long Python takes to draw a frame of Play and of Replay, in each language."""

import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from statistics import mean, median
from unittest.mock import patch

import prophecies
from prophecies.api.game import runner_of
from prophecies.pages.context import Context
from prophecies.pages.framework.session import Session
from prophecies.pages.play.game import PlayPage
from prophecies.pages.routes import open_page
from prophecies.tables.jobs import AtOnce


def timed_frames(language: str, seed: int) -> Iterator[tuple[str, float]]:
    """Play a game and replay it. Each frame is drawn once, so caches help only as in real use."""

    def drawn() -> float:
        start = time.perf_counter()
        frame = session.frame()
        seconds = time.perf_counter() - start
        assert not frame["notice"] and "sv-table" in frame["html"]
        return 1000 * seconds

    context = Context(AtOnce())
    game = prophecies.new_game(4, bots=dict.fromkeys((1, 2, 3), "easy"), seed=seed)
    page, table = PlayPage(context, game), runner_of(game).table
    session = Session(page, partial(open_page, context))
    session.language = language
    while not game.finished:
        yield "play", drawn()
        if not table.advance():
            table.submit(0, game.moves(0)[seed % len(game.moves(0))])
    session.open(open_page(context, *page.replay()))
    session.frame()
    for step in range(1, game.steps + 1):
        session.act({"name": "seek", "arg": step, "token": session._token})
        yield "replay", drawn()


def measure(languages: list[str], games: int) -> dict[str, float]:
    """Give the first language's mean time for a frame, and the others' ratios to it."""
    means = defaultdict[tuple[str, str], list[float]](list)
    for seed in range(games):
        for language in languages:
            times = defaultdict[str, list[float]](list)
            with (
                tempfile.TemporaryDirectory() as home,
                patch.dict(os.environ, PROPHECIES_HOME=home),
            ):
                for page, ms in timed_frames(language, seed):
                    times[page].append(ms)
            for page, each in times.items():
                means[page, language].append(mean(each))
    figures = {}
    for page in ("play", "replay"):
        baseline = means[page, languages[0]]
        figures[f"{page}_frame_ms"] = median(baseline)
        for language in languages[1:]:
            pairs = zip(means[page, language], baseline, strict=True)
            figures[f"{page}_frame_{language}_ratio"] = median(own / base for own, base in pairs)
    return figures
