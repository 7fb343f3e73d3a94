"""The words and number signs of charts. A cached spec has gaps for them, so it suits any viewer.

The box that a page leaves for a chart carries what fills the gaps, and charts.js puts it in.
"""

import json
import re
from typing import Any

from prophecies.core.languages import ENGLISH, cache_by_language, language
from prophecies.core.messages import (
    DECIMAL_SIGN,
    THOUSANDS_SIGN,
    Message,
    figure,
    in_english,
    place_label,
)

WORDLESS = "zxx"  # the code for no language, in which specs are made for the cache

# By the field that each names, where it names one.
WORDS = {
    "player": Message("Player"),
    "trick": Message("Trick"),
    "tricks": Message("Tricks"),
    "round": Message("Round"),
    "round #": Message("Round {number}", number="#"),
    "when": Message("When"),
    "cubes": Message("Cubes fulfilled"),
    "chance": Message("Chance to fulfil"),
    "winning": Message("Chance to win"),
    "points": Message("Points"),
    "total": Message("Total"),
    "place": Message.within("a place in a trick", "Place"),
    "bid": Message("Cubes bid"),
    "got": Message("Times got"),
    "placed": Message("Cubes placed"),
    "games": Message("Games"),
    "wins": Message("Wins"),
    "answer": Message.within("a noun", "Answer"),
    "pupil": Message("Pupil"),
    "pupils": Message("Pupils"),
    "deal": Message.within("what a hand was worth", "Deal"),
    "skill": Message("Skill"),
    "skill axis": Message("Skill (0 is perfect)"),
    "luck": Message("Luck"),
    "spare": Message("Spare"),
    "name": Message("Card"),
    "certain": Message.within("a card that cannot miss its place", "Sure"),
    "failure": Message("The chart could not be drawn."),
    **{f"place {place}": place_label(place) for place in range(1, 5)},
}


def word(name: str) -> str:
    """Give a chart a word, or the gap for it. In an expression, set it in double quotes."""
    return f"«{in_english(WORDS[name])}»" if language() == WORDLESS else _said(WORDS[name])


def _said(message: Message) -> str:
    return re.sub(r'["\\\s]', lambda sign: "”" if sign[0] == '"' else " ", str(message))


def number_signs() -> dict[str, Any]:
    """Return Vega's `locale` for the language spoken."""
    signs = {"decimal": str(DECIMAL_SIGN), "thousands": str(THOUSANDS_SIGN), "grouping": [3]}
    percent = str(figure(0, ".0%")).replace("0", "")
    return {"number": {**signs, "currency": ["", ""], "percent": percent}}


def _fillings() -> dict[str, str]:
    return {in_english(message): _said(message) for message in WORDS.values()}


@cache_by_language
def for_the_browser() -> str | None:
    """Each gap holds its English, so English needs nothing."""
    if language() == ENGLISH:
        return None
    return json.dumps({"words": _fillings(), "locale": number_signs()}, ensure_ascii=False)


def worded(spec: dict[str, Any]) -> dict[str, Any]:
    """Do as the browser does, for a cached spec that is drawn in Python."""
    words, text = _fillings(), json.dumps(spec, ensure_ascii=False)
    filled: dict[str, Any] = json.loads(re.sub("«(.*?)»", lambda gap: words[gap[1]], text))
    filled["config"]["locale"] = number_signs()
    return filled
