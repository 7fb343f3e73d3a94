"""What every Altair chart shares. Importing this imports Altair, which is slow."""

from typing import Any

import altair as alt

from prophecies.drawing.theme import SEAT_COLOURS

GOLD = "#d9a72e"
_BY_SEAT = alt.EncodingSortField("seat", op="min")
# A legend with no entry and no title has no size, and then Vega draws no axes either.
_LEGEND = alt.Legend(
    orient="top",
    title=" ",
    titleFontSize=0,
    titlePadding=0,
    labelLimit=52,
    columnPadding=8,
    offset=6,
)


class OfflineChart(alt.LayerChart):
    """A layered chart that shows in a notebook without Altair's usual call to a CDN."""

    def _repr_mimebundle_(self, *args: Any, **kwargs: Any) -> Any:
        if alt.renderers.active != "default":
            return super()._repr_mimebundle_(*args, **kwargs)
        with alt.renderers.enable("svg"):
            return super()._repr_mimebundle_(*args, **kwargs)


def source(name: str = "rows") -> alt.Chart:
    """Start a layer on named data, so that one cached spec serves every game."""
    return alt.Chart(alt.NamedData(name))


def by_player() -> alt.Color:
    return alt.Color(
        "player:N",
        sort=_BY_SEAT,
        scale=alt.Scale(range=list(SEAT_COLOURS)),
        legend=_LEGEND,
    )


def bands(spans: alt.Chart, x: alt.X, current: str) -> alt.Chart:
    """Draw bands from x to `end` that can be clicked. Only the current one shows."""
    drawn: alt.Chart = spans.mark_rect(color=GOLD, aria=False)
    opacity = alt.condition(current, alt.value(0.16), alt.value(0.001))
    return drawn.encode(x=x, x2="end:Q", opacity=opacity)


def player_lines(
    x: alt.X, y: alt.Y, value: str, gap: float | str, tooltip: list[str], **line: Any
) -> list[alt.Chart]:
    """Draw each player's line and points, at a `height` shifted so that none hides another."""
    height = f"datum.{value} + (datum.last / 2 - datum.seat) * {gap}"
    base = source().transform_joinaggregate(last="max(seat)").transform_calculate(height=height)
    shape = alt.Shape("player:N", sort=_BY_SEAT, legend=_LEGEND)
    return [
        base.mark_line(strokeWidth=2.2, aria=False, **line).encode(x, y, by_player().legend(None)),
        base.mark_point(filled=True, size=55, opacity=1, aria=False).encode(
            x, y, by_player(), shape, tooltip=tooltip
        ),
    ]


def layered(*layers: alt.Chart, height: int | alt.Step = 170) -> OfflineChart:
    config = {
        "view": {"stroke": None},
        "font": "system-ui, sans-serif",
        "axis": {"labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": "normal"},
        "legend": {"labelFontSize": 12, "symbolOpacity": 1},
    }
    # With a scale of its own, a layer's colour and shape share one legend.
    own = alt.Resolve(scale=alt.ScaleResolveMap(color="independent", shape="independent"))
    return OfflineChart(layer=list(layers), width=420, height=height, config=config, resolve=own)


def answers() -> OfflineChart:
    """Draw how many pupils gave each answer, with the right ones in green."""
    order = alt.EncodingSortField("order", op="min")
    base = source().encode(
        alt.X(
            "pupils:Q", title=None, axis=None, scale=alt.Scale(domainMin=0, padding=14, nice=False)
        ),
        alt.Y("answer:N", title=None, sort=order).axis(labelLimit=190, ticks=False, labelPadding=6),
        tooltip=["answer:N", "pupils:Q"],
    )
    colour = alt.condition("datum.right", alt.value("#4cc38a"), alt.value("#8f86c9"))
    bars = base.mark_bar(cornerRadiusEnd=3).encode(color=colour)
    counts = base.mark_text(align="left", dx=4, fontSize=13, aria=False).encode(text="pupils:Q")
    return layered(bars, counts, height=alt.Step(26))
