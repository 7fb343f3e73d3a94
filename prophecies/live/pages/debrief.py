"""Results across tables, with luck set apart from skill."""

import math
from collections.abc import Collection
from typing import Any

from prophecies.core.messages import Message, Words, figure, paragraph
from prophecies.core.rules import Seat
from prophecies.drawing.html import Content, h, table
from prophecies.drawing.layout import panel
from prophecies.kit.coach import Shares
from prophecies.live.model import results, spoilers
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.pages import debrief_chart, displays
from prophecies.pages.framework.page import Frame

_SHARES_KEY = Message(
    "Deal is what the cards were worth to the coach, skill is what the choices cost (0 is "
    "perfect), and luck is the rest. They add up to the points."
)
_ROUNDS_KEY = Message("A table that played more rounds had more cards, and so has a larger deal.")
_COLUMNS = (
    Message("Pupil"),
    Message.within("the heading above tables' numbers", "Table"),
    Message("Result"),
)
_SHARES = (
    Message.within("a share of the points: what the cards were worth", "Deal"),
    Message("Skill"),
    Message("Luck"),
)


def left_to_review(pupils: int) -> Message:
    return Message.counted(
        "The coach has {count} pupil left to review.",
        "The coach has {count} pupils left to review.",
        pupils,
    )


def is_held(room: Room, sitting: int) -> bool:
    """Say whether a finished table's numbers would tell another what its cards are worth."""
    tables = room.sitting(sitting).values()
    return any(shared.is_over and spoilers.is_held(room, shared) for shared in tables)


def _shares(room: Room, tables: Collection[SharedTable]) -> dict[tuple[int, Seat], Shares]:
    """A tenth of a point is as close as the coach can tell."""
    found = results.shares(shared for shared in tables if not spoilers.is_held(room, shared))
    return {key: results.rounded(own.deal, own.skill, sum(own), 1) for key, own in found.items()}


def picture(room: Room, sitting: int) -> tuple[Content, dict[str, Any]]:
    """Draw the pupils whom the coach has reviewed, if there are any."""
    every = room.sitting(sitting)
    dots = [
        debrief_chart.Dot(
            every[at].names[seat],
            every[at].seed,
            seat,
            results.points(every[at], seat),
            shares,
            seat in every[at].helped,
        )
        for (at, seat), shares in _shares(room, every.values()).items()
    ]
    seeds = [shared.seed for shared in every.values()]
    return debrief_chart.picture(dots, seeds) if dots else (None, {})


def wall_frame(room: Room, sitting: int) -> Frame:
    """Until the coach has something to say, and in a game with no coach, show the results."""
    every, (drawn, charts) = room.sitting(sitting), picture(room, sitting)
    due = sum(shared.id in every for shared, _ in results.unreviewed(room))
    note: Content = bool(due) and h("p", left_to_review(due))
    if is_held(room, sitting):
        note = h("p", paragraph(spoilers.WHY, Message("The debrief waits for them.")))
    if drawn:
        return Frame(h("div.pp-wall-debrief", drawn, note), charts=charts)
    if not any(shared.is_over for shared in every.values()):
        note = h("p.pp-soft", Message("The debrief comes once the tables have finished."))
    return displays.all_tables(room, every.values(), note)


def tables(room: Room, sitting: int) -> Content:
    """Compare those who held the same cards: the same seat, at different tables."""
    every = list(room.sitting(sitting).values())
    seed = debrief_chart.usual_seed([shared.seed for shared in every])
    split = _shares(room, every)
    ahead = [shared for shared in every if spoilers.is_ahead(room, shared)]
    others = [shared for shared in every if seed not in (None, shared.seed)]
    reviewed = [shared for shared in every if any(at == shared.id for at, _ in split)]
    is_uneven = len({len(shared.deal_ends) for shared in reviewed}) > 1
    headings = [*[Message("Rounds")] * is_uneven, *_SHARES] if split else []

    def row(shared: SharedTable, seat: Seat) -> list[Content]:
        result: Words = results.outcome(shared, seat)
        points = results.points(shared, seat)
        if shared in ahead:
            result, points = "…", ""
        figures: list[Words] = [figure(share, "+.1f") for share in split.get((shared.id, seat), ())]
        if figures and is_uneven:
            figures.insert(0, figure(len(shared.deal_ends)))
        signs = [seat in shared.helped and "*", shared in others and "†"]
        lacking = "–" if shared.is_over and not shared.deal_ends else "…"
        return [
            h("div", h("bdi", shared.names[seat]), signs),
            shared.number,
            [h("b", points), " ", "" if result == results.LOST and points != "" else result],
            *(figures or [lacking] * len(headings)),
        ]

    def group(seat: Seat) -> Content:
        seated = [shared for shared in every if seat in shared.people.values()]
        seated.sort(key=lambda shared: -split.get((shared.id, seat), Shares(0, -math.inf, 0)).skill)
        rows = [row(shared, seat) for shared in seated]
        title = (debrief_chart.SAME_CARDS if seed else displays.SEAT).filled(number=seat + 1)
        drawn = h("div.pp-wide", table([*_COLUMNS, *headings], rows), tabindex=0)
        return bool(rows) and panel(title, drawn)

    helped = any(shared.places[seat].pupil for shared in every for seat in shared.helped)
    key = paragraph(
        _SHARES_KEY if split else "",
        _ROUNDS_KEY if is_uneven else "",
        debrief_chart.HELPED if helped else "",
        debrief_chart.OTHER_CARDS if others else "",
    )
    seats = range(max((len(shared.places) for shared in every), default=0))
    return [h("p.pp-soft", key), h("div.pp-debrief", map(group, seats))]
