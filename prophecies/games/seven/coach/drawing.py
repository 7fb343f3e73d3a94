"""The coach's small pictures: a move, the odds, a hand, and how a round goes on."""

from collections.abc import Sequence

from prophecies.core.messages import Message, figure, paragraph, place_label
from prophecies.drawing.html import Html, flags, h, joined, marked_up
from prophecies.drawing.theme import player
from prophecies.games.seven.board.art import drawn
from prophecies.games.seven.board.moves import piece
from prophecies.games.seven.coach.estimates import Continuation
from prophecies.games.seven.coach.hand import Role
from prophecies.games.seven.engine.cards import CUBES, Card
from prophecies.games.seven.engine.moves import Bid, parse_move
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.state import Round
from prophecies.games.seven.engine.view import View
from prophecies.kit.board import Names


def small_move(notation: str) -> Html:
    """Draw a card with its name, or a bid as cubes on their places."""
    move = parse_move(notation)
    if isinstance(move, Card):
        return h("span.sv-move", h(f"i.sv-sign.{move.suit}", aria_hidden="true"), move.said)
    if not isinstance(move, Bid) or sum(move) != CUBES:  # a file can hold anything
        return joined(notation)
    unseen = h("b.pp-unseen", move.said)
    return h("span.sv-small-bid", piece(notation), unseen, role="img", aria_label=move.said)


def odds_bars(odds: Sequence[float]) -> Html:
    bars = (
        h(
            "div",
            h("b", figure(share, ".0%")),
            h("span", h("i", style=f"width:{share:.0%}")),
            # Translators: below a narrow bar, with the chance of placing all seven cubes by then.
            h("small", Message("by trick {trick}", trick=trick)),
        )
        for trick, share in zip(POINTS_BY_TRICK, odds, strict=True)
    )
    return h("div.sv-odds", bars)


def hand_picture(roles: Sequence[Role], bid: Bid) -> Html:
    """Stand a card over each cube of the best bid."""
    spare = Message.within("cards that no cube counts on, under a narrow column", "Spare")

    def column(place: int | None) -> Html:
        own = (each for each in roles if each.place == place)
        cards = (drawn(each.card, look=flags(sure=each.is_sure)) for each in own)
        cubes = bid[place - 1] if place else 0
        return h(
            f"div{flags(spare=not place)}",
            h("div", cards),
            h("b", place_label(place) if place else spare),
            h("span", [h("i")] * cubes, aria_hidden="true"),
        )

    about = Message("The best card for each cube. Spares matter least.")
    columns = map(column, (*range(1, len(bid) + 1), None))
    return h("figure.sv-reading", h("div", columns), h("figcaption.pp-soft.pp-small", about))


def continuations(
    view: View, names: Names, moves: Sequence[Bid | Card], found: Continuation
) -> Html:
    """Deal out the rest of the round after each move, trick by trick."""
    # Translators: {deals} is always 192, and {first} and {second} are counts of deals.
    how = Message(
        "{move} did better in {first} of {deals} imagined deals, such as this one, "
        "and {other} in {second}."
    )
    if found.is_close:
        how = Message(
            "It is a close thing. Of {deals} imagined deals, {move} did better in {first}, "
            "and {other} in {second}."
        )
    how = how.filled(move=moves[0].said, other=moves[1].said, deals=found.deals)
    how = how.filled(first=found.ahead[0], second=found.ahead[1])
    key = Message("A place in gold earned a cube.")
    tables = (_continuation(view, names, *line) for line in zip(moves, found.rounds, strict=True))
    return h("div.sv-both", tables, h("p.pp-soft.pp-small", paragraph(how, key)))


def _continuation(view: View, names: Names, move: Bid | Card, ended: Round) -> Html:
    tricks, points = range(len(view.tricks), len(ended.tricks)), ended.points
    assert points is not None

    def turn(trick: int) -> str:
        return f"--turn:{trick - tricks.start}"

    def cell(trick: int, seat: int) -> Html:
        placed = flags(placed=ended.moved_cube(trick, seat))
        place = h(f"small{placed}", place_label(ended.places[trick][seat]))
        return h("td", drawn(dict(ended.tricks[trick])[seat]), place, style=turn(trick))

    heads = (
        h(f"th.{ended.future[n - 1]}", n, scope="col", title=Message("Trick {trick}", trick=n))
        for n in range(tricks.start + 1, tricks.stop + 1)
    )
    rows = (
        h(
            f"tr{flags(own=seat == view.seat)}",
            h("th", player(seat, names), scope="row"),
            (cell(trick, seat) for trick in tricks),
            h("td", h("b", f"+{points[seat]}"), style=turn(tricks.stop)),
        )
        for seat in range(view.players)
    )
    return h(
        f"table.sv-goes-on{flags(long=len(tricks) > 5)}",
        h("caption", marked_up(Message("After {move}", move=small_move(str(move))))),
        h("tr", h("td"), heads, h("td")),
        rows,
        data_id=str(move),
    )
