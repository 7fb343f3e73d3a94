"""What a person changed in a game's notes, and making those changes to another version of it.

Changes are a record of the moves that they were made on, holding only the notes that differ. The
other version may have other notes, from a second tab, and other moves, once play has gone on or a
card is corrected. No note is dropped: where its move is gone, it stays on the moves as they were.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import takewhile
from typing import Any, TypeAlias

from prophecies.core.errors import PropheciesError
from prophecies.core.events import Event, Line, Notes, states_along
from prophecies.core.rules import AnyRules, Audience, Seat
from prophecies.kit import AnyKit
from prophecies.records import storage
from prophecies.records.record import Record, bare

EARLIER = "earlier"  # marks the first event of a side line that was once the game itself
_REPLACES = "replaces"  # in changes: the comment and the side lines that were edited or deleted
_SAME_DEAL = 0.8  # the share of its words that a corrected deal keeps

_Slot: TypeAlias = tuple[int, Seat | None, int]  # a moment's key, who moves, and how often before


def is_earlier(line: Line) -> bool:
    return EARLIER in line[0].notes.annotations


def marked(line: Line, topic: str, value: object) -> Line:
    """Annotate a line's first event."""
    notes = replace(line[0].notes, annotations={**line[0].notes.annotations, topic: value})
    return (replace(line[0], notes=notes), *line[1:])


def without(notes: Notes, *topics: str) -> Notes:
    kept = {topic: value for topic, value in notes.annotations.items() if topic not in topics}
    return replace(notes, annotations=kept)


def changes(before: Record, after: Record) -> Record:
    """Compare the notes and titles of two records of the same moves."""
    notes = map(_difference, before.all_notes, after.all_notes)
    title = "" if after.title == before.title else after.title
    return replace(after.with_notes(list(notes)), title=title)


def _difference(before: Notes, after: Notes) -> Notes:
    if before == after:
        return Notes()
    comment = "" if after.comment == before.comment else after.comment
    replaces: dict[str, object] = {}
    if before.comment not in ("", after.comment):
        replaces["comment"] = before.comment
    if gone := [storage.digest(line) for line in before.lines if line not in after.lines]:
        replaces["lines"] = gone
    annotations = _new_in(after.annotations, before.annotations)
    return Notes(
        comment,
        tuple(line for line in after.lines if line not in before.lines),
        {**annotations, _REPLACES: replaces} if replaces else annotations,
        _new_in(after.extra, before.extra),
    )


def _new_in(after: Mapping[str, Any], before: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in after.items() if before.get(key) != value}


def _changed(notes: Notes, change: Notes) -> Notes:
    """Make a change. What someone else has written there since is kept beside it."""
    replaces = change.annotations.get(_REPLACES)
    replaces = replaces if isinstance(replaces, dict) else {}
    comment = "" if notes.comment == replaces.get("comment") else notes.comment
    annotations = dict(notes.annotations)
    for topic, value in without(change, _REPLACES).annotations.items():
        old = annotations.get(topic)
        both_by_key = isinstance(old, dict) and isinstance(value, dict)  # such as reviews by seat
        annotations[topic] = {**annotations[topic], **value} if both_by_key else value
    return Notes(
        joined_comments(comment, change.comment),
        _changed_lines(notes.lines, change.lines, str(replaces.get("lines"))),
        annotations,
        {**notes.extra, **change.extra},
    )


def joined_comments(first: str, second: str) -> str:
    if f"\n{second}\n" in f"\n{first}\n":
        return first
    return second if f"\n{first}\n" in f"\n{second}\n" else f"{first}\n{second}".strip("\n")


def _changed_lines(lines: Sequence[Line], added: Sequence[Line], gone: str) -> tuple[Line, ...]:
    """An edited line keeps its place, since addresses name a line by its place."""
    kept = [None if storage.digest(line) in gone else line for line in lines]
    for line in added:
        twin = next((n for n, old in enumerate(kept) if old and bare(old) == bare(line)), None)
        if twin is not None and twin < len(lines) and (old := kept[twin]):
            pairs = zip(old, line, strict=True)
            kept[twin] = tuple(replace(a, notes=_changed(a.notes, b.notes)) for a, b in pairs)
        elif None in kept:
            kept[kept.index(None)] = line
        else:
            kept.append(line)
    return tuple(filter(None, kept))


