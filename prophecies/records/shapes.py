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
from prophecies.core.words import listed

_KINDS = {
    "expected str": "must be text",
    "expected bool": "must be true or false",
    "expected list": "must be a list",
    "expected a list": "must be a list",
    "expected dict": "must be an object",
    "expected a dictionary": "must be an object",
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


def version_of(data: object, where: str, newest: int) -> int:
    """Refuse a later release's data before its shape is blamed."""
    version: int = shaped(
        data, shape({"version": All(whole, Range(1, msg="must be 1 or more"))}), where
    )["version"]
    if version > newest:
        raise RecordError(
            f"{where} has version {version}, which is newer than this copy of prophecies reads "
            f"(up to version {newest}). Upgrade prophecies to open it."
        )
    return version


def shaped(data: object, schema: Schema, where: str) -> Any:
    """Return the data with its defaults filled in, or raise a RecordError that names the place."""
    try:
        return schema(data)
    except MultipleInvalid as faults:
        raise RecordError(_explained(faults.errors, data, where)) from None


def _explained(faults: Sequence[Invalid], data: Any, where: str) -> str:
    fault = faults[0]
    is_missing = isinstance(fault, RequiredFieldInvalid)
    path = fault.path[:-1] if is_missing or isinstance(fault, _UnknownKey) else fault.path
    for step in path:
        data = data[step]
    steps = (f"item {step + 1}" if type(step) is int else str(quoted(step)) for step in path)
    place = f"{where}: {', '.join(steps)}" if path else where
    if is_missing:
        # Missing keys come in a set's order, which differs from run to run.
        missing = (other.path for other in faults if isinstance(other, RequiredFieldInvalid))
        keys = sorted(str(quoted(found[-1])) for found in missing if found[:-1] == path)
        return f"{place} has no {listed(keys, 'or')}."
    if isinstance(fault, _UnknownKey):
        return f"{place} cannot have {quoted(fault.path[-1])}. It can have {fault.msg}."
    value = data if isinstance(data, str) else json.dumps(data, default=str)
    return f"{place} {_KINDS.get(fault.msg, fault.msg)}, not {quoted(value)}."
