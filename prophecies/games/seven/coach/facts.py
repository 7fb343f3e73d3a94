"""What follows from the rules alone, so that a learner can check it at the table."""

from collections.abc import Sequence
from functools import partial

from prophecies.core.messages import Message, Words, ordinal, paragraph
from prophecies.core.rules import Seat
from prophecies.core.words import counted, listed
from prophecies.games.seven.engine.cards import CUBES, HIGHEST_NUMBER, Card, Suit, deck
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.state import Round
from prophecies.games.seven.engine.tricks import Play, clockwise, playable, ranked
from prophecies.games.seven.engine.view import View

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven")


def in_words(cubes: int, place: int | None = None) -> str:
    """Return "two" or "none"; with a place, "two 1sts" or "no 1st"."""
    if place is None:
        return _NUMBERS[cubes] if cubes else "none"
    return f"{_NUMBERS[cubes]} {ordinal(place)}{'s' if cubes > 1 else ''}"


def points_lost(played: Round, seat: Seat) -> dict[int, int | None]:
    """For 5, 3, 2 and 1 points, give the trick after which a seat could no longer earn them.

    These are the points for fulfilling the prophecy, not the one for second place. None means
    that they are still possible, or that the seat earned as many or more.
    """
    lost: dict[int, int | None] = dict.fromkeys(POINTS_BY_TRICK.values())
    left = CUBES
    for trick in range(1, len(played.tricks) + 1):
        if played.moved_cube(trick - 1, seat):
            left -= 1
        too_late = left > 0 and played.points is not None and trick == len(played.tricks)
        for deadline, points in POINTS_BY_TRICK.items():
            if lost[points] is None and (too_late or trick + left > deadline):
                lost[points] = trick
    return lost


def equivalent(view: View, card: Card, other: Card) -> bool:
    """Say whether two legal cards do the same job.

    They do if they follow suit with no other player's card between them, or if they have one
    number and neither suit can be called again.
    """
    if card.suit is other.suit is view.round.suit:
        low, high = sorted((card.number, other.number))
        live = [*_unseen(view), *(play.card for play in view.table)]
        return not any(c.suit is card.suit and low < c.number < high for c in live)
    to_come = view.future[len(view.tricks) :]
    return card.number == other.number and not {None, card.suit, other.suit} & {*to_come}


def possible_places(view: View, card: Card) -> range:
    """Return a range that the card's place in this trick cannot fall outside."""
    assert view.seat is not None
    mine, suit = Play(view.seat, card), view.round.suit
    best = 1 + ranked([*view.table, mine], suit).index(mine)
    if _all_in_sight(view) and suit:
        answers = [
            [
                ranked([mine, Play(seat, c)], suit)[0] != mine
                for c in playable(view.hands[seat], suit)
            ]
            for seat in _to_come(view)
        ]
        must, may = ([*filter(test, answers)] for test in (all, any))
        return range(best + len(must), best + len(may) + 1)
    unseen = _unseen(view)
    threats = [c for c in unseen if ranked([mine, Play(-1, c)], suit)[0] != mine]
    beats = [
        [c in threats for c in unseen if c.suit not in view.round.voids(seat)]
        for seat in _to_come(view)
    ]
    return range(best + sum(map(all, beats)), best + min(sum(map(any, beats)), len(threats)) + 1)


def is_unbeatable(view: View, card: Card) -> bool:
    """Say whether a card must come 1st in a trick that asks for its suit."""
    live = [*_unseen(view), *(play.card for play in view.table)]
    return not any(other.suit is card.suit and other > card for other in live)


def reason(view: View, move: Bid | Card, names: Sequence[str]) -> Words:
    """Give the facts that bear on a move."""
    facts = _bid_facts(view, move) if isinstance(move, Bid) else _card_facts(view, move, names)
    return paragraph(*facts)


def _all_in_sight(view: View) -> bool:
    return view.house.open_hands and all(map(all, view.hands.values()))


def _unseen(view: View) -> list[Card]:
    """Return the cards that the others may hold."""
    if _all_in_sight(view):
        others = (hand for seat, hand in view.hands.items() if seat != view.seat)
        return [card for hand in others for card in hand if card]
    gone = {play.card for trick in (*view.tricks, view.table) for play in trick}
    return [card for card in deck(view.players) if card not in gone and card not in view.hand]


