"""Results across tables: on the page with luck set apart from skill, and as files."""

import io
import math
import zipfile
from dataclasses import replace
from typing import Any

from prophecies.api import reviews
from prophecies.core.rules import Audience, Seat
from prophecies.core.words import counted
from prophecies.drawing.html import Content, h, table
from prophecies.drawing.layout import panel
from prophecies.kit.coach import Shares
from prophecies.live.model import spoilers
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.pages import debrief_chart, displays, marks
from prophecies.pages.framework.page import Frame
from prophecies.records import storage
from prophecies.records.grid import Cell
from prophecies.records.record import Record
from prophecies.records.workbook import write_workbook


def unreviewed(room: Room) -> list[tuple[SharedTable, Seat]]:
    """List the pupils' seats at finished tables that the coach has yet to go over, latest first."""
    due = []
    for _, shared in sorted(room.history(), key=lambda item: -item[0]):
        if shared.kit.coach and shared.game.finished:
            done = room.store.reviews(shared.id)
            due += [(shared, s) for s, p in enumerate(shared.places) if p.pupil and s not in done]
    return due


def is_held(room: Room, sitting: int) -> bool:
    """Say whether a finished table's numbers would tell another what its cards are worth."""
    tables = room.sitting(sitting).values()
    return any(shared.game.finished and spoilers.is_held(room, shared) for shared in tables)


def _shares(room: Room, shared: SharedTable) -> dict[Seat, Shares]:
    if spoilers.is_held(room, shared):
        return {}
    coach, stored = shared.kit.coach, shared.store.reviews(shared.id)
    return {s: coach.report(review, shared.names).shares for s, review in stored.items() if coach}


def _result(shared: SharedTable, seat: Seat) -> tuple[str, str | int]:
    totals = shared.kit.stats.scores(shared.game.look(Audience.PUBLIC))
    result = "won" if seat in shared.game.winners else "lost" if shared.game.finished else "playing"
    return result, totals[seat] if totals else ""


def picture(room: Room, sitting: int) -> tuple[Content, dict[str, Any]]:
    """Draw the pupils whom the coach has reviewed, if there are any."""
    every = room.sitting(sitting).values()
    dots = [
        debrief_chart.Dot(
            shared.names[seat],
            shared.seed,
            seat,
            _result(shared, seat)[1],
            shares,
            seat in shared.helped,
        )
        for shared in every
        for seat, shares in _shares(room, shared).items()
    ]
    return debrief_chart.picture(dots, [shared.seed for shared in every]) if dots else (None, {})


def wall_frame(room: Room, sitting: int) -> Frame:
    """Until the coach has something to say, and in a game with no coach, show the results."""
    every, (drawn, charts) = room.sitting(sitting), picture(room, sitting)
    due = sum(shared.id in every for shared, _ in unreviewed(room))
    note: Content = bool(due) and h("p", f"The coach has {counted(due, 'pupil')} left to review.")
    if is_held(room, sitting):
        note = h("p", f"{spoilers.WHY} The debrief waits for them.")
    if drawn:
        return Frame(h("div.pp-wall-debrief", drawn, note), charts=charts)
    if not any(shared.game.finished for shared in every.values()):
        note = h("p.pp-soft", "The debrief comes once the tables have finished.")
    return displays.all_tables(room, every.values(), note)


def tables(room: Room, sitting: int) -> Content:
    """Compare those who held the same cards: the same seat, at different tables."""
    every = list(room.sitting(sitting).values())
    same = len({shared.seed for shared in every}) == 1
    parts = {shared.id: _shares(room, shared) for shared in every}
    ahead = [shared for shared in every if spoilers.is_ahead(room, shared)]
    coached = any(parts.values())
    headings = list(map(str.title, Shares._fields)) if coached else []

    def row(shared: SharedTable, seat: Seat) -> list[Content]:
        result, points = ("…", "") if shared in ahead else _result(shared, seat)
        shares = parts[shared.id].get(seat, ())
        split = [f"{share:+z.1f}" for share in shares] or ["…"] * len(Shares._fields)
        name = h("div", seat in shared.helped and "*", h("bdi", shared.names[seat]))
        return [
            name,
            shared.number,
            [h("b", points), " ", "" if result == "lost" and points != "" else result],
            *(split if coached else ()),
        ]

    def group(seat: Seat) -> Content:
        seated = [
            shared for shared in every if seat < len(shared.places) and shared.places[seat].pupil
        ]
        seated.sort(key=lambda shared: -parts[shared.id].get(seat, Shares(0, -math.inf, 0)).skill)
        rows = [row(shared, seat) for shared in seated]
        title = f"Seat {seat + 1}: the same cards" if same else f"Seat {seat + 1}"
        return bool(rows) and panel(title, table(["Pupil", "Table", "Result", *headings], rows))

    key = coached and (
        "Deal is what the cards were worth to the coach, skill is what the choices cost (0 is "
        "perfect), and luck is the rest. They add up to the points. "
    )
    helped = any(shared.places[seat].pupil for shared in every for seat in shared.helped)
    return [
        h("p.pp-soft", key, helped and "* A bot made some of these moves."),
        h(
            "div.pp-debrief",
            map(group, range(max((len(shared.places) for shared in every), default=0))),
        ),
    ]


def spreadsheet(room: Room) -> bytes:
    rows: list[list[Cell]] = [
        [
            "game",
            "title",
            "table",
            "seat",
            "player",
            "played by",
            "result",
            "points",
            *Shares._fields,
        ]
    ]
    for sitting, shared in room.history():
        parts = _shares(room, shared)
        for seat, place in enumerate(shared.places):
            by = "bot" if not place.pupil else "pupil and bot" if seat in shared.helped else "pupil"
            where: list[Cell] = [
                sitting,
                shared.kit.title,
                shared.number,
                seat + 1,
                shared.names[seat],
                by,
            ]
            rows.append(
                [*where, *_result(shared, seat), *parts.get(seat, [""] * len(Shares._fields))]
            )
    # The games come first, unless there are none and a lesson's answers are all there is to see.
    sheets = {"Results": rows, "Answers": marks.rows(room)}
    is_only_answers = len(rows) == 1 < len(sheets["Answers"])
    return write_workbook(dict(reversed(sheets.items())) if is_only_answers else sheets)


def _open_record(room: Room, shared: SharedTable) -> Record:
    """Return as much of a table's record as no other table is still playing, with its reviews."""
    record, steps = shared.record, spoilers.open_steps(room, shared, with_hands=True)
    if steps < shared.game.steps:
        return replace(record, events=record.events[:steps])
    for seat, review in shared.store.reviews(shared.id).items():
        record = reviews.with_review(record, seat, review)
    return record


def archive(room: Room) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as files:
        for sitting, shared in room.history():
            files.writestr(
                f"game-{sitting}-table-{shared.number}.json",
                storage.dumps(_open_record(room, shared)),
            )
    return out.getvalue()
