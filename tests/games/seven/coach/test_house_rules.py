"""With open hands the coach gives hints and reviews, but no chance of anything."""

import re

import pytest

import prophecies
from prophecies.api import reviews
from prophecies.api.game import record_of
from prophecies.core.errors import PropheciesError
from prophecies.games.seven.coach import kit
from prophecies.games.seven.coach.report import report

BOTS = {1: "easy", 2: "medium"}


@pytest.mark.parametrize("is_open", [False, True])
def test_only_hidden_hands_have_odds(is_open):
    game = prophecies.new_game(3, bots=BOTS, seed=1, options={"open_hands": is_open, "rounds": 1})
    said = []
    while not game.finished:
        view, table = game.view(), game.hint()
        hints = kit.hints(view, game.players)
        assert all((hint.win is None and not hint.odds) == is_open for hint in hints)
        assert (table[["by_7", "by_10", "win"]].isna() == is_open).all(axis=None)
        assert ("%" in kit.odds(view, hints, ())) != is_open
        said += table.reason.tolist()
        game.play(hints[len(hints) // 2].move)
    assert bool(re.search(r"\d%", " ".join(said))) != is_open
    found = reviews.review(record_of(game), 0)
    read = report(found, game.players)
    assert read.mistakes and list(map(str, read.parts)) == ["Round 1"] and not read.missing
    chances = [read.charts, read.turning_point, "win_cost" in found["decisions"][0]]
    assert set(map(bool, chances)) == {not is_open}
    assert all((move.best.win is None) == is_open for move in read.moves)
    assert all(
        str(m.best.reason) in "".join(reviews.told(record_of(game), found)) for m in read.moves
    )


def test_odds_are_refused_with_open_hands():
    with pytest.raises(PropheciesError, match="open hands"):
        prophecies.new_game(3, options={"open_hands": 1}).odds()


def test_a_review_of_a_late_round_reads_back():
    bots = dict.fromkeys(range(3), "easy")
    game = prophecies.new_game(3, bots=bots, seed=1, options={"target": 1000, "rounds": 9})
    views = [game.position(step, 0).view for step in range(game.steps + 1)]
    last = [step for step, view in enumerate(views) if view.round.number == 9]
    made = {
        n: game.history[step][1] for n, step in enumerate(last[:-1]) if game.history[step][0] == 0
    }
    found = kit.review([views[step] for step in last], made, 1, game.players)
    assert list(map(str, report(found, game.players).parts)) == ["Round 9"]
