"""The Altair charts. Each is built on named data, which `progress` supplies."""

from functools import partial

import altair as alt

from prophecies.drawing.altair_base import (
    GOLD,
    OfflineChart,
    bands,
    layered,
    player_lines,
    source,
    whole_numbers,
)
from prophecies.games.biblical.engine.cards import TARGETS


def _race(title: str, finish_line: bool) -> OfflineChart:
    """A stepped line for each player, over a band for each turn that can be clicked."""
    integers = whole_numbers(tickCount=6)
    x = alt.X("turn:Q", title="Turn", scale=alt.Scale(nice=False, zero=False), axis=integers)
    counting = alt.Axis(values=[0, *TARGETS], format="d") if finish_line else integers
    y = alt.Y("height:Q", title=title, scale=alt.Scale(nice=False, padding=8), axis=counting)
    spans = (
        source("span")
        .transform_calculate(jump="sequence(datum.last + 1)")
        .transform_flatten(["jump"])
        .transform_calculate(turn="datum.jump - 0.5", end="datum.jump + 0.5")
    )
    finish = (
        source("span")
        .transform_calculate(height="datum.goal")
        .mark_rule(color=GOLD, strokeDash=[4, 4], opacity=1 if finish_line else 0, aria=False)
        .encode(y=y)
    )
    gap, tooltip = "0.018 * max(datum.goal, 2)", ["player:N", "turn:Q", "count:Q"]
    drawn = player_lines(x, y, "count", gap, tooltip, interpolate="step-after")
    return layered(bands(spans, x, "datum.jump == datum.now"), finish, *drawn, height=150)


CHARTS = {
    "progress": partial(_race, "Fulfilled", finish_line=True),
    "attached": partial(_race, "Cards", finish_line=False),
}
