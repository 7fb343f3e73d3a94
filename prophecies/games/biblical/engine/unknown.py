"""Making up the cards that a record does not know, so that a side line can be played."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from random import Random

from prophecies.core.rules import Seat
from prophecies.games.biblical.engine.cards import Card, Deck
from prophecies.games.biblical.engine.moves import GIVE_NOTHING, Dealt, Verb
from prophecies.games.biblical.engine.tableau import Backs, after_showing
from prophecies.games.biblical.engine.view import State


def fill_gaps(deck: Deck, states: Sequence[State], rng: Random) -> Dealt | None:
    """Fit every answer of "nothing", before and after, and every card that was shown later."""
    now = states[0]
    if not any(None in hand for hand in now.hands):
        return None
    pool = Counter(now.unseen)
    for before, later in pairwise(states):
        if not before.table.pile:
            break  # from here on, a draw may be a discard that has come round
        if later.table.turn > before.table.turn:
            pool -= Counter(before.unseen) - Counter(later.unseen)
    found = [_found_out(deck, states, seat, pool) for seat in range(len(now.hands))]
    hands = [cards for cards, _ in found]
    shown_later = Counter(step.move.card for step in states[-1].table.log[len(now.table.log) :])
    spare = list((Counter(now.unseen) - Counter(c for hand in hands for c in hand)).elements())
    rng.shuffle(spare)
    spare.sort(key=lambda card: (pool[card] <= 0, card in deck.pair_of and card in shown_later))
    slots = [(seat, denied) for seat, (_, backs) in enumerate(found) for denied in backs]
    for seat, denied in sorted(slots, key=lambda slot: -len(slot[1])):  # the choosiest first
        card = next((c for c in spare if deck.prophet_of.get(c) not in denied), spare[0])
        spare.remove(card)
        hands[seat].append(card)
    return Dealt(Verb.FILL_GAPS, tuple(card for hand in hands for card in hand))


def _found_out(
    deck: Deck, states: Sequence[State], seat: Seat, pool: Counter[Card]
) -> tuple[list[Card], Backs]:
    """Return the unknown cards that later play shows, and what is known of the others."""
    hand, backs = states[0].hands[seat], states[0].table.backs[seat]
    for card in filter(None, hand):
        backs = after_showing(backs, deck.prophet_of.get(card, "")) or backs[1:]
    cards = []
    for before, later in pairwise(states):
        if len(later.table.log) == len(before.table.log) or later.table.log[-1].seat != seat:
            continue
        move = later.table.log[-1].move
        if move == GIVE_NOTHING:
            backs = tuple(denied | {before.table.pending.prophet} for denied in backs)
        elif move.card not in before.hands[seat] and pool[move.card] > 0:
            rest = after_showing(backs, deck.prophet_of.get(move.card, ""))
            if rest is not None:
                cards.append(move.card)
                pool[move.card] -= 1
                backs = rest
    return cards, backs
