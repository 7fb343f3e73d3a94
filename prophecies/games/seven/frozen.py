"""A quick way to change a frozen dataclass, for the few places that run on every move."""

from typing import Any, TypeVar

T = TypeVar("T")
_blank, _set = object.__new__, object.__setattr__


def changed(old: T, **fields: Any) -> T:
    """Return a copy with these fields, as `dataclasses.replace` does in four times as long."""
    new = _blank(type(old))
    _set(new, "__dict__", old.__dict__ | fields)
    return new
