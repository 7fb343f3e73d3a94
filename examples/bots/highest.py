"""The five-line bot: always the same bid, and always the highest card."""


def bid(view):
    return (2, 2, 2, 1) if view.players == 4 else (3, 2, 2)


def play(view):
    return max(view.legal, key=lambda card: card.number)
