"""Numbers as people write them, read exactly, and written so that they can be typed back.

Only `typed` and `said` follow the viewer's language. What is kept means the same in all of them.
"""

import re
import sys
from collections.abc import Iterator
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from unicodedata import normalize

from prophecies.core.errors import NotationError, quoted
from prophecies.core.languages import language
from prophecies.core.messages import DECIMAL_SIGN, Message, Words
from prophecies.core.terms import Term, values_in

LONGEST = 99  # characters
_SIGNS = str.maketrans("−–⁄∕÷。、’", "--///.,'")
_PART = r"[-+]?[\d.,](?:[\d.,' ]*[\d.,])?(?:e[-+]?\d{1,3})?"
# Translators: with one sign, the other marks thousands. With both, 1.000 is asked about, as suits
# a language whose countries differ. English has both, since it serves those who lack their own.
_POINTS = Term.within("typed: the sign before a number's decimals", ".|,")
_PERCENT = Term.within("typed: a percentage", "{number}%|{number} percent|{number} per cent")
_SHARE = Term.within("typed: a fraction", "{top}/{bottom}|{top} in {bottom}|{top} out of {bottom}")
_DECIMAL = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?")
_GROUPED = re.compile(r"([-+]?(?!0)\d{1,3}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")


@cache
def _number() -> re.Pattern[str]:
    ways = _PERCENT.pattern(number=_PART), _SHARE.pattern(top=_PART, bottom=_PART)
    return re.compile(f"(?P<alone_0>{_PART})|{'|'.join(ways)}")


def _part(text: str, point: str = "") -> list[str]:
    """Read a dot or a comma as a decimal point, and then as a mark between thousands.

    A language's own `point` settles which it is.
    """
    found = [text.replace(",", ".")] if _DECIMAL.fullmatch(text) else []
    if grouped := _GROUPED.fullmatch(text):
        found.append(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or ''}".rstrip("."))
    if point and len(found) > 1:
        return found[:1] if point in text else found[1:]
    return found


def _meanings(text: str, point: str = "") -> dict[Fraction, str]:
    """Give what a text may mean, each with a spelling that has no other meaning in any language."""

    def sure(part: str) -> str:
        return written(Fraction(part)) if len(_part(part)) > 1 else part

    spaced = re.sub("(?=[¼-¾⅐-⅞])", " ", text[: LONGEST + 1])  # or 1½ would become 11/2
    plain = "".join(
        c if c.isdigit() and not c.isdecimal() else normalize("NFKC", c) for c in spaced
    )
    plain = re.sub(r"(?<![^\d\sEe/])ー", "-", plain)  # in a word it is a letter
    plain = " ".join(plain.translate(_SIGNS).lower().split()).removesuffix(".")
    match = _number().fullmatch(plain) if len(text) <= LONGEST else None
    found = values_in(match) if match else {}
    parts = {name: _part(part, point) for name, part in found.items()}
    meant = {Fraction(part): sure(part) for part in parts.get("alone", ())}
    for part in parts.get("number", [])[:1]:  # 33.333% is not thousands of percent
        meant[Fraction(part) / 100] = f"{sure(part)}%"
    # A fraction counts whole things, so the comma of 1/1,000 marks thousands.
    tops, bottoms = (
        parts[name][-1:] if "," in found.get(name, "") else parts.get(name, [])
        for name in ("top", "bottom")
    )
    for top, bottom in product(tops, filter(Fraction, bottoms)):
        meant.setdefault(Fraction(top) / Fraction(bottom), f"{sure(top)}/{sure(bottom)}")
    if not meant or any(abs(n) > sys.float_info.max or len(s) > LONGEST for n, s in meant.items()):
        raise NotationError(
            Message("{text} is no number. Write it like 3, 0.25, 25% or 1/4.", text=quoted(text))
        )
    return meant


def readings(text: str) -> list[Fraction]:
    """List what a text may mean, or raise NotationError. The first is what Python would mean."""
    return list(_meanings(text))


def typed(text: str) -> str:
    """Read a viewer's number by their language, and spell it for keeping."""
    point, *others = _POINTS.spellings(language())
    first, *doubts = (meant := _meanings(text, "" if others else point))
    if doubts:
        raise NotationError(
            Message(
                "{typed} can be read in two ways. Write {one} or {other}.",
                typed=quoted(text),
                one=said(written(first)),
                other=said(written(doubts[-1])),
            )
        )
    return meant[first]


def said(notation: str) -> Words:
    """Show a kept number with the viewer's decimal sign, so that they can type it back."""
    text = re.sub(r"(\.\d{3})0%", r"\1%", unmistakable(notation))
    return (
        Message.unlisted(text.replace(".", "{point}"), point=DECIMAL_SIGN) if "." in text else text
    )


@lru_cache(maxsize=4096)
def exact(text: str) -> Fraction:
    return readings(text)[0]


def unmistakable(text: str) -> str:
    """Spell Python's reading so that it is the only one: 1.125 becomes 1.1250."""
    return next(iter(_meanings(text).values()))


def stored_number(number: object) -> str:
    """Spell an author's number. NumPy's short floats mean what they print, or a small fraction."""
    text = str(number)
    if getattr(getattr(number, "dtype", None), "char", None) in ("e", "f"):  # 16 and 32 bits
        simple, kind = exact(text).limit_denominator(1000), type(number)
        is_rounded = len(text.strip("-0.")) > 6 and kind(float(simple)) == number  # type: ignore[call-arg]
        return str(simple) if is_rounded else text
    return text


@lru_cache(maxsize=4096)
def noise(text: str) -> Fraction:
    """How far a float's own rounding may have moved it, as 0.1 + 0.2 is moved from 0.3.

    Whole numbers, fractions and short decimals have none. It never reaches from a number to zero.
    """
    size = abs(exact(text))
    printed = re.fullmatch(r"-?(\d+\.\d+)(e[-+]\d+)?", text)
    is_whole = size.denominator == 1 and size <= 2**53
    if not printed or is_whole or len(printed[1].strip("0.")) <= 10:
        return Fraction()
    return min(max(size, Fraction(1)) / 10**14, size / 10**9)


def _decimal(number: Fraction, digits: int) -> str:
    rounding = Context(prec=digits)
    rounded = rounding.divide(Decimal(number.numerator), number.denominator).normalize(rounding)
    text = f"{rounded:f}" if -8 < rounded.adjusted() < 21 else f"{rounded:e}"
    return f"{text}0" if len(_part(text)) > 1 else text


def _fractions(number: Fraction) -> Iterator[Fraction]:
    """Come ever closer to a number. A tiny chance is turned over, to find its 1 in so many."""
    turn = -1 if 0 < abs(number) < 1 else 1
    yield from ((number**turn).limit_denominator(10**power) ** turn for power in range(7))
    yield number


def written(number: Fraction, slack: Fraction = Fraction(), fractions: bool = True) -> str:
    """Write a number briefly, and no further off than `slack`. It has one reading."""
    if number.denominator == 1 and abs(number) < 10**21 and not (slack and fractions):
        return str(number)
    decimals = (_decimal(number, digits) for digits in range(4, LONGEST - 15))
    decimal = next((text for text in decimals if abs(Fraction(text) - number) <= slack), "")
    fraction = str(next(near for near in _fractions(number) if abs(near - number) <= slack))
    is_plain = not fractions or len(decimal) <= max(len(fraction), 10)
    return decimal if decimal and is_plain else fraction
