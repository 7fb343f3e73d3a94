"""A chart of the race ends at its own game's target."""

import pytest
import vl_convert

import prophecies
from tests.games.seven.test_charts import axes


@pytest.mark.parametrize("target", [1, 2, 4])
@pytest.mark.parametrize(
    ("kind", "option", "chart"),
    [
        ("adventure", "artifacts", "artifacts"),
        ("biblical", "target", "progress"),
        ("seven", "target", "scores"),
    ],
)
def test_the_axis_runs_from_nothing_to_the_target(kind, option, chart, target):
    game = prophecies.new_game(3, game=kind, options={option: target}, seed=1)
    labels = axes(vl_convert.vegalite_to_svg(game.chart(chart).to_json()))[1]
    assert (labels[0], labels[-1]) == ("0", str(target))


@pytest.mark.parametrize("target", [1, 2])
@pytest.mark.parametrize(
    ("kind", "option", "chart"),
    [("adventure", "artifacts", "artifacts"), ("seven", "target", "scores")],
)
def test_a_short_axis_names_each_number_once(kind, option, chart, target):
    game = prophecies.new_game(3, game=kind, options={option: target}, seed=1)
    labels = axes(vl_convert.vegalite_to_svg(game.chart(chart).to_json()))[1]
    assert list(filter(None, labels)) == [str(number) for number in range(target + 1)]
