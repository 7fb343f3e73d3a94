"""Who is in the class, and where they sit."""

import re
import secrets
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from random import Random
from typing import Any

from prophecies import catalog
from prophecies.classroom.model.room import GAMES, Activity, Room
from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.rules import Seat
from prophecies.kit import AnyKit
from prophecies.records import storage
from prophecies.records.record import DEFAULT_NAMES, Player, name_key

MAX_NICKNAME = 20
_INVISIBLE = ("Cc", "Cs", "Co", "Zl", "Zp")
_REVERSING = re.compile("[\u202a-\u202e\u2066-\u2069]")


def _nickname(room: Room, text: str, own: int | None = None) -> str:
    name = " ".join(text.split())
    odd = _REVERSING.search(name) or any(unicodedata.category(c) in _INVISIBLE for c in name)
    if (
        odd
        or not any(unicodedata.category(c)[0] in "LNPS" for c in name)
        or len(name) > MAX_NICKNAME
    ):
        raise PropheciesError(f"A nickname has 1 to {MAX_NICKNAME} visible characters.")
    taken = {name_key(pupil.name) for pupil in room.pupils.values() if pupil.id != own}
    if name_key(name) in taken or re.fullmatch(r"bot \d", name_key(name)):
        raise PropheciesError(f"The nickname {quoted(name)} is taken. Choose another.")
    return name


def join(room: Room, nickname: str) -> str:
    """Add a pupil, and return the token that is their seat."""
    token = secrets.token_urlsafe(24)
    room.store.run(
        "INSERT INTO pupils (name, token) VALUES (?, ?)", _nickname(room, nickname), token
    )
    room.refresh()
    return token


def rename(room: Room, pupil_id: int, nickname: str) -> None:
    room.store.run(
        "UPDATE pupils SET name = ? WHERE id = ?", _nickname(room, nickname, pupil_id), pupil_id
    )


def remove(room: Room, pupil_id: int) -> None:
    with room.store.writing():
        if seated := room.seat_of(pupil_id):
            stand_in(room, seated[0].id, seated[1], True)
        room.store.run("DELETE FROM pupils WHERE id = ?", pupil_id)


def stand_in(room: Room, table_id: int, seat: Seat, by_bot: bool) -> None:
    """Let a bot play a seat, or give the seat back to its pupil."""
    bot = room.settings["bot"] if by_bot else ""
    room.store.run("UPDATE seats SET bot = ? WHERE table_id = ? AND seat = ?", bot, table_id, seat)


def table_sizes(pupils: int, counts: Sequence[int], size: int) -> list[tuple[int, int]]:
    """Return each table's seats and pupils: the fewest tables of at most `size`, evenly filled."""
    tables = -(-pupils // size)
    shares = [pupils // tables + (n < pupils % tables) for n in range(tables)]
    return [(min(count for count in counts if count >= share), share) for share in shares]


def seat_everyone(
    room: Room,
    kit: AnyKit,
    size: int,
    bot: str,
    same_deal: bool,
    options: Mapping[str, int],
    content: Mapping[str, Any] | None = None,
) -> None:
    """Begin a new sitting. Earlier ones stay in the store, for the export."""
    pupils = list(room.pupils)
    if not pupils:
        raise PropheciesError("Nobody has joined yet.")
    Random().shuffle(pupils)
    sitting, seed = room.settings.get("sitting", 0) + 1, secrets.token_hex(16)
    with room.store.writing():
        for number, (seats, share) in enumerate(
            table_sizes(len(pupils), kit.engine.player_counts, size), 1
        ):
            # The same deal needs the same deck, so bots fill every table to one size.
            players = list(map(Player, DEFAULT_NAMES[: size if same_deal else seats]))
            head = replace(
                catalog.new_record(kit, players, options, content),
                date=str(date.today()),
                title=f"Game {sitting}, table {number}",
            )
            own_seed = seed if same_deal else secrets.token_hex(16)
            _add_table(
                room,
                sitting,
                number,
                storage.dumps(head).decode(),
                own_seed,
                [pupils.pop() for _ in range(share)],
                len(players),
                bot,
            )
        room.store.put(
            sitting=sitting,
            bot=bot,
            same_deal=same_deal,
            projected=None,
            activity=vars(Activity(GAMES, game=kit.id)),
        )


def _add_table(
    room: Room,
    sitting: int,
    number: int,
    head: str,
    seed: str,
    pupils: Sequence[int],
    seats: int,
    bot: str,
) -> None:
    table_id = room.store.run(
        "INSERT INTO tables (sitting, number, head, seed) VALUES (?, ?, ?, ?)",
        sitting,
        number,
        head,
        seed,
    )
    for seat in range(seats):
        who = (pupils[seat], "") if seat < len(pupils) else (None, bot)
        room.store.run("INSERT INTO seats VALUES (?, ?, ?, ?)", table_id, seat, *who)


def admit(room: Room, pupil_id: int) -> None:
    """Seat a latecomer in a bot's place, or else at a new table with bots."""
    if not room.tables or pupil_id not in room.pupils or room.seat_of(pupil_id):
        return
    tables = sorted(room.tables.values(), key=lambda table: table.game.steps)
    for table in (table for table in tables if not table.game.finished):
        for seat, place in enumerate(table.places):
            if not place.pupil:
                room.store.run(
                    "UPDATE seats SET pupil_id = ?, bot = '' WHERE table_id = ? AND seat = ?",
                    pupil_id,
                    table.id,
                    seat,
                )
                return
    model, sitting, number = tables[0], room.settings["sitting"], len(tables) + 1
    head = storage.dumps(replace(model.head, title=f"Game {sitting}, table {number}")).decode()
    seed = model.seed if room.settings["same_deal"] else secrets.token_hex(16)
    with room.store.writing():
        _add_table(
            room, sitting, number, head, seed, [pupil_id], len(model.places), room.settings["bot"]
        )
