"""A whole game that one view could be the view of."""

from random import Random

from prophecies.core.rules import Seat
from prophecies.games.seven.engine.frozen import changed
from prophecies.games.seven.engine.moves import BIDS, Bid, Move
from prophecies.games.seven.engine.state import Round, State
from prophecies.games.seven.engine.unknown import draw_deal
from prophecies.games.seven.engine.view import View


def imagined(view: View, rng: Random) -> tuple[list[tuple[Seat | None, Move]], State]:
    """Return the moves so far and the state that they lead to. All that is unseen is drawn evenly.

    The state is put together directly, since a searching bot has no time to replay the moves.
    """
    moves: list[tuple[Seat | None, Move]] = []
    rounds: list[Round] = []
    state, seats = State(view.players, house=view.house), range(view.players)
    for now in view.rounds:
        seen = view.hands if now is view.round else {}
        deal = draw_deal(now, [seen.get(seat, ()) for seat in seats], rng)
        sealed = now.bids or _sealed(view, rng)
        plays = [play for trick in (*now.tricks, now.table) for play in trick]
        moves += [(None, deal), *((seat, bid) for seat, bid in enumerate(sealed) if bid), *plays]
        rounds.append(changed(now, starter=deal.starter, future=deal.future))
        if now is view.round:
            gone = {card for _, card in plays}
            hands = tuple(tuple(card for card in hand if card not in gone) for hand in deal.hands)
            state = changed(state, rounds=tuple(rounds), hands=hands, sealed=sealed)
    return moves, state


def _sealed(view: View, rng: Random) -> tuple[Bid | None, ...]:
    return tuple(
        None if seat in view.awaited else view.sealed.get(seat) or rng.choice(BIDS[view.players])
        for seat in range(view.players)
    )