def _to_come(view: View) -> list[Seat]:
    assert view.leader is not None
    return clockwise(view.leader, view.players)[len(view.table) + 1 :]


def _card_facts(view: View, card: Card, names: Sequence[str]) -> list[Message]:
    suit = view.round.suit
    assert view.seat is not None and suit is not None
    needs = [
        in_words(cubes, place)
        for place, cubes in enumerate(view.round.cubes[view.seat], 1)
        if cubes
    ]
    facts = [Message("You still need {places}.", places=listed(needs)), _prospect(view, card)]
    if lacking := [names[seat] for seat in _to_come(view) if suit in view.round.voids(seat)]:
        facts.append(Message("{who} cannot follow {suit}.", who=listed(lacking), suit=suit.word))
    facts += [
        Message(
            "One {place} will do for {who}.", who=names[seat], place=ordinal(cubes.index(1) + 1)
        )
        for seat, cubes in enumerate(view.round.cubes)
        if seat != view.seat and sum(cubes) == 1
    ][:1]
    return [*facts, *_afterwards(view, card)][:4]


def _prospect(view: View, card: Card) -> Message:
    places = possible_places(view, card)
    say = partial(Message, card=card.words, place=ordinal(places[0]))
    if len(places) == 1:
        return say("{card} is sure to come {place}.")
    unseen = [other.number for other in _unseen(view) if other.suit is card.suit]
    beaten = sum(number < card.number for number in unseen)
    rivals = counted(len(unseen), f"{card.suit.word} card")
    if card.suit is not view.round.suit:
        standing = say("{card} ranks below every card of the Future suit.")
    elif _all_in_sight(view):
        standing = say("{card} beats {n} of the {rivals} in other hands.", n=beaten, rivals=rivals)
    else:
        standing = say("{card} beats {n} of the {rivals} still unseen.", n=beaten, rivals=rivals)
    return say("{said} It comes {place} at best.", said=standing) if places[0] > 1 else standing


def _afterwards(view: View, card: Card) -> list[Message]:
    """Say what the card leaves for the next trick that calls its suit."""
    later, say = view.future[len(view.tricks) + 1 :], partial(Message, suit=card.suit.word)
    if None in later[: later.index(card.suit) if card.suit in later else None]:
        return []
    if card.suit not in later:
        return [say("{suit} is not called again.")]
    trick = len(view.tricks) + 2 + later.index(card.suit)
    if kept := [held.number for held in view.hand if held.suit is card.suit and held != card]:
        return [say("You keep {suit} {kept} for trick {n}.", kept=listed(kept, "or"), n=trick)]
    return [say("You will have no {suit} when trick {n} calls it.", n=trick)]


def _bid_facts(view: View, bid: Bid) -> list[Message]:
    early, top = view.future[:CUBES], HIGHEST_NUMBER[view.players]
    called = [card for card in view.hand if card.suit in early]
    thirds = {
        "high": [card for card in called if card.number > top - 3],
        "middle": [card for card in called if 3 < card.number <= top - 3],
        "low": [card for card in called if card.number <= 3],
    }
    cubes = {"high": bid[0], "middle": sum(bid[1:-1]), "low": bid[-1]}
    held = [
        f"{counted(len(cards), f'{kind} card')} ({', '.join(card.words for card in cards)})"
        if cards
        else f"no {kind} card"
        for kind, cards in sorted(thirds.items(), key=lambda item: -cubes[item[0]])
    ]
    holding = "In the suits that the first {tricks} tricks call you hold {held}."
    if not all(early):
        holding = "In the suits that the first {tricks} tricks are known to call you hold {held}."
    facts = [Message(holding, tricks=CUBES, held=listed(held))]
    for suit in Suit:
        length, calls = sum(card.suit is suit for card in view.hand), early.count(suit)
        if calls > length:
            short = "{suit} is called in {calls} of those tricks but you hold {length}."
            facts.append(Message(short, suit=suit.word, calls=calls, length=in_words(length)))
    return facts
