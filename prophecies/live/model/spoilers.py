"""With the same cards at several tables, a deal stays secret until every table has passed it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from prophecies.core.events import Event
from prophecies.core.messages import Message
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.model.settings import LESSON, REPLAY
from prophecies.records.record import Record

WHY = Message("Some tables are still playing these cards.")
_HAND = 10  # so many different words in a row are alike in two deals only by design


def _playing(room: Room) -> list[SharedTable]:
    """List the tables that could still be told too much."""
    tables = () if room.settings.spoilers else room.tables.values()
    return [table for table in tables if not table.is_over]


@lru_cache(1024)
def _hands_in(deal: str) -> frozenset[str]:
    """A lesson may keep one hand and deal the rest anew, so deals are compared piece by piece."""
    words = deal.split()
    runs = (words[at : at + _HAND] for at in range(len(words)))
    return frozenset(" ".join(run) for run in runs if len(set(run)) == _HAND)


def _dealt(events: Sequence[Event], most: int | None = None) -> set[str]:
    """Return the first deal, and the hands in all that chance has dealt, or in `most` deals."""
    deals = list(islice((event.move for event in events if event.seat is None), most))
    return set(deals[:1]).union(*map(_hands_in, deals))


def _are_alike(one: SharedTable, other: SharedTable) -> bool:
    # A lesson's position may be dealt twice, and then only the later cards differ.
    return one.seed == other.seed or bool(_dealt(one.head.events) & _dealt(other.head.events))


def open_steps(room: Room, shared: SharedTable) -> int:
    """Count a table's events that may be shown."""
    alike = [t for t in _playing(room) if t is not shared and _are_alike(t, shared)]
    passed = min((len(table.deal_ends) for table in alike), default=None)
    if passed is None or len(shared.deal_ends) < passed:
        return shared.game.steps
    return shared.deal_ends[passed - 1] if passed else 0


def are_known(room: Room, shared: SharedTable) -> bool:
    """Say whether any of a table's cards, or how they turned out, may have been shown.

    A new table must not get those cards, or what is on show would be held back again.
    """
    alike = (table for table in room.tables.values() if _are_alike(table, shared))
    has_score = (t.is_over or max(t.deal_ends, default=0) > len(t.head.events) for t in alike)
    return room.settings.shown or room.settings.spoilers or all(has_score)


def is_ahead(room: Room, shared: SharedTable) -> bool:
    """Say whether a table's score would tell another how its cards turn out."""
    return open_steps(room, shared) < shared.game.steps


def is_held(room: Room, shared: SharedTable) -> bool:
    """Say whether a table's replay and the coach's word on it must wait."""
    return any(_are_alike(table, shared) for table in _playing(room))


def is_in_play(room: Room, record: Record) -> bool:
    """Say whether a record has cards with which some table began, and is still playing."""
    dealt = _dealt(record.events)
    starts = (_dealt(t.head.events) or _dealt(t.game.record.events, 1) for t in _playing(room))
    return any(dealt & start for start in starts)


def is_lesson_held(room: Room) -> bool:
    """Say whether the lesson's step or the replay must wait."""
    if room.activity.kind == REPLAY:
        return is_in_play(room, room.line.record)
    if room.activity.kind != LESSON or not (step := room.step):
        return False
    has_image = any(figure.record is None for figure in step.figures)
    if has_image and any(table.head.events for table in _playing(room)):
        return True  # an image might show any position that was dealt
    return any(is_in_play(room, record) for record in step.records)
