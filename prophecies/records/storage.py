"""The JSON form of a record. It checks shape, not rules. See docs/record-format.md."""

import json
import math
from hashlib import sha256
from typing import Any, NoReturn

from prophecies.core.errors import RecordError, quoted
from prophecies.core.events import Event, Line, Notes
from prophecies.records.limits import MAX_JSON_DEPTH, MAX_SIDE_LINE_DEPTH, check_size
from prophecies.records.record import Player, Record, check_names

FORMAT = "prophecies-record"
VERSION = 1

_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}
_TOO_DEEP = f"The record is nested deeper than the limit of {MAX_JSON_DEPTH} levels."


def dumps(record: Record) -> bytes:
    """Write a record with one event to a line, so that it reads and compares well."""
    head = {
        "format": FORMAT,
        "version": VERSION,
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


def digest(line: Line) -> str:
    """Name a line by its moves and notes."""
    text = json.dumps([_event_json(event) for event in line], sort_keys=True)
    return sha256(text.encode()).hexdigest()[:12]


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
        raise RecordError(f'This is JSON, but not a game record: it lacks "format": "{FORMAT}".')
    where = "The record"
    version = _take(data, "version", int, where)
    if version > VERSION:
        raise RecordError(
            f"This record has format version {version}, which is newer than this copy of "
            f"prophecies reads (up to version {VERSION}). Upgrade prophecies to open it."
        )
    if version < 1:
        raise RecordError(f"There is no record format version {version}.")
    seats = _take(data, "players", list, where)
    players = tuple(_player(item, f"Player {n}") for n, item in enumerate(seats, 1))
    check_names([player.name for player in players])
    return Record(
        game=_take(data, "game", str, where),
        players=players,
        events=_line(_take(data, "events", list, where), len(players), "", 0),
        revision=_take(data, "revision", int, where),
        options=_take(data, "options", dict, where, needed=False),
        content=_take(data, "content", dict, where, needed=False),
        title=_take(data, "title", str, where, needed=False),
        date=_take(data, "date", str, where, needed=False),
        notes=_notes(data, len(players), where, 0),
    )


def parse_json(text: str) -> Any:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        result: dict[str, Any] = {}
        for key, value in pairs:
            if key in result:
                raise RecordError(f"The key {quoted(key)} stands twice in one object.")
            result[key] = value
        return result

    def refuse(word: str) -> NoReturn:
        raise ValueError(word)

    def finite(word: str) -> float:
        return float(word) if math.isfinite(float(word)) else refuse(word)

    try:
        data = json.loads(text, object_pairs_hook=unique, parse_constant=refuse, parse_float=finite)
        _check_depth(data)
        if "\\ud" in text.lower():
            json.dumps(data, ensure_ascii=False).encode()  # half a surrogate pair cannot be saved
    except json.JSONDecodeError as error:
        raise RecordError(
            f"line {error.lineno}, column {error.colno}: The JSON is damaged or cut short "
            f"({error.msg})."
        ) from None
    except RecursionError:
        raise RecordError(_TOO_DEEP) from None
    except UnicodeError:
        raise RecordError("The record holds half of a \\u surrogate pair.") from None
    except ValueError as error:
        raise RecordError(f"The record holds a number out of range: {quoted(error)}.") from None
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


def _take(data: Any, key: str, kind: type, where: str, needed: bool = True) -> Any:
    """Remove a field from an object, so that what remains at the end are the unknown keys."""
    if not isinstance(data, dict):
        raise RecordError(f"{where} must be an object, not {quoted(json.dumps(data))}.")
    value = data.pop(key, None)
    if value is None:
        if needed:
            raise RecordError(f'{where} has no "{key}".')
        return kind()
    if kind is int and isinstance(value, float) and value.is_integer():
        return int(value)
    if type(value) is not kind:
        raise RecordError(f'{where}: "{key}" must be {_KINDS[kind]}, not {quoted(value)}.')
    return value


def _player(data: Any, where: str) -> Player:
    name = _take(data, "name", str, where)
    return Player(name, _take(data, "bot", str, where, needed=False), data)


def _line(items: list[Any], players: int, within: str, depth: int) -> Line:
    events = []
    for number, data in enumerate(items, 1):
        where = f"{within}event {number}"
        move = _take(data, "move", str, where)
        by_chance = data.get("seat") is None
        seat = _take(data, "seat", int, where, needed=False)
        if seat not in range(players):
            raise RecordError(f"{where}: there is no seat {quoted(seat)}. Seats count from 0.")
        events.append(Event(None if by_chance else seat, move, _notes(data, players, where, depth)))
    return tuple(events)


def _notes(data: dict[str, Any], players: int, where: str, depth: int) -> Notes:
    lines = _take(data, "lines", list, where, needed=False)
    if lines and depth >= MAX_SIDE_LINE_DEPTH:
        raise RecordError(f"Side lines are nested deeper than the limit of {MAX_SIDE_LINE_DEPTH}.")
    if not all(isinstance(line, list) and line for line in lines):
        raise RecordError(f'{where}: each of "lines" must be a list of one or more events.')
    return Notes(
        comment=_take(data, "comment", str, where, needed=False),
        lines=tuple(
            _line(line, players, f"{where}, side line {number}, ", depth + 1)
            for number, line in enumerate(lines, 1)
        ),
        annotations=_take(data, "annotations", dict, where, needed=False),
        extra=data,
    )
