"""The rules of Seven Prophecies: deal, prophesy, play tricks, score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from prophecies.core.errors import IllegalMove
from prophecies.core.messages import Message
from prophecies.core.rules import Chance, Over, Seat, Turn, Viewer, Waiting
from prophecies.games.seven.engine.cards import FUTURE_DECK, TRICKS, Card, deck
from prophecies.games.seven.engine.checks import check_bid, check_follows, check_layout
from prophecies.games.seven.engine.frozen import changed
from prophecies.games.seven.engine.house import RULEBOOK, HouseRules
from prophecies.games.seven.engine.moves import (
    BIDS,
    Bid,
    Deal,
    FilledDeal,
    Move,
    PlayerMove,
    parse_move,
    sorted_hand,
)
from prophecies.games.seven.engine.scoring import after_trick, round_points
from prophecies.games.seven.engine.state import Round, State
from prophecies.games.seven.engine.tricks import Play, Trick, places_in
from prophecies.games.seven.engine.unknown import dealt, fill_gaps
from prophecies.games.seven.engine.view import View, view_of

# There are few of these, and finding one is quicker than making it for every move.
_waiting, _played = cache(Waiting), cache(Play)


@dataclass(frozen=True)
class SevenProphecies:
    """The game for three or four players. `core.rules.Rules` describes the methods."""

    players: int
    house: HouseRules = RULEBOOK
    bots: tuple[str, ...] = ()  # for the views, which tell everyone who sits where

    def start(self) -> State:
        return State(self.players, house=self.house)

    def turn(self, state: State) -> Turn:
        if (awaited := state.awaited) or not state.between_rounds:
            return _waiting(awaited)
        return Over(state.winners) if state.winners else Chance()

    def draw(self, state: State, rng: Random) -> Move:
        cards = rng.sample(deck(self.players), TRICKS * self.players)
        hands = tuple(sorted_hand(cards[seat :: self.players]) for seat in range(self.players))
        starter = _next_starter(state)
        if starter is None:
            starter = rng.randrange(self.players)
        return Deal(starter, tuple(rng.sample(FUTURE_DECK, TRICKS)), hands)

    def fill_gaps(self, states: Sequence[State], rng: Random) -> Move | None:
        if states[0].between_rounds:
            return None
        same_round = [state for state in states if len(state.rounds) == len(states[0].rounds)]
        return fill_gaps(same_round[-1], rng)

    def apply(self, state: State, seat: Seat | None, move: Move) -> State:
        between_rounds = state.between_rounds
        if between_rounds and state.winners:
            raise IllegalMove(Message("The game is over."))
        if not isinstance(move, (Card, Bid)):
            if seat is not None:
                raise IllegalMove("The cards are dealt by chance, not by a player.")
            check_layout(move, self.players)
            return _deal(state, move) if isinstance(move, Deal) else _filled_in(state, move)
        if seat is None or not 0 <= seat < self.players:
            raise IllegalMove(f"A bid or a card needs a seat from 0 to {self.players - 1}.")
        if between_rounds:
            raise IllegalMove(Message("The next round must be dealt first."))
        return _play(state, seat, move) if isinstance(move, Card) else _prophesy(state, seat, move)

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state, viewer, self.bots)

    def moves(self, view: View) -> Sequence[PlayerMove]:
        return view.legal or (
            BIDS[self.players] if view.bidding and view.seat in view.awaited else ()
        )

    def parse(self, text: str) -> Move:
        return Bid.from_words(text, self.players) or parse_move(text)


def _next_starter(state: State) -> Seat | None:
    """Each round starts one seat to the left. The first starter is chosen freely."""
    before = state.rounds[-1].starter if state.rounds else None
    return None if before is None else (before + 1) % state.players


def _deal(state: State, deal: Deal) -> State:
    if not state.between_rounds:
        raise IllegalMove(Message("The round is not over, so there is no new deal yet."))
    if _next_starter(state) not in (None, deal.starter):
        raise IllegalMove(Message("Each round starts one seat to the left of the round before."))
    return State(
        state.players,
        rounds=(*state.rounds, Round(len(state.rounds) + 1, deal.starter, deal.future)),
        hands=deal.hands,
        sealed=(None,) * state.players,
        filled_in=None if state.filled_in is None else frozenset(),
        house=state.house,
    )


def _prophesy(state: State, seat: Seat, bid: Bid) -> State:
    """Seal a bid. When all are in, all are shown."""
    if state.sealed[seat]:
        raise IllegalMove(Message("Each player bids once a round, and this bid is already made."))
    check_bid(bid, state.players)
    sealed = (*state.sealed[:seat], bid, *state.sealed[seat + 1 :])
    now = state.rounds[-1]
    if all(sealed):
        bids = tuple(filter(None, sealed))
        now = changed(now, bids=bids, cubes=tuple(map(tuple, bids)))
    return changed(state, rounds=(*state.rounds[:-1], now), sealed=sealed)


def _play(state: State, seat: Seat, card: Card) -> State:
    now, hand = state.rounds[-1], state.hands[seat]
    if not now.bids:
        raise IllegalMove(Message("Everyone bids 7 cubes before the first card is played."))
    leader, suit = now.leader, now.suit
    if leader is None or suit is None:
        raise IllegalMove(
            Message("Nobody noted this trick's leader or Future card, so it cannot go on.")
        )
    due = (leader + len(now.table)) % state.players
    if seat != due:
        raise IllegalMove(
            Message("It is another player's turn: cards go clockwise from the leader.")
        )
    try:
        at = hand.index(card)
    except ValueError:
        raise IllegalMove(Message("{card} is not in this hand.", card=card.said)) from None
    if card.suit is not suit:
        check_follows(card, filter(None, hand), suit)
    table = (*now.table, _played(due, hand[at]))
    now = _finish_trick(now, table) if len(table) == state.players else changed(now, table=table)
    hands = list(state.hands)
    hands[seat] = hand[:at] + hand[at + 1 :]
    return changed(state, rounds=(*state.rounds[:-1], now), hands=tuple(hands))


def _finish_trick(now: Round, trick: Trick) -> Round:
    """Rank the cards, move the cubes, and score the round if that ends it."""
    places = places_in(trick, now.suit)
    cubes = after_trick(now.cubes, places)
    return changed(
        now,
        tricks=(*now.tricks, trick),
        table=(),
        places=(*now.places, places),
        cubes=cubes,
        points=round_points(cubes, len(now.tricks) + 1),
    )


def _filled_in(state: State, deal: FilledDeal) -> State:
    """Fill in what nobody noted, and remember which cards were made up."""
    if state.between_rounds:
        raise IllegalMove("There is no round under way whose cards could be guessed.")
    now, known = state.rounds[-1], dealt(state)
    added = [
        set(filter(None, full)) - set(part)
        for full, part in zip(deal.hands, known.hands, strict=True)
    ]
    if (
        known.starter not in (None, deal.starter)
        or any(old not in (None, new) for old, new in zip(known.future, deal.future, strict=True))
        or any(
            not set(old) <= {*new, None} for old, new in zip(known.hands, deal.hands, strict=True)
        )
        or any(card.suit in now.voids(seat) for seat, cards in enumerate(added) for card in cards)
    ):
        raise IllegalMove("A guessed deal must agree with every card and every void that is known.")
    gaps = {index for index, suit in enumerate(now.future) if suit is None}
    return replace(
        state,
        rounds=(*state.rounds[:-1], replace(now, starter=deal.starter, future=deal.future)),
        hands=tuple(
            sorted_hand(card for card in hand if card not in now.played(seat))
            for seat, hand in enumerate(deal.hands)
        ),
        filled_in=(state.filled_in or frozenset()).union(gaps, *added),
    )
