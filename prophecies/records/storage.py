"""The JSON form of a record. It checks shape, not rules. See docs/record-format.md."""

import json
import math
from typing import Any, NoReturn

from voluptuous import Optional, Schema

from prophecies.core.errors import RecordError, quoted
from prophecies.core.events import Event, Line, Notes
from prophecies.core.messages import Message, Words, headed
from prophecies.records.limits import MAX_JSON_DEPTH, MAX_SIDE_LINE_DEPTH, check_size
from prophecies.records.reading import event_at
from prophecies.records.record import Player, Record, check_names
from prophecies.records.shapes import shape, shaped, version_of, whole

FORMAT = "prophecies-record"
VERSION = 1

_NOTES: dict[object, object] = {
    Optional("comment"): str,
    Optional("lines"): list,
    Optional("annotations"): dict,
}
_HEAD = shape(
    {
        "game": str,
        "revision": whole,
        "players": list,
        "events": list,
        Optional("options"): dict,
        Optional("content"): dict,
        Optional("title"): str,
        Optional("date"): str,
        **_NOTES,
    }
)
_PLAYER = shape({"name": str, Optional("bot"): str})
_EVENT = shape({"move": str, Optional("seat"): whole, **_NOTES})
_TOO_DEEP = Message(
    "The record is nested deeper than the limit of {most} levels.", most=MAX_JSON_DEPTH
)


def dumps(record: Record) -> bytes:
    """Write a record with one event to a line, so that it reads and compares well."""
    head = {
        "format": FORMAT,
        "version": VERSION,
        **_present(id=record.id),
        "game": record.game,
        "revision": record.revision,
        "options": record.options,
        **_present(title=record.title, date=record.date, content=record.content),
        "players": [{"name": p.name, **_present(bot=p.bot), **p.extra} for p in record.players],
        **_notes_json(record.notes),
    }
    encode = json.JSONEncoder(ensure_ascii=False).encode
    fields = "".join(f" {encode(key)}: {encode(value)},\n" for key, value in head.items())
    events = ",\n".join(f"  {encode(_event_json(event))}" for event in record.events)
    data = f'{{\n{fields} "events": [\n{events}\n ]\n}}\n'.encode()
    check_size(len(data))  # never write what could not be opened again
    return data


def _present(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


def _notes_json(notes: Notes) -> dict[str, Any]:
    lines = [[_event_json(event) for event in line] for line in notes.lines]
    known = _present(comment=notes.comment, annotations=notes.annotations, lines=lines)
    return {**known, **notes.extra}


def _event_json(event: Event) -> dict[str, Any]:
    return {"seat": event.seat, "move": event.move, **_notes_json(event.notes)}


def loads(text: str) -> Record:
    """Read a record of this or any earlier version."""
    data = parse_json(text)
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        refusal = Message("This is JSON, but not a game record: it lacks {mark}.")
        raise RecordError(refusal.filled(mark=f'"format": "{FORMAT}"'))
    where = Message.within("a place in a record", "The record")
    version_of(data, where, VERSION)
    data = _fields(data, _HEAD, where)
    player, listed = Message.within("a place in a record", "Player {number}"), data.pop("players")
    seats = (_fields(p, _PLAYER, player.filled(number=n)) for n, p in enumerate(listed, 1))
    players = tuple(Player(seat.pop("name"), seat.pop("bot", ""), seat) for seat in seats)
    check_names([player.name for player in players])
    del data["version"]
    given = data.pop("id", None) or ""  # a release with no ids kept any value under this key
    # Each field is taken out, so that what remains for the notes are the unknown keys.
    return Record(
        id=given if isinstance(given, str) else json.dumps(given),
        game=data.pop("game"),
        players=players,
        events=_line(data.pop("events"), len(players), None, 0),
        revision=data.pop("revision"),
        options=data.pop("options", {}),
        content=data.pop("content", {}),
        title=data.pop("title", ""),
        date=data.pop("date", ""),
        notes=_notes(data, len(players), where, 0),
    )


def parse_json(text: str, *, nan_as_null: bool = False) -> Any:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        result: dict[str, Any] = {}
        for key, value in pairs:
            if key in result:
                raise RecordError(
                    Message("The key {key} stands twice in one object.", key=quoted(key))
                )
            result[key] = value
        return result

    def refuse(word: str) -> NoReturn:
        raise ValueError(word)

    def finite(word: str) -> float:
        return float(word) if math.isfinite(float(word)) else refuse(word)

    try:
        constant = (lambda _: None) if nan_as_null else refuse
        data = json.loads(
            text, object_pairs_hook=unique, parse_constant=constant, parse_float=finite
        )
        _check_depth(data)
        if "\\ud" in text or "\\uD" in text:
            json.dumps(data, ensure_ascii=False).encode()  # half a surrogate pair cannot be saved
    except json.JSONDecodeError as error:
        damage = Message("line {line}, column {column}: The JSON is damaged or cut short ({how}).")
        raise RecordError(
            damage.filled(line=error.lineno, column=error.colno, how=error.msg)
        ) from None
    except RecursionError:
        raise RecordError(_TOO_DEEP) from None
    except UnicodeError:
        raise RecordError(Message("The record holds half of a \\u surrogate pair.")) from None
    except ValueError as error:
        refusal = Message("The record holds a number out of range: {number}.", number=quoted(error))
        raise RecordError(refusal) from None
    return data


def _check_depth(data: Any) -> None:
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(MAX_JSON_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if child and isinstance(child, dict | list)
        ]
    if level:
        raise RecordError(_TOO_DEEP)


def _fields(data: object, schema: Schema, where: Words) -> Any:
    """A field that is null counts as missing."""
    if isinstance(data, dict):
        data = {k: v for k, v in data.items() if v is not None or k not in schema.schema}
    return shaped(data, schema, where)


def _line(items: list[Any], players: int, fork: tuple[Words, int] | None, depth: int) -> Line:
    events = []
    for number, data in enumerate(items, 1):
        where = event_at(number, fork)
        data = _fields(data, _EVENT, where)
        seat = data.pop("seat", None)
        if seat is not None and seat not in range(players):
            refusal = Message("there is no seat {seat}. Seats count from 0.", seat=quoted(seat))
            raise RecordError(headed(where, refusal))
        events.append(Event(seat, data.pop("move"), _notes(data, players, where, depth)))
    return tuple(events)


def _notes(data: dict[str, Any], players: int, where: Words, depth: int) -> Notes:
    lines = data.pop("lines", [])
    if lines and depth >= MAX_SIDE_LINE_DEPTH:
        refusal = Message("Side lines are nested deeper than the limit of {most}.")
        raise RecordError(refusal.filled(most=MAX_SIDE_LINE_DEPTH))
    if not all(isinstance(line, list) and line for line in lines):
        refusal = Message('each of "lines" must be a list of one or more events.')
        raise RecordError(headed(where, refusal))
    return Notes(
        comment=data.pop("comment", ""),
        lines=tuple(
            _line(line, players, (where, number), depth + 1) for number, line in enumerate(lines, 1)
        ),
        annotations=data.pop("annotations", {}),
        extra=data,
    )
