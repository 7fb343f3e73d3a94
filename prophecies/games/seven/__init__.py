"""Seven Prophecies, a trick-taking game by Hinata Origuchi."""

from prophecies.games.seven.engine.cards import Card


def _drawn(card: Card) -> str:
    from prophecies.games.seven.board.art import lone_card  # only a notebook needs the art

    return lone_card(card)


# Set from here, so that the engine knows nothing of drawing.
Card._repr_html_ = _drawn  # type: ignore[attr-defined]
