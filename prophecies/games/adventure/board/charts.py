"""The Altair charts. Each is built on named data, which `progress` supplies."""

from functools import partial
from typing import Literal

import altair as alt

from prophecies.drawing.altair_base import (
    OfflineChart,
    layered,
    player_lines,
    source,
    whole_numbers,
)


def _by_round(title: str, top: str, join: Literal["linear", "step-after"]) -> OfflineChart:
    """A line for each player, over bands that can be clicked."""
    integers = whole_numbers(tickCount=6)
    x = alt.X("round:Q", title="Round", axis=integers, scale=alt.Scale(nice=False))
    y = alt.Y("height:Q", title=title, axis=integers, scale=alt.Scale(zero=False, nice=False))
    # An unseen point keeps the axes roomy in the first rounds.
    corner = source("spans").transform_calculate(round="10", height=top)
    room = corner.mark_point(opacity=0, size=0, aria=False).encode(x=x, y=y)
    bands = (
        source("spans")
        .transform_calculate(round="datum.jump", end="datum.jump + datum.width")
        .mark_rect(opacity=0.001, aria=False)
        .encode(x=x, x2="end:Q")
    )
    line, points = player_lines(x, y, "value", 0.04, ["player:N", "value:Q"], interpolate=join)
    ends = (
        points.transform_joinaggregate(latest="max(round)")
        .transform_filter("datum.round == datum.latest")
        .mark_point(filled=True, size=70, opacity=1, aria=False)
    )
    return layered(room, bands, line, ends, height=150)


CHARTS = {
    # The better of each character's two battle numbers, unhurt and with standing bonuses.
    "growth": partial(_by_round, "Best battle number", "10", "linear"),
    "artifacts": partial(_by_round, "Artifacts", "datum.target", "step-after"),
    "cubes": partial(_by_round, "Strength + willpower", "12", "step-after"),
}
