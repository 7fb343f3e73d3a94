"""What every Altair chart shares. Importing this imports Altair, which is slow."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

import altair as alt
from altair.utils import update_nested

from prophecies.drawing.chart_words import number_signs, word
from prophecies.drawing.svg import japanese_fonts
from prophecies.drawing.theme import SEAT_COLOURS

GOLD = "#d9a72e"
_PUPIL_COLOURS = ("#f2c862", "#6fdde2", "#f99ac8", "#b5dc6a", "#c5b2ff", "#ffab70")
_BY_SEAT = alt.EncodingSortField("seat", op="min")
# A legend with no entry and no title has no size, and then Vega draws no axes either.
_LEGEND = alt.Legend(
    orient="top",
    title=" ",
    titleFontSize=0,
    titlePadding=0,
    columnPadding=8,
    offset=6,
)


_LOCAL = "prophecies config"  # for a chart's language, kept in `usermeta` until the last
_LOOK = {
    "view": {"stroke": None},
    "font": "system-ui, sans-serif",
    "axis": {"labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": "normal"},
    "legend": {"labelFontSize": 12, "labelLimit": 80, "symbolOpacity": 1},
}
# A picture inherits no colours, but it knows whether its page is dark. A chosen background stays.
_AFTER_DARK = """<style>@media (prefers-color-scheme: dark) { .marks:has(> rect[fill="white"]) {
  > rect { fill: #111 }
  text:is([fill="#000"], [fill="black"]) { fill: #eee }
  [stroke="#000"], [stroke="black"] { stroke: #eee }
  [stroke="#ddd"] { stroke: #444 }
} }</style>"""


class _Offline(alt.TopLevelMixin):
    """It shows in a notebook without Altair's usual call to a CDN, also beside another chart."""

    def to_dict(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        """Add our look last, since Altair combines no chart that has a `config`."""
        spec = super().to_dict(*args, **kwargs)
        local = spec.pop("usermeta")[_LOCAL] if _LOCAL in spec.get("usermeta", ()) else {}
        if "$schema" in spec:  # it is part of no other chart
            spec["config"] = update_nested(_LOOK | local, spec.get("config", {}), copy=True)
        return spec

    def _repr_mimebundle_(self, *args: Any, **kwargs: Any) -> Any:
        if alt.renderers.active != "default":
            return super()._repr_mimebundle_(*args, **kwargs)
        with alt.renderers.enable("svg"):
            shown: Any = super()._repr_mimebundle_(*args, **kwargs)
        picture = shown and shown["image/svg+xml"].replace(">", f">{_AFTER_DARK}", 1)
        return shown and shown | {"image/svg+xml": picture}

    def __or__(self, other: Any) -> Any:
        return _Row(hconcat=[self, other])

    def __and__(self, other: Any) -> Any:
        return _Column(vconcat=[self, other])


class _Row(_Offline, alt.HConcatChart): ...


class _Column(_Offline, alt.VConcatChart): ...


class OfflineChart(_Offline, alt.LayerChart):
    def __add__(self, other: Any) -> Self:
        if isinstance(other, alt.Chart | alt.LayerChart):  # Altair layers only charts of one size
            other = other.properties(width=self.width, height=self.height)
        return super().__add__(other)

    def titled(self, title: str) -> Self:
        """Give it a title, and the number signs and the font of the language spoken."""
        font = japanese_fonts(word("place 1") + title) or _LOOK["font"]
        local = {"locale": number_signs(), "font": font}
        return self.properties(title=title, description=title, usermeta={_LOCAL: local})

    def holding(self, tables: dict[str, Any]) -> Self:
        """Put rows in place of their names, which would clash with another chart's."""
        chart = self.copy()
        for part in (chart, *chart.layer):
            if isinstance(part.data, alt.NamedData):
                part.data = alt.InlineData(values=tables[part.data.name])
        return chart


def source(name: str = "rows") -> alt.Chart:
    """Start a layer on named data, so that one cached spec serves every game."""
    return alt.Chart(alt.NamedData(name))


def tips(*fields: str, **formats: str) -> list[alt.Tooltip]:
    """Name each field, such as "player:N", in the viewer's language."""
    names = {field: field.partition(":")[0] for field in fields}
    return [
        alt.Tooltip(field, title=word(name), format=formats.get(name, alt.Undefined))
        for field, name in names.items()
    ]


def whole_numbers(**more: Any) -> alt.Axis:
    """On a short axis Vega ticks halves despite `tickMinStep`, and would round their labels."""
    label = "datum.value % 1 ? '' : datum.label"
    return alt.Axis(tickMinStep=1, format="d", labelExpr=label, **more)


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
    x: alt.X,
    y: alt.Y,
    value: str,
    gap: float | str,
    tooltip: Sequence[str | alt.Tooltip],
    **line: Any,
) -> list[alt.Chart]:
    """Draw each player's line and points, at a `height` shifted so that none hides another."""
    height = f"datum.{value} + (datum.last / 2 - datum.seat) * {gap}"
    base = source().transform_joinaggregate(last="max(seat)").transform_calculate(height=height)
    shape = alt.Shape("player:N", sort=_BY_SEAT, legend=_LEGEND)
    return [
        base.mark_line(strokeWidth=2.2, aria=False, **line).encode(x, y, by_player().legend(None)),
        base.mark_point(filled=True, size=55, opacity=1, aria=False).encode(
            x, y, by_player(), shape, tooltip=list(tooltip)
        ),
    ]


def layered(*layers: alt.Chart, height: int | alt.Step = 170) -> OfflineChart:
    # With a scale of its own, a layer's colour and shape share one legend.
    own = alt.Resolve(scale=alt.ScaleResolveMap(color="independent", shape="independent"))
    return OfflineChart(layer=list(layers), width=420, height=height, resolve=own)


def answers(labelled: bool = True) -> OfflineChart:
    """Draw how many pupils gave each answer, with the right ones in green.

    With no labels, the page draws each answer beside its bar, at the step that class.css knows.
    """
    axis = alt.Axis(labelLimit=190, ticks=False, labelPadding=6) if labelled else None
    order = alt.EncodingSortField("order", op="min")
    base = source().encode(
        alt.X(
            "pupils:Q", title=None, axis=None, scale=alt.Scale(domainMin=0, padding=14, nice=False)
        ),
        alt.Y("answer:N", title=None, sort=order, axis=axis),
        tooltip=tips("answer:N", "pupils:Q"),
    )
    colour = alt.condition("datum.right", alt.value("#4cc38a"), alt.value("#8f86c9"))
    bars = base.mark_bar(cornerRadiusEnd=3, size=24).encode(color=colour)
    counts = base.mark_text(align="left", dx=4, fontSize=13 if labelled else 19, aria=False)
    return layered(bars, counts.encode(text="pupils:Q"), height=alt.Step(28 if labelled else 40))


def debrief(height: int = 196) -> OfflineChart:
    """Draw each pupil's skill against their luck, with a line from each dot to its name."""
    axis = alt.Axis(labelFontSize=14, titleFontSize=15, tickCount=4, grid=False)
    scale = alt.Scale(nice=False)
    x = alt.X("luck:Q", scale=scale, title=f"{word('luck')} →", axis=axis)
    y = alt.Y("skill:Q", scale=scale, title=word("skill axis"), axis=axis)
    shades = alt.Scale(domain=list(range(len(_PUPIL_COLOURS))), range=list(_PUPIL_COLOURS))
    colour = alt.Color("shade:N", scale=shades, legend=None)
    base = source().transform_calculate(
        shade=f"datum.rank % {len(_PUPIL_COLOURS)}",
        zero="0",
        label="datum.pupil + ' · ' + datum.points",
    )
    guide = base.transform_filter("datum.rank == 0").mark_rule(color="#8f86c9", aria=False)
    # Names get smaller where they are many or long, and are never cut.
    fitting = f"min({height} / datum.among / 1.1, max(12, 280 / length(datum.label)))"
    size = alt.ExprRef(f"min({19 if height < 300 else 24}, {fitting})")
    names = base.mark_text(align="left", dx=5, fontSize=size, fontWeight=600, aria=False)
    leaders = base.mark_rule(opacity=0.55, strokeWidth=1.3, strokeDash=[3, 3], aria=False)
    tooltip = tips("pupil:N", "points:Q", "deal:Q", "skill:Q", "luck:Q")
    return layered(
        base.mark_circle(size=230, opacity=1).encode(x, y, colour, tooltip=tooltip),
        guide.encode(x="left:Q", x2="edge:Q", y="zero:Q"),
        guide.encode(x="zero:Q", y="floor:Q", y2="zero:Q"),
        leaders.encode(x, y, colour, x2="edge:Q", y2="level:Q"),
        names.encode(colour, x="edge:Q", y="level:Q", text="label:N"),
        height=height,
    )


# A class's charts, in any game.
CLASS_CHARTS = {
    "answers": answers,
    "answer_bars": partial(answers, labelled=False),
    "debrief": debrief,
    "debrief_tall": partial(debrief, 460),
}
