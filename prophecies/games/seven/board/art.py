"""The card art, which is the project's own: flame, sun, leaf and moon."""

from functools import cache
from typing import NamedTuple

from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Content, Html, h, joined
from prophecies.drawing.theme import css_image, game_css, standalone
from prophecies.games.seven.engine.cards import Card, Suit

_RAYS = "".join(
    f"<path d='M12 0l2.2 4.8h-4.4z' transform='rotate({turn} 12 12)'/>"
    for turn in range(0, 360, 45)
)
GUESSED = Message.within("a card that nobody noted", "guessed")


class SuitArt(NamedTuple):
    ink: str  # for numbers
    tint: str  # for shapes
    glow: str  # on dark ground
    symbol: str  # on a 24 by 24 grid


SUITS = {
    Suit.RED: SuitArt(
        "#c62d2d",
        "#d63232",
        "#ff8a78",
        "<path fill-rule='evenodd' d='M12 0c1 5 9 8 9 15a9 9 0 0 1-18 0c0-3 1.5-5.5 3.5-7.5"
        " 0 2.5 1 3.5 2 4C8 7 9 3 12 0zm0 14c-2 2-3 3-3 4.5a3 3 0 0 0 6 0c0-1.5-1-2.5-3-4.5z'/>",
    ),
    Suit.YELLOW: SuitArt(
        "#996600", "#e8a400", "#ffd95e", f"<circle cx='12' cy='12' r='5.8'/>{_RAYS}"
    ),
    Suit.GREEN: SuitArt(
        "#1c7c3e",
        "#22904a",
        "#7fe39a",
        "<path d='M23 1C9 1 2 6 3.5 16.5 7 12 11 9 16 7 9 12 4 17 1 22l2 1.5 3.5-4.5"
        "C17 23 23 15 23 1z'/>",
    ),
    Suit.BLUE: SuitArt(
        "#2359c4",
        "#2a66dd",
        "#8dbbff",
        "<path d='M11 1a11 11 0 1 0 12 13A9 9 0 0 1 11 1z'/>"
        "<path d='M18 2l1.2 2.8L22 6l-2.8 1.2L18 10l-1.2-2.8L14 6l2.8-1.2z'/>",
    ),
}


@cache
def css() -> str:
    def image(shape: str, colour: str) -> str:
        return css_image(24, f"<g fill='{colour}'>{shape}</g>")

    suits = "".join(
        f".pp .{suit}{{--suit:{ink};--tint:{tint};--glow:{glow};"
        f"--sign:{image(shape, tint)};--lit:{image(shape, glow)}}}"
        for suit, (ink, tint, glow, shape) in SUITS.items()
    )
    return game_css(__file__) + suits


def card_look(card: Card | None) -> str:
    """Return the classes that make an element this card."""
    return f"sv-card.{card.suit}" if card else "sv-card.unknown"


def card_face(card: Card | None) -> Html:
    return Html(f"<b>{card.number if card else '?'}</b>")


def card_words(card: Card | None) -> Message:
    return card.said if card else Message("Unknown card")


def drawn(
    card: Card | None, *extra: Content, look: str = "", label: Words = "", **more: object
) -> Html:
    """Draw a card that cannot be picked."""
    words = label or card_words(card)
    return h(
        f"span.{card_look(card)}{look}",
        card_face(card),
        extra,
        role="img",
        aria_label=words,
        **more,
    )


def future_look(suit: Suit | None) -> str:
    return f"sv-future.{suit or 'unknown'}"


def lone_card(card: Card) -> Html:
    return standalone(css(), drawn(card, look=".large"))


def cover() -> Html:
    """Draw a fan of cards, for the front page."""
    fan = map(Card.parse, ("B2", "G11", "R7", "Y4"))
    return h("div.sv-fan", joined(drawn(card, look=".large") for card in fan), aria_hidden="true")
