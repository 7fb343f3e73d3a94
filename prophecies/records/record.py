"""A game as data: who played, every event, and what people wrote about it."""

import os
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from prophecies.core.errors import RecordError, quoted
from prophecies.core.events import Event, Line, Notes
from prophecies.core.messages import Message
from prophecies.core.rules import Seat
from prophecies.records.limits import MAX_NAME

DEFAULT_NAMES = ("North", "East", "South", "West", "Centre")
READ_ID = "read-"  # begins the id of a game that came from a file with none


Branches: TypeAlias = tuple[tuple[int, int], ...]
"""The way to a side line. At each fork: how many events were played, and which line is taken."""


@dataclass(frozen=True)
class Player:
    name: str
    bot: str = ""  # the bot's name, or empty for a person
    extra: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Record:
    """One game of any kind. docs/record-format.md describes each field."""

    game: str
    players: tuple[Player, ...]
    events: Line = ()
    revision: int = 1
    options: Mapping[str, Any] = field(default_factory=dict)
    content: Mapping[str, Any] = field(default_factory=dict)
    title: str = ""
    date: str = ""
    notes: Notes = field(default_factory=Notes)  # on the position before the first event
    id: str = field(default="", compare=False)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def own_words(self) -> list[str]:
        """What people wrote that may stand within our sentences: names, the title, their cards."""
        found: list[Any] = [*self.names, self.title, self.content]
        for each in found:
            if isinstance(each, Mapping | list | tuple):
                found += each.values() if isinstance(each, Mapping) else each
        return [each for each in found if isinstance(each, str)]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.players) if not player.bot]

    @property
    def has_side_lines(self) -> bool:
        return bool(self.notes.lines) or any(event.notes.lines for event in self.events)

    @property
    def all_notes(self) -> list[Notes]:
        """The notes along the main line, by step."""
        return [self.notes, *(event.notes for event in self.events)]

    def with_notes(self, by_step: Sequence[Notes]) -> "Record":
        pairs = zip(self.events, by_step[1:], strict=True)
        events = tuple(Event(event.seat, event.move, notes) for event, notes in pairs)
        return replace(self, notes=by_step[0], events=events)

    def side_lines(self) -> Iterator[tuple[Branches, Line]]:
        """Yield the way to every side line at any depth, with the line's own events."""
        waiting: list[tuple[Branches, int, list[Notes]]] = [((), 0, self.all_notes)]
        for branches, first, along in waiting:
            for step, notes in enumerate(along, first):
                for choice, line in enumerate(notes.lines):
                    yield (way := (*branches, (step, choice))), line
                    waiting.append((way, step + 1, [event.notes for event in line]))

    def way_to(self, moves: Line, usual: Branches = ()) -> Branches | None:
        """Find a line that begins with these moves. If `usual` still does, it is that one."""
        ways = [(), *(way for way, _ in self.side_lines())]
        fitting = (way for way in ways if bare(self.line(way)[: len(moves)]) == bare(moves))
        return min(fitting, key=lambda way: (way != usual, len(way) != len(usual)), default=None)

    def line(self, branches: Branches = ()) -> Line:
        """Return the events from the start of the game to the end of a line."""
        events = self.events
        for step, choice in branches:
            notes = events[step - 1].notes if step else self.notes
            events = events[:step] + notes.lines[choice]
        return events

    def annotated(self, branches: Branches, step: int, edit: Callable[[Notes], Notes]) -> "Record":
        """Return a copy in which the notes after `step` events of a line are edited."""
        # A position before a fork belongs to the line that was forked from.
        branches = tuple(branch for branch in branches if branch[0] < step)
        if step == 0:
            return replace(self, notes=edit(self.notes))
        events = list(self.line(branches))
        events[step - 1] = replace(events[step - 1], notes=edit(events[step - 1].notes))
        return self.with_line(branches, tuple(events))

    def with_line(self, branches: Branches, events: Line) -> "Record":
        """Return a copy in which one line has these events, counted from the start of the game.

        A choice one past the last adds a side line. A side line left with no events is removed.
        """
        if not branches:
            return replace(self, events=events)
        step, choice = branches[-1]
        own = (events[step:],) if events[step:] else ()
        return self.annotated(
            branches[:-1],
            step,
            lambda notes: replace(
                notes, lines=(*notes.lines[:choice], *own, *notes.lines[choice + 1 :])
            ),
        )


def new_id() -> str:
    return os.urandom(8).hex()


def bare(events: Line) -> Line:
    """Return the same moves with no notes."""
    return tuple(Event(event.seat, event.move) for event in events)


def name_key(name: str) -> str:
    """Reduce a name to what tells it from others: not letter case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def check_names(names: Sequence[str]) -> None:
    """Refuse names that a score sheet could not hold or tell apart."""
    seen: set[str] = set()
    for name in names:
        if not name.strip():
            raise RecordError(Message("Every player needs a name."))
        if len(name) > MAX_NAME:
            refusal = Message("The name {name} is longer than {most} characters.", most=MAX_NAME)
            raise RecordError(refusal.filled(name=quoted(name)))
        if name_key(name) in seen:
            refusal = Message("Two players are called {name}. Give each their own name.")
            raise RecordError(refusal.filled(name=quoted(name)))
        seen.add(name_key(name))
