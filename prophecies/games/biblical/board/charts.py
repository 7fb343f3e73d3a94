"""The Altair charts. Each is built on named data, which `progress` supplies."""

import altair as alt

from prophecies.drawing.altair_base import (
    GOLD,
    OfflineChart,
    layered,
    player_lines,
    source,
)
from prophecies.games.biblical.engine.cards import TARGETS


def _race(title: str, finish_line: bool) -> OfflineChart:
    """A stepped line for each player, over a band for each turn that can be clicked."""
    integers = alt.Axis(tickMinStep=1, format="d", tickCount=6)
    x = alt.X("turn:Q", title="Turn", scale=alt.Scale(nice=False, zero=False), axis=integers)
    counting = alt.Axis(values=[0, *TARGETS], format="d") if finish_line else integers
    y = alt.Y("height:Q", title=title, scale=alt.Scale(nice=False, padding=8), axis=counting)
    bands = (
        source("span")
        .transform_calculate(jump="sequence(datum.last + 1)")
        .transform_flatten(["jump"])
        .transform_calculate(turn="datum.jump - 0.5", end="datum.jump + 0.5")
        .mark_rect(color=GOLD, aria=False)
        .encode(
            x=x,
            x2="end:Q",
            opacity=alt.condition("datum.jump == datum.now", alt.value(0.16), alt.value(0.001)),
        )
    )
    finish = (
        source("span")
        .transform_calculate(height="datum.goal")
        .mark_rule(color=GOLD, strokeDash=[4, 4], opacity=int(finish_line), aria=False)
        .encode(y=y)
    )
    lines = source().transform_calculate(height="datum.count + datum.nudge").encode(x=x, y=y)
    drawn = player_lines(lines, ["player:N", "turn:Q", "count:Q"], interpolate="step-after")
    return layered(bands, finish, *drawn, height=150)


def progress() -> OfflineChart:
    """Prophecies fulfilled after each turn, against the target."""
    return _race("Fulfilled", finish_line=True)


def attached() -> OfflineChart:
    """Cards attached so far, from the hand or by asking."""
    return _race("Cards", finish_line=False)


CHARTS = {chart.__name__: chart for chart in (progress, attached)}
