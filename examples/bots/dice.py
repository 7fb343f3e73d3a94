"""A sensible bid, and any card. The tournament seeds `random`, so its result repeats."""

import random


def bid(view):
    return (2, 2, 2, 1) if view.players == 4 else (3, 2, 2)


def play(view):
    return random.choice(view.legal)
