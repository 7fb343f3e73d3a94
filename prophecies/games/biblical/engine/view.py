"""The whole state, and what one viewer may know of it."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from prophecies.core.rules import Audience, Seat, Viewer
from prophecies.games.biblical.engine.cards import Card, Deck
from prophecies.games.biblical.engine.tableau import Phase, Tableau

Hand: TypeAlias = tuple[Card | None, ...]
"""In the order drawn. None is a card that the record does not know."""


class State(NamedTuple):
    table: Tableau
    hands: tuple[Hand, ...]
    unseen: tuple[Card, ...]  # the draw pile, in no order, and any unknown cards in hands
    filled_in: tuple[tuple[Card, ...], ...] = ()  # by seat, once unknown cards have been made up


class View(NamedTuple):
    deck: Deck
    table: Tableau
    seat: Seat | None
    hands: Mapping[Seat, Hand]  # only those that the viewer may see
    filled_in: Mapping[Seat, tuple[Card, ...]] | None

    @property
    def hand(self) -> list[Card]:
        return [] if self.seat is None else [card for card in self.hands[self.seat] if card]

    @property
    def drawn(self) -> Card | None:
        """The card that this turn began with, if the viewer saw it and it is still held."""
        table = self.table
        hand = self.hands.get(table.seat)
        return hand[-1] if hand and table.phase is Phase.ACT and table.drew else None


def view_of(deck: Deck, state: State, viewer: Viewer) -> View:
    seats = [seat for seat in range(len(state.hands)) if viewer in (seat, Audience.ALL)]
    return View(
        deck,
        state.table,
        None if isinstance(viewer, Audience) else viewer,
        {seat: state.hands[seat] for seat in seats},
        {seat: state.filled_in[seat] for seat in seats} if state.filled_in else None,
    )
