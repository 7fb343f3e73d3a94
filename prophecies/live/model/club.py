"""A club night: a class with no teacher, whose friends open their own tables.

An evening is one sitting. Each table has its own game and its own cards.
"""

import secrets
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from prophecies import catalog
from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message
from prophecies.core.rules import Seat
from prophecies.kit import AnyKit
from prophecies.library.saved import PLAYED
from prophecies.live.model import roster
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.model.settings import GAMES, Activity
from prophecies.live.model.store import DEALT, GATHERING, SAVED, Pupil
from prophecies.records.reading import Reading
from prophecies.records.record import DEFAULT_NAMES, Player, Record

HOURS_BETWEEN_EVENINGS = 12
MAX_TABLES = 200  # in one evening


class Standing(NamedTuple):
    rank: int
    name: str
    wins: int
    games: int


def begin(room: Room) -> None:
    """Go on with the evening, as after a restart, unless its last move was long ago."""
    moves = [table.changed_at for table in room.tables.values() if table.game.steps]
    is_over = bool(moves) and time.time() - max(moves) > HOURS_BETWEEN_EVENINGS * 3600
    if is_over or not room.settings.club:
        new_evening(room)


def new_evening(room: Room) -> None:
    with suppress(PropheciesError):  # the games stay in the store all the same
        save_finished(room)
    sitting = room.settings.sitting + 1
    room.change(replace(room.settings, club=True, sitting=sitting, activity=Activity(GAMES)))


def table_of(room: Room, pupil_id: int) -> SharedTable | None:
    """Return the table at which someone sits or watches."""
    return room.tables.get(room.everyone[pupil_id].table_id or 0)


def _walk(room: Room, pupil_id: int, to: int | None) -> None:
    """Change tables. A seat in a game under way is kept, and a bot plays it until they return."""
    if seated := room.seat_of(pupil_id):
        table, seat = seated
        if table.stage == GATHERING and len(table.people) == 1:
            room.store.remove_table(table.id)
        elif table.stage == GATHERING:
            room.store.set_seat(table.id, seat, None, "")
        else:
            roster.stand_in(room, pupil_id, True)
    room.store.set_table(pupil_id, to)
    if (own := room.tables.get(to or 0)) and pupil_id in own.people:
        room.store.set_seat(own.id, own.people[pupil_id], pupil_id, "")


def go(room: Room, pupil_id: int, table: SharedTable | None) -> None:
    """Go to a table, or with None to the lobby."""
    if table is not table_of(room, pupil_id):
        with room.store.writing():
            _walk(room, pupil_id, table.id if table else None)
        room.refresh()


def _head(kit: AnyKit, seats: int, options: Mapping[str, int], number: int) -> Record:
    head = catalog.new_record(kit, list(map(Player, DEFAULT_NAMES[:seats])), options)
    return replace(head, title=f"Club night, table {number}", date=str(date.today()))


def open_table(room: Room, pupil_id: int, kit: AnyKit, after: SharedTable | None = None) -> None:
    """`after` is the table whose rematch this is: its rules, bots and the opener's seat stay."""
    if len(room.tables) >= MAX_TABLES:
        full = Message("An evening has up to {most} tables. The host can start anew.")
        raise PropheciesError(full.filled(most=MAX_TABLES))
    number = 1 + max((table.number for table in room.tables.values()), default=0)
    bots = [""] * kit.engine.usual_players
    if after:
        bots = ["" if place.pupil else place.bot for place in after.places]
    own = after.people[pupil_id] if after else 0
    head = _head(kit, len(bots), after.head.options if after else {}, number)
    store, seed = room.store, secrets.token_hex(16)
    with store.writing():
        table_id = store.add_table(room.settings.sitting, number, head, seed)
        store.set_stage(table_id, GATHERING, after.id if after else None)
        for seat, bot in enumerate(bots):
            store.set_seat(table_id, seat, pupil_id if seat == own else None, bot)
        _walk(room, pupil_id, table_id)
    room.refresh()


def kept_seats(room: Room, table: SharedTable) -> dict[Seat, Pupil]:
    """A rematch keeps the seats of those who are still at the table before it."""
    before = room.tables.get(table.row.rematch_of or 0)
    places = enumerate(before.places[: len(table.places)] if before else ())
    return {
        seat: pupil
        for seat, (pupil, _) in places
        if pupil and pupil.table_id == table.row.rematch_of and not table.places[seat].pupil
    }


def open_seats(room: Room, table: SharedTable, pupil_id: int) -> list[Seat]:
    """List the seats that someone could take, the one that is kept for them first."""
    kept = {seat: pupil.id for seat, pupil in kept_seats(room, table).items()}
    free = (seat for seat in table.free_seats if kept.get(seat, pupil_id) == pupil_id)
    return sorted(free, key=lambda seat: seat not in kept)


