"""What is to be said, kept as data until it is shown in its reader's language.

For a date, see `dates.dated`.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from gettext import NullTranslations
from typing import Any, Self, TypeAlias

from prophecies.core import languages
from prophecies.core.frozen import FrozenDict
from prophecies.core.languages import ENGLISH, language, speaking

_set = object.__setattr__


@dataclass(init=False, slots=True, frozen=True)
class Message:
    """A whole sentence and its values. Only `str` puts it into words, in the language spoken.

    A reader can check a whole sentence, and a translator can turn it round. So a value is a name,
    a number, a piece of the game or another message, and never a fragment such as "is" or "are".
    The sentence is written out in the call, which is where the catalogues take it from.
    """

    sentence: str
    values: Mapping[str, Any] = field(hash=False)
    plural: str
    context: str

    def __init__(
        self, sentence: str, plural: str = "", context: str = "", /, **values: object
    ) -> None:
        _set(self, "sentence", sentence)
        _set(self, "values", FrozenDict(values))
        _set(self, "plural", plural)
        _set(self, "context", context)

    @classmethod
    def counted(cls, one: str, many: str, /, count: float = 1, **values: object) -> "Message":
        """Make a sentence whose form depends on its value `count`."""
        return cls(one, many, count=count, **values)

    @classmethod
    def within(cls, context: str, sentence: str, /, **values: object) -> Self:
        """Tell a translator what a short text means, since "Play" is a page and a move."""
        return cls(sentence, "", context, **values)

    @classmethod
    def unlisted(cls, sentence: str, /, **values: object) -> "Message":
        """Make a message whose sentence is not written in the source, as when one is read back."""
        return cls(sentence, **values)

    def filled(self, **values: object) -> "Message":
        """Give values to a message that was chosen without them, as from a table."""
        return type(self)(self.sentence, self.plural, self.context, **{**self.values, **values})

    def translated(self) -> str:
        """Return the sentence in the language spoken, with its values still to be put in."""
        catalogue = languages.catalogue(language())
        if self.plural:
            return catalogue.ngettext(self.sentence, self.plural, self.values["count"])
        return _looked_up(catalogue, self.context, self.sentence)

    def __str__(self) -> str:
        if language() == ENGLISH and not self.plural:
            return self.sentence.format_map(self.values)
        return filled_in(self.translated(), self.values)


@lru_cache(4096)  # a frame looks up over a hundred sentences
def _looked_up(catalogue: NullTranslations, context: str, sentence: str) -> str:
    return catalogue.pgettext(context, sentence) if context else catalogue.gettext(sentence)


Words: TypeAlias = Message | str
"""Ours, or a person's own, or as they were stored."""

DECIMAL_SIGN = Message.within("the sign before a number's decimals", ".")
THOUSANDS_SIGN = Message.within("the sign between a number's thousands", ",")
_PERCENT = Message.within("a percentage", "{number}%")
_SENTENCES = Message.within("two sentences in a row", "{first} {second}")
SENTENCE_GAP = _SENTENCES.filled(first="", second="")  # Japanese has none
_ITEMS = Message.within("two items in a list", "{first}, {second}")
_AND = Message.within("the end of a list", "{others} and {last}")
_OR = Message.within("the end of a list", "{others} or {last}")
_PLACES = {
    1: Message.within("a place in a ranking", "1st"),
    2: Message.within("a place in a ranking", "2nd"),
    3: Message.within("a place in a ranking", "3rd"),
}

# A catalogue cannot say that Spanish changes "y" and "o" before their own sounds. Tags may precede.
_BEFORE_A_SOUND = {
    "{others} y {last}": (r"(?i)(<[^>]*>)*h?[ií](?![aeo])", "{others} e {last}"),
    "{others} o {last}": (r"(?i)(<[^>]*>)*(h?[oó]|8|11\b)", "{others} u {last}"),
}


class _Number:
    """A number that is formatted with the signs of the language spoken."""

    def __init__(self, number: float) -> None:
        self._number = number

    def __format__(self, spec: str) -> str:
        if (text := format(self._number, spec)).isdecimal():  # as most are, and it has no signs
            return text
        signs = {ord("."): str(DECIMAL_SIGN), ord(","): str(THOUSANDS_SIGN)}
        text = text.translate(signs)
        return str(_PERCENT.filled(number=text[:-1])) if text.endswith("%") else text


def filled_in(sentence: str, values: Mapping[str, Any]) -> str:
    """Put values into a sentence that is already translated."""
    if not values:
        return sentence.format()
    if language() == ENGLISH:
        return sentence.format_map(values)
    if (change := _BEFORE_A_SOUND.get(sentence)) and re.match(change[0], str(values["last"])):
        sentence = change[1]
    local = {name: _Number(v) if isinstance(v, (int, float)) else v for name, v in values.items()}
    return sentence.format_map(local)


def in_english(words: object) -> str:
    with speaking(ENGLISH):
        return str(words)


def figure(number: float, spec: str = "") -> Message:
    """Give a number that stands alone, with a format such as ".1f" or ".0%"."""
    return Message.unlisted(f"{{number:{spec}}}", number=number)


def ordinal(place: int) -> Message:
    """Name a place, from 1st to 20th."""
    return _PLACES.get(place) or Message.within("a place in a ranking", "{number}th", number=place)


def place_label(place: int) -> Message:
    """Name a place that stands alone. German has "1." there, but "Platz 1" in a sentence."""
    # Translators: on a badge or an axis. Add a sign only if your places are bare numbers.
    return Message.within("a place that stands alone", "{place}", place=ordinal(place))


def paragraph(*sentences: Words) -> Words:
    """Set sentences one after another, and leave out the empty ones."""
    return strung(_SENTENCES, [each for each in sentences if each])


def stacked(lines: Iterable[Words]) -> Words:
    """Give each a line of its own, and leave out the empty ones."""
    return strung(Message.unlisted("{first}\n{second}"), [each for each in lines if each])


def dotted(*facts: Words) -> Words:
    """Join as "a · b", and leave out the empty ones."""
    return strung(Message.unlisted("{first} · {second}"), [each for each in facts if each])


def headed(topic: object, text: object) -> Message:
    """Say what a text is about, as in "game.csv: The file is empty."."""
    return Message("{topic}: {text}", topic=topic, text=text)


def series(items: Iterable[object]) -> Words:
    """Join as "a, b, c"."""
    return strung(_ITEMS, list(items))


def all_of(items: Iterable[object]) -> Words:
    """Join as "a, b and c"."""
    return _ended(_AND, list(items))


def any_of(items: Iterable[object]) -> Words:
    """Join as "a, b or c"."""
    return _ended(_OR, list(items))


def strung(pair: Message, items: Sequence[object]) -> Words:
    """Join by a message for `first` and `second`. Halving keeps a long list shallow."""
    if len(items) > 1:
        half = len(items) // 2
        return pair.filled(first=strung(pair, items[:half]), second=strung(pair, items[half:]))
    only = items[0] if items else ""
    return only if isinstance(only, Message | str) else str(only)


def _ended(end: Message, items: Sequence[object]) -> Words:
    if len(items) < 2:
        return series(items)
    return end.filled(others=series(items[:-1]), last=items[-1])
