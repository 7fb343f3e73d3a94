"""Numbers as people write them, read exactly, and written so that they can be typed back."""

import re
import sys
from collections.abc import Iterator
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from unicodedata import normalize

from prophecies.core.errors import NotationError, quoted

LONGEST = 99  # characters
_SIGNS = str.maketrans("−–ー⁄∕÷。、’", "---///.,'")
_PART = r"[-+]?[\d.,](?:[\d.,' ]*[\d.,])?(?:e[-+]?\d{1,3})?"
_NUMBER = re.compile(rf"({_PART})(?: ?(%)|(?: ?/ ?| in | out of )({_PART}))?")
_DECIMAL = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?")
_GROUPED = re.compile(r"([-+]?(?!0)\d{1,3}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")


def _part(text: str) -> list[Fraction]:
    """Read a dot or a comma as a decimal point, and then as a mark between thousands."""
    found = [Fraction(text.replace(",", "."))] if _DECIMAL.fullmatch(text) else []
    if grouped := _GROUPED.fullmatch(text):
        found.append(Fraction(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"))
    return found


def readings(text: str) -> list[Fraction]:
    """List what a text may mean, or raise NotationError. The first is what Python would mean."""
    spaced = re.sub("(?=[¼-¾⅐-⅞])", " ", text[: LONGEST + 1])  # or 1½ would become 11/2
    plain = "".join(
        c if c.isdigit() and not c.isdecimal() else normalize("NFKC", c) for c in spaced
    )
    plain = " ".join(plain.translate(_SIGNS).lower().split()).removesuffix(".")
    numbers = []
    if found := len(text) <= LONGEST and _NUMBER.fullmatch(plain):
        top, percent, bottom = found.groups()
        if percent:  # 33.333% is not thousands of percent
            numbers = [number / 100 for number in _part(top)[:1]]
        elif bottom:  # a fraction counts whole things, so the comma of 1/1,000 marks thousands
            tops, bottoms = (_part(p)[-1:] if "," in p else _part(p) for p in (top, bottom))
            numbers = [a / b for a in tops for b in bottoms if b]
        else:
            numbers = _part(top)
    if not numbers or abs(numbers[0]) > sys.float_info.max:
        raise NotationError(f"{quoted(text)} is no number. Write it like 3, 0.25, 25% or 1/4.")
    return list(dict.fromkeys(numbers))


@lru_cache(maxsize=4096)
def exact(text: str) -> Fraction:
    return readings(text)[0]


def unmistakable(text: str) -> str:
    """Spell Python's reading so that it is the only one: 1.125 becomes 1.1250."""
    first, *others = readings(text)
    return written(first) if others else text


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
    decimal = next((text for text in decimals if abs(_part(text)[0] - number) <= slack), "")
    fraction = str(next(near for near in _fractions(number) if abs(near - number) <= slack))
    is_plain = not fractions or len(decimal) <= max(len(fraction), 10)
    return decimal if decimal and is_plain else fraction