def sit(room: Room, pupil_id: int, table: SharedTable, seat: Seat) -> None:
    """Take a free seat, or a bot's. In a game under way, nobody changes seats."""
    is_late = table.stage != GATHERING and (table.is_over or pupil_id in table.people)
    if is_late or table.places[seat].pupil:
        raise PropheciesError(Message("Someone was quicker, and that seat is taken."))
    if (owner := kept_seats(room, table).get(seat)) and owner.id != pupil_id:
        raise PropheciesError(
            Message("That seat is kept for {name}, for a rematch.", name=owner.name)
        )
    with room.store.writing():
        if pupil_id in table.people:
            room.store.set_seat(table.id, table.people[pupil_id], None, "")
        else:
            _walk(room, pupil_id, table.id)
        room.store.set_seat(table.id, seat, pupil_id, "")
    room.refresh()


def set_bot(room: Room, table: SharedTable, seat: Seat, bot: str) -> None:
    if table.stage == GATHERING and not table.places[seat].pupil:
        room.store.set_seat(table.id, seat, None, bot)
        room.refresh()


def arrange(room: Room, table: SharedTable, seats: int, options: Mapping[str, int]) -> None:
    """Change the rules or the number of seats. The last seats with nobody in them go first."""
    if table.stage != GATHERING or seats < len(table.people):
        return
    places = [(place.pupil.id if place.pupil else None, place.bot) for place in table.places]
    while len(places) > seats:
        del places[max(seat for seat, (who, _) in enumerate(places) if who is None)]
    places += [(None, "")] * (seats - len(places))
    with room.store.writing():
        room.store.reset_table(table.id, _head(table.kit, seats, options, table.number))
        for seat, place in enumerate(places):
            room.store.set_seat(table.id, seat, *place)
    room.refresh()


def deal(room: Room, table: SharedTable) -> None:
    """Start the game, with bots in the empty seats."""
    if table.stage == GATHERING:
        with room.store.writing():
            for seat, place in enumerate(table.places):
                if not place.pupil and not place.bot:
                    room.store.set_seat(table.id, seat, None, table.kit.bots.default)
            room.store.set_stage(table.id, DEALT)
        room.refresh()


def rematch_of(room: Room, table: SharedTable) -> SharedTable | None:
    """Return the latest table that has followed from this one."""
    later = [other for other in room.tables.values() if other.row.rematch_of == table.id]
    return rematch_of(room, later[-1]) or later[-1] if later else None


def is_deserted(table: SharedTable, pupil_id: int) -> bool:
    """Say whether someone played here with others, who have all left."""
    others = [p.pupil for p in table.places if p.pupil and p.pupil.id != pupil_id]
    return bool(others) and all(pupil.table_id != table.id for pupil in others)


def join(room: Room, pupil_id: int, table: SharedTable) -> None:
    """Go to a table, and take a seat if there is one."""
    if table.is_over or pupil_id in table.people or not (free := open_seats(room, table, pupil_id)):
        go(room, pupil_id, table)
    else:
        sit(room, pupil_id, table, free[0])


def rematch(room: Room, pupil_id: int, table: SharedTable) -> None:
    """Sit down again as before. The cards are dealt once all have."""
    if (again := rematch_of(room, table)) and not again.is_over:
        join(room, pupil_id, again)
    else:
        open_table(room, pupil_id, table.kit, table)
    again = rematch_of(room, table)
    before = room.tables.get(again.row.rematch_of or 0) if again else None
    if again and before and before.people.keys() <= again.people.keys():
        deal(room, again)


def remove(room: Room, pupil: Pupil) -> None:
    go(room, pupil.id, None)
    roster.set_removed(room, pupil.id, True)


def save_finished(room: Room) -> None:
    """Put finished games under the host's games. A crash in between makes no second copy."""
    for table in room.tables.values():
        if table.stage == DEALT and table.game.finished:
            if not room.library.get(table.record.id):
                room.library.add(PLAYED, Reading(table.record))
            room.store.set_stage(table.id, SAVED)


def standings(room: Room) -> list[Standing]:
    """Rank by wins, then by fewer games. A game that a bot finished for someone is no win."""
    games: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    for table in room.tables.values():
        for seat in table.people.values() if table.game.finished else ():
            games[table.names[seat]] += 1
            if seat in table.game.winners and not table.has_stand_in(seat):
                wins[table.names[seat]] += 1
    order = sorted(games, key=lambda name: (-wins[name], games[name], name))
    scores = [(wins[name], games[name]) for name in order]
    return [Standing(scores.index(s) + 1, name, *s) for name, s in zip(order, scores, strict=True)]
