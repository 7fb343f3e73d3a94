"""The rules: whose move it is, and how cards pass between the pile, the hands and the table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from prophecies.core.errors import IllegalMove, RecordError, quoted
from prophecies.core.frozen import swapped, without
from prophecies.core.rules import Chance, Over, Seat, Turn, Viewer, Waiting
from prophecies.core.words import counted
from prophecies.games.biblical.engine import legal, unknown
from prophecies.games.biblical.engine.cards import HAND, PICKS, REVISION, Card, Deck
from prophecies.games.biblical.engine.effects import after
from prophecies.games.biblical.engine.moves import Dealt, Move, Verb, parse
from prophecies.games.biblical.engine.tableau import Phase, Tableau, after_showing
from prophecies.games.biblical.engine.view import Hand, State, View, view_of


@dataclass(frozen=True)
class Prophecy:
    deck: Deck
    players: int
    target: int
    revision: int = REVISION

    def __post_init__(self) -> None:
        if not self.deck.is_enough_for(self.players):
            prophets, cards = PICKS * self.players, (PICKS + HAND) * self.players
            raise RecordError(
                f"{self.players} players need a deck with {prophets} Prophets and {cards} cards. "
                f"This one has {len(self.deck.prophets)} and {len(self.deck.cards)}."
            )

    def start(self) -> State:
        table = Tableau(self.target, ((),) * self.players, len(self.deck.cards))
        return State(table, ((),) * self.players, self.deck.cards)

    def turn(self, state: State) -> Turn:
        table = state.table
        if table.phase is Phase.OVER:
            return Over(table.winners)
        seat = table.awaited
        return Chance() if seat is None else Waiting((seat,))

    def draw(self, state: State, rng: Random) -> Dealt:
        table = state.table
        if table.phase is Phase.DEAL:
            return Dealt(Verb.DEAL, tuple(rng.sample(state.unseen, HAND * self.players)))
        pile = state.unseen if table.pile else table.discards
        return Dealt(Verb.DRAW, (rng.choice(pile),) if pile else ())

    def fill_gaps(self, states: Sequence[State], rng: Random) -> Dealt | None:
        return unknown.fill_gaps(self.deck, states, rng)

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(self.deck, state, viewer)

    def moves(self, view: View) -> list[Move]:
        return legal.moves(view)

    def parse(self, text: str) -> Move | Dealt:
        return parse(self.deck, text)

    def apply(self, state: State, seat: Seat | None, move: Move | Dealt) -> State:
        table = state.table
        if table.phase is Phase.OVER:
            raise IllegalMove(legal.DUE[table.phase])
        if isinstance(move, Dealt):
            if seat is not None:
                raise IllegalMove("Only chance deals and draws cards.")
            return self._by_chance(state, move)
        if seat is None or seat != table.awaited:
            who = "chance" if table.awaited is None else f"seat {table.awaited}"
            raise IllegalMove(f"It is not your move, but that of {who}. {legal.DUE[table.phase]}")
        known = [card for card in state.hands[seat] if card]
        if reason := legal.refusal(self.deck, table, seat, known, move):
            raise IllegalMove(reason)
        if move.card:
            state = self._shown(state, seat, move.card)
        elif move.verb is Verb.PICK:
            state = state._replace(unseen=_taken(state.unseen, [move.prophet]))
        return state._replace(table=after(self.deck, state.table, seat, move, self.revision))

    def _shown(self, state: State, seat: Seat, card: Card) -> State:
        """Take a card from a hand. An unknown card can turn out to be any that is not elsewhere."""
        hand, unseen = state.hands[seat], state.unseen
        backs = after_showing(state.table.backs[seat], self.deck.prophet_of.get(card, ""))
        if backs is None or not (card in hand or (None in hand and card in unseen)):
            raise IllegalMove(f"{quoted(card)} is not in your hand.")
        if card not in hand:
            unseen = _taken(unseen, [card])
        hands = swapped(state.hands, seat, without(hand, card if card in hand else None))
        return State(state.table.with_backs(seat, backs), hands, unseen, state.filled_in)

    def _by_chance(self, state: State, move: Dealt) -> State:
        table = state.table
        if move.verb is Verb.FILL_GAPS:
            return _filled_in(state, move.cards)
        if table.phase is not (Phase.DEAL if move.verb is Verb.DEAL else Phase.DRAW):
            raise IllegalMove(legal.DUE[table.phase])
        if move.verb is Verb.DRAW:
            return _drawn(state, move.cards)
        _expect(move.cards, HAND * self.players)
        hands = tuple(move.cards[n : n + HAND] for n in range(0, len(move.cards), HAND))
        backs = ((frozenset[str](),) * HAND,) * self.players
        table = table._replace(phase=Phase.DRAW, backs=backs, pile=table.pile - len(move.cards))
        return State(table, hands, _taken(state.unseen, move.cards))


def _drawn(state: State, cards: Hand) -> State:
    table, unseen, seat = state.table, state.unseen, state.table.seat
    if not table.pile:
        _taken(table.discards, cards)
        unseen += table.discards
        table = table._replace(pile=len(table.discards), discards=(), rebuilt=True)
    _expect(cards, min(table.pile, 1))
    table = table.with_backs(seat, table.backs[seat] + (frozenset(),) * len(cards))._replace(
        phase=Phase.ACT,
        turn=table.turn + 1,
        pile=table.pile - len(cards),
        drew=bool(cards),
        idle=table.idle + 1 if table.rebuilt else table.idle,
    )
    hands = swapped(state.hands, seat, state.hands[seat] + cards)
    return State(table, hands, _taken(unseen, cards), state.filled_in)


def _filled_in(state: State, cards: Hand) -> State:
    """Fill in every unknown card, in seat order."""
    if not cards or None in cards:
        raise IllegalMove("A guess names each unknown card.")
    _expect(cards, sum(hand.count(None) for hand in state.hands))
    once, again = filter(None, cards), iter(cards)
    made_up = tuple(tuple(next(once) for card in hand if not card) for hand in state.hands)
    hands = tuple(tuple(card or next(again) for card in hand) for hand in state.hands)
    return State(state.table, hands, _taken(state.unseen, cards), made_up)


def _expect(cards: Hand, number: int) -> None:
    if len(cards) != number:
        raise IllegalMove(f"This needs {counted(number, 'card')}, not {len(cards)}.")


def _taken(pile: tuple[Card, ...], cards: Iterable[Card | None]) -> tuple[Card, ...]:
    left = list(pile)
    for card in filter(None, cards):
        if card not in left:
            raise IllegalMove(f"{quoted(card)} is not in the draw pile.")
        left.remove(card)
    return tuple(left)
