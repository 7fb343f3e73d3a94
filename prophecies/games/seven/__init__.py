"""Seven Prophecies, a trick-taking game by Hinata Origuchi."""

from typing import Any

from prophecies.games.seven.engine.cards import Card
from prophecies.kit.arrays import as_array


def _drawn(card: Card) -> str:
    from prophecies.games.seven.board.art import lone_card  # only a notebook needs the art

    return lone_card(card)


def _whole(card: Card, *args: object, **kwargs: object) -> Any:
    """Keep numpy from taking a card for a row of two, which `np.random.choice` would refuse."""
    return as_array([card]).reshape(())


# Set from here, so that the engine knows nothing of drawing or numpy.
Card.__array__ = _whole  # type: ignore[attr-defined]
Card._repr_html_ = _drawn  # type: ignore[attr-defined]
