"""Results across tables: on the page with luck set apart from skill, and as files."""

import io
import json
import zipfile
from collections.abc import Iterator

from prophecies.api import reviews
from prophecies.classroom.model.room import Room, SharedTable
from prophecies.core.rules import Audience, Seat
from prophecies.drawing.html import Content, h, table
from prophecies.drawing.layout import panel
from prophecies.records import storage
from prophecies.records.grid import Cell
from prophecies.records.record import Record
from prophecies.records.workbook import write_workbook

_PARTS = ("Deal", "Skill", "Luck")


def _stored(shared: SharedTable) -> dict[Seat, dict[str, object]]:
    rows = shared.store.rows("SELECT seat, review FROM reviews WHERE table_id = ?", shared.id)
    return {seat: json.loads(review) for seat, review in rows}


def unreviewed(room: Room) -> list[tuple[SharedTable, Seat]]:
    """List the pupils' seats at finished tables that the coach has yet to go over."""
    done = set(room.store.rows("SELECT table_id, seat FROM reviews"))
    return [
        (shared, seat)
        for shared in room.tables.values()
        if shared.kit.coach and shared.game.finished
        for seat, place in enumerate(shared.places)
        if place.pupil and (shared.id, seat) not in done
    ]


def _parts(shared: SharedTable) -> dict[Seat, tuple[float, float, float]]:
    """By reviewed seat: what the cards were worth, what the choices cost, and the rest."""
    found = {}
    for seat, review in _stored(shared).items():
        assert shared.kit.coach
        rounds = shared.kit.coach.report(review, shared.names).parts.values()
        deal, bid, play, luck = (
            sum(r[part] for r in rounds) for part in ("deal", "bid", "play", "luck")
        )
        found[seat] = (round(deal, 2), round(bid + play, 2), round(luck, 2))
    return found


def _outcome(shared: SharedTable, seat: Seat) -> tuple[str, str | int]:
    totals = shared.kit.stats.scores(shared.game.look(Audience.PUBLIC))
    result = "won" if seat in shared.game.winners else "lost" if shared.game.finished else "playing"
    return result, totals[seat] if totals else ""


def tables(room: Room) -> Content:
    """Compare those who held the same cards: the same seat, at different tables."""
    every = list(room.tables.values())
    same, parts = room.settings.get("same_deal"), {shared.id: _parts(shared) for shared in every}
    coached = any(parts.values())

    def row(shared: SharedTable, seat: Seat) -> list[Content]:
        result, points = _outcome(shared, seat)
        split = [f"{x + 0:+.1f}" for x in parts[shared.id].get(seat, ())] or ["…"] * len(_PARTS)
        name = h("div", "*" * (seat in shared.helped), h("bdi", shared.names[seat]))
        return [
            name,
            shared.number,
            [h("b", points), " ", "" if result == "lost" and points != "" else result],
            *split * coached,
        ]

    def group(seat: Seat) -> Content:
        seated = [
            shared for shared in every if seat < len(shared.places) and shared.places[seat].pupil
        ]
        seated.sort(key=lambda shared: -parts[shared.id].get(seat, (0, -99))[1])
        rows = [row(shared, seat) for shared in seated]
        title = f"Seat {seat + 1}{': the same cards' * bool(same)}"
        return bool(rows) and panel(
            title, table(["Pupil", "Table", "Result", *_PARTS * coached], rows)
        )

    key = coached and (
        "Deal is what the cards were worth to the coach, skill is what the choices cost (0 is "
        "perfect), and luck is the rest. They add up to the points. "
    )
    helped = any(shared.places[seat].pupil for shared in every for seat in shared.helped)
    return [
        h("h2", "Debrief"),
        h("p.pp-soft", key, "* A bot made some of these moves." * helped),
        h(
            "div.pp-debrief",
            map(group, range(max((len(shared.places) for shared in every), default=0))),
        ),
    ]


def _every_table(room: Room) -> Iterator[tuple[int, SharedTable]]:
    for sitting in range(1, room.settings.get("sitting", 0) + 1):
        for shared in room.sitting(sitting).values():
            yield sitting, shared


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
            *map(str.lower, _PARTS),
        ]
    ]
    for sitting, shared in _every_table(room):
        parts = _parts(shared)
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
            rows.append([*where, *_outcome(shared, seat), *parts.get(seat, [""] * len(_PARTS))])
    return write_workbook(rows, "Results")


def reviewed_record(shared: SharedTable) -> Record:
    record = shared.record
    for seat, review in _stored(shared).items():
        record = reviews.with_review(record, seat, review)
    return record


def archive(room: Room) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as files:
        for sitting, shared in _every_table(room):
            files.writestr(
                f"game-{sitting}-table-{shared.number}.json", storage.dumps(reviewed_record(shared))
            )
    return out.getvalue()
