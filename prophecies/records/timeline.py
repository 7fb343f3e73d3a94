"""Checking a record against its rules."""

from dataclasses import replace
from typing import Any

from prophecies.core.errors import PropheciesError, RecordError, quoted
from prophecies.core.events import Event, Notes
from prophecies.core.messages import Message, Words, headed, series
from prophecies.core.rules import AnyRules
from prophecies.records.reading import Reading, event_at
from prophecies.records.record import Record


def checked(rules: AnyRules, record: Record) -> Reading:
    """Play through every line, and keep the part before the first illegal event."""

    def side_lines(state: Any, notes: Notes, where: Words) -> None:
        for number, line in enumerate(notes.lines, 1):
            after = state
            for index, event in enumerate(line, 1):
                after = step(after, event, event_at(index, (where, number)))

    def step(state: Any, event: Event, where: Words) -> Any:
        try:
            state = rules.apply(state, event.seat, rules.parse(event.move))
        except PropheciesError as refusal:
            who = (
                Message.within("who made a move", "chance")
                if event.seat is None
                else record.names[event.seat]
            )
            why = headed(quoted(event.move), refusal.words)
            raise RecordError(headed(series([where, who]), why)) from None
        side_lines(state, event.notes, where)
        return state

    state, legal = rules.start(), 0
    side_lines(state, record.notes, Message.within("a place in a record", "the start"))
    try:
        for event in record.events:
            state = step(state, event, event_at(legal + 1))
            legal += 1
    except RecordError as slip:
        return Reading(replace(record, events=record.events[:legal]), (slip.words,))
    return Reading(record)
