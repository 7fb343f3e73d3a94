"""What more than one of the class's screens shows. None of it holds a secret."""

import re
import time
from collections.abc import Collection, Container, Iterable
from functools import lru_cache
from urllib.parse import unquote

import segno

from prophecies.core.messages import Message, Words, all_of, paragraph
from prophecies.core.rules import Audience, Viewer
from prophecies.core.words import parse_count
from prophecies.drawing.html import Content, Html, flags, h
from prophecies.drawing.layout import comment_box, language_menu, panel, stage
from prophecies.drawing.theme import player
from prophecies.kit.board import Scene
from prophecies.kit.parts import chart_data
from prophecies.live.model import network, spoilers
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.model.settings import GAMES
from prophecies.pages.framework.page import Frame

TABLE, SEAT = Message("Table {number}"), Message("Seat {number}")
AWAY = Message.within("a person whose phone is not connected", "away")
STEP_WAITS = Message("This step waits until all have finished with them.")
_GOT_IT = Message.counted("{count} of {pupils} have got it", "{count} of {pupils} have got it")
_FEW_TABLES = 9


def bar(title: Content, *more: Content, look: str = "") -> Html:
    return h(
        f"header.pp-bar.pp-class-bar{look}",
        h("span.pp-brand", h("i", "7", aria_hidden="true")),
        h("h1", title),
        more,
        language_menu(),
    )


def short_address(room: Room, served: str) -> str:
    return unquote(network.join_address(room, served)).removeprefix("http://").removesuffix("/")


@lru_cache(128)
def _qr_code(link: str) -> str:
    return segno.make(link).svg_inline(omitsize=True, light="#fff", border=3)


def invitation(room: Room, served: str) -> Html:
    address, code = network.join_address(room, served), room.settings.code
    svg = _qr_code(f"{address}?code={code}")
    parts = re.split(r"(?<=/)(?!/)", short_address(room, served))  # where a line may break
    return h(
        "div.pp-invite",
        h("div", Html(svg), role="img", aria_label=Message("QR code to join")),
        h(
            "div",
            h("p", Message("Scan, or go to this address:")),
            h("h2", h("bdi", ([part, Html("<wbr>")] for part in parts))),
            h("p", Message("Then type the code:")),
            h("b.pp-code", code, translate="no"),
        ),
    )


def chips(room: Room, done: Container[int] = ()) -> Html:
    """Show every pupil. Those in `done` have a dot: a tick would say that they are right."""
    pupils = (
        h(
            f"li{flags(done=pupil.id in done, away=pupil.id not in room.here)}",
            pupil.id in done and "● ",
            h("bdi", pupil.name),
        )
        for pupil in room.pupils.values()
    )
    return h("ul.pp-chips", pupils)


def head_count(room: Room) -> Message:
    here, away = len(room.here), len(room.pupils) - len(room.here)
    if away:
        return Message.counted(
            "1 pupil here, {away} away", "{count} pupils here, {away} away", here, away=away
        )
    return Message.counted("1 pupil here", "{count} pupils here", here)


def _status(shared: SharedTable, steps: int) -> Words:
    game = shared.game
    if steps < game.steps and game.finished:
        return Message.within("a table's game", "Finished")
    if game.finished:
        return Message("Won by {names}", names=all_of(shared.labels[seat] for seat in game.winners))
    if shared.is_over:
        return Message("Ended early")
    return shared.kit.board.moment(game.look(Audience.PUBLIC)).label


