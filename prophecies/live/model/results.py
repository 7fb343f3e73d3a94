"""How the games went for each pupil, and the teacher's downloads, which hold nothing back."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from prophecies.api import reviews
from prophecies.core.languages import ENGLISH, speaking
from prophecies.core.messages import Message
from prophecies.core.rules import Audience, Seat
from prophecies.kit.coach import Shares
from prophecies.live.model import marks
from prophecies.live.model.room import Room, SharedTable
from prophecies.records import storage
from prophecies.records.grid import Cell
from prophecies.records.workbook import write_workbook

_COLUMNS = ("game", "title", "table", "seat", "player", "played by", "rounds", "result", "points")
LOST = Message.within("a pupil's result", "lost")


def unreviewed(room: Room) -> list[tuple[SharedTable, Seat]]:
    """List the pupils' seats that the coach has yet to go over, latest first.

    A game that was ended early is reviewed if it has a whole deal.
    """
    due = []
    for _, shared in sorted(room.history(), key=lambda item: -item[0]):
        if shared.kit.coach and shared.is_over and shared.deal_ends:
            done = room.store.reviews(shared.id)
            due += [(shared, seat) for seat in shared.people.values() if seat not in done]
    return due


def shares(tables: Iterable[SharedTable]) -> dict[tuple[int, Seat], Shares]:
    """Split the points of each reviewed seat, by table and seat.

    The coach values a hand at its own table, with that table's score and bots. So each hand gets
    the mean of its values wherever it was held, and what one table adds to that counts as luck.
    """
    reports = {
        (shared, seat): shared.kit.coach.report(review, shared.names)
        for shared in tables
        if shared.kit.coach
        for seat, review in shared.store.reviews(shared.id).items()
    }
    values: dict[object, list[float]] = defaultdict(list)
    for (shared, seat), report in reports.items():
        for label, part in report.parts.items():
            values[shared.seed, seat, label].append(part["deal"])
    found = {}
    for (shared, seat), report in reports.items():
        deal = sum(fmean(values[shared.seed, seat, label]) for label in report.parts)
        found[shared.id, seat] = rounded(deal, report.shares.skill, sum(report.shares), 2)
    return found


def rounded(deal: float, skill: float, points: float, digits: int) -> Shares:
    """Luck is the rest, so that the parts still add up. Adding 0 drops the sign of -0.0."""
    deal, skill = round(deal, digits) + 0, round(skill, digits) + 0
    return Shares(deal, skill, round(points - deal - skill, digits) + 0)


def outcome(shared: SharedTable, seat: Seat) -> Message:
    if not shared.is_over:
        return Message.within("a pupil's result", "playing")
    if not shared.game.finished:
        return Message.within("a pupil's result", "ended early")
    return Message.within("a pupil's result", "won") if seat in shared.game.winners else LOST


def points(shared: SharedTable, seat: Seat) -> int | str:
    totals = shared.kit.stats.scores(shared.game.look(Audience.PUBLIC))
    return totals[seat] if totals else ""


def _results_sheet(room: Room) -> list[list[Cell]]:
    rows: list[list[Cell]] = [[*_COLUMNS, *Shares._fields]]
    split = shares(shared for _, shared in room.history())
    for sitting, shared in room.history():
        rounds = len(shared.deal_ends) if shared.kit.coach else ""
        for seat, place in enumerate(shared.places):
            by = "bot" if not place.pupil else "pupil and bot" if seat in shared.helped else "pupil"
            who: list[Cell] = [shared.number, seat + 1, shared.names[seat], by]
            how: list[Cell] = [rounds, str(outcome(shared, seat)), points(shared, seat)]
            parts = split.get((shared.id, seat), [""] * len(Shares._fields))
            rows.append([sitting, str(shared.kit.title), *who, *how, *parts])
    return rows


@speaking(ENGLISH)
def spreadsheet(room: Room) -> bytes:
    """The games come first, unless there are none."""
    games = {"Results": _results_sheet(room)}
    lessons = {"Marks": marks.marks_sheet(room), "Answers": marks.answers_sheet(room)}
    return write_workbook(games | lessons if room.history() else lessons | games)


def archive(room: Room) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as files:
        for sitting, shared in room.history():
            record = shared.record
            for seat, review in shared.store.reviews(shared.id).items():
                record = reviews.with_review(record, seat, review)
            files.writestr(f"game-{sitting}-table-{shared.number}.json", storage.dumps(record))
    return out.getvalue()
