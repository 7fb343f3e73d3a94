"""What a viewer may know: the whole table, and in the draft only their own characters."""

from collections.abc import Mapping
from typing import NamedTuple

from prophecies.core.rules import Audience, Seat, Viewer
from prophecies.games.adventure.engine import draft
from prophecies.games.adventure.engine.moves import Move
from prophecies.games.adventure.engine.state import Ids, State, World


class View(NamedTuple):
    seat: Seat | None
    world: World
    awaited: tuple[Seat, ...]
    hands: Mapping[Seat, Ids]  # in the draft
    passed: Mapping[Seat, str]
    passes: int
    filled_in: bool

    @property
    def drafting(self) -> bool:
        return not self.world.heroes

    @property
    def moves(self) -> tuple[Move, ...]:
        if self.seat is None or self.seat not in self.awaited:
            return ()
        if self.world.heroes:
            return self.world.options
        hand = self.hands[self.seat]
        return () if draft.UNKNOWN in hand else tuple(Move("pass", (card,)) for card in hand)


def awaited(state: State) -> tuple[Seat, ...]:
    world = state.world
    if world.heroes:
        return (world.agenda[0].seat,) if world.options else ()
    return draft.awaited(state.draft)


def view_of(state: State, viewer: Viewer) -> View:
    secret = state.draft
    trusted = [seat for seat in range(len(secret.hands)) if viewer in (seat, Audience.ALL)]
    return View(
        None if isinstance(viewer, Audience) else viewer,
        state.world,
        awaited(state),
        {seat: secret.hands[seat] for seat in trusted},
        {seat: secret.passed[seat] for seat in trusted},
        secret.passes,
        secret.filled_in,
    )
