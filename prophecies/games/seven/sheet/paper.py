"""The score sheet as it looks on paper: filled in on the entry page, or blank for printing."""

from prophecies.drawing.html import Content, Html, flags, h, joined, pick, table
from prophecies.drawing.theme import player
from prophecies.games.seven.engine.cards import PLAYER_COUNTS, TRICKS, Card, Suit
from prophecies.games.seven.sheet.audit import RoundAudit
from prophecies.games.seven.sheet.editing import Spot
from prophecies.games.seven.sheet.model import BID_LINE, UNPLAYED_LINE, line_name
from prophecies.kit.board import Names


def editable(names: Names, found: RoundAudit, current: Spot | None) -> Html:
    now, seats = found.cells, range(len(names))
    slips = {(slip.line, slip.seat) for slip in found.slips}

    def cell(spot: Spot, value: object, whose: str, usable: bool = True) -> Content:
        suit = value.suit if isinstance(value, Card) else value if isinstance(value, Suit) else None
        slip = spot.kind != "future" and (spot.line, spot.seat) in slips
        look = f"sv-cell{f'.{suit}' if suit else ''}{flags(current=spot == current, slip=slip)}"
        label = f"{line_name(spot.line)}, {whose}: {value or 'empty'}"
        return (usable or bool(value)) and pick(
            look, f"cell:{spot}", str(value or ""), aria_label=label
        )

    def trick(n: int) -> list[Content]:
        reached = n <= now.last_trick and n in now.future
        cards = (cell(Spot("card", n, s), now.cards.get((n, s)), names[s], reached) for s in seats)
        return [n, cell(Spot("future", n), now.future.get(n), "Future"), *cards]

    bids = (
        cell(Spot("bid", BID_LINE, s), "".join(map(str, now.bids.get(s, ()))), names[s])
        for s in seats
    )
    hands = (
        cell(
            Spot("hand", UNPLAYED_LINE, s),
            " ".join(map(str, now.unplayed.get(s, []))) or "?",
            names[s],
        )
        for s in seats
    )
    rows: list[list[Content]] = [
        ["Bid", "", *bids],
        *map(trick, range(1, TRICKS + 1)),
        ["Hand", "", *hands],
    ]
    starter = found.leaders.get(1)
    lead = (
        starter is not None
        and found.number == 1
        and h(
            "div.pp-row.pp-small", "First to lead:", cell(Spot("lead", 1), names[starter], "leader")
        )
    )
    header = ["", "Future", *(player(seat, names) for seat in seats)]
    return h("div.sv-paper", table(header, rows), lead)


def blank() -> Html:
    """Draw a sheet for a whole game, with the columns that the readers expect."""
    seats = max(PLAYER_COUNTS)
    lines = ["bid", *map(str, range(1, TRICKS + 1)), "unplayed", "score"]

    def one_round(number: int) -> Html:
        rows = ([str(number), line, *[""] * (seats + 2)] for line in lines)
        return table(["round", "trick", "future", "lead", *[""] * seats], rows)

    return joined(
        h(
            "p",
            "Write the players' names above the empty columns, clockwise. A bid is its cubes on "
            "1st to 4th place, such as 2 1 1 3. A card is R, Y, G or B and its number, such as R7. "
            "Only the game's first trick needs its leader. Note the unplayed cards that you know.",
        ),
        h("div.sv-blank", map(one_round, range(1, seats + 1))),
    )