def with_changes(kit: AnyKit, rules: AnyRules, record: Record, made: Record) -> Record:
    """Make the changes to a version of the same game."""
    if made.options != record.options:
        made = replace(made, events=_within_rules(rules, rules.start(), made.events))
    notes, states = record.all_notes, states_along(rules, record.events)
    stranded: list[Line] = []
    for top, events in _versions(made):
        steps = matching_steps(kit, rules, events, record.events)
        left = list(bare(events))
        for old, change in enumerate([top, *(event.notes for event in events)]):
            if change == Notes():
                continue
            rest = without(change, _REPLACES)
            if (step := steps.get(old)) is not None:
                fitting = tuple(line for line in change.lines if _fits(rules, states[step], line))
                notes[step] = _changed(notes[step], replace(change, lines=fitting))
                rest = Notes(lines=tuple(line for line in change.lines if line not in fitting))
            if old:
                left[old - 1] = replace(left[old - 1], notes=rest)
        while left and left[-1].notes == Notes():
            left.pop()
        stranded += [tuple(left)] if left else []
    for events in stranded:
        fork = min(_shared_steps(events, record.events), len(events) - 1)
        line = marked(events[fork:], EARLIER, True)
        if line not in notes[fork].lines:
            notes[fork] = replace(notes[fork], lines=(*notes[fork].lines, line))
    return replace(record.with_notes(notes), title=made.title or record.title)


def _within_rules(rules: AnyRules, state: Any, line: Line) -> Line:
    """Corrected house rules can end a game sooner. Later comments then gather on its last move."""
    kept: list[Event] = []
    for step, event in enumerate(line):
        try:
            state = rules.apply(state, event.seat, rules.parse(event.move))
        except PropheciesError:
            if kept:
                kept[-1] = replace(kept[-1], notes=_gathered(kept[-1].notes, line[step:]))
            break
        notes = replace(event.notes, lines=())
        for side in event.notes.lines:
            legal = _within_rules(rules, state, side)
            notes = replace(notes, lines=(*notes.lines, legal)) if legal else _gathered(notes, side)
        kept.append(replace(event, notes=notes))
    return tuple(kept)


def _gathered(notes: Notes, later: Line) -> Notes:
    for event in later:
        told = [event.notes.comment] if event.notes.comment else []
        told += [f"Side line: {', '.join(e.move for e in side)}" for side in event.notes.lines]
        for text in told:
            comment = joined_comments(notes.comment, f"After the end of the game. {text}")
            notes = replace(notes, comment=comment)
        for side in event.notes.lines:
            notes = _gathered(notes, side)
    return notes


def _versions(made: Record) -> Iterator[tuple[Notes, Line]]:
    """Take the earlier lines out, so that their notes return when their moves do."""
    current = [
        replace(notes, lines=tuple(line for line in notes.lines if not is_earlier(line)))
        for notes in made.all_notes
    ]
    yield current[0], made.with_notes(current).events
    for step, notes in enumerate(made.all_notes):
        for first, *rest in filter(is_earlier, notes.lines):
            unmarked = replace(first, notes=without(first.notes, EARLIER))
            yield Notes(), (*bare(made.events[:step]), unmarked, *rest)


def _fits(rules: AnyRules, state: Any, line: Line) -> bool:
    try:
        for event in line:
            state = rules.apply(state, event.seat, rules.parse(event.move))
            if not all(_fits(rules, state, side) for side in event.notes.lines):
                return False
    except PropheciesError:
        return False
    return True


def _shared_steps(old: Line, new: Line) -> int:
    same = ((a.seat, a.move) == (b.seat, b.move) for a, b in zip(old, new, strict=False))
    return len(list(takewhile(bool, same)))


def matching_steps(kit: AnyKit, rules: AnyRules, old: Line, new: Line) -> dict[int, int]:
    """Pair the steps at which two versions of a game have the same move at the same moment."""
    shared = _shared_steps(old, new)
    steps = {step: step for step in range(shared + 1)}
    if shared < min(len(old), len(new)):
        slots = _slots(kit, rules, new)
        for slot, step in _slots(kit, rules, old).items():
            other = slots.get(slot)
            if step > shared and other and _alike(old[step - 1], new[other - 1]):
                steps[step] = other
    return steps


def _slots(kit: AnyKit, rules: AnyRules, events: Line) -> dict[_Slot, int]:
    """Name each step in a way that lasts when a correction changes the order of play."""
    views = (rules.view(state, Audience.PUBLIC) for state in states_along(rules, events))
    keys = [kit.board.moment(view).key for view in views]
    earlier: Counter[tuple[int, Seat | None]] = Counter()
    slots = {}
    for step, event in enumerate(events, 1):
        # A deal belongs to the moment that it begins, and a move to the one that it was made at.
        when = (keys[step if event.seat is None else step - 1], event.seat)
        slots[(*when, earlier[when])] = step
        earlier[when] += 1
    return slots


def _alike(old: Event, new: Event) -> bool:
    """Moves are alike if they differ only in unknown cards, and deals if a few cards differ."""
    if old.move == new.move:
        return True
    if old.seat is not None and "?" not in old.move + new.move:
        return False
    a, b = (re.findall(r"[\w:-]+", event.move) for event in (old, new))
    common = sum(size for _, _, size in SequenceMatcher(None, a, b, False).get_matching_blocks())
    return common > _SAME_DEAL * min(len(a), len(b))
