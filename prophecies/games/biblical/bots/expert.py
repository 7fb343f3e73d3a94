"""The expert: it weighs each move from its own seat's view, and can say why."""

from collections.abc import Sequence
from math import prod
from random import Random
from typing import NamedTuple

from prophecies.core.words import counted
from prophecies.games.biblical.engine import legal
from prophecies.games.biblical.engine.cards import (
    ANGEL_FOR,
    ATTACK,
    DEFEND,
    DISCOURAGE,
    DOUBLE,
    ENCOURAGE,
    GUARDIAN,
    GUIDE,
    STRENGTHEN,
    WANDERLUST,
    WEAKEN,
    Card,
)
from prophecies.games.biblical.engine.effects import whole_pairs
from prophecies.games.biblical.engine.moves import Move, Verb
from prophecies.games.biblical.engine.tableau import Prophet
from prophecies.games.biblical.engine.view import View
from prophecies.kit.rated import RatedMove

# A pair comes before all else, since it gives the turn back. Other weights are below this.
PAIR = 100.0
_CLOSE = 5  # the weights are rules of thumb, so a gap this small means nothing
_HARM = {WANDERLUST: 6, WEAKEN: 4, ATTACK: 4, DISCOURAGE: 2.5}
_HELP = {GUIDE: 55, STRENGTHEN: 50, DEFEND: 40, ENCOURAGE: 35}


class Opinion(NamedTuple):
    weight: float
    reason: str


def expert(view: View, moves: Sequence[Move], rng: Random) -> Move:
    if len(moves) == 1:
        return moves[0]
    judge = _Judge(view)
    weights = [judge.weigh(move).weight for move in moves]
    best = max(weights)
    return rng.choice([move for move, weight in zip(moves, weights, strict=True) if weight == best])


def hints(view: View, names: Sequence[str]) -> list[RatedMove[Move]]:
    judge = _Judge(view, names)
    weighed = [(move, judge.weigh(move)) for move in legal.moves(view)]
    weighed.sort(key=lambda each: -each[1].weight)
    best = max((opinion.weight for _, opinion in weighed), default=0)
    return [
        RatedMove(move, reason, right=best - weight <= _CLOSE, blunder=weight == -PAIR < best)
        for move, (weight, reason) in weighed
    ]


