"""A game that is being played here is shown without the cards that its people have not seen.

Its one file holds those cards, and the notes too. A notebook can make notes with all hands open,
so a side line or a review is shown only if it is marked as made without them.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from prophecies import catalog
from prophecies.core.events import Notes, states_along
from prophecies.core.rules import AnyRules, Audience, Over, Viewer
from prophecies.files.moving_notes import Version, fits, matching_steps, noted, versions
from prophecies.kit.stamps import REVIEWS
from prophecies.records.notes import marked, unmarked, with_topic, without
from prophecies.records.record import Record

BLIND = "blind"


class Parted(NamedTuple):
    shown: Record
    withheld: list[Version]


def is_finished(record: Record) -> bool:
    rules = catalog.rules_for(record)
    return isinstance(rules.turn(states_along(rules, record.events)[-1]), Over)


def is_under_way(record: Record) -> bool:
    return bool(record.people) and not is_finished(record)


def _viewer(record: Record) -> Viewer:
    return record.people[0] if len(record.people) == 1 else Audience.PUBLIC


def keeps_secrets(copy: Record, game: Record) -> bool:
    """Say whether a copy of a game under way has no card that its people have not seen."""
    conceal, rules = catalog.kit_for(game.game).engine.conceal, catalog.rules_for(game)
    return all(conceal(rules, v.moves, _viewer(game)) == v.moves for v in versions(copy))


def parted(record: Record) -> Parted:
    """Split a game under way into what its people may see, and the notes that must wait."""
    viewer, rules = _viewer(record), catalog.rules_for(record)
    shown, withheld = [], []
    conceal = catalog.kit_for(record.game).engine.conceal
    for moves, notes, mark in versions(record):
        seen = moves if mark == BLIND else conceal(rules, moves, viewer)
        steps = matching_steps(replace(record, events=seen), moves) if notes else {}
        states = states_along(rules, seen) if notes else []
        open_notes, secret = {}, dict(notes)
        for step in notes.keys() & steps.keys():
            is_own = not step or moves[step - 1].seat == viewer
            parts = _split(notes[step], rules, states[steps[step]], viewer, is_own)
            open_notes[steps[step]], secret[step] = parts
        shown.append(Version(seen, open_notes))
        withheld.append(Version(moves, secret, mark))
    return Parted(noted(replace(record, events=shown[0].moves), shown), withheld)


def rejoined(record: Record, parts: Parted) -> Record:
    """Undo `parted`, once the notes of what was shown have been edited."""
    made = [*as_blind(versions(parts.shown)), *parts.withheld]
    return replace(noted(record, made), title=parts.shown.title)


def as_blind(made: list[Version]) -> list[Version]:
    """Mark notes as made on what was shown. So are their moves, should the game's be others."""
    return [Version(v.moves, {n: _marked(own) for n, own in v.notes.items()}, BLIND) for v in made]


def _reviews(notes: Notes) -> dict[str, Any]:
    stored = notes.annotations.get(REVIEWS)
    by_seat = stored.items() if isinstance(stored, dict) else ()
    return {seat: review for seat, review in by_seat if isinstance(review, dict)}


def _with_reviews(notes: Notes, reviews: dict[str, Any]) -> Notes:
    return with_topic(notes, REVIEWS, reviews) if reviews else without(notes, REVIEWS)


def _marked(notes: Notes) -> Notes:
    reviews = {seat: {**review, BLIND: True} for seat, review in _reviews(notes).items()}
    lines = tuple(marked(line, BLIND, True) for line in notes.lines)
    return _with_reviews(replace(notes, lines=lines), reviews)


def _split(
    notes: Notes, rules: AnyRules, state: Any, viewer: Viewer, is_own: bool
) -> tuple[Notes, Notes]:
    """Return what may be shown, and the rest. A guess at another's move would tell their cards."""
    blind = [line for line in notes.lines if BLIND in line[0].notes.annotations]
    blind = [line for line in blind if fits(rules, state, line)]
    reviews = _reviews(notes)
    seen = {seat: own for seat, own in reviews.items() if seat == str(viewer) or BLIND in own}
    shown = replace(
        notes,
        lines=tuple(unmarked(line, BLIND) for line in blind),
        annotations=notes.annotations if is_own else {},
    )
    secret = Notes(
        lines=tuple(line for line in notes.lines if line not in blind),
        annotations={} if is_own else notes.annotations,
    )
    unseen = {seat: own for seat, own in reviews.items() if seat not in seen}
    return _with_reviews(shown, seen), _with_reviews(secret, unseen)
