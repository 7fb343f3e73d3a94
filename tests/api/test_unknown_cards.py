"""Playing on in a game with cards that nobody noted."""

import pickle
from contextlib import nullcontext
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import example, given, settings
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


@cache
def move_of_chance(kind):
    """It can be read, and no player may ever make it."""
    return next(event.move for event in concealed(kind, 12, 0).events if event.seat is None)


def play_on(record, bot, moves):
    """Make the people's moves. When they have none, the bots still move, and a move is refused."""
    players = (replace(who, bot=bot if seat else "") for seat, who in enumerate(record.players))
    game = Game(replace(record, players=tuple(players)), seed=1)
    for _ in range(moves):
        able = [seat for seat in game.awaited if not (bot and seat) and game.moves(seat)]
        if able:
            steps, move = game.steps, game.moves(able[0])[0]
            game.play(move, able[0])
            assert (able[0], move) in game.history[steps:]
        else:
            with pytest.raises(prophecies.IllegalMove):
                game.play(move_of_chance(record.game))
    assert record_of(game).events[: len(record.events)] == record.events
    return game


def works_if(is_possible):
    return nullcontext() if is_possible else pytest.raises(PropheciesError)


@given(CUT_SHEETS | downloads(list(catalog.GAMES)), st.integers(0, 2), st.integers(0, 12))
def test_each_method_works_or_has_a_cause_to_refuse(tmp_path_factory, record, choice, moves):
    bot = ["", "random", catalog.kit_for(record.game).bots.default][choice]
    game, folder = play_on(record, bot, moves), tmp_path_factory.mktemp("saved")
    is_seven, history = record.game == "seven", game.history
    assert pickle.loads(pickle.dumps(game)).history == game.copy().history == history
    game.comment(repr(game) + game._repr_html_()[:9] + game.position()._repr_svg_()[:9])
    assert game.result()["finished"] == game.finished
    assert len(game.to_frame().columns) > 1
    with works_if(game.awaited):
        assert game.view().seat == game.awaited[0]
    game.save(folder / "a.json")
    assert prophecies.load(folder / "a.json").history == history
    with works_if(is_seven):
        game.save(folder / "a.csv")
        assert prophecies.load(folder / "a.csv").result() == game.result()
    with works_if(is_seven):
        prophecies.imagine(game.view(0)).save(folder / "b.json")
        imagined = prophecies.load(folder / "b.json").view(0)
        assert imagined.tricks == game.view(0).tricks
    by_people = [n for n, (seat, _) in enumerate(history) if seat == 0 or (seat and not bot)]
    with works_if(by_people):
        game.undo()
    assert game.history == history[: max(by_people, default=None)]


def is_whole(game, seat):
    view = game.view(seat)
    return len(view.hand) + len(view.round.played(seat)) == 10


@pytest.mark.slow
@settings(max_examples=12)
@given(CUT_SHEETS | downloads(list(catalog.GAMES)), st.sampled_from(["medium", "expert"]))
@example(cut("own-hand-only", 12), "expert")
@example(cut("played-cards-only", 12), "medium")
@example(cut("stops-mid-trick", 12), "medium")
def test_the_coach_answers_whenever_it_knows_the_hand(record, bot):
    game = play_on(replace(record, events=record.events[:12]), bot, 2)
    is_seven = record.game == "seven"
    with works_if(game.moves() and (not is_seven or is_whole(game, game.awaited[0]))):
        assert sorted(game.hint().move) == sorted(map(str, game.moves()))
    with works_if(is_seven):
        odds = game.odds()
        assert tuple(odds.player) == game.players and odds.by_10.between(0, 1).all()
    with works_if(is_seven and is_whole(game, 1)):
        assert len(game.review(1)) >= 1


def test_a_bot_bids_blind_and_then_waits_for_its_cards():
    game = play_on(concealed("seven", 0, 0), "easy", 5)
    assert game.view(0).bids[1:] == ((3, 2, 2), (3, 2, 2)) and game.moves() == []
    with pytest.raises(prophecies.IllegalMove, match="nobody noted the cards"):
        game.play("R1")
    assert prophecies.imagine(game.view(0)).moves()
