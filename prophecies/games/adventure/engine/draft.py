"""The draft of characters. "?" is a card that the record's owner has not seen."""

from collections.abc import Sequence
from random import Random

from prophecies.core.errors import IllegalMove, quoted
from prophecies.core.frozen import swapped, without
from prophecies.core.rules import Seat
from prophecies.games.adventure.engine.moves import Move
from prophecies.games.adventure.engine.ring import CHARACTERS
from prophecies.games.adventure.engine.state import Draft, Ids

UNKNOWN = "?"
PASSES = 3  # the last one is a discard


def awaited(draft: Draft) -> tuple[Seat, ...]:
    choosing = draft.passes < PASSES
    return tuple(seat for seat, card in enumerate(draft.passed) if choosing and not card)


def _check(cards: Ids, count: int) -> None:
    known = [card for card in cards if card != UNKNOWN]
    for card in known:
        if card not in CHARACTERS:
            raise IllegalMove(f"There is no character {quoted(card)}.")
    if len(cards) != count or len(set(known)) != len(known):
        raise IllegalMove(f"This needs {count} different characters.")


def _cards(draft: Draft) -> Ids:
    return tuple(card for hand in draft.hands for card in hand)


def _paired(cards: Ids) -> tuple[Ids, ...]:
    return tuple(cards[n : n + 2] for n in range(0, len(cards), 2))


def dealt(cards: Ids, players: int) -> Draft:
    _check(cards, 2 * players)
    return Draft(_paired(cards), ("",) * players, has_gaps=UNKNOWN in cards)


def passed(draft: Draft, seat: Seat, card: str) -> Draft:
    hand = draft.hands[seat]
    if card == UNKNOWN and draft.filled_in:
        card = hand[1]
    elif card == UNKNOWN and draft.has_gaps:
        hand = (UNKNOWN, UNKNOWN)  # nobody saw which of the two was kept
    if card not in hand:
        if UNKNOWN not in hand or card not in CHARACTERS or card in _cards(draft):
            raise IllegalMove(f"You hold two characters, and {quoted(card)} is not one of them.")
        hand = (*without(hand, UNKNOWN), card)
    hands, cards = swapped(draft.hands, seat, hand), swapped(draft.passed, seat, card)
    if not all(cards):
        return draft._replace(hands=hands, passed=cards)
    last = draft.passes + 1 == PASSES
    hands = tuple(
        without(hand, cards[n]) + (() if last else (cards[n - 1],)) for n, hand in enumerate(hands)
    )
    return draft._replace(hands=hands, passed=("",) * len(hands), passes=draft.passes + 1)


def _check_fills(draft: Draft, cards: Ids) -> None:
    held = _cards(draft)
    _check(cards, len(held))
    if UNKNOWN in cards or any(
        was not in (UNKNOWN, now) for was, now in zip(held, cards, strict=True)
    ):
        raise IllegalMove("These are not the characters that the players hold.")


def revealed(draft: Draft, cards: Ids) -> Draft:
    _check_fills(draft, cards)
    return Draft(passes=PASSES, filled_in=draft.filled_in)


def filled_in(draft: Draft, cards: Ids) -> Draft:
    if UNKNOWN not in _cards(draft) or draft.passes == PASSES:
        raise IllegalMove("No character is unknown, so there is nothing to guess.")
    _check_fills(draft, cards)
    hands = _paired(cards)
    chosen = tuple(
        hand[was.index(card)] if card else ""
        for hand, was, card in zip(hands, draft.hands, draft.passed, strict=True)
    )
    return Draft(hands, chosen, draft.passes, True)


def completed(draft: Draft, rng: Random, later: Sequence[Ids] = ()) -> Ids:
    """Name the unknown cards: first by what each seat is `later` seen to hold, then at random."""
    hands = [list(hand) for hand in draft.hands]
    free = [card for card in CHARACTERS if card not in _cards(draft)]
    for seen in later:
        for hand, card in zip(hands, seen, strict=True):
            if card in free and UNKNOWN in hand:
                hand[hand.index(UNKNOWN)] = free.pop(free.index(card))
    rng.shuffle(free)
    return tuple(free.pop() if card == UNKNOWN else card for hand in hands for card in hand)


def fill_gaps(drafts: Sequence[Draft], rng: Random) -> Move | None:
    now = drafts[0]
    if UNKNOWN not in _cards(now) or now.passes == PASSES:
        return None
    later = []
    for draft in drafts:
        if draft.passes == now.passes:
            later.append(draft.passed)
        elif draft.passes < PASSES:  # what each seat passed on has arrived at the next
            later.append(tuple(hand[1] for hand in (*draft.hands[1:], draft.hands[0])))
            break
    return Move("guess", completed(now, rng, later))
