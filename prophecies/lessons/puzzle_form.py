"""A puzzle is a record that ends just before a decision. This is the annotation on it."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from voluptuous import Optional

from prophecies import catalog
from prophecies.api.reviews import coach_of
from prophecies.core.errors import NotationError, RecordError
from prophecies.core.events import Notes
from prophecies.core.messages import Message, in_english
from prophecies.core.rules import Seat
from prophecies.kit.rated import Ratings, rating_of
from prophecies.kit.rated_form import POINTS, RATINGS, SHARE, from_columns, ratings_data
from prophecies.records.record import Record
from prophecies.records.shapes import by_key, shape, shaped, version_of, whole

TOPIC = "puzzle"
VERSION = 3

_WHERE = "The puzzle"
_SHAPE = shape({"seat": whole, "grade": str, "moves": RATINGS, Optional("played"): str})
_BEFORE_3 = shape(
    {
        "seat": whole,
        "grade": str,
        "answers": [str],
        "values": by_key(POINTS),
        Optional("wins"): by_key(SHARE),  # since version 2
        "reason": str,
    }
)


class Posed(NamedTuple):
    seat: Seat
    grade: str
    moves: Ratings
    played: str | None = None  # in the game from which it came


def with_puzzle(record: Record, posed: Posed) -> Record:
    """Drop all other notes, which might tell the answer."""
    data = {"version": VERSION, **posed._asdict(), "moves": ratings_data(posed.moves)}
    stored = {key: value for key, value in data.items() if value is not None}
    return replace(record, notes=Notes(annotations={TOPIC: stored}))


def puzzle_in(record: Record) -> Posed:
    if (stored := record.notes.annotations.get(TOPIC)) is None:
        raise RecordError(Message("This record holds no puzzle."))
    if version_of(stored, _WHERE, VERSION) < 3:
        data = _converted(shaped(stored, _BEFORE_3, _WHERE), record)
    else:
        data = shaped(stored, _SHAPE, _WHERE)
    parse = catalog.rules_for(record).parse
    try:
        moves = [each._replace(move=str(parse(each.move))) for each in data["moves"]]
    except NotationError as error:
        raise RecordError(f"{_WHERE} has a move that cannot be read. {error}") from None
    if data["seat"] not in range(len(record.players)):
        raise RecordError(f"{_WHERE} is for seat {data['seat']}, which its game does not have.")
    if not (moves and moves[0].right):
        raise RecordError(f"{_WHERE} does not begin with a right move.")
    if (played := data.get("played")) is not None and not rating_of(moves, played):
        raise RecordError(f"{_WHERE} does not rate the move that was played.")
    return Posed(data["seat"], data["grade"], moves, played)


def _converted(data: dict[str, Any], record: Record) -> dict[str, Any]:
    """The move of the game was kept only as the reason's last sentence, in notation or in words."""
    values, wins, reason, played = data["values"], data.get("wins", {}), data["reason"], None
    right = [move for move in data["answers"] if move in values]
    best = max(right, key=lambda move: (wins.get(move, 0), values[move]), default="")
    if told := re.fullmatch(r"(.*?) ?In the game, .* chose (.+)", reason):
        say, chosen = coach_of(record).say_move, told[2].replace(" × ", "×")
        played = next((move for move in values if chosen in (move, in_english(say(move)))), None)
        reason = told[1] if played else reason
    reason = reason and f"{reason[0].upper()}{reason[1:].rstrip('.')}."  # version 1 has a clause
    moves = from_columns(best, right, values, wins, {best: reason})
    return {**data, "moves": moves, "played": played}
