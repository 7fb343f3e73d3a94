"""Whose screens a change concerns.

Nothing has to announce a change. Each screen rests on a few topics, and each topic has a fact that
is quick to compare. A screen is drawn again only when one of its facts differs. So if a phone is to
show something new that others can change, add it to a fact here.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from prophecies.live.model.room import Room
from prophecies.live.model.store import GATHERING, Pupil

Topic: TypeAlias = tuple[str, int]
_EVERYONE: Topic = ("everyone", 0)
_HALL: Topic = ("hall", 0)  # of a club: who is here, who sits where, and each finished deal
_WINS: Topic = ("wins", 0)  # a club's standings, which may be open at any table
_FILE: Topic = ("file", 0)


class Concerned(NamedTuple):
    """Pupils by their ids. None stands for the teacher's page and the wall."""

    at_once: set[int | None]
    soon: set[int | None]  # they show many tables or pupils, so their changes are gathered up


def _facts(room: Room) -> Iterator[tuple[Topic, object]]:
    wall_only = {"projected": None, "debriefed": 0, "shown": False, "closed": False}
    settings = replace(room.settings, next_seed="", **wall_only)  # type: ignore[arg-type]
    yield _EVERYONE, (settings, room.accepted, room.accepted is not None and room.answers)
    yield _FILE, (room.version, room.coach_trouble)
    for table in room.tables.values():
        yield ("table", table.id), table.standing
    for pupil in room.everyone.values():
        yield ("pupil", pupil.id), (pupil, room.answers.get(pupil.id))
    if room.settings.club:
        tables = [
            (t.row, t.places, t.game.finished, len(t.deal_ends)) for t in room.tables.values()
        ]
        yield _HALL, ([(p.name, p.online) for p in room.pupils.values()], tables)
        yield _WINS, [(t.id, t.names) for t in room.tables.values() if t.game.finished]


class News:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._known = dict(_facts(room))
        self._seated = self._seating()

    def _seating(self) -> dict[int, int | None]:
        """Return the table that each pupil's phone shows."""
        room = self._room
        if room.settings.club:
            return {pupil.id: pupil.table_id for pupil in room.everyone.values()}
        return {who: table.id for table in room.tables.values() for who in table.people}

    def _sees_the_hall(self, pupil: Pupil) -> bool:
        """Before and after a game, a table shows who wants a rematch."""
        table = self._room.tables.get(pupil.table_id or 0)
        return not table or table.stage == GATHERING or table.game.finished

    def take(self) -> Concerned:
        """Return those whose screens have fallen behind since the last call."""
        room, before = self._room, self._known
        self._known = now = dict(_facts(room))
        changed = {topic for topic, fact in now.items() if before.get(topic) != fact}
        was_seated = self._seated
        if _FILE in changed:
            self._seated = self._seating()
        if _EVERYONE in changed:
            return Concerned({None, *room.everyone}, set())
        found = Concerned(set(), {None} if changed else set())
        for who, pupil in room.everyone.items() if changed else ():
            at = self._seated.get(who)
            if ("pupil", who) in changed or ("table", at) in changed or at != was_seated.get(who):
                found.at_once.add(who)
            elif _WINS in changed or (_HALL in changed and self._sees_the_hall(pupil)):
                found.soon.add(who)
        return found
