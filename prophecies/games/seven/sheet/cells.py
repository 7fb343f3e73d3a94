"""The ordinary spellings of what stands in one cell."""

import re
import unicodedata

from prophecies.core.errors import NotationError, quoted
from prophecies.games.seven.engine.cards import CUBES, TRICKS, UNKNOWN, Card
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.sheet.model import BID_LINE, UNPLAYED_LINE

_DATE = re.compile(
    r"\d{4}([-/.])\d\d?\1\d\d?([ t].*)?|\d\d?([-/.]) ?\d\d?\3 ?(\d\d|\d{4})( .*)?"
    r"|\d\d?:\d\d(:\d\d)?( ?[ap]m)?|\d\d?[-. ]+[^\W\d]{3,9}\.?([-. ]+\d+)?"
    r"|[^\W\d]{3,9}[-. ]+\d[\d, ]*"
    r"|3[67]\d{3}"  # a date in 2000 to 2003, shown as the number that spreadsheets store
)
_LABELS = {"": "", "round": r"(?:(?:round|rn?d)[.# ]*)?", "trick": r"(?:(?:trick|trk?)[.# ]*)?"}
_LINES = {"bid": BID_LINE, "bids": BID_LINE, "unplayed": UNPLAYED_LINE}
_SUM = re.compile(r"(final |grand )?(totals?|scores?|points|sum)( points| score)? ?:?")
_LONGEST_HAND = 300  # characters
_TOKEN = re.compile(r"red|yellow|green|blue|[rygb]|\d+|\?")


def plain(cell: str) -> str:
    """Drop what never matters in a value: letter case, spacing, and a spreadsheet's marks."""
    text = " ".join(unicodedata.normalize("NFKC", cell).lower().split())
    text = re.sub("[\u2010-\u2015\u2212]", "-", text).removeprefix("'")
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def is_blank(cell: str) -> bool:
    """Say whether a cell is empty, a dash, a question mark, or R's or pandas' word."""
    return plain(cell).strip("-? ") in ("", "na", "n/a", "#n/a", "nan", "null")


def is_blank_or_zero(cell: str) -> bool:
    """A formula that copies an empty cell gives 0, which is no suit, bid or card."""
    return is_blank(cell) or cell == "0"


def whole_number(cell: str, label: str = "") -> int | None:
    """Read "1", "1.0", "1,0", "1." or, with a label, "round 1" and "Rd. 1"."""
    match = re.fullmatch(rf"{_LABELS[label]}([0-9]{{1,6}})(?:[.,]0*)?(?:e\+0+)?", plain(cell))
    return int(match[1]) if match else None


def is_sum(cell: str) -> bool:
    return bool(_SUM.fullmatch(plain(cell)))


def read_sum(cell: str) -> int | None:
    """Read "11", "+3", "11 (won)" or "8 + 3 = 11". A formula with no result says nothing."""
    text = plain(cell)
    found = re.search(r"(?<![0-9])([0-9]{1,6})(?:[.,]0*)?[^0-9]*$", text[:100])
    return int(found[1]) if found and not text.startswith("=") else None


def read_line(cell: str) -> int | None:
    """Read the trick column: bid, a trick's number, or unplayed."""
    trick = whole_number(cell, "trick")
    return trick if trick and trick <= TRICKS else _LINES.get(plain(cell))


def read_card(cell: str) -> Card:
    value = plain(cell)
    return Card.parse(cell if value == cell.lower() else value)


def read_cards(cell: str) -> list[Card]:
    """Read several cards, in any spellings. A question mark is a card that nobody noted."""
    text = plain(cell)
    tokens = [token for token in _TOKEN.findall(text[:_LONGEST_HAND]) if token != UNKNOWN]
    if (
        len(tokens) % 2
        or len(text) > _LONGEST_HAND
        or re.sub(r"[\s,;/+&|.-]|and", "", _TOKEN.sub("", text))
    ):
        raise NotationError(f"{quoted(cell)} is not a list of cards, such as G3 B2.")
    return [Card.parse(f"{a} {b}".upper()) for a, b in zip(tokens[::2], tokens[1::2], strict=True)]


def read_bid(cell: str, players: int) -> Bid:
    """Read "2 1 1 3", "2/1/1/3", "2-1-1-3" or "2113", which may have lost its leading zeros."""
    text = plain(cell)
    if re.fullmatch(r"[0-9]( ?[ /,;.|-] ?[0-9])+", text) and not re.fullmatch(r"\d[.,]0", text):
        return Bid(map(int, re.findall("[0-9]", text)))
    if _DATE.fullmatch(text):
        raise NotationError(
            f"The bid {quoted(cell)} looks like a date or a time. Spreadsheets do that to bids "
            "such as 2/3/2, and it cannot be undone safely. Type the bid again as digits "
            "alone, such as 232."
        )
    number = re.fullmatch(r"([0-9][,. '][0-9]{3}|[0-9]{1,4})(?:[.,]0{1,2})?", text)
    if number:
        return Bid(map(int, re.sub(r"\D", "", number[1]).zfill(players)))
    example = "2 1 1 3" if players == 4 else "3 2 2"
    raise NotationError(
        f"{quoted(cell)} is not a bid. A bid spreads {CUBES} cubes over the places, "
        f"as in {example}."
    )
