"""The ordinary spellings of what stands in one cell."""

import re
from collections.abc import Iterable
from functools import cache

from prophecies.core.errors import NotationError, quoted
from prophecies.core.languages import ENGLISH
from prophecies.core.messages import Message
from prophecies.core.terms import codes, folded, values_in
from prophecies.games.seven.engine.cards import CUBES, TRICKS, Card, Suit
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.spelling import AND, LONGEST, SUITS, card_pattern, plain_marks
from prophecies.games.seven.sheet import terms
from prophecies.games.seven.sheet.model import BID_LINE, UNPLAYED_LINE, noted

_DATE = re.compile(
    r"\d{4}([-/.])\d\d?\1\d\d?([ t].*)?|\d\d?([-/.]) ?\d\d?\3 ?(\d\d|\d{4})( .*)?"
    r"|\d\d?:\d\d(:\d\d)?( ?[ap]m)?|\d\d?[-. ]+[^\W\d]{3,9}\.?([-. ]+\d+)?"
    r"|[^\W\d]{3,9}[-. ]+\d[\d, ]*"
    r"|(\d{1,4}[^\W\d!-~]){2,3}"  # 2月3日
    r"|3[67]\d{3}"  # a date in 2000 to 2003, shown as the number that spreadsheets store
)
_WHOLE = re.compile(r"([0-9]{1,6})(?:[.,]0*)?(?:e\+0+)?")
_NUMBERED = {
    label: re.compile(term.pattern("[.# ]*", number="[0-9]{1,6}") + "(?:[.,]0*)?")
    for label, term in terms.NUMBERED.items()
}
_LINES = {
    **dict.fromkeys(terms.BID.spellings(), BID_LINE),
    **dict.fromkeys(terms.UNPLAYED.spellings(), UNPLAYED_LINE),
}
_SUM = re.compile(f"(final |grand )?{terms.SCORE.pattern()}( {terms.SCORE.pattern()})? ?:?")
_BETWEEN = "[ ,;/+&|.?-]*"  # the cards of a list


def plain(cell: str) -> str:
    """Drop what never matters in a value: letter case, spacing, and a spreadsheet's marks."""
    text = folded(cell) if cell.isascii() else plain_marks(cell)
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
    if match := _WHOLE.fullmatch(text := plain(cell)):
        return int(match[1])
    match = _NUMBERED[label].fullmatch(text) if label else None
    return int(values_in(match)["number"]) if match else None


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


@cache
def _and(*languages: str) -> re.Pattern[str]:
    """A single letter is that word only between spaces: y is Spanish for it, and Yellow too."""

    def alone(word: str) -> str:
        if not word.isascii():
            return word
        return rf"(?<![a-z]){word}(?![a-z])" if len(word) > 1 else f" {word} "

    return re.compile("|".join(alone(re.escape(word)) for word in AND.spellings(*languages)))


def without_and(text: str, *languages: str) -> str:
    return _and(*languages).sub(" ", text)


def suits_language(cells: Iterable[str], of_headings: str) -> str:
    """Tell whose initials a sheet's suits have. Beside a Y for Yellow, G can only be Green."""
    text = without_and(plain(",".join(cell[:LONGEST] for cell in cells)))
    used = set(re.findall(r"[^\W\d]+", text))
    own = {
        code: used & {spelling for suit in SUITS.values() for spelling in suit.spellings(code)}
        for code in (of_headings, *codes())
    }
    language = max(own, key=lambda code: len(own[code] - own[ENGLISH]))
    return ENGLISH if own[ENGLISH] - own[language] else language


def read_card(cell: str, language: str) -> Card:
    value = plain(cell)
    return Card.parse(cell if value == cell.lower() else value, language)


def read_cards(cell: str, language: str = ENGLISH) -> list[Card]:
    """Read several cards, in any spellings. A question mark is a card that nobody noted."""
    text, cards = plain(cell), card_pattern(_BETWEEN, "[0-9]+")
    listing = without_and(text[:LONGEST], ENGLISH, language)
    rest = without_and(cards.sub(",", listing), ENGLISH)
    if len(text) > LONGEST or not re.fullmatch(_BETWEEN, rest):
        example = noted(Card(Suit.GREEN, 3), Card(Suit.BLUE, 2))
        refusal = Message("{text} is not a list of cards, such as {example}.", example=example)
        raise NotationError(refusal.filled(text=quoted(cell)))
    found = map(values_in, cards.finditer(listing))
    return [Card.parse(f"{each['suit']} {each['number']}".upper(), language) for each in found]


def read_bid(cell: str, players: int) -> Bid:
    """Read "2 1 1 3", "2/1/1/3", "2-1-1-3", "2x1st, 5x3rd", or "2113" less its leading zeros."""
    text = plain(cell)
    if re.fullmatch(r"[0-9]( ?[ /,;.|-] ?[0-9])+", text) and not re.fullmatch(r"\d[.,]0", text):
        return Bid(map(int, re.findall("[0-9]", text)))
    if bid := Bid.from_words(text, players):
        return bid
    if _DATE.fullmatch(text):
        raise NotationError(
            Message(
                "The bid {text} looks like a date or a time. Spreadsheets do that to bids "
                "such as 2/3/2, and it cannot be undone safely. Type the bid again as digits "
                "alone, such as 232.",
                text=quoted(cell),
            )
        )
    number = re.fullmatch(r"([0-9][,. '][0-9]{3}|[0-9]{1,4})(?:[.,]0{1,2})?", text)
    if number:
        return Bid(map(int, re.sub(r"\D", "", number[1]).zfill(players)))
    example = "2 1 1 3" if players == 4 else "3 2 2"
    raise NotationError(
        Message(
            "{text} is not a bid. A bid spreads {cubes} cubes over the places, as in {example}.",
            text=quoted(cell),
            cubes=CUBES,
            example=example,
        )
    )
