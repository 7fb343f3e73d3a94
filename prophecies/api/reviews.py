"""Running a game's coach along a record."""

from collections.abc import Generator
from typing import Any

from prophecies import catalog
from prophecies.core.errors import PropheciesError
from prophecies.core.events import states_along
from prophecies.core.messages import Message
from prophecies.core.rules import Seat
from prophecies.kit import stamps
from prophecies.kit.coach import CoachKit, review_words
from prophecies.kit.stamps import with_review as with_review
from prophecies.records.record import Record


def coach_of(record: Record) -> CoachKit[Any, Any]:
    kit = catalog.kit_for(record.game)
    if kit.coach is None:
        raise PropheciesError(Message("There is no review for {game}.", game=kit.title))
    return kit.coach


def _views(record: Record, seat: Seat) -> list[Any]:
    rules = catalog.rules_for(record)
    return [rules.view(state, seat) for state in states_along(rules, record.events)]


def review(record: Record, seat: Seat, seed: int = 0) -> dict[str, Any]:
    """Review one seat. The coach is handed that seat's views and moves, and nothing else."""
    rules = catalog.rules_for(record)
    moves = {
        n: rules.parse(event.move) for n, event in enumerate(record.events) if event.seat == seat
    }
    found = coach_of(record).review(_views(record, seat), moves, seed, record.names)
    return {**found, stamps.STAMP: stamps.stamp(catalog.kit_for(record.game), record, seat)}


def review_in_steps(record: Record, seat: Seat) -> Generator[None, None, dict[str, Any]]:
    """The same, with a pause after each view. The coach remembers what it has worked out."""
    for view in _views(record, seat)[:-1]:
        coach_of(record).think_ahead(view, 0)
        yield
    return review(record, seat)


def told(record: Record, found: dict[str, Any]) -> list[str]:
    """Put a review into lines for a terminal."""
    coach = coach_of(record)
    report = coach.report(found, record.names)
    lines = [
        f"Review of {record.names[report.seat]}, in {coach.unit}",
        *map(str, report.missing),
        "",
    ]
    for label, part in report.parts.items():
        *causes, (_, points) = part.items()
        lines.append(
            f"{label}: {', '.join(f'{name} {x + 0:+.2f}' for name, x in causes)} = {points}"
        )
    lines += ["", f"Mistakes in {len(report.moves)} decisions: {len(report.mistakes)}"]
    for move in report.mistakes:
        lines.append(f"  {move.label}: {review_words(move, coach.say_move)}")
    return lines
