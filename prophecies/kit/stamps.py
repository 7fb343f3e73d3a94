"""A stored review says which game it was made of, so that it is never shown for another.

Its stamp covers just what the coach was handed: the rules, and the game as one seat saw it. So it
gives no hidden card away, and outlasts a new title, a note, or another player's hand being noted.
"""

import json
from dataclasses import replace
from hashlib import sha256
from typing import Any

from prophecies.core.rules import Seat
from prophecies.kit import AnyKit
from prophecies.records.notes import with_topic
from prophecies.records.record import Record

REVIEWS = "reviews"  # the record's annotation: by seat, a review as its coach wrote it
STAMP = "of"  # the review's field


def reviews_in(record: Record) -> dict[Seat, Any]:
    stored = record.notes.annotations.get(REVIEWS)
    seats = range(len(record.players)) if isinstance(stored, dict) else ()
    return {seat: stored[str(seat)] for seat in seats if stored and str(seat) in stored}


def with_review(record: Record, seat: Seat, found: object) -> Record:
    old = record.notes.annotations.get(REVIEWS)
    reviews = {**(old if isinstance(old, dict) else {}), str(seat): found}
    return replace(record, notes=with_topic(record.notes, REVIEWS, reviews))


def stamp(kit: AnyKit, record: Record, seat: Seat) -> dict[str, object]:
    digest = _digest(kit, record, seat, len(record.events))
    return {"steps": len(record.events), "digest": digest, "names": list(record.names)}


def _digest(kit: AnyKit, record: Record, seat: Seat, steps: int) -> str:
    engine, players = kit.engine, len(record.players)
    conceal = engine.conceal_all or engine.conceal
    seen = conceal(engine.rules(record), record.events[:steps], seat) if steps else ()
    # Only what differs from the rulebook, so that a new house rule leaves old stamps true.
    usual = {option.name: option.default_for(players) for option in engine.options}
    options = {name: value for name, value in record.options.items() if value != usual.get(name)}
    facts = [seat, options, [(event.seat, event.move) for event in seen]]
    return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def is_unstamped(review: object) -> bool:
    """Earlier releases stamped none."""
    return isinstance(review, dict) and STAMP not in review


def steps_covered(kit: AnyKit, record: Record, seat: Seat, review: Any) -> int:
    """Count the events of this game that a review is of. With 0, it is not known to be of it."""
    match review:
        case {"of": {"steps": int(steps), "digest": digest}} if 0 < steps <= len(record.events):
            return steps if digest == _digest(kit, record, seat, steps) else 0
    return 0
