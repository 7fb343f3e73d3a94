"""Exercises for paper. The rules work out every answer."""

from fractions import Fraction
from math import comb

from prophecies.core.words import listed, ordinal
from prophecies.drawing.html import Html, h, joined
from prophecies.games.seven.board.art import drawn
from prophecies.games.seven.engine.cards import CUBES, TRICKS, Card, Suit, deck
from prophecies.games.seven.engine.moves import BIDS
from prophecies.games.seven.engine.scoring import round_points
from prophecies.games.seven.engine.tricks import Play, playable, ranked

_PLAYERS = 4


def _cards(text: str) -> list[Card]:
    return list(map(Card.parse, text.split()))


def _with_cards(words: str, cards: list[Card]) -> Html:
    return joined(words, h("div.pp-row", map(drawn, cards)))


def _legal(future: Suit, text: str) -> tuple[Html, str]:
    question = f"The Future card is {future.word}. Circle the cards that you may play."
    return _with_cards(question, _cards(text)), listed(
        c.words for c in playable(_cards(text), future)
    )


def _rank(future: Suit, text: str) -> tuple[Html, str]:
    order = ranked([Play(*play) for play in enumerate(_cards(text))], future)
    question = (
        f"The Future card is {future.word}, and these are played from left to right. "
        "Write each card's place under it."
    )
    return _with_cards(question, _cards(text)), ", ".join(
        f"{ordinal(n)} {play.card.words}" for n, play in enumerate(order, 1)
    )


def _score(tricks: int, *left: int) -> tuple[Html, str]:
    points = round_points(tuple((n,) for n in left), tricks) or ()
    question = (
        f"After trick {tricks} the players have {listed(left)} cubes left. What does each score?"
    )
    return joined(question), listed(points)


def _percent(chance: Fraction) -> str:
    return f"{chance}, or about {float(chance):.0%}"


def exercises() -> list[tuple[Html, str]]:
    unseen = len(deck(_PLAYERS)) - TRICKS
    aside = unseen - TRICKS * (_PLAYERS - 1)
    return [
        _legal(Suit.GREEN, "R4 R9 G2 G10 B7"),
        _legal(Suit.YELLOW, "R3 G6 B1 B11"),
        _rank(Suit.RED, "R5 B11 R8 G2"),
        _rank(Suit.BLUE, "G7 B1 Y7 R9"),
        _score(8, 0, 2, 1, 1),
        _score(10, 1, 0, 3, 1),
        (
            joined(
                f"You hold the Red 10 but not the Red 11. Of the {unseen} cards that you cannot "
                f"see, {aside} are out of play. How likely is it that nobody holds the Red 11?"
            ),
            _percent(Fraction(aside, unseen)),
        ),
        (
            joined(
                "Now you hold the Blue 9, but neither the Blue 10 nor the Blue 11. How likely "
                "is it that the player on your left holds at least one of them?"
            ),
            _percent(1 - Fraction(comb(unseen - 2, TRICKS), comb(unseen, TRICKS))),
        ),
        (
            joined(f"In how many ways can {CUBES} cubes be spread over 3 places? And over 4?"),
            listed(len(bids) for bids in BIDS.values()),
        ),
    ]