def glance(
    room: Room,
    shared: SharedTable,
    *controls: Content,
    at_desk: bool = False,
    is_still: bool = False,
) -> Html:
    """Show a table in a few lines: where it stands, the score so far as is open, and who is next.

    Who leads tells who took a trick, so only the teacher sees it in a deal that is held back.
    One that `is_still` shows nothing of the deal under way, so that no move changes it.
    """
    game, names, steps = shared.game, shared.labels, spoilers.open_steps(room, shared)
    if is_still := is_still and not game.finished:
        steps = min(steps, max(shared.deal_ends, default=0))
    totals = shared.kit.stats.scores(game.look(Audience.PUBLIC, steps)) if steps else ()
    awaited = game.awaited if not shared.is_over and (at_desk or steps == game.steps) else ()
    waited, status = int(time.time() - shared.changed_at) // 10 * 10, _status(shared, steps)
    if is_still:
        awaited, status = (), Message.within("a table's game", "Playing")
    away = [seat for who, seat in shared.people.items() if who not in room.here]
    away = [seat for seat in away if not shared.is_over and not shared.places[seat].bot]
    seats = (
        h(
            f"li{flags(turn=seat in awaited, away=seat in away)}",
            player(seat, names),
            seat in away and h("small", AWAY),
            h("b", totals[seat] if totals else ""),
        )
        for seat in range(len(names))
    )
    wait = Message("No move for {seconds} s", seconds=waited)
    if waited >= 120:
        wait = Message("No move for {minutes} min", minutes=waited // 60)
    is_stalled = at_desk and waited >= 30 and bool(awaited) and room.activity.kind == GAMES
    stalled = is_stalled and h("p.pp-stalled", wait)
    heading = h(
        "div.pp-row.spread",
        h("h3", TABLE.filled(number=shared.number)),
        h("span.pp-soft.pp-small", status),
    )
    return h("section.pp-tile.pp-glance", heading, h("ul", seats), stalled, controls)


def scores_wait(room: Room, tables: Iterable[SharedTable]) -> Content:
    words = Message("A score shows once every table has played its cards.")
    return any(spoilers.is_ahead(room, shared) for shared in tables) and h("p.pp-soft", words)


def all_tables(room: Room, tables: Collection[SharedTable], note: Content = None) -> Frame:
    """Fill the wall with tables: the fewer, the larger."""
    tiles = h("div.pp-tiles", (glance(room, shared) for shared in tables))
    look = flags(few=len(tables) <= _FEW_TABLES)
    return Frame(h(f"div.pp-sheet.wide.wall{look}", tiles, note or scores_wait(room, tables)))


def held_back(what_waits: Message, *controls: Content) -> Html:
    words = h("p", paragraph(spoilers.WHY, what_waits))
    return h("div.pp-cover.pp-held", h("h2", Message("No spoilers")), words, controls)


def watching(room: Room, shared: SharedTable) -> Frame:
    """Show a table with no hands, as far as it is open."""
    step = spoilers.open_steps(room, shared)
    kit, names, view = shared.kit, shared.labels, shared.game.look(Audience.PUBLIC, step)
    recap = kit.board.recap(view, names)
    scene = Scene(names, dock=recap and recap.drawn())
    heading = [h("b", TABLE.filled(number=shared.number)), h("span", kit.board.prompt(view, scene))]
    body = stage(
        heading, kit.board.draw(view, scene), [kit.stats.charts[0].panel(), glance(room, shared)]
    )
    return Frame(body, charts=chart_data(kit.stats.charts[:1], view, names))


def led_viewer(room: Room) -> Viewer:
    audiences: dict[str, Viewer] = {audience.value: audience for audience in Audience}
    return audiences.get(room.activity.viewer, parse_count(room.activity.viewer))


def led(room: Room, side: Content, controls: Content = None) -> Frame:
    """Show the replay's step. Nothing after it is sent."""
    line, step, viewer = room.line, room.activity.step, led_viewer(room)
    kit, view, scene = line.kit, line.view(step, viewer), Scene(line.record.names)
    prompt = kit.board.prompt(view, scene)
    news = h("p.pp-news", paragraph(*line.news(step, viewer)))
    told = panel("", news, comment_box(line.notes(step).comment))
    heading = [h("b", kit.board.moment(view).label), h("strong", prompt)]
    side = [controls, told, side, kit.stats.charts[0].panel()]
    body = stage(heading, kit.board.draw(view, scene), side)
    return Frame(body, spoken=prompt, charts=chart_data(kit.stats.charts[:1], view, scene.names))


def answered(room: Room, heading: Message = _GOT_IT, at_desk: bool = False) -> Html:
    """The teacher sees the names. From the back of a room, only a count can be read."""
    asked = {*room.here, *room.answers}
    title = heading.filled(count=len(room.answers), pupils=len(asked))
    if at_desk:
        return panel(title, chips(room, room.answers))
    dots = (h(f"i{flags(done=n < len(room.answers))}") for n in range(len(asked)))
    return panel(title, h("div", dots), look=".pp-count")
