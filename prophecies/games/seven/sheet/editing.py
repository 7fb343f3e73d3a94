"""Filling in a sheet cell by cell: which cell comes next, and what may stand in it."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Literal, NamedTuple

from prophecies.core.messages import Message, Words
from prophecies.core.rules import Seat
from prophecies.games.seven.engine.cards import FUTURE_CARDS_PER_SUIT, TRICKS, Card, Suit, deck
from prophecies.games.seven.engine.tricks import clockwise
from prophecies.games.seven.sheet.audit import RoundAudit
from prophecies.games.seven.sheet.convert import has_a_deal
from prophecies.games.seven.sheet.model import (
    BID_LINE,
    UNPLAYED_LINE,
    Sheet,
    SheetRound,
    Slip,
    line_name,
)


class Spot(NamedTuple):
    """A cell of one round."""

    kind: Literal["lead", "future", "bid", "card", "hand", "note"]
    line: int
    seat: Seat = 0

    def __str__(self) -> str:
        return f"{self.kind}:{self.line}:{self.seat}"

    def value_in(self, now: SheetRound) -> str:
        """Return what the cell holds, in its clean spelling. A leader is a seat's number."""
        if self.kind == "hand":
            return " ".join(map(str, now.unplayed.get(self.seat, [])))
        values = {
            "lead": now.leads.get(self.line, ""),
            "future": now.future.get(self.line, ""),
            "bid": now.bids.get(self.seat, ""),
            "card": now.cards.get((self.line, self.seat), ""),
        }
        return str(values[self.kind])


def spot_of(slip: Slip) -> Spot | None:
    """Return the cell that a slip is in, if it is in one."""
    if slip.column == "lead":
        return Spot("lead", slip.line)
    if slip.column == "future":
        return Spot("future", slip.line)
    if slip.seat is None:
        return None
    if slip.line == BID_LINE:
        return Spot("bid", slip.line, slip.seat)
    return Spot("hand" if slip.line > TRICKS else "card", slip.line, slip.seat)


def spots(players: int) -> dict[str, Spot]:
    tricks, seats = range(1, TRICKS + 1), range(players)
    every = [
        *(Spot("lead", line) for line in range(UNPLAYED_LINE + 1)),
        *(Spot("future", line) for line in range(UNPLAYED_LINE + 1)),
        *(Spot("bid", BID_LINE, seat) for seat in seats),
        *(Spot("card", trick, seat) for trick in tricks for seat in seats),
        *(Spot("hand", UNPLAYED_LINE, seat) for seat in seats),
    ]
    return {str(spot): spot for spot in every}


def copied(now: SheetRound) -> SheetRound:
    fresh = SheetRound(**{name: copy(value) for name, value in vars(now).items()})
    fresh.unplayed = {seat: list(cards) for seat, cards in now.unplayed.items()}
    return fresh


def next_spot(found: RoundAudit) -> Spot | None:
    """Return the first cell to fill, or None if the round is complete."""
    now, seats = found.cells, range(found.players)
    if 1 not in found.leaders and found.number == 1:
        return Spot("lead", 1)
    missing = [Spot("future", n) for n in range(1, TRICKS + 1) if n not in now.future]
    if missing and not now.bids and not now.cards:
        return missing[0]
    for seat in seats:
        if seat not in now.bids:
            return Spot("bid", BID_LINE, seat)
    for trick in range(1, TRICKS + 1) if not found.points else ():
        if trick not in now.future:
            return Spot("future", trick)
        for seat in clockwise(found.leaders.get(trick, 0), found.players):
            if (trick, seat) not in now.cards:
                return Spot("card", trick, seat)
    return None


def with_card(now: SheetRound, spot: Spot, card: Card) -> SheetRound:
    """Put a card in a cell.

    A noted hand gives the card up. A correction swaps with the same trick or the same player,
    since two cards noted the wrong way round are the commonest slip.
    """
    other, now = swapped_with(now, spot, card), copied(now)
    hand = now.unplayed.setdefault(spot.seat, [])
    if spot.kind == "hand":
        now.unplayed[spot.seat] = sorted({*hand} ^ {card})
        return now
    old = now.cards.get((spot.line, spot.seat))
    if card in hand:
        hand.remove(card)
        hand += [old] if old else []
    if old and other:
        now.cards[other.line, other.seat] = old
    now.cards[spot.line, spot.seat] = card
    return now


