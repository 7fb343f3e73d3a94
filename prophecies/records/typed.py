"""The stored shape of a type, read from its annotations so that the two cannot drift apart."""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from voluptuous import All, Coerce, In, Length, Optional, Or, Schema

from prophecies.core.messages import Message
from prophecies.records.shapes import by_key, number, shape, whole

_TRUTH = All(In((True, False), msg="must be true or false"), Coerce(bool))  # SQLite has 1 and 0
_PLAIN: dict[object, object] = {int: whole, float: number, bool: _TRUTH, NoneType: None}


@cache
def shape_of(kind: Any) -> Schema:
    """It takes a dataclass as an object and a NamedTuple as a row, and returns that very type."""
    origin, parts = get_origin(kind), [*get_args(kind)]
    if origin in (Union, UnionType):
        return shape(Or(*map(shape_of, parts)))
    if origin is Literal:
        return shape(In(parts))
    if origin is list:
        return shape([shape_of(parts[0])])
    if origin is dict:
        return shape(by_key(shape_of(parts[1])))
    if kind is Message:  # which `stored_words` has read
        return shape(kind)
    types = get_type_hints(kind)
    if is_dataclass(kind):
        needed = {f.name for f in fields(kind) if f.default is f.default_factory is MISSING}
        keys = {name if name in needed else Optional(name): shape_of(types[name]) for name in types}
        build: Any = kind
        return shape(
            All(shape(keys), lambda found: build(**{k: found[k] for k in types if k in found}))
        )
    if issubclass(kind, tuple):
        size = Length(len(types), len(types), msg=f"must be a list of {len(types)}")
        cells = shape(dict(enumerate(map(shape_of, types.values()))))
        listed = All(Or(list, tuple), size)
        return shape(All(listed, lambda row: kind(*cells(dict(enumerate(row))).values())))
    return shape(_PLAIN.get(kind, kind))
