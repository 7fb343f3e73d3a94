"""With the same cards at several tables, a deal stays secret until every table has passed it."""

from prophecies.classroom.model.room import Room, SharedTable
from prophecies.classroom.model.settings import LESSON, REPLAY
from prophecies.records.record import Record

WHY = "Some tables are still playing these cards."


def _playing(room: Room) -> list[SharedTable]:
    """List the tables that could still be told too much. Those of earlier games never go on."""
    tables = () if room.settings.spoilers else room.tables.values()
    return [table for table in tables if not table.game.finished]


def _are_alike(one: SharedTable, other: SharedTable) -> bool:
    # A lesson's position may be dealt twice, and then only the later cards differ.
    return one.seed == other.seed or _start_alike(one.head, other.head)


def _start_alike(one: Record, other: Record) -> bool:
    def first_deal(record: Record) -> str:
        return next((event.move for event in record.events if event.seat is None), "")

    return first_deal(one) == first_deal(other) != ""


def open_steps(room: Room, shared: SharedTable, with_hands: bool = False) -> int:
    """Count a table's events that may be shown. With its hands, it must have passed them too."""
    alike = [table for table in _playing(room) if _are_alike(table, shared)]
    has_twin = any(t is not shared and _are_alike(t, shared) for t in room.tables.values())
    if not (with_hands and has_twin):
        alike = [table for table in alike if table is not shared]
    passed = min((len(table.deal_ends) for table in alike), default=None)
    if passed is None or len(shared.deal_ends) < passed:
        return shared.game.steps
    return shared.deal_ends[passed - 1] if passed else 0


def is_held(room: Room, shared: SharedTable) -> bool:
    """Say whether a table's replay and the coach's word on it must wait."""
    return any(_are_alike(table, shared) for table in _playing(room))


def is_in_play(room: Room, record: Record) -> bool:
    return any(_start_alike(table.game.record, record) for table in _playing(room))


def is_lesson_held(room: Room) -> bool:
    """Say whether the lesson's step or the replay must wait."""
    if room.activity.kind == REPLAY:
        return is_in_play(room, room.line.record)
    step = room.step if room.activity.kind == LESSON else None
    # A figure does not say whose cards it shows, so all wait for a position that was dealt.
    has_cards = step and (step.figures or (step.question and step.question.situation))
    return bool(has_cards) and any(table.head.events for table in _playing(room))
