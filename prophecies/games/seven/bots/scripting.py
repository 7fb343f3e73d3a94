"""What the lab needs of Seven Prophecies: pupils' answers as moves, and rounds as rows."""

import reprlib

from prophecies.core.errors import IllegalMove
from prophecies.games.seven.engine.cards import Card
from prophecies.games.seven.engine.checks import check_bid, check_follows, read_cubes
from prophecies.games.seven.engine.moves import Bid, PlayerMove
from prophecies.games.seven.engine.view import View
from prophecies.kit.parts import Rows, Scripting


def _read_bid(view: View, answer: object) -> Bid:
    check_bid(bid := read_cubes(answer, view.players), view.players)
    return bid


def _read_card(view: View, answer: object) -> Card:
    card = Card.parse(answer) if isinstance(answer, str) else answer
    if not isinstance(card, tuple) or len(card) != 2:
        raise IllegalMove("It must return one of the cards in view.legal.")
    if card not in view.hand:
        raise IllegalMove(f"{reprlib.repr(card)} is not in this hand.")
    held = view.hand[view.hand.index(card)]
    assert view.round.suit
    check_follows(held, view.hand, view.round.suit)
    return held


SCRIPTING = Scripting[View, PlayerMove](
    function_for=lambda view: "bid" if view.bidding else "play",
    read=lambda view, answer: (_read_bid if view.bidding else _read_card)(view, answer),
)


def round_rows(view: View) -> Rows:
    """One row for each seat in each round that has ended."""
    return [
        {
            "round": now.number,
            "seat": seat,
            "bid": str(now.bids[seat]),
            "tricks": len(now.tricks),
            "cubes_left": sum(now.cubes[seat]),
            "points": points,
            **{f"bid_{place}": cubes for place, cubes in enumerate(now.bids[seat], 1)},
        }
        for now in view.rounds
        for seat, points in enumerate(now.points or ())
    ]
