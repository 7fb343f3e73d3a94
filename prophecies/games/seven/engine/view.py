"""What one viewer may know. It lists what is visible, so a new field starts out secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from prophecies.core.arrays import FrozenMoves
from prophecies.core.rules import Audience, Seat, Viewer
from prophecies.games.seven.engine.cards import TRICKS, Card
from prophecies.games.seven.engine.frozen import made
from prophecies.games.seven.engine.house import RULEBOOK, HouseRules
from prophecies.games.seven.engine.moves import Bid, Future, Hand
from prophecies.games.seven.engine.state import Round, State, totals_of
from prophecies.games.seven.engine.tricks import Trick, playable

_UNDEALT = Round(0, None, (None,) * TRICKS)


@dataclass(frozen=True)
class View:
    """The table from one seat, from the audience, or with all hands open.

    >>> view = prophecies.setup(hands={"East": "R7"}, future="R", lead="North", cards="R2").view()
    >>> view.seat, len(view.hand), view.table
    (1, 10, (Play(seat=0, card=R2),))
    """

    seat: Seat | None
    players: int
    rounds: tuple[Round, ...]
    hands: Mapping[Seat, Hand]  # only those this viewer may see
    sealed: Mapping[Seat, Bid]  # likewise
    awaited: tuple[Seat, ...]
    winners: tuple[Seat, ...]
    filled_in: frozenset[Card | int] | None
    house: HouseRules = RULEBOOK
    # By seat, the name of a built-in bot, or "". It is no part of the position, so == ignores it.
    bots: tuple[str, ...] = field(default=(), compare=False)

    @property
    def round(self) -> Round:
        """The round on the table."""
        return self.rounds[-1] if self.rounds else _UNDEALT

    @property
    def own_cards(self) -> Hand:
        """My cards, with None for each that nobody noted."""
        return () if self.seat is None else self.hands.get(self.seat, ())

    @property
    def hand(self) -> tuple[Card, ...]:
        """My cards, as far as they are known."""
        return () if self.seat is None else tuple(filter(None, self.hands.get(self.seat, ())))

    @property
    def legal(self) -> tuple[Card, ...]:
        """The cards that I may play now."""
        if self.seat not in self.awaited:
            return ()
        now = self.rounds[-1]
        suit = now.suit if now.bids else None
        return FrozenMoves(playable(self.hands.get(self.seat, ()), suit)) if suit else ()

    @property
    def bidding(self) -> bool:
        """Whether some bids are still to come."""
        return bool(self.rounds) and not self.bids

    @property
    def future(self) -> Future:
        """The ten Future suits."""
        return self.round.future

    @property
    def leader(self) -> Seat | None:
        """Who leads the current trick, or will lead the first."""
        return self.round.leader

    @property
    def bids(self) -> tuple[Bid, ...]:
        """By seat, the cubes bid on each place. Empty until all have bid."""
        return self.round.bids

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This round's finished tricks."""
        return self.round.tricks

    @property
    def table(self) -> Trick:
        """The trick under way."""
        return self.round.table

    @property
    def totals(self) -> tuple[int, ...]:
        """By seat, the points so far."""
        return totals_of(self.rounds, self.players)


def view_of(state: State, viewer: Viewer, bots: tuple[str, ...] = ()) -> View:
    """Return what the viewer may know."""
    seat, hands, sealed = None, {}, {}
    if isinstance(viewer, int):
        seat = viewer
        if 0 <= seat < len(state.hands):
            hands[seat] = state.hands[seat]
            if bid := state.sealed[seat]:
                sealed[seat] = bid
    elif viewer is Audience.ALL:
        hands = dict(enumerate(state.hands))
        sealed = {whose: bid for whose, bid in enumerate(state.sealed) if bid}
    if state.house.open_hands:
        hands = dict(enumerate(state.hands))
    filled_in, awaited = state.filled_in, state.awaited
    if filled_in:
        filled_in = filled_in.difference(*(h for s, h in enumerate(state.hands) if s not in hands))
    return made(
        View,
        seat=seat,
        players=state.players,
        rounds=state.rounds,
        hands=hands,
        sealed=sealed,
        awaited=awaited,
        winners=() if awaited else state.winners,
        filled_in=filled_in,
        house=state.house,
        bots=bots or ("",) * state.players,
    )
