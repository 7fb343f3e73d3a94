"""Suits, cards and bids as people type them in any language. Plain notation does not load this."""

import re
from functools import cache

from prophecies.core.errors import NotationError, quoted
from prophecies.core.languages import ENGLISH
from prophecies.core.messages import Message, all_of, any_of
from prophecies.core.terms import Term, codes, folded, values_in
from prophecies.games.seven.engine.cards import Card, Suit

LONGEST = 300  # characters of a hand or a bid
SUITS = {
    # Translators: in each suit, give its shortest sure spelling, then its name, then the rest.
    # List an initial that two suits share under both: it is then asked about, and never guessed.
    "R": Term.within("typed: the suit Red", "R|Red"),
    "Y": Term.within("typed: the suit Yellow", "Y|Yellow"),
    "G": Term.within("typed: the suit Green", "G|Green"),
    "B": Term.within("typed: the suit Blue", "B|Blue"),
}
AND = Term.within("typed: between two cards or house rules", "and")
_CARD = Term.within("typed: a card", "{suit}{number}|{number}{suit}")
_PILE = Term.within("typed: the cubes on one place of a bid", "{cubes}×{place}")
_PLACE = Term.within("typed: a place in a ranking", "{number}st|{number}nd|{number}rd|{number}th")


def plain_marks(text: str) -> str:
    """Fold a text, and turn the marks of a Japanese keyboard into a comma or a dash."""
    return re.sub("(?<![^0-9 ])ー", "-", re.sub("[、・]", ",", folded(text)))


@cache
def _meanings(language: str) -> dict[str, tuple[str, set[str]]]:
    """Give each spelling's language and suits. Notation and `language` come before the others."""
    found: dict[str, tuple[str, set[str]]] = {}
    for group in (codes(), [ENGLISH, language]):
        own: dict[str, tuple[str, set[str]]] = {}
        for code in group:
            for letter, term in SUITS.items():
                for spelling in term.spellings(code):
                    own[spelling] = code, {letter, *own.get(spelling, ("", ()))[1]}
        found |= own
    return found


def read_suit(text: str, language: str) -> Suit:
    code, letters = _meanings(language).get(folded(text), ("", set()))
    if len(letters) == 1:
        return Suit(min(letters))
    if not letters:
        refusal = Message("{text} is not a suit. The suits are {names}, or {letters}.")
        names = all_of(suit.said for suit in Suit)
        raise NotationError(
            refusal.filled(text=quoted(text), names=names, letters=all_of(SUITS.values()))
        )
    meant = [term.written(code) for letter, term in SUITS.items() if letter in letters]
    raise NotationError(
        Message(
            "{letter} could be {suits}. Write {spellings}, or the whole word.",
            letter=quoted(text.upper()),
            suits=any_of(spellings[:2][-1] for spellings in meant),
            spellings=any_of(spellings[0] for spellings in meant),
        )
    )


@cache
def card_pattern(gap: str = "[ -]*", number: str = "1[01]|0?[1-9]") -> re.Pattern[str]:
    suits = sorted(_meanings(ENGLISH), key=len, reverse=True)
    return re.compile(_CARD.pattern(gap, suit="|".join(map(re.escape, suits)), number=number))


def read_card(text: str, language: str) -> Card:
    if match := card_pattern().fullmatch(folded(text)):
        found = values_in(match)
        return Card(read_suit(found["suit"], language), int(found["number"]))
    refusal = Message(
        "{text} is not a card. A card is a suit ({letters}) and a number from 1 to 11, such as R7."
    )
    raise NotationError(refusal.filled(text=quoted(text), letters=any_of(SUITS.values())))


@cache
def _pile_pattern() -> re.Pattern[str]:
    places = re.sub(r"\?P<\w+>", "?:", _PLACE.pattern(number="[1-9]"))
    return re.compile(_PILE.pattern(cubes="[0-9]{1,3}", place=places).replace("×", "[×x*]"))


def piles_in(text: str) -> dict[int, int]:
    """Read "2x1st, 5x3rd" or "2x1st and 5x3rd" as the cubes by place. Any other text gives none."""
    text = plain_marks(text) if len(text) <= LONGEST else ""
    found = [values_in(match) for match in _pile_pattern().finditer(text)]
    piles = {int(re.sub("[^1-9]", "", pile["place"])): int(pile["cubes"]) for pile in found}
    rest = _pile_pattern().sub(" ", text).replace(",", " ").split()
    return {} if len(piles) < len(found) or set(rest) - set(AND.spellings()) else piles