class _Judge:
    """Weighs the moves of one position. Only `names` is needed to put the reasons in words."""

    def __init__(self, view: View, names: Sequence[str] = ("",) * 4) -> None:
        self.deck, self.table, self.hand, self.names = view.deck, view.table, view.hand, names
        table = view.table
        self.seen = {*self.hand, *table.discards}
        self.seen.update(card for prophet in table.prophets for card in prophet.attached)
        for done in table.fulfilled:
            self.seen.update((done.pair.prophecy, done.pair.fulfillment))
        self.hidden = table.pile + sum(map(len, table.backs)) - len(self.hand)

    def weigh(self, move: Move) -> Opinion:
        match move.verb:
            case Verb.DISCARD:
                return self._discard(move.card)
            case Verb.ASK:
                return self._ask(self.table.placed(move.prophet), move.asked)
            case Verb.ATTACH:
                return self._attach(move.card)
            case Verb.PLAY if move.card == DOUBLE:
                return Opinion(90, "It costs this turn and gives two, so you draw one card more.")
            case Verb.PLAY if move.card in ANGEL_FOR:
                return self._demon(move.card, self.table.placed(move.prophet))
            case Verb.PLAY:
                return self._angel(move.card, self.table.placed(move.prophet))
            case Verb.PLACE:
                held = counted(self._held(move.card), "card")
                return Opinion(70, f"One more Prophet to make pairs for. You hold {held} of his.")
            case Verb.GIVE if move.card:
                return self._give(move.card)
            case Verb.GIVE:
                return Opinion(0, f"You hold no card of {self.table.pending.prophet}.")
            case Verb.PICK:
                pairs = len(self.deck.passages[move.prophet]) // 2
                return Opinion(pairs, f"{move.prophet} has {counted(pairs, 'pair')} in the deck.")
            case Verb.BLOCK:
                return Opinion(50, "Blocking is free. Undoing the demon later would cost a turn.")
            case Verb.ALLOW:
                demon = self.table.pending.card
                return Opinion(0, f"{demon} takes effect until you play {ANGEL_FOR[demon]}.")
        return Opinion(0, "You keep your cards and do nothing.")

    def _held(self, prophet: str) -> int:
        return sum(self.deck.prophet_of.get(card) == prophet for card in self.hand)

    def _attach(self, card: Card) -> Opinion:
        pair = self.deck.pair_of[card]
        prophet, partner = self.table.placed(pair.prophet), pair.partner(card)
        if ATTACK in prophet.demons:
            return Opinion(4, f"It would be held captive with the other cards of {pair.prophet}.")
        if partner in prophet.attached:
            return Opinion(PAIR, f"{partner} is attached: you fulfil the pair and go again.")
        if partner in self.hand:
            return Opinion(65, f"You also hold {partner}, to fulfil the pair on your next turn.")
        if partner in self.table.discards:
            return Opinion(3, f"Its partner, {partner}, is among the discards for now.")
        return Opinion(22, f"It will be ready when you draw or are handed {partner}.")

    def _ask(self, prophet: Prophet, seat: int) -> Opinion:
        out = [card for card in self.deck.passages[prophet.name] if card not in self.seen]
        fitting = sum(prophet.name not in denied for denied in self.table.backs[seat])
        if not out:
            return Opinion(-1, f"You can see where every card of {prophet.name} is.")
        if not fitting:
            return Opinion(-1, f"{self.names[seat]} has no card that could be {prophet.name}'s.")
        miss = prod(max(0, 1 - len(out) / max(self.hidden - n, 1)) for n in range(fitting))
        useful = sum(self.deck.pair_of[card].partner(card) in self.seen for card in out)
        worth = (28 + 70 * useful / len(out)) * (0.4 if ATTACK in prophet.demons else 1)
        return Opinion(
            (1 - miss) * worth,
            f"{counted(len(out), 'card')} of {prophet.name} unseen, and {fitting} of "
            f"{self.names[seat]}'s cards could be among them: about {1 - miss:.0%} to get one.",
        )

    def _give(self, card: Card) -> Opinion:
        pair = self.deck.pair_of[card]
        prophet, partner = self.table.placed(pair.prophet), pair.partner(card)
        if partner in prophet.attached:
            return Opinion(-PAIR, f"{partner} is attached, so this hands over a whole pair.")
        if partner in self.table.discards:
            return Opinion(20, f"It makes no pair: {partner} is among the discards.")
        if partner in self.hand:
            return Opinion(5, f"It makes no pair yet, but you could be asked for {partner} next.")
        return Opinion(10, f"It makes no pair: {partner} is not attached.")

    def _demon(self, demon: Card, prophet: Prophet) -> Opinion:
        waiting, held = len(prophet.attached), self._held(prophet.name)
        facts = (
            f"{self.names[prophet.holder]} has {counted(waiting, 'card')} attached to "
            f"{prophet.name}, and you hold {held} of his."
        )
        if demon == WANDERLUST:
            pairs = sum(self.deck.pair_of[c].partner(c) in self.hand for c in prophet.attached)
            weight = _HARM[demon] * (1 + waiting + held) + 25 * pairs
            return Opinion(min(weight / (1 + len(prophet.demons)), 80), facts)
        threat = 1 + self.table.scores[prophet.holder] / self.table.target
        weight = _HARM[demon] * (waiting + held) * threat
        return Opinion(min(weight / (1 + 4 * len(prophet.demons)), 60), facts)

    def _angel(self, angel: Card, prophet: Prophet) -> Opinion:
        waiting = len(prophet.attached)
        cards = f"{counted(waiting, 'card')} attached"
        if angel == GUARDIAN:
            weight = 0.5 if WANDERLUST in prophet.demons else 14 + 8 * waiting
            return Opinion(weight, f"{prophet.name} has {cards}. No demon could reach him again.")
        if angel == DEFEND and whole_pairs(self.deck, prophet.attached):
            return Opinion(PAIR, f"{prophet.name}'s captive cards hold a pair: it is fulfilled.")
        weight = _HELP[angel] + 4 * (waiting + self._held(prophet.name))
        return Opinion(min(weight, 85), f"It frees {prophet.name}, who has {cards}.")

    def _discard(self, card: Card) -> Opinion:
        if card in self.deck.pair_of:
            return Opinion(1, f"{self.deck.prophet_of[card]} is not on the table.")
        # Spare angels must circle, or a Prophet under a demon might never be freed.
        if self.hand.count(card) > 1:
            return Opinion(2, f"You hold another {card}.")
        return Opinion(-2, f"It is your only {card}.")
