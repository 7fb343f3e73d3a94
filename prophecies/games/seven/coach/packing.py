"""The only bridge to the kernel: a view in, so the kernel can know nothing that the view hides."""

from collections.abc import Iterable, Sequence

import numpy as np

from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message
from prophecies.games.seven.coach.kernel.arrays import Ints
from prophecies.games.seven.coach.kernel.deals import HOLDERS, Knowledge, count_deals
from prophecies.games.seven.coach.kernel.rules import PackedRound, retrace
from prophecies.games.seven.coach.seats import KINDS, Kinds
from prophecies.games.seven.engine.cards import FUTURE_CARDS_PER_SUIT, TRICKS, Card, Suit, deck
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.view import View

SUITS = tuple(Suit)


def pack_card(card: Card) -> int:
    return 16 * SUITS.index(card.suit) + card.number


def pack_bid(bid: Sequence[int]) -> int:
    return sum(cubes << 4 * place for place, cubes in enumerate(bid))


def pack_moves(moves: Iterable[Bid | Card]) -> Ints:
    packed = [pack_card(move) if isinstance(move, Card) else pack_bid(move) for move in moves]
    return np.array(packed, np.int64)


def knowledge_of(view: View, kinds: Kinds = ()) -> Knowledge:
    """Pack what a view shows, and prepare to sample the rest."""
    if not view.rounds:
        raise PropheciesError("No cards have been dealt yet.")
    plays = [play for trick in (*view.tricks, view.table) for play in trick]
    played, steps = pack_moves(card for _, card in plays), np.full((HOLDERS, TRICKS), -1, np.int64)
    for step, (seat, _) in enumerate(plays):
        steps[seat, step // view.players] = step
    history = np.zeros((len(played) + 1, len(PackedRound._fields)), np.int64)
    history[0] = _start_of(view)
    retrace(history, played)

    held = [
        {*filter(None, view.hands.get(seat, ())), *view.round.played(seat)}
        for seat in range(view.players)
    ]
    seen = set().union(*held)
    gaps, masks = np.zeros((2, HOLDERS), np.int64)
    for seat, cards in enumerate(held):
        gaps[seat], masks[seat] = TRICKS - len(cards), sum(1 << pack_card(card) for card in cards)
    # With every hand known, nothing depends on the cards that are set aside.
    unseen = pack_moves(card for card in deck(view.players) if card not in seen and gaps.any())
    gaps[-1] = len(unseen) - gaps.sum()
    sizes = np.cumprod([1, *gaps + 1], dtype=np.int64)
    strides, shares = sizes[:-1], np.zeros((sizes[-1], HOLDERS))
    if not count_deals(unseen, gaps, PackedRound(*history[-1]).voids, strides, shares):
        unfit = Message("No deal fits the cards of round {number}, so one was noted wrongly.")
        raise PropheciesError(unfit.filled(number=view.round.number))
    open_tricks = sum(1 << trick for trick, suit in enumerate(view.future) if suit is None)
    spare_suits = sum(
        (1 << FUTURE_CARDS_PER_SUIT - view.future.count(suit)) - 1 << 16 * index
        for index, suit in enumerate(SUITS)
    )
    return Knowledge(
        history,
        played,
        steps,
        masks,
        unseen,
        strides,
        shares,
        view.bidding,
        open_tricks,
        spare_suits,
        sum(KINDS.index(kind) << 2 * seat for seat, kind in enumerate(kinds)),
    )


def _start_of(view: View) -> PackedRound:
    bids = dict(enumerate(view.bids)) or view.sealed
    future = sum(SUITS.index(suit) << 2 * trick for trick, suit in enumerate(view.future) if suit)
    cubes = sum(pack_bid(bid) << 16 * seat for seat, bid in bids.items())
    starter = -1 if view.round.starter is None else view.round.starter
    return PackedRound(view.players, future, cubes, starter, 0, 0, 0, 0, 0, 0)
