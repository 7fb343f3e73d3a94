"""Imagine the hidden cards, try each card in each of those worlds, and play the round out."""

import random

import prophecies


def bid(view):
    return (2, 2, 2, 1) if view.players == 4 else (3, 2, 2)


def worth(card, world, view):
    """Play the round out at random after this card. Points count, and cubes left count against."""
    game = world.copy()
    game.play(card)
    while (now := game.view(view.seat).rounds[view.round.number - 1]).points is None:
        game.play(random.choice(game.moves()))
    return now.points[view.seat] - sum(now.cubes[view.seat])


def play(view):
    if len(view.legal) == 1:
        return view.legal[0]
    worlds = [prophecies.imagine(view) for _ in range(20)]
    return max(view.legal, key=lambda card: sum(worth(card, world, view) for world in worlds))
