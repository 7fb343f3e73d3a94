"""Joining that needs the teacher's word: on a new phone, or after a removal."""

import secrets

from prophecies.live.model import roster
from prophecies.live.model.room import Room
from prophecies.live.model.store import Knock, Pupil
from prophecies.records.record import name_key

MAX_KNOCKS = 40  # a further one drops the oldest


def namesake(room: Room, nickname: str) -> Pupil | None:
    return next((p for p in room.everyone.values() if name_key(p.name) == name_key(nickname)), None)


def is_doubted(room: Room, address: str) -> bool:
    """A removed pupil can clear their cookies, but their phone keeps its address.

    An address that others in the class share is a network's. So may be any that comes through a
    proxy, and none of those is kept.
    """
    there = [pupil for pupil in room.everyone.values() if address and pupil.address == address]
    return bool(there) and all(pupil.removed for pupil in there)


def knock(room: Room, nickname: str, address: str, pupil: Pupil | None = None) -> str:
    """Ask to join, or to be `pupil`. Return the token that is a seat once the teacher agrees."""
    name = pupil.name if pupil else roster.free_nickname(room, nickname)
    # The phone shows the number, so that the teacher can tell it from a classmate's.
    number = secrets.choice([n for n in range(1000, 10_000) if n not in room.knocks])
    token = secrets.token_urlsafe(24)
    with room.store.writing():
        for old in list(room.knocks)[: 1 - MAX_KNOCKS]:
            room.store.remove_knock(old)
        room.store.add_knock(Knock(number, name, token, address, pupil.id if pupil else None))
    room.refresh()
    return token


def let_in(room: Room, number: int) -> None:
    """A pupil's old phone loses the seat, and other claims to it are dropped."""
    if not (asked := room.knocks.get(number)):
        return
    with room.store.writing():
        if asked.pupil_id is None:
            name = roster.free_nickname(room, asked.name)
            room.store.add_pupil(name, asked.token, asked.address)
        else:
            room.store.move_pupil(asked.pupil_id, asked.token, asked.address)
        for other in room.knocks.values():
            if other.name == asked.name:
                room.store.remove_knock(other.number)
