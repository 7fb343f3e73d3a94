"""Guess the place that each card will get, bid on those places, and aim at the cubes left."""


def likely_place(view, card, suit, table=()):
    """Count the cards that beat this one, and add a share of those to come. 0 is 1st place."""

    def strength(card):
        return card.suit == suit, card.number

    top = 11 if view.players == 4 else 9
    higher = (top - card.number) / (top - 1)
    risk = 0.85 * higher if card.suit == suit else 0.7 + 0.3 * higher
    ahead = sum(strength(other) > strength(card) for _, other in table)
    return ahead + round(risk * (view.players - 1 - len(table)))


def bid(view):
    hand, cubes = sorted(view.hand, key=lambda card: card.number), [0] * view.players
    for suit in view.future[:7]:
        choices = [card for card in hand if card.suit == suit] or hand
        card = choices[len(choices) // 2]
        hand.remove(card)
        cubes[likely_place(view, card, suit)] += 1
    return cubes


def play(view):
    suit, cubes = view.future[len(view.tricks)], view.round.cubes[view.seat]
    return max(view.legal, key=lambda card: cubes[likely_place(view, card, suit, view.table)])
