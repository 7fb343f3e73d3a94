"""The Altair charts. Each is built on named data, which `progress` supplies."""

import json
from typing import Any

import altair as alt

from prophecies.core.languages import language
from prophecies.core.messages import in_english, ordinal
from prophecies.drawing.altair_base import (
    GOLD,
    OfflineChart,
    bands,
    by_player,
    layered,
    player_lines,
    source,
    tips,
    whole_numbers,
)
from prophecies.drawing.chart_words import WORDLESS, WORDS, word
from prophecies.games.seven.board.art import SUITS
from prophecies.games.seven.engine.cards import CUBES, PLAYER_COUNTS, TRICKS
from prophecies.games.seven.engine.house import ROUNDS
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK


def _race(step: str, value: str, x: alt.X, y: alt.Y, goal: str, gap: float) -> list[alt.Chart]:
    """A line for each player towards a goal, over bands that can be clicked."""
    spans = source("spans").transform_calculate(**{step: "datum.at - 0.5", "end": "datum.at + 0.5"})
    finish = (
        source("spans")
        .transform_calculate(height=goal)
        .transform_filter("datum.at == 0 && isValid(datum.height)")
        .mark_rule(color=GOLD, strokeDash=[4, 4], aria=False)
        .encode(y=y)
    )
    drawn = player_lines(
        x, y, value, gap, tips("player:N", f"{step}:Q", f"{value}:Q", chance=".0%")
    )
    return [bands(spans, x, "datum.current"), finish, *drawn]


def _counting(top: int) -> alt.Axis:
    return alt.Axis(values=list(range(top + 1)), format="d", labelOverlap=False, labelFlush=False)


def _at_least(top: int, **more: Any) -> alt.Scale:
    """Keep an axis in shape while all values are still 0."""
    return alt.Scale(domain=alt.DomainUnionWith([0, top]), nice=False, **more)


def _said(value: str, words: dict[str, str]) -> str:
    """Rows hold English, which programs compare. This expression gives what a viewer reads."""
    return f"{json.dumps(words, ensure_ascii=False)}[{value}]"


def _place(value: str) -> str:
    names = [*(f"place {place}" for place in range(1, max(PLAYER_COUNTS) + 1)), "spare"]
    return _said(value, {in_english(WORDS[name]): word(name) for name in names})


def _with_places() -> alt.Chart:
    placed: alt.Chart = source().transform_calculate(said=_place("datum.place"))
    return placed


def _whose_place() -> list[alt.Tooltip]:
    return [*tips("player:N"), alt.Tooltip("said:N", title=word("place"))]


def _tricks() -> alt.X:
    across = alt.Scale(domain=[-0.5, TRICKS + 0.5], nice=False, zero=False)
    return alt.X("trick:Q", title=word("trick"), scale=across, axis=_counting(TRICKS))


def progress() -> OfflineChart:
    """Cubes fulfilled after each trick of the round."""
    up = alt.Scale(domain=[-0.4, CUBES + 0.4], nice=False)
    y = alt.Y("height:Q", title=word("cubes"), scale=up, axis=_counting(CUBES))
    return layered(*_race("trick", "cubes", _tricks(), y, str(CUBES), gap=0.13))


def chances() -> OfflineChart:
    """Each player's chance of fulfilling the prophecy, after each trick."""
    axis = alt.Axis(format=".0%", tickCount=4)
    y = alt.Y("height:Q", title=word("chance"), scale=alt.Scale(domain=[0, 1]), axis=axis)
    return layered(*_race("trick", "chance", _tricks(), y, "1", gap=0), height=150)


def winning() -> OfflineChart:
    """Each player's chance of winning across the whole game, and its turning point."""
    fields = ("at", "when", "jump", "round", "current", "turn")
    moments = (
        source()
        .transform_flatten(["moments"], as_=["moment"])
        .transform_calculate(**{name: f"datum.moment.{name}" for name in fields})
    )
    x = alt.X("at:Q", title=None, axis=None, scale=alt.Scale(nice=False, zero=False))
    axis = alt.Axis(format=".0%", tickCount=4)
    y = alt.Y("chance:Q", title=word("winning"), scale=alt.Scale(domain=[0, 1]), axis=axis)
    spans = moments.transform_calculate(end="datum.at + 0.5").transform_calculate(
        at="datum.at - 0.5"
    )
    rounds = spans.transform_filter("isValid(datum.round)").transform_calculate(
        name=f'''replace("{word("round #")}", "#", datum.round)'''
    )
    turn = moments.transform_filter("datum.turn")
    lines = moments.transform_flatten(["seats"], as_=["who"]).transform_calculate(
        seat="datum.who.seat", player="datum.who.player", chance="datum.moment.wins[datum.who.seat]"
    )
    tooltip = [
        *tips("player:N", "when:N"),
        alt.Tooltip("chance:Q", title=word("winning"), format=".0%"),
    ]
    return layered(
        bands(spans, x, "datum.current"),
        rounds.mark_rule(color="#8f86c9", opacity=0.6, aria=False).encode(x),
        rounds.transform_joinaggregate(rounds="count()")
        .transform_calculate(name="datum.rounds > 4 ? datum.round : datum.name")
        .mark_text(align="left", dx=3, dy=10, fontSize=12, aria=False)
        .encode(x, y=alt.value("height"), text="name:N"),
        turn.mark_rule(color=GOLD, strokeWidth=2, strokeDash=[4, 4], aria=False).encode(x),
        lines.mark_line(strokeWidth=2.2, aria=False).encode(x, y, by_player()),
        lines.mark_point(size=90, opacity=0.001, aria=False).encode(x, y, tooltip=tooltip),
    )


