"""Checking a record against its rules."""

from dataclasses import replace
from typing import Any

from prophecies.core.errors import PropheciesError, RecordError, quoted
from prophecies.core.events import Event, Notes
from prophecies.core.rules import AnyRules
from prophecies.records.reading import Reading
from prophecies.records.record import Record


def checked(rules: AnyRules, record: Record) -> Reading:
    """Play through every line, and keep the part before the first illegal event."""

    def side_lines(state: Any, notes: Notes, where: str) -> None:
        for number, line in enumerate(notes.lines, 1):
            after = state
            for index, event in enumerate(line, 1):
                after = step(after, event, f"{where}, side line {number}, event {index}")

    def step(state: Any, event: Event, where: str) -> Any:
        try:
            state = rules.apply(state, event.seat, rules.parse(event.move))
        except PropheciesError as refusal:
            who = "chance" if event.seat is None else record.names[event.seat]
            raise RecordError(f"{where}, {who}: {quoted(event.move)}: {refusal}") from None
        side_lines(state, event.notes, where)
        return state

    state, legal = rules.start(), 0
    side_lines(state, record.notes, "the start")
    try:
        for event in record.events:
            state = step(state, event, f"event {legal + 1}")
            legal += 1
    except RecordError as slip:
        return Reading(replace(record, events=record.events[:legal]), (str(slip),))
    return Reading(record)
