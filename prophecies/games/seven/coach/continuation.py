"""How the round typically goes on after each of two moves, on one imagined deal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from prophecies.games.seven.coach.estimates import Continuation
from prophecies.games.seven.coach.events import Claim, Fact
from prophecies.games.seven.coach.kernel.tally import POINT_BITS
from prophecies.games.seven.coach.packing import SUITS, pack_card
from prophecies.games.seven.coach.seats import advised_kinds
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.coach.winning import wins_by_ending
from prophecies.games.seven.engine.cards import TRICKS, Card, deck
from prophecies.games.seven.engine.moves import Bid, Deal, sorted_hand
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.state import Round
from prophecies.games.seven.engine.view import View

_CHAINS, _DEALS = 16, 12
_TRIED = 40  # of the most typical deals, for one that shows what the reason says
_A_POINT = 0.002  # in the chance of winning, so that points decide once the game is decided


def continuation(
    view: View, moves: Sequence[Bid | Card], facts: Sequence[Fact], is_close: bool
) -> Continuation:
    """Play a better and a worse move out on many deals, and choose the one that teaches best."""
    assert view.seat is not None
    outs = Simulation(view, 0, _CHAINS).by_policy(_DEALS, moves).reshape(-1, len(moves))
    points = outs["points"][..., : view.players].astype(np.int64)
    own, endings = points[..., view.seat], points @ (1 << POINT_BITS * np.arange(view.players))
    worth = wins_by_ending(view, advised_kinds(view))[endings, view.seat] + _A_POINT * own
    gains = np.sign(worth[:, 0] - worth[:, -1])
    misses = np.abs(points - points.mean(axis=0))
    places = outs["places"][..., len(view.tricks)] >> 2 * view.seat & 3
    rarity = (places[:, None] != places).mean(axis=1)
    # One's own points count most, then the place in this trick, then the others' points.
    oddness = (misses[..., view.seat] + 2 * rarity + misses.mean(axis=-1) / 2).sum(axis=1)
    is_close = is_close or not (gains > 0).any()
    # More points of one's own are easier to see than fewer for a rival.
    unclear = np.abs(gains) if is_close else -np.sign(own[:, 0] - own[:, -1])
    fitting = np.flatnonzero(np.logical_or(is_close, gains > 0)).tolist()
    tried = sorted(fitting, key=lambda deal: (unclear[deal], oddness[deal]))[:_TRIED]
    shown: list[tuple[int, list[Round]]] = []
    for deal in tried:
        rounds = [replayed(view, out) for out in outs[deal]]
        belied = sum(
            _belies(rounds[moves.index(fact.move)], fact) for fact in facts if fact.move in moves
        )
        shown.append((belied, rounds))
        if not belied:
            break
    ahead = int((gains > 0).sum()), int((gains < 0).sum())
    return Continuation(min(shown, key=lambda each: each[0])[1], len(outs), ahead, is_close)


def _belies(ended: Round, fact: Fact) -> int:
    """What is said to be usual must be seen. That one thing is rarer than another need not."""
    if fact.claim in (Claim.MORE, Claim.LESS):
        return fact.event.happened(ended) == (fact.claim is Claim.LESS)
    return 0 if fact.event.happened(ended) else {Claim.MAYBE: 0, Claim.OFTEN: 1}.get(fact.claim, 3)


def replayed(view: View, out: Any) -> Round:
    """Put a playout through the readable rules."""
    players, now = view.players, view.round
    rules, cards = SevenProphecies(players), {pack_card(card): card for card in deck(players)}
    hands = tuple(
        sorted_hand(card for bit, card in cards.items() if int(dealt) >> bit & 1)
        for dealt in out["hands"][:players]
    )
    future = tuple(SUITS[out["future"] >> 2 * trick & 3] for trick in range(TRICKS))
    starter = int(out["leader"]) if now.starter is None else now.starter
    state = rules.apply(rules.start(), None, Deal(starter, future, hands))
    for seat in range(players):
        cubes = (int(out["cubes"]) >> 16 * seat + 4 * place & 15 for place in range(players))
        state = rules.apply(state, seat, now.bids[seat] if now.bids else Bid(cubes))
    for trick in (*now.tricks, now.table):
        for seat, card in trick:
            state = rules.apply(state, seat, card)
    while not state.between_rounds:
        seat = state.awaited[0]
        state = rules.apply(state, seat, cards[out["cards"][len(state.rounds[-1].tricks), seat]])
    return replace(state.rounds[-1], number=now.number)
