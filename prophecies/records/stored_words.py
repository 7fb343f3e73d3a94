"""How `Words` are stored, so that what was said in one language can be read in another.

Text stays text. A message is `[sentence, values, context, plural]`, less what is empty at its end.
"""

import re
from functools import lru_cache
from string import Formatter
from typing import Any

from voluptuous import Invalid

from prophecies.core.languages import ENGLISH, speaking
from prophecies.core.messages import Message, Words, in_english
from prophecies.records.limits import MAX_COMMENT

_DEEPEST = 20  # messages within messages; the coach's reach about 10
_LARGEST = 10**15
_NAME = re.compile(r"[a-z][a-z0-9_]*")
_FORMAT = re.compile(r"\+?,?(\.[0-9])?[dfg%]?")
_A_NAME = 40  # characters; a translation may repeat a value that is no longer


class _Recalled(Message):
    """A stored sentence may be older than the catalogue, whose entry then wants other values."""

    __slots__ = ()

    def translated(self) -> str:
        if (found := super().translated()) in (self.sentence, self.plural):
            return found
        with speaking(ENGLISH):
            own = super().translated()
            known, wanted = _fields(self.sentence + self.plural), _fields(found)
            fits = {*wanted} <= {*known} and all(
                wanted.count(field) <= _fields(own).count(field)
                or len(str(self.values[field[0]])) <= _A_NAME
                for field in wanted
            )
        return found if fits else own


@lru_cache(512)
def _fields(sentence: str) -> tuple[tuple[str, str], ...]:
    """List each value's name and format. Any access to attributes or items is a ValueError."""
    found = [field for _, *field in Formatter().parse(sentence) if field[0] is not None]
    fields = tuple((name or "", spec or "") for name, spec, _ in found)
    is_plain = all(_NAME.fullmatch(name) and _FORMAT.fullmatch(spec) for name, spec in fields)
    if not is_plain or any(conversion for *_, conversion in found):
        raise ValueError(sentence)
    return fields


def _names(sentence: str, plural: str) -> dict[str, None]:
    named = [name for name, _ in (*_fields(sentence), *_fields(plural))]
    return dict.fromkeys([*named, "count"] if plural else named)


def words_data(words: Words) -> Any:
    """Give what JSON can hold. A message that could not be read back goes as its English text."""
    try:
        stored_words(data := _data(words))
    except (Invalid, ValueError):
        return in_english(words)
    return data


def _data(value: object) -> Any:
    if not isinstance(value, Message):
        return value if isinstance(value, float) or type(value) is int else in_english(value)
    # A value that the sentence does not use stays out, since it might tell an answer.
    values = {name: _data(value.values[name]) for name in _names(value.sentence, value.plural)}
    data = [value.sentence, values, value.context, value.plural]
    while len(data) > 1 and not data[-1]:
        data.pop()
    return data


def stored_words(data: object) -> Words:
    """The shape of what `words_data` gives. Saying what it returns can neither fail nor flood."""
    if isinstance(data, str):
        return data
    try:
        return _message(data, _DEEPEST)[0]
    except (ValueError, KeyError, TypeError):
        raise Invalid("must be text, or a short sentence with values that fit it") from None


def _message(data: object, depth: int) -> tuple[Message, int]:
    """Also measure it, with a value counted as often as it is said."""
    if not (depth and isinstance(data, list) and data):
        raise ValueError(depth)
    whole: list[Any] = [*data, *("", {}, "", "")[len(data) :]]
    sentence, given, context, plural = whole
    if not (sentence and all(map(isinstance, whole, (str, dict, str, str)))):
        raise ValueError(sentence)
    if (size := max(len(sentence), len(plural))) > MAX_COMMENT:
        raise ValueError(size)
    read = {name: _value(given[name], depth - 1) for name in _names(sentence, plural)}
    for name, spec in (*_fields(sentence), *_fields(plural)):
        size += read[name][1]
        if spec:  # None takes no format, so this also refuses one for anything but a number
            format(given[name] if isinstance(given[name], int | float) else None, spec)
    if size > MAX_COMMENT or (plural and type(given["count"]) is not int):
        raise ValueError(size)
    values = {name: value for name, (value, _) in read.items()}
    return _Recalled(sentence, plural, context, **values), size


def _value(data: Any, depth: int) -> tuple[object, int]:
    if isinstance(data, str) or (isinstance(data, int | float) and abs(data) < _LARGEST):
        return data, len(str(data))
    return _message(data, depth)
