"""Events folded through the rules."""

from collections.abc import Iterable
from typing import Any

from prophecies.core.errors import PropheciesError, RecordError, quoted
from prophecies.core.rules import AnyRules
from prophecies.records.record import Event, Line, Notes, Record


def states_along(rules: AnyRules, events: Iterable[Event]) -> list[Any]:
    """Return the starting state and the state after each event of a checked record."""
    states = [rules.start()]
    for event in events:
        states.append(rules.apply(states[-1], event.seat, rules.parse(event.move)))
    return states


class IllegalRecord(RecordError):
    """An event breaks the rules. `legal` is the game up to it, which is still worth showing."""

    def __init__(self, message: str, legal: Record) -> None:
        super().__init__(message)
        self.legal = legal


def check_record(rules: AnyRules, record: Record) -> None:
    """Play through the main line and every side line, and name the first illegal event."""

    def side_lines(state: Any, notes: Notes, where: str) -> None:
        for number, line in enumerate(notes.lines, 1):
            follow(state, line, f"{where}side line {number}, ")

    def follow(state: Any, line: Line, where: str) -> None:
        for index, event in enumerate(line):
            if not where:
                reached[0] = index
            try:
                state = rules.apply(state, event.seat, rules.parse(event.move))
            except PropheciesError as refusal:
                who = "chance" if event.seat is None else record.names[event.seat]
                raise IllegalRecord(
                    f"{where}event {index + 1}, {who}, {quoted(event.move)}: {refusal}",
                    record.with_line((), record.events[: reached[0]]),
                ) from None
            side_lines(state, event.notes, f"{where}event {index + 1}, ")

    reached = [0]
    try:
        side_lines(rules.start(), record.notes, "the start, ")
    except IllegalRecord as error:
        raise RecordError(str(error)) from None
    follow(rules.start(), record.events, "")
