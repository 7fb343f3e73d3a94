"""What more than one of the class's screens shows. None of it holds a secret."""

import time
from collections import Counter
from collections.abc import Container

import segno

from prophecies.classroom.model.room import Room, SharedTable
from prophecies.core.rules import Audience, Viewer
from prophecies.core.words import counted, listed, parse_count
from prophecies.drawing.html import Content, Html, flags, h, table
from prophecies.drawing.layout import comment_box, panel, stage
from prophecies.drawing.theme import player
from prophecies.kit.board import Scene
from prophecies.kit.parts import chart_data
from prophecies.pages.framework.page import Frame

_ANSWERS_SHOWN = 8


def bar(title: str, *more: Content) -> Html:
    return h(
        "header.pp-bar.pp-class-bar",
        h("span.pp-brand", h("i", "7", aria_hidden="true")),
        h("h1", title),
        more,
    )


def invitation(room: Room, address: str) -> Html:
    code = room.settings.code
    svg = segno.make(f"{address}?code={code}").svg_inline(omitsize=True, light="#fff", border=3)
    return h(
        "div.pp-invite",
        h("div", Html(svg), role="img", aria_label="QR code to join"),
        h(
            "div",
            h("p", "Scan, or go to"),
            h("h2", address.removeprefix("http://").removesuffix("/")),
            h("p", "and type the code"),
            h("b.pp-code", code),
        ),
    )


def chips(room: Room, done: Container[int] = ()) -> Html:
    """Show every pupil. Those in `done` have a tick."""
    pupils = (
        h(
            f"li{flags(done=pupil.id in done, away=not pupil.online)}",
            pupil.id in done and "✓ ",
            h("bdi", pupil.name),
        )
        for pupil in room.pupils.values()
    )
    return h("ul.pp-chips", pupils)


def glance(shared: SharedTable, *controls: Content, clock: bool = False) -> Html:
    """Show a table in a few lines: where it stands, the score, and whom it waits for."""
    game, kit, names = shared.game, shared.kit, shared.names
    view = game.look(Audience.PUBLIC)
    totals = kit.stats.scores(view)
    waited = int(time.time() - shared.changed_at) // 10 * 10
    status = (
        f"Won by {listed(names[seat] for seat in game.winners)}"
        if game.finished
        else kit.board.moment(view).label
    )
    seats = (
        h(
            f"li{flags(turn=seat in game.awaited, away=place.pupil and not place.pupil.online)}",
            player(seat, names),
            place.pupil
            and h("small", "bot plays" if place.bot else "" if place.pupil.online else "away"),
            h("b", totals[seat] if totals else ""),
        )
        for seat, place in enumerate(shared.places)
    )
    stalled = (
        clock
        and waited >= 30
        and bool(game.awaited)
        and h("p.pp-stalled", f"No move for {waited} s")
    )
    heading = h(
        "div.pp-row.spread", h("h3", f"Table {shared.number}"), h("span.pp-soft.pp-small", status)
    )
    return h("section.pp-tile.pp-glance", heading, h("ul", seats), stalled, controls)


def watching(shared: SharedTable) -> Frame:
    """Show a table with no hands."""
    kit, names, view = shared.kit, shared.names, shared.game.look(Audience.PUBLIC)
    recap = kit.board.recap(view, names)
    scene = Scene(names, dock=recap and recap.drawn())
    heading = [h("b", f"Table {shared.number}"), h("span", kit.board.prompt(view, scene))]
    body = stage(
        heading, kit.board.draw(view, scene), [kit.stats.charts[0].panel(), glance(shared)]
    )
    return Frame(body, charts=chart_data(kit.stats.charts[:1], view, names))


def led_viewer(room: Room) -> Viewer:
    activity = room.activity
    if activity.asked is not None:
        return activity.asked
    audiences: dict[str, Viewer] = {audience.value: audience for audience in Audience}
    return audiences.get(activity.viewer, parse_count(activity.viewer))


def led(room: Room, side: Content, scene: Scene | None = None, controls: Content = None) -> Frame:
    """Show the replay's step. Nothing after it is sent, and no comment while a question is open."""
    line, activity, viewer = room.line, room.activity, led_viewer(room)
    kit, names = line.kit, line.record.names
    view = line.view(activity.step, viewer)
    scene = scene or Scene(names)
    prompt = kit.board.prompt(view, scene)
    told = activity.asked is None and panel(
        "",
        h("p.pp-news", " ".join(line.news(activity.step, viewer))),
        comment_box(line.notes(activity.step).comment),
    )
    heading = [h("b", kit.board.moment(view).label), h("strong", prompt)]
    body = stage(
        heading,
        kit.board.draw(view, scene),
        [controls, histogram(room), told, side, kit.stats.charts[0].panel()],
    )
    return Frame(body, spoken=prompt, charts=chart_data(kit.stats.charts[:1], view, names))


def histogram(room: Room) -> Content:
    """Show the class's answers beside the coach's values, once the teacher has revealed them."""
    activity, line, seat = room.activity, room.line, room.activity.asked
    if activity.values is None or seat is None:
        return None
    votes, best = Counter(room.answers.values()), next(iter(activity.values), None)
    moves = dict.fromkeys(
        [*(move for move, _ in votes.most_common(_ANSWERS_SHOWN)), *list(activity.values)[:2]]
    )
    top = max(votes.values(), default=1)

    def row(move: str) -> list[Content]:
        value = (activity.values or {}).get(move)
        share = h(
            "span.pp-votes", h("i", style=f"width:{votes[move] / top:.0%}"), h("b", votes[move])
        )
        return [
            h("b", line.said(activity.step, seat, move)),
            share,
            ["" if value is None else f"{value:.2f}", move == best and " ★"],
        ]

    real = [e.move for e in line.events[activity.step :] if e.seat == activity.asked][:1]
    others = sum(n for move, n in votes.items() if move not in moves)
    return panel(
        "The class's answers",
        table(["Move", "Pupils", "Coach"], map(row, moves)),
        h(
            "p.pp-soft.pp-small",
            bool(others) and f"{counted(others, 'other answer')}. ",
            "★ is the coach's choice. ",
            line.kit.coach is not None
            and any(activity.values.values())
            and f"Its numbers are {line.kit.coach.unit}. ",
            (f"In the game: {line.said(activity.step, seat, move)}." for move in real),
        ),
        look=".pp-lesson",
    )


def answered(room: Room, verb: str) -> Html:
    return panel(f"{len(room.answers)} of {len(room.pupils)} {verb}", chips(room, room.answers))
