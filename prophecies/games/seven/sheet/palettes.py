"""The things to tap when a game is entered."""

from collections.abc import Sequence

from prophecies.core.messages import Message
from prophecies.drawing.html import Content, Html, h, pick, signal_button
from prophecies.drawing.theme import player
from prophecies.games.seven.board.art import card_face, card_look, future_look
from prophecies.games.seven.engine.cards import Card, Suit
from prophecies.kit.board import Names


def _row(*buttons: Html) -> Html:
    return h("div.pp-row.centre", buttons, data_group=True)


def players(names: Names, options: Sequence[str]) -> Html:
    return _row(
        *(signal_button(player(int(s), names), "pick", f"put:{s}", ".big") for s in options)
    )


def numbers(options: Sequence[str]) -> Html:
    return _row(*(signal_button(n, "pick", f"put:{n}", ".big", data_key=n) for n in options))


def suits(options: Sequence[str]) -> Html:
    def suit_button(suit: Suit) -> Html:
        face: Content = [h(f"span.{future_look(suit)}"), suit.said]
        return signal_button(
            face,
            "pick",
            f"put:{suit}",
            ".sv-suit",
            data_key=suit.lower(),
            disabled=suit not in options,
        )

    return _row(*map(suit_button, Suit))


def cards(
    every: Sequence[Card], options: Sequence[str], chosen: Sequence[Card], first: Suit | None = None
) -> Html:
    """Lay out the deck. A card that does not fit is dimmed, and a tap on it asks why."""

    def one(card: Card) -> Html:
        fits = str(card) in options
        return pick(
            card_look(card) if fits else f"{card_look(card)}.barred",
            f"put:{card}" if fits else f"why:{card}",
            card_face(card),
            aria_label=card.said if fits else Message("{card} does not fit. Why?", card=card.said),
            aria_pressed="true" if card in chosen else None,
        )

    suits = sorted(Suit, key=lambda suit: suit is not first)
    rows = (h("div", (one(card) for card in every if card.suit is suit)) for suit in suits)
    return h("div.sv-deck", rows, data_group=True)
