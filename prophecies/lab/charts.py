"""The lab's Altair charts. Importing this imports Altair, which is slow."""

import altair as alt
import vl_convert

from prophecies.drawing.altair_base import OfflineChart, layered
from prophecies.kit.parts import Rows

_BLUE, _GOLD = "#1f77b4", "#b8860b"
_PERCENT = alt.Axis(format="~%")


def _of(rows: Rows) -> alt.Chart:
    return alt.Chart(alt.InlineData(values=rows))


def _finished(chart: OfflineChart, title: str, subtitle: str) -> OfflineChart:
    return chart.properties(title=alt.Title(title, subtitle=subtitle, anchor="start"), width=480)


def leaderboard(rows: Rows, even: float) -> OfflineChart:
    order = [row["bot"] for row in rows]
    bots = _of([{**row, "order": n} for n, row in enumerate(rows)]).encode(
        y=alt.Y("bot:N", sort=alt.EncodingSortField("order", op="min"), title=None)
    )
    title = "Share of games won"
    bars = bots.mark_rule(color=_BLUE, strokeWidth=5, opacity=0.45, strokeCap="round").encode(
        x=alt.X("low:Q", title=title, axis=_PERCENT), x2="high:Q"
    )
    dots = bots.mark_point(color=_BLUE, filled=True, size=80, opacity=1).encode(
        x=alt.X("win_share:Q", title=title), tooltip=["bot:N", "win_share:Q", "games:Q"]
    )
    line = _of([{"even": even}]).mark_rule(color=_GOLD, strokeDash=[4, 4])
    chart = layered(line.encode(x=alt.X("even:Q", title=title)), bars, dots, height=24 * len(order))
    return _finished(chart, "Leaderboard", "Bars are 95% intervals. Dashed: an even share.")


def running_estimate(rows: Rows, marked: Rows, exact: float | None) -> OfflineChart:
    top = rows[-1]["trials"]
    x = alt.X(
        "trials:Q",
        title="Trials",
        scale=alt.Scale(type="log", domain=[rows[0]["trials"], top], nice=False),
        axis=alt.Axis(values=[row["trials"] for row in marked], format=",d"),
    )
    y = alt.Y("estimate:Q", title="Probability", axis=_PERCENT)
    band = _of(rows).mark_area(color=_BLUE, opacity=0.2)
    layers = [
        band.encode(x=x, y=alt.Y("low:Q", title="Probability"), y2="high:Q"),
        _of(rows).mark_line(color=_BLUE).encode(x=x, y=y),
        _of(marked).mark_point(color=_BLUE, filled=True, size=70, opacity=1).encode(x=x, y=y),
    ]
    about = "The band is the 95% interval."
    if exact is not None:
        line = _of([{"estimate": exact}]).mark_rule(color=_GOLD, strokeDash=[5, 4], strokeWidth=2)
        layers.append(line.encode(y=y))
        about += f" Dashed: the exact value, {exact:.2%}."
    return _finished(layered(*layers, height=240), "The estimate as the trials add up", about)


def shares(rows: Rows, title: str, groups: list[str]) -> OfflineChart:
    bars = (
        _of(rows)
        .mark_bar()
        .encode(
            x=alt.X("value:O", title=title, axis=alt.Axis(labelAngle=0)),
            xOffset=alt.XOffset("group:N", sort=groups),
            y=alt.Y("share:Q", title="Share", axis=_PERCENT),
            color=alt.Color("group:N", sort=groups, legend=alt.Legend(title=None, orient="top")),
        )
    )
    return layered(bars, height=220).properties(width=480)


def svg(chart: alt.LayerChart) -> str:
    return vl_convert.vegalite_to_svg(chart.to_dict())
