"""A move away from the table, such as a class's answer: a card as a card, and a bid as cubes."""

from prophecies.core.errors import NotationError
from prophecies.core.messages import place_label
from prophecies.drawing.html import Html, h
from prophecies.games.seven.board.art import card_look
from prophecies.games.seven.engine.cards import Card
from prophecies.games.seven.engine.moves import Bid, parse_move


def piece(notation: str) -> Html | None:
    """The style sheet writes the numbers, so that the page's own words are all that is read out."""
    try:
        move = parse_move(notation)
    except NotationError:
        return None
    if isinstance(move, Card):
        return h(f"span.{card_look(move)}.piece", h("b", data_number=move.number))
    if not isinstance(move, Bid):
        return None
    places = (
        h("span", [h("i")] * cubes, data_place=place_label(place))
        for place, cubes in enumerate(move, 1)
    )
    return h("span.sv-piles", places)
