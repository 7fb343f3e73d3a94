"""`hint`, `odds` and `review` in Seven Prophecies."""

import json

import pytest

import prophecies
from prophecies.cli import main

ODDS = ["by_7", "by_8", "by_9", "by_10"]


def test_a_hint_rates_every_bid_with_its_odds():
    game = prophecies.new_game(3, seed=1)
    hints = game.hint("East")
    assert sorted(hints.move) == sorted(game.moves("East"))
    assert hints.win.is_monotonic_decreasing and hints.margin[0] == 0
    assert all(hints.reason) and (hints[ODDS].diff(axis=1).fillna(0) >= 0).all(axis=None)
    game.play(hints.move[0], "East")
    with pytest.raises(prophecies.IllegalMove, match="not East's move"):
        game.hint("East")


def test_advice_depends_on_the_view_and_the_seed_alone():
    one = prophecies.setup(3, hands={2: "R1 R9"}, future="R", lead=0, cards="R5 R6", seed=1)
    other = prophecies.imagine(one.view(), seed=2)
    assert one.view(0) != other.view(0)
    for ask in (prophecies.Game.hint, prophecies.Game.odds, prophecies.Game.review):
        assert ask(one, "South", seed=3).equals(ask(other, "South", seed=3))
        assert not ask(one, "South", seed=3).equals(ask(one, "South", seed=4))
    assert sorted(one.hint().move) == sorted(map(str, one.moves()))
    assert list(one.odds().player) == list(one.players)


def test_a_hinted_card_prints_as_text_and_equals_both_the_card_and_the_text():
    game = prophecies.setup(3, hands={2: "R1 R9"}, future="R", lead=0, cards="R5 R6", seed=1)
    hints, nine = game.hint(), prophecies.Card.parse("R9")
    assert all(move in game.moves() for move in hints.move) and " R9" in str(hints.move)
    for same in (nine, "R9"):
        assert list(hints.move[hints.move == same]) == [same]
        assert len(hints[hints.move != same]) == len(hints) - 1


def test_the_odds_before_a_bid_are_those_of_the_best_bid():
    game = prophecies.new_game(4, bots=dict.fromkeys((1, 2, 3), "easy"), seed=2)
    assert game.odds().by_10[0] == pytest.approx(game.hint().by_10[0], abs=0.05)


def test_a_finished_round_has_certain_odds():
    game = prophecies.sample("joint-finish")
    assert list(game.odds().points) == game.result()["rounds"][-1]["points"]


def test_the_review_is_the_commands(tmp_path, capsys):
    game = prophecies.setup(3, cards="R1 R2 R3 G1 G2 G3", seed=1)
    game.save(tmp_path / "a.json")
    main(["review", str(tmp_path / "a.json"), "--player", "East", "--seed", "2", "--json"])
    decisions = json.loads(capsys.readouterr().out)["decisions"]
    assert game.review("East", seed=2).to_dict("records") == decisions
