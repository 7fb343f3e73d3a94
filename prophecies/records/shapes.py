"""The one way to check the shape of stored data. A shape is a voluptuous `Schema`."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from voluptuous import (
    ALLOW_EXTRA,
    All,
    Extra,
    In,
    Invalid,
    Length,
    MultipleInvalid,
    Optional,
    Range,
    RequiredFieldInvalid,
    Schema,
)

from prophecies.core.errors import RecordError, quoted
from prophecies.core.messages import Message, Words, any_of, headed, series
from prophecies.core.words import listed

# Translators: {place} names a part of a damaged file, such as: event 3: "move"
_LIST = Message("{place} must be a list, not {value}.")
_OBJECT = Message("{place} must be an object, not {value}.")
_KINDS = {  # by what a validator says; the others meet only those who write such data
    "expected str": Message("{place} must be text, not {value}."),
    "expected bool": Message("{place} must be true or false, not {value}."),
    "expected list": _LIST,
    "expected a list": _LIST,
    "expected dict": _OBJECT,
    "expected a dictionary": _OBJECT,
    "must be a whole number": Message("{place} must be a whole number, not {value}."),
    "must be a number": Message("{place} must be a number, not {value}."),
    "must be 1 or more": Message("{place} must be 1 or more, not {value}."),
}


class _UnknownKey(Invalid):
    """Its message lists the keys that are known."""


def shape(fields: object) -> Schema:
    """A key is needed unless it is `Optional`. Unknown keys pass, as a later release adds some."""
    return Schema(fields, required=True, extra=ALLOW_EXTRA)


def only(fields: Mapping[Any, object]) -> Schema:
    """The shape of an object in which an unknown key would be a misspelt one."""

    def refuse(value: object) -> None:
        raise _UnknownKey(listed(map(quoted, fields)))

    return shape({**fields, Extra: refuse})


def one_of(known: Collection[str]) -> In:
    return In(tuple(known), msg=f"can be {listed(known, 'or')}")


def by_key(values: object) -> dict[object, object]:
    """The shape of an object with any keys, or none, whose values are all of one shape."""
    return {Optional(str): values}


def whole(value: object) -> int:
    """Unlike `int`, this refuses true and takes 1.0, which some programs write for 1."""
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    raise Invalid("must be a whole number")


def number(value: object) -> float:
    if type(value) is int or type(value) is float:
        return value
    raise Invalid("must be a number")


def between(kind: object, least: float, most: float) -> All:
    return All(kind, Range(least, most, msg=f"must be from {least} to {most}"))


def sized(items: object, size: int) -> All:
    return All(shape(items), Length(size, size, msg=f"must be a list of {size}"))


def version_of(data: object, where: Words, newest: int) -> int:
    """Refuse a later release's data before its shape is blamed."""
    version: int = shaped(
        data, shape({"version": All(whole, Range(1, msg="must be 1 or more"))}), where
    )["version"]
    if version > newest:
        raise RecordError(
            Message(
                "{place} has version {version}, which is newer than this copy of prophecies reads "
                "(up to version {newest}). Upgrade prophecies to open it.",
                place=where,
                version=version,
                newest=newest,
            )
        )
    return version


def shaped(data: object, schema: Schema, where: Words) -> Any:
    """Return the data with its defaults filled in, or raise a RecordError that names the place."""
    try:
        return schema(data)
    except MultipleInvalid as faults:
        raise RecordError(_explained(faults.errors, data, where)) from None


def _explained(faults: Sequence[Invalid], data: Any, where: Words) -> Words:
    fault = faults[0]
    is_missing = isinstance(fault, RequiredFieldInvalid)
    path = fault.path[:-1] if is_missing or isinstance(fault, _UnknownKey) else fault.path
    for step in path:
        data = data[step]
    item = Message.within("a place in a record", "item {number}")
    steps = (item.filled(number=step + 1) if type(step) is int else quoted(step) for step in path)
    place = headed(where, series(steps)) if path else where
    if is_missing:
        # Missing keys come in a set's order, which differs from run to run.
        missing = (other.path for other in faults if isinstance(other, RequiredFieldInvalid))
        keys = sorted(str(found[-1]) for found in missing if found[:-1] == path)
        return Message("{place} has no {keys}.", place=place, keys=any_of(map(quoted, keys)))
    if isinstance(fault, _UnknownKey):
        refusal = Message("{place} cannot have {key}. It can have {keys}.", keys=fault.msg)
        return refusal.filled(place=place, key=quoted(fault.path[-1]))
    value = data if isinstance(data, str) else json.dumps(data, default=str)
    refusal = _KINDS.get(fault.msg) or Message.unlisted(
        "{place} {must}, not {value}.", must=fault.msg
    )
    return refusal.filled(place=place, value=quoted(value))