def scores() -> OfflineChart:
    """Total points after each round."""
    x = alt.X(
        "round:Q", title=word("round"), scale=alt.Scale(nice=False), axis=_counting(ROUNDS[-1])
    )
    y = alt.Y(
        "height:Q",
        title=word("points"),
        scale=_at_least(1, padding=6),
        axis=whole_numbers(),
    )
    # Where the target is out of reach and has no line, an unseen point makes room for one round.
    top = f"datum.target || {max(POINTS_BY_TRICK.values())}"
    room = source("spans").transform_calculate(height=top).mark_point(size=0, aria=False)
    race = _race("round", "total", x, y, "datum.target", gap=0.13)
    return layered(*race, room.encode(y=y), height=150)


def bids() -> OfflineChart:
    """For each place, the cubes bid (a line) against the times it was got (a bar)."""
    base = _with_places().encode(
        x=alt.X(
            "place:N", title=None, axis=alt.Axis(labelAngle=0, labelExpr=_place("datum.value"))
        ),
        xOffset=alt.XOffset("seat:N", scale=alt.Scale(paddingInner=0.2)),
        tooltip=[*_whose_place(), *tips("bid:Q", "got:Q")],
    )

    def count(field: str) -> alt.Y:
        return alt.Y(
            f"{field}:Q",
            title=word("tricks"),
            scale=_at_least(3),
            axis=_counting(TRICKS),
            stack=None,
        )

    return layered(
        base.mark_bar(opacity=0.28).encode(y=count("bid"), color=by_player().legend(None)),
        base.mark_bar().encode(y=count("got"), color=by_player()),
        base.mark_tick(thickness=3, opacity=1).encode(y=count("bid")),
        height=150,
    )


def hand() -> OfflineChart:
    """The cubes of a bid, and over each the best card for it."""
    places = [*(in_english(ordinal(n + 1)) for n in range(max(PLAYER_COUNTS))), "Spare"]
    axis = alt.Axis(
        labelAngle=0,
        labelFontSize=15,
        labelPadding=26,
        ticks=False,
        labelExpr=_place("datum.value"),
    )
    x = alt.X("place:N", title=None, sort=places, axis=axis, scale=alt.Scale(paddingInner=0.12))
    up = _at_least(4)
    inks = alt.Scale(domain=[s.word for s in SUITS], range=[art.ink for art in SUITS.values()])
    shares = [
        alt.Tooltip(f"{place}:Q", title=word(f"place {n}"), format=".0%")
        for n, place in enumerate(places[:-1], 1)
    ]
    # No page shows this chart, so the suits need no gaps.
    suits = {s.word: s.word if language() == WORDLESS else str(s.said) for s in SUITS}
    suit = _said("datum.suit", suits)
    cards = source().transform_calculate(
        name=f"{suit} + ' ' + slice(datum.card, 1)",
        certain="datum.sure ? '✓' : '–'",
        foot="datum.height + 0.08",
        top="datum.height + 1",
        middle="datum.height + 0.54",
    )
    faces = cards.mark_bar(cornerRadius=5, stroke=GOLD).encode(
        x,
        alt.Y("foot:Q", scale=up, axis=None),
        alt.Y2("top:Q"),
        alt.Color("suit:N", scale=inks, legend=None),
        opacity=alt.condition("datum.place == 'Spare'", alt.value(0.65), alt.value(1)),
        strokeWidth=alt.condition("datum.sure", alt.value(3), alt.value(0)),
        tooltip=[*tips("name:N", "certain:N"), *shares],
    )
    names = cards.mark_text(color="#fff", fontSize=13, fontWeight=600, aria=False)
    shift, below = (
        alt.ExprRef("(datum.cube - (datum.cubes - 1) / 2) * 12"),
        alt.ExprRef("height + 13"),
    )
    cubes = source("cubes").mark_square(
        size=110, color=GOLD, opacity=1, xOffset=shift, y=below, aria=False
    )
    empty = source("places").mark_point(opacity=0, aria=False)  # keeps a place that has no card
    return layered(
        empty.encode(x), faces, names.encode(x, y="middle:Q", text="name:N"), cubes.encode(x)
    )


def standings() -> OfflineChart:
    """Wins over a season."""
    bars = source().encode(
        y=alt.Y("player:N", sort=None, title=None, axis=alt.Axis(labelLimit=100)),
        x=alt.X("wins:Q", title=word("wins"), axis=alt.Axis(tickMinStep=1)),
        tooltip=tips("player:N", "games:Q", "wins:Q", "points:Q", wins=".2~f"),
    )
    return layered(bars.mark_bar(color=GOLD, cornerRadiusEnd=4), height=alt.Step(28))


def bid_accuracy() -> OfflineChart:
    """The share of bid cubes that were placed, by player and place."""
    cells = (
        _with_places()
        .transform_filter("datum.bid > 0")
        .encode(
            x=alt.X(
                "place:N",
                title=None,
                axis=alt.Axis(labelAngle=0, orient="top", labelExpr=_place("datum.value")),
            ),
            y=alt.Y("player:N", title=None, axis=alt.Axis(labelLimit=100)),
            tooltip=[*_whose_place(), *tips("bid:Q", "placed:Q")],
        )
    )
    shade = alt.Color(
        "accuracy:Q",
        scale=alt.Scale(
            domain=[0.3, 1], clamp=True, range=["#f4f0ff", "#e0a50f"], interpolate="rgb"
        ),
        legend=None,
    )
    return layered(
        cells.mark_rect(stroke="#211d42").encode(color=shade),
        cells.mark_text(color="#17122e", fontSize=13).encode(
            text=alt.Text("accuracy:Q", format=".0%")
        ),
        height=alt.Step(28),
    )


CHARTS = {
    chart.__name__: chart
    for chart in (progress, bids, chances, winning, scores, hand, standings, bid_accuracy)
}