def swapped_with(now: SheetRound, spot: Spot, card: Card) -> Spot | None:
    """Return the cell with which `with_card` would swap."""
    if spot.kind != "card" or now.cards.get(spot[1:], card) == card:
        return None
    others = (cell for cell, other in now.cards.items() if other == card)
    return next(
        (Spot("card", n, by) for n, by in others if n == spot.line or by == spot.seat), None
    )


def taken_back(found: RoundAudit, cells: Sequence[Spot]) -> list[tuple[Seat, Card]]:
    """List the cards of these cells that came out of a noted hand, and so go back into it."""
    now = found.cells
    played = ((spot.seat, now.cards.get(spot[1:])) for spot in cells if spot.kind == "card")
    return [
        (seat, card)
        for seat, card in played
        if card and card in deck(found.players) and card not in found.doubled
        if now.unplayed.get(seat) or len(now.held(seat)) == TRICKS
        if len(now.held(seat)) <= TRICKS and (UNPLAYED_LINE, seat) not in now.unreadable
    ]


def refusals(found: RoundAudit, spot: Spot) -> dict[Card, Words]:
    """Say of each card that cannot have been in a cell why not, given what is noted before it."""
    names = found.sheet.names

    def faults(now: SheetRound, card: Card | None = None) -> dict[object, Words]:
        trial = RoundAudit(Sheet(names, [now]), 1)
        trial.run(found.leaders.get(1), followed=False)
        reasons: dict[object, Words] = {
            twice: _taken(now, spot, twice, names) for twice in trial.doubled
        }
        # Later tricks may need mending in their turn; that must not block this correction.
        for slip in trial.slips:
            cell = (slip.line, slip.seat)
            if slip.line == UNPLAYED_LINE or (slip.line <= spot.line and cell in now.cards):
                reasons.setdefault(cell, _reason(slip, now, spot, card, names))
        if not has_a_deal(now, found.players):
            reasons["no deal"] = Message(
                "Then the cards that nobody noted could lie in no hand, given the suits that the "
                "players have shown that they lack."
            )
        return reasons

    now = replace(found.cells, leads={})
    known = faults(now).keys() - {(spot.line, spot.seat)}
    kept = now.unplayed.get(spot.seat, []) if spot.kind == "hand" else []
    refused = {}
    for card in (card for card in deck(found.players) if card not in kept):
        new = faults(with_card(now, spot, card), card)
        if causes := [cause for cause in new if cause not in known]:
            refused[card] = new.get(card) or new[causes[0]]
    return refused


def _taken(now: SheetRound, spot: Spot, card: Card, names: Sequence[str]) -> Words:
    cells = [cell for cell, other in now.cards.items() if other == card]
    cells += [(UNPLAYED_LINE, seat) for seat, hand in now.unplayed.items() if card in hand]
    line, seat = next((cell for cell in cells if cell != spot[1:]), cells[0])
    text = Message(
        "{card} is already noted for {name} in trick {trick}, and the deck has only one."
    )
    if line == UNPLAYED_LINE:
        text = Message("{card} is already noted for {name} in hand, and the deck has only one.")
    return text.filled(card=card.said, name=names[seat], trick=line)


def _reason(
    slip: Slip, now: SheetRound, spot: Spot, card: Card | None, names: Sequence[str]
) -> Words:
    name, played = names[slip.seat or 0], now.cards.get((slip.line, slip.seat or 0))
    suit = now.future.get(slip.line)
    if played and card and card.suit is suit and played.suit is not suit and slip.line < spot.line:
        return Message(
            "{name} played {card} when the Future card was {suit}, in trick "
            "{trick}, and so had no {suit} left.",
            name=name,
            card=played.said,
            suit=card.suit.said,
            trick=slip.line,
        )
    text = slip.text if slip.written == played else slip.words
    if slip[1:3] == spot[1:]:
        return text
    # Translators: it tells what would be wrong in another cell. {line} is its row, such as trick 3.
    return Message("Then {name}, {line}: {slip}", name=name, line=line_name(slip.line), slip=text)


def possible_suits(now: SheetRound, trick: int) -> list[Suit]:
    others = [suit for n, suit in now.future.items() if n != trick]
    return [suit for suit in Suit if others.count(suit) < FUTURE_CARDS_PER_SUIT]
