"""Notes stay on their moves when a game is played on, corrected or taken back.

No note is dropped. Where its move is gone, it stays on a side line with the game as it was.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from prophecies import catalog
from prophecies.core.errors import PropheciesError
from prophecies.core.events import Event, Line, Notes, states_along
from prophecies.core.rules import AnyRules, Audience, Seat
from prophecies.kit import stamps
from prophecies.records.notes import EARLIER, both, is_earlier, marked, unmarked
from prophecies.records.record import Record, bare

_Slot: TypeAlias = tuple[int, Seat | None, int]  # a moment's key, who moves, and how often before


class Version(NamedTuple):
    """The moves of a game as it is or as it was, and the notes that were made on them, by step."""

    moves: Line
    notes: Mapping[int, Notes]
    mark: object = True  # what `EARLIER` says of it, if it is not the game as it is


def versions(record: Record) -> list[Version]:
    """Return the game itself, and then each earlier line from the start."""

    def version(moves: Line, notes: Iterable[Notes], first: int) -> Version:
        return Version(
            bare(moves), {n: own for n, own in enumerate(notes, first) if own != Notes()}
        )

    own = (
        replace(notes, lines=tuple(line for line in notes.lines if not is_earlier(line)))
        for notes in record.all_notes
    )
    found = [version(record.events, own, 0)]
    for step, notes in enumerate(record.all_notes):
        for line in filter(is_earlier, notes.lines):
            later = (event.notes for event in unmarked(line, EARLIER))
            earlier = version(record.events[:step] + line, later, step + 1)
            found.append(earlier._replace(mark=line[0].notes.annotations[EARLIER]))
    return found


def with_notes_of(record: Record, *others: Record, is_corrected: bool = False) -> Record:
    """Return a record's moves with the notes of these others, in place of its own."""
    merged = noted(record, [v for other in others for v in versions(other)], is_corrected)
    return _with_truest_reviews(merged, others)


def _with_truest_reviews(record: Record, others: Iterable[Record]) -> Record:
    """Of each seat's reviews, keep the one that covers most of this game."""
    kit, offered = catalog.kit_for(record.game), defaultdict[Seat, list[object]](list)
    for other in others:
        for seat, review in stamps.reviews_in(other).items():
            is_moved = (bare(other.events), other.options) != (bare(record.events), record.options)
            if is_moved and stamps.is_unstamped(review):  # after this, nothing could tell
                review = {**review, stamps.STAMP: stamps.stamp(kit, other, seat)}
            offered[seat].append(review)
    for seat in stamps.reviews_in(record).keys() & offered.keys():
        best = max(offered[seat], key=partial(stamps.steps_covered, kit, record, seat))
        record = stamps.with_review(record, seat, best)
    return record


def noted(record: Record, made: Iterable[Version], is_corrected: bool = False) -> Record:
    rules, notes = catalog.rules_for(record), [Notes()] * (len(record.events) + 1)
    states: list[Any] = []
    for version in (version for version in made if version.notes):
        moves = version.moves[: max(version.notes)]
        steps, left = matching_steps(record, moves, is_corrected), list(moves)
        for old, own in version.notes.items():
            if (step := steps.get(old)) is not None:
                states = states or (states_along(rules, record.events) if own.lines else [])
                legal = tuple(
                    line for line in own.lines if not old or fits(rules, states[step], line)
                )
                notes[step] = both(notes[step], replace(own, lines=legal))
                own = Notes(lines=tuple(line for line in own.lines if line not in legal))
            if old:
                left[old - 1] = replace(left[old - 1], notes=own)
        while left and left[-1].notes == Notes():
            left.pop()
        if left:
            pairs = enumerate(zip(bare(record.events), left, strict=False))
            fork = next((n for n, (a, b) in pairs if a != b), len(record.events))
            line = marked(tuple(left[fork:]), EARLIER, version.mark)
            notes[fork] = both(notes[fork], Notes(lines=(line,)))
    return record.with_notes(notes)


def fits(rules: AnyRules, state: Any, line: Line) -> bool:
    try:
        for event in line:
            state = rules.apply(state, event.seat, rules.parse(event.move))
            if not all(fits(rules, state, side) for side in event.notes.lines):
                return False
    except PropheciesError:
        return False
    return True


def tells(move: str, other: str) -> bool:
    """Say whether a move is another, with perhaps more of its cards known."""
    if move == other or "?" not in other:
        return move == other
    words = iter(re.findall(r"[\w:-]+", move))
    return all(word in words for word in re.findall(r"[\w:-]+", other))


def matching_steps(record: Record, old: Line, is_corrected: bool = False) -> dict[int, int]:
    """Pair the steps at which the same seat made the same move at the same moment.

    A corrected deal is still the same deal, whichever of its cards have changed.
    """

    def is_same(a: Event, b: Event) -> bool:
        is_deal = is_corrected and a.seat is None
        return a.seat == b.seat and (is_deal or tells(a.move, b.move) or tells(b.move, a.move))

    new = record.events
    pairs = enumerate(zip(old, new, strict=False))
    shared = next((n for n, pair in pairs if not is_same(*pair)), min(len(old), len(new)))
    steps = {step: step for step in range(shared + 1)}
    if shared < min(len(old), len(new)):
        slots = _slots(record, new)
        for slot, step in _slots(record, old).items():
            other = slots.get(slot)
            if step > shared and other and is_same(old[step - 1], new[other - 1]):
                steps[step] = other
    return steps


def _slots(record: Record, events: Line) -> dict[_Slot, int]:
    """Name each step in a way that lasts when a correction changes the order of play."""
    moment, rules = catalog.kit_for(record.game).board.moment, catalog.rules_for(record)
    keys = [moment(rules.view(state, Audience.PUBLIC)).key for state in states_along(rules, events)]
    earlier: Counter[tuple[int, Seat | None]] = Counter()
    slots = {}
    for step, event in enumerate(events, 1):
        # A deal belongs to the moment that it begins, and a move to the one that it was made at.
        when = (keys[step if event.seat is None else step - 1], event.seat)
        slots[(*when, earlier[when])] = step
        earlier[when] += 1
    return slots
