"""Playing on in a game with cards that nobody noted."""

import pickle
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prophecies
from prophecies import Game, PropheciesError, catalog
from prophecies.api.game import record_of
from prophecies.core.rules import Audience
from tests.made import SHEETS

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
WITH_GAPS = ["own-hand-only", "played-cards-only", "stops-mid-trick"]


@cache
def sheet(name):
    return record_of(prophecies.load(SHEETS / "clean" / f"{name}.csv"))


def concealed(kind, moves, viewer):
    game, rng = prophecies.new_game(3, game=kind, seed=moves), Random(moves)
    for _ in range(moves):
        game.play(rng.choice(game.moves()))
    record = record_of(game)
    conceal = catalog.kit_for(kind).engine.conceal
    return replace(record, events=conceal(catalog.rules_for(record), record.events, viewer))


def cut(name, step):
    return replace(sheet(name), events=sheet(name).events[:step])


def downloads(kinds):
    viewers = st.sampled_from([0, Audience.PUBLIC])
    return st.builds(concealed, st.sampled_from(kinds), st.integers(0, 12), viewers)


CUT_SHEETS = st.builds(cut, st.sampled_from(WITH_GAPS), st.integers(0, 6) | st.integers(0, 170))


def play_on(record, bot, moves):
    players = (replace(who, bot=bot if seat else "") for seat, who in enumerate(record.players))
    game = Game(replace(record, players=tuple(players)), seed=1)
    for _ in range(moves):
        with suppress(PropheciesError):
            game.play(next(iter(game.moves()), "R1"))
    assert record_of(game).events[: len(record.events)] == record.events
    return game


@given(CUT_SHEETS | downloads(list(catalog.GAMES)), st.integers(0, 2), st.integers(0, 12))
def test_no_method_raises_a_raw_error(tmp_path, record, choice, moves):
    bot = ["", "random", catalog.kit_for(record.game).bots.default][choice]
    game = play_on(record, bot, moves)
    assert pickle.loads(pickle.dumps(game)).history == game.copy().history
    game.comment(repr(game) + game._repr_html_()[:9] + game.position()._repr_svg_()[:9])
    for call in (
        game.view,
        game.result,
        game.to_frame,
        lambda: game.save(tmp_path / "a.json"),
        lambda: game.save(tmp_path / "a.csv"),
        lambda: prophecies.imagine(game.view(0)).save(tmp_path / "a.json"),
        game.undo,
    ):
        with suppress(PropheciesError):
            call()


@pytest.mark.slow
@settings(max_examples=12)
@given(CUT_SHEETS | downloads(list(catalog.GAMES)), st.sampled_from(["medium", "expert"]))
def test_nor_does_the_coach(record, bot):
    game = play_on(replace(record, events=record.events[:12]), bot, 2)
    for call in (game.hint, game.odds, lambda: game.review(1)):
        with suppress(PropheciesError):
            call()


def test_a_bot_bids_blind_and_then_waits_for_its_cards():
    game = play_on(concealed("seven", 0, 0), "easy", 5)
    assert game.view(0).bids[1:] == ((3, 2, 2), (3, 2, 2)) and game.moves() == []
    with pytest.raises(prophecies.IllegalMove, match="nobody noted the cards"):
        game.play("R1")
    assert prophecies.imagine(game.view(0)).moves()
