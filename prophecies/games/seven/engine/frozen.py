"""Quick ways to make a frozen dataclass, for the few places that run on every move."""

from typing import Any, TypeVar

T = TypeVar("T")
_blank, _set = object.__new__, object.__setattr__


def made(kind: type[T], **fields: Any) -> T:
    """Call `kind(**fields)` in effect, without setting the fields one by one. Give them all."""
    new = _blank(kind)
    _set(new, "__dict__", fields)
    return new


def changed(old: T, **fields: Any) -> T:
    """Return a copy with these fields, as `dataclasses.replace` does more slowly."""
    new = _blank(type(old))
    _set(new, "__dict__", old.__dict__ | fields)
    return new
