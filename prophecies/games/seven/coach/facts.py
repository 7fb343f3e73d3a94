"""What follows from the rules alone, so that a learner can check it at the table."""

from collections.abc import Sequence

from prophecies.core.messages import Message, Words, all_of, any_of, ordinal, paragraph, series
from prophecies.core.rules import Seat
from prophecies.games.seven.engine.cards import CUBES, HIGHEST_NUMBER, Card, Suit, deck
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.state import Round
from prophecies.games.seven.engine.tricks import Play, clockwise, playable, ranked
from prophecies.games.seven.engine.view import View

# For high, middle and low cards: what to say of none, and of some.
_HELD = (
    (
        # Translators: this and the five like it are items of {held}, in "… you hold {held}."
        Message("no high card"),
        Message.counted("{count} high card ({cards})", "{count} high cards ({cards})"),
    ),
    (
        Message("no middle card"),
        Message.counted("{count} middle card ({cards})", "{count} middle cards ({cards})"),
    ),
    (
        Message("no low card"),
        Message.counted("{count} low card ({cards})", "{count} low cards ({cards})"),
    ),
)


def pile(cubes: int, place: int) -> Words:
    """Say the cubes of one place as a bid does, such as "2x1st"."""
    return Bid([0] * (place - 1) + [cubes]).said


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


def _card_facts(view: View, card: Card, names: Sequence[str]) -> list[Words]:
    suit = view.round.suit
    assert view.seat is not None and suit is not None
    own = enumerate(view.round.cubes[view.seat], 1)
    needs = all_of(pile(cubes, place) for place, cubes in own if cubes)
    # Translators: {places} is such as "2x2nd and 1x4th".
    facts = [Message("You still need {places}.", places=needs), _prospect(view, card)]
    if lacking := [names[seat] for seat in _to_come(view) if suit in view.round.voids(seat)]:
        # Translators: {who} is one name, or a list of names.
        void = Message.counted("{who} cannot follow {suit}.", "{who} cannot follow {suit}.")
        facts.append(void.filled(count=len(lacking), who=all_of(lacking), suit=suit.said))
    facts += [
        # Translators: that player has one cube left, on that place.
        Message(
            "One {place} will do for {who}.", who=names[seat], place=ordinal(cubes.index(1) + 1)
        )
        for seat, cubes in enumerate(view.round.cubes)
        if seat != view.seat and sum(cubes) == 1
    ][:1]
    return [*facts, *_afterwards(view, card)][:4]


def _prospect(view: View, card: Card) -> Words:
    places = possible_places(view, card)
    place = ordinal(places[0])
    if len(places) == 1:
        return Message("{card} is sure to come {place}.", card=card.said, place=place)
    unseen = [other.number for other in _unseen(view) if other.suit is card.suit]
    beaten = sum(number < card.number for number in unseen)
    if card.suit is not view.round.suit:
        standing = Message("{card} ranks below every card of the Future suit.")
    elif _all_in_sight(view):
        standing = Message.counted(
            "{card} beats {beaten} of the {count} {suit} card in other hands.",
            "{card} beats {beaten} of the {count} {suit} cards in other hands.",
        )
    else:
        standing = Message.counted(
            "{card} beats {beaten} of the {count} {suit} card still unseen.",
            "{card} beats {beaten} of the {count} {suit} cards still unseen.",
        )
    return paragraph(
        standing.filled(card=card.said, beaten=beaten, count=len(unseen), suit=card.suit.said),
        # Translators: "it" is a card.
        Message("It comes {place} at best.", place=place) if places[0] > 1 else "",
    )


def _afterwards(view: View, card: Card) -> list[Message]:
    """Say what the card leaves for the next trick that calls its suit."""
    later, suit = view.future[len(view.tricks) + 1 :], card.suit.said
    if None in later[: later.index(card.suit) if card.suit in later else None]:
        return []
    if card.suit not in later:
        return [Message("{suit} is not called again.", suit=suit)]
    said = Message("You will have no {suit} when trick {trick} calls it.")
    if kept := [held.number for held in view.hand if held.suit is card.suit and held != card]:
        # Translators: {numbers} is those of cards, such as "2 or 3".
        said = Message("You keep {suit} {numbers} for trick {trick}.", numbers=any_of(kept))
    return [said.filled(suit=suit, trick=len(view.tricks) + 2 + later.index(card.suit))]


def _bid_facts(view: View, bid: Bid) -> list[Words]:
    early, top = view.future[:CUBES], HIGHEST_NUMBER[view.players]
    called = [card for card in view.hand if card.suit in early]
    thirds = (
        [card.said for card in called if card.number > top - 3],
        [card.said for card in called if 3 < card.number <= top - 3],
        [card.said for card in called if card.number <= 3],
    )
    kinds = zip((bid[0], sum(bid[1:-1]), bid[-1]), thirds, _HELD, strict=True)
    held = all_of(
        some.filled(count=len(cards), cards=series(cards)) if cards else none
        for _, cards, (none, some) in sorted(kinds, key=lambda kind: -kind[0])
    )
    holding = Message("In the suits that the first 7 tricks call you hold {held}.")
    if not all(early):
        holding = Message("In the suits that the first 7 tricks are known to call you hold {held}.")
    facts: list[Words] = [holding.filled(held=held)]
    for suit in Suit:
        length, calls = sum(card.suit is suit for card in view.hand), early.count(suit)
        short = Message("{suit} is called in {calls} of those tricks but you hold none.")
        if length:
            short = Message.counted(
                "{suit} is called in {calls} of those tricks but you hold one.",
                "{suit} is called in {calls} of those tricks but you hold {count}.",
            )
        if calls > length:
            facts.append(short.filled(suit=suit.said, calls=calls, count=length))
    return facts
