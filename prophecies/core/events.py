"""A game is a list of events, folded through the rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from prophecies.core.rules import Rules, S, Seat


@dataclass(frozen=True)
class Notes:
    """What is attached to a position."""

    comment: str = ""
    lines: tuple["Line", ...] = ()  # other ways in which play could have gone on from here
    annotations: Mapping[str, Any] = field(default_factory=dict)  # for programs, by topic
    extra: Mapping[str, Any] = field(default_factory=dict)  # unknown keys, kept when saving


@dataclass(frozen=True)
class Event:
    """A move in the game's notation, and the notes on the position that it leads to."""

    seat: Seat | None  # None: chance did it
    move: str
    notes: Notes = field(default_factory=Notes)


Line: TypeAlias = tuple[Event, ...]


def states_along(rules: Rules[S, Any, Any, Any], events: Iterable[Event]) -> list[S]:
    """Return the starting state and the state after each event of a checked record."""
    states = [rules.start()]
    for event in events:
        states.append(rules.apply(states[-1], event.seat, rules.parse(event.move)))
    return states
