"""The latest answers, kept because a class meets one view at many tables, and again in reviews.

numba is loaded only when an answer has to be worked out.
"""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from prophecies.games.seven.coach.estimates import Advice, Chances
from prophecies.games.seven.coach.reasons import Reasons
from prophecies.games.seven.coach.seats import kinds_of
from prophecies.games.seven.engine.view import View


@dataclass(frozen=True)
class _Asked:
    """Two of these are equal if the coach would give them the same answer."""

    seed: int
    totals: tuple[int, ...]
    bearing: tuple[object, ...]
    view: View = field(compare=False)


def _secrets(view: View) -> object:
    return view.seat, tuple(view.hands.items()), tuple(view.sealed.items())


def _asked(view: View, seed: int) -> _Asked:
    """Leave out how the score came about, and who else has sealed a bid."""
    own = (view.seat in view.awaited, _secrets(view))
    return _Asked(seed, view.totals, (kinds_of(view), view.house, view.round, *own), view)


# A class's hands, at 0.7 to 1.5 MB each. A browser has one table, and less memory.
@lru_cache(1 if sys.platform == "emscripten" else 48)
def _bids_played_out(hand: object) -> dict[Any, Any]:
    """Playouts know nothing of the score, the round's number or when the game ends."""
    return {}


def _advice(asked: _Asked) -> Advice:
    from prophecies.games.seven.coach import advice

    view, seed = asked.view, asked.seed
    hand = (seed, kinds_of(view), view.round.starter, view.future, _secrets(view))
    return advice.advise(view, seed, _bids_played_out(hand) if view.bidding else None)


# Enough for one game of a large class. Advice on a bid is some forty times as large.
_on_bids, _on_cards = lru_cache(200)(_advice), lru_cache(2000)(_advice)


@lru_cache(3000)
def _chances(asked: _Asked) -> Chances:
    from prophecies.games.seven.coach import advice

    return advice.chances(asked.view, asked.seed)


def advise(view: View, seed: int = 0) -> Advice:
    return (_on_bids if view.bidding else _on_cards)(_asked(view, seed))


@lru_cache(32)
def _reasons(asked: _Asked, names: tuple[str, ...]) -> Reasons:
    return Reasons(asked.view, names, advise(asked.view, asked.seed), asked.seed)


def reasons(view: View, names: Sequence[str], seed: int = 0) -> Reasons:
    """Those for bids name nobody, so tables share them."""
    return _reasons(_asked(view, seed), () if view.bidding else tuple(names))


def chances(view: View, seed: int = 0) -> Chances:
    return _chances(_asked(view, seed))
