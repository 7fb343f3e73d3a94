import json
import re

import pytest
import vl_convert

from prophecies.core.rules import Audience
from prophecies.games.seven.board import charts, progress
from tests.games.seven.test_house_rules import played


def view_at(step, **options):
    _, rules, states = played(**options)
    return rules.view(states[step], Audience.PUBLIC)


def drawn(name, data):
    spec = charts.CHARTS[name]().to_dict() | {"datasets": data}
    return vl_convert.vegalite_to_svg(json.dumps(spec))


def axes(svg):
    """The labels that show, across and up."""
    groups = re.findall(r'role-axis-label"[^>]*>(.*?)</g>', svg)
    return [re.findall(r'opacity="1">([^<]*)</text>', group) for group in groups]


def test_before_the_bids_both_charts_have_true_axes():
    view = view_at(1)
    assert axes(drawn("bids", progress.bids(view, "NESW")))[1] == ["0", "1", "2", "3"]
    empty = drawn("chances", {"rows": [], "spans": progress.spans(view)})
    assert axes(empty)[1][-1] == "100%"
    assert int(re.search(r'height="(\d+)"', empty)[1]) > 150


@pytest.mark.parametrize(
    ("options", "rounds", "top", "has_line"),
    [({}, 4, 6, True), ({"rounds": 1}, 1, 5, False), ({"target": 30, "rounds": 6}, 6, 30, True)],
)
def test_the_score_chart_follows_the_house_rules(options, rounds, top, has_line):
    svg = drawn("scores", progress.scores(view_at(-1, **options), "NESW"))
    across, up = axes(svg)
    assert across == [str(n) for n in range(rounds + 1)]
    assert int(up[-1]) >= top and ('stroke-dasharray="4,4"' in svg) == has_line
