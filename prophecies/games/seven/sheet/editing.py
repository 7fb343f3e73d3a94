"""Filling in a sheet cell by cell: which cell comes next, and what may stand in it."""

from copy import copy
from dataclasses import replace
from typing import Literal, NamedTuple

from prophecies.core.rules import Seat
from prophecies.games.seven.engine.cards import FUTURE_CARDS_PER_SUIT, TRICKS, Card, Suit, deck
from prophecies.games.seven.engine.tricks import clockwise
from prophecies.games.seven.sheet.audit import RoundAudit
from prophecies.games.seven.sheet.convert import has_a_deal
from prophecies.games.seven.sheet.model import BID_LINE, UNPLAYED_LINE, Sheet, SheetRound


class Spot(NamedTuple):
    """A cell of one round."""

    kind: Literal["lead", "future", "bid", "card", "hand"]
    line: int
    seat: Seat = 0

    def __str__(self) -> str:
        return f"{self.kind}:{self.line}:{self.seat}"


def spots(players: int) -> dict[str, Spot]:
    tricks, seats = range(1, TRICKS + 1), range(players)
    every = [
        Spot("lead", 1),
        *(Spot("future", trick) for trick in tricks),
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
    """Return the first cell to fill or to mend, or None if the round is complete."""
    now, seats = found.cells, range(found.players)
    if 1 not in found.leaders and found.number == 1:
        return Spot("lead", 1)
    missing = [Spot("future", n) for n in range(1, TRICKS + 1) if n not in now.future]
    if missing and not now.bids and not now.cards:
        return missing[0]
    for seat in seats:
        if seat not in now.bids:
            return Spot("bid", BID_LINE, seat)
    for slip in sorted(found.slips, key=lambda slip: slip.line):
        if slip.seat is not None:
            kind = "bid" if slip.line == BID_LINE else "hand" if slip.line > TRICKS else "card"
            return spots(found.players)[f"{kind}:{slip.line}:{slip.seat}"]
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
    now = copied(now)
    hand = now.unplayed.setdefault(spot.seat, [])
    if spot.kind == "hand":
        now.unplayed[spot.seat] = sorted({*hand} ^ {card})
        return now
    old = now.cards.get((spot.line, spot.seat))
    if card in hand:
        hand.remove(card)
        hand += [old] if old else []
    for (trick, seat), other in now.cards.items():
        if old and other == card and (trick == spot.line or seat == spot.seat):
            now.cards[trick, seat] = old
    now.cards[spot.line, spot.seat] = card
    return now


def possible_cards(found: RoundAudit, spot: Spot) -> list[Card]:
    """Return the cards that can have been in a cell, given all that is noted before it."""

    def faults(now: SheetRound) -> set[object]:
        trial = RoundAudit(Sheet(found.sheet.names, [now]), 1)
        trial.run(found.leaders.get(1), followed=False)
        # Later tricks may need mending in their turn; that must not block this correction.
        cells = {
            (slip.line, slip.seat)
            for slip in trial.slips
            if slip.line == UNPLAYED_LINE
            or (slip.line <= spot.line and (slip.line, slip.seat) in now.cards)
        }
        return {*cells, *trial.doubled, *([] if has_a_deal(now, found.players) else ["no deal"])}

    now = replace(found.cells, leads={})
    known = faults(now) - {(spot.line, spot.seat)}
    kept = now.unplayed.get(spot.seat, []) if spot.kind == "hand" else []
    return [
        card
        for card in deck(found.players)
        if card in kept or faults(with_card(now, spot, card)) <= known
    ]


def possible_suits(now: SheetRound, trick: int) -> list[Suit]:
    others = [suit for n, suit in now.future.items() if n != trick]
    return [suit for suit in Suit if others.count(suit) < FUTURE_CARDS_PER_SUIT]
