"""Who the coach takes each seat to be, from `View.bots`."""

from typing import TypeAlias

from prophecies.games.seven.engine.view import View

GOOD = "good"  # `expert`, people, and the bots that people write
KINDS = (GOOD, "random", "easy", "medium")

Kinds: TypeAlias = tuple[str, ...]
"""By seat, one of KINDS."""


def kinds_of(view: View) -> Kinds:
    return tuple(bot if bot in KINDS else GOOD for bot in view.bots or (GOOD,) * view.players)


def advised_kinds(view: View) -> Kinds:
    """A move is worth what good play then makes of it, also in a bot's seat."""
    return tuple(GOOD if seat == view.seat else kind for seat, kind in enumerate(kinds_of(view)))


def has_odds(view: View) -> bool:
    """Say whether any chance of fulfilling or of winning may be shown.

    The simulated players look only at their own hands, which real ones do not if all lie open.
    """
    return not view.house.open_hands
