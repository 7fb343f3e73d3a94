"""The game as numbers, for reinforcement learning. Both lists follow the record's own deck."""

from collections.abc import Iterable

from prophecies.games.biblical.engine.cards import (
    ANGEL_FOR,
    DEMON_FOR,
    DOUBLE,
    GUARDIAN,
    SPECIALS,
    TARGETS,
    Deck,
)
from prophecies.games.biblical.engine.effects import IDLE_TURNS
from prophecies.games.biblical.engine.moves import ALLOW, GIVE_NOTHING, PASS, Move, Verb
from prophecies.games.biblical.engine.rules import Prophecy
from prophecies.games.biblical.engine.tableau import Phase
from prophecies.games.biblical.engine.view import View
from prophecies.kit.parts import Encoding


def encoding(rules: Prophecy) -> Encoding[View]:
    size = len(observe(rules.view(rules.start(), 0)))
    return Encoding([str(move) for move in _moves(rules.deck, rules.players)], size, observe)


def _moves(deck: Deck, players: int) -> list[Move]:
    aimed = (*ANGEL_FOR, *DEMON_FOR, GUARDIAN)
    return [
        *(PASS, ALLOW, GIVE_NOTHING, Move(Verb.PLAY, DOUBLE)),
        *(Move(Verb.BLOCK, angel) for angel in DEMON_FOR),
        *(Move(Verb.PICK, prophet=name) for name in deck.prophets),
        *(Move(Verb.PLACE, name) for name in deck.prophets),
        *(Move(Verb.ASK, "", name, seat) for name in deck.prophets for seat in range(players)),
        *(Move(Verb.PLAY, card, name) for name in deck.prophets for card in aimed),
        *(Move(verb, card) for verb in (Verb.ATTACH, Verb.GIVE) for card in deck.pair_of),
        *(Move(Verb.DISCARD, card) for card in (*deck.prophets, *deck.pair_of, *SPECIALS)),
    ]


def observe(view: View) -> list[float]:
    """Seats keep their own numbers, as they do in the actions."""
    deck, table, hand = view.deck, view.table, view.hand
    seats, cards = range(table.players), len(deck.cards)
    pending = table.pending if table.phase in (Phase.GIVE, Phase.BLOCK) else PASS
    attached = {card for prophet in table.prophets for card in prophet.attached}
    fulfilled = {done.pair for done in table.fulfilled}
    numbers = [
        *_one_of(Phase, table.phase),
        *_one_of(seats, view.seat),
        *_one_of(seats, table.seat),
        *_one_of(ANGEL_FOR, pending.card),
        table.target / max(TARGETS),
        table.pile / cards,
        table.extra / 4,
        table.idle / (IDLE_TURNS * table.players),
        *(score / table.target for score in table.scores),
        *(len(backs) / cards for backs in table.backs),
    ]
    for card in SPECIALS:
        copies = deck.cards.count(card) or 1
        numbers += hand.count(card) / copies, table.discards.count(card) / copies
    for name in deck.prophets:
        prophet = table.find(name)
        numbers += name in hand, name in table.discards, name == pending.prophet
        numbers += _one_of(seats, prophet and prophet.holder)
        numbers += _one_of(seats, prophet and prophet.owner)
        numbers += (bool(prophet and demon in prophet.demons) for demon in ANGEL_FOR)
        numbers.append(bool(prophet and prophet.guarded))
        # The share of each hand that could be his cards, given every answer of "nothing".
        numbers += (sum(name not in d for d in backs) / (len(backs) or 1) for backs in table.backs)
    for card, pair in deck.pair_of.items():
        numbers += card in hand, card in attached, card in table.discards, pair in fulfilled
    return [min(float(number), 1.0) for number in numbers]


def _one_of(options: Iterable[object], chosen: object) -> list[float]:
    return [float(option == chosen) for option in options]
