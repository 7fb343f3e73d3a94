import json

import altair as alt
import pytest
import vl_convert

import prophecies
from prophecies import lab

pytestmark = pytest.mark.slow
MINE = alt.Chart(alt.InlineData(values=[{"trick": 1234.5}])).mark_rule().encode(x="trick:Q")


def test_ones_own_charts_share_one_vega_and_keep_their_locale():
    with alt.renderers.enable("default", embed_options={"formatLocale": "de-DE"}):
        prophecies.offline_charts()
        shown, _ = alt.renderers.get()(MINE.to_dict())
        first, second = alt.JupyterChart(MINE), alt.JupyterChart(MINE)
    assert "application/vnd.jupyter.widget-view+json" in shown
    assert ">1.200<" in shown["image/svg+xml"]
    assert first.embed_options["config"]["locale"]["number"]["decimal"] == ","
    assert first._esm == second._esm and len(json.dumps(first.get_state())) < 5_000


def tables(chart):
    return {json.dumps(rows) for rows in chart.to_dict(validate=False)["datasets"].values()}


def test_our_charts_combine_and_each_keeps_its_own_rows():
    game = prophecies.sample("joint-finish")
    early, late, scores = game.chart(step=20), game.chart(), game.chart("scores")
    for other in (scores, lab.share_chart({"a": [1, 2]}), MINE):
        for both in (early | other, early & other, early + other, other | early):
            assert tables(both) == tables(early) | tables(other)
    assert tables(MINE + early) == tables(MINE) | tables(early)
    three = ((early | late) & (scores + MINE.properties(width=99))).configure_axis(grid=False)
    assert three.to_dict()["config"]["axis"] == early.to_dict()["config"]["axis"] | {"grid": False}
    assert "image/svg+xml" in three._repr_mimebundle_()  # and so it asks for no CDN
    assert vl_convert.vegalite_to_svg(three.to_dict()).count("Cubes fulfilled<") == 2
