"""Reading what someone asks of a position: some hands, Future cards, bids and cards played."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple

from prophecies.core.errors import IllegalMove, NotationError, PropheciesError, quoted
from prophecies.core.rules import Seat
from prophecies.games.seven.engine.cards import TRICKS, UNKNOWN, Card, Suit
from prophecies.games.seven.engine.checks import check_bid, check_future, check_in_deck, read_cubes
from prophecies.games.seven.engine.moves import Bid, Future

_MOST_WORDS = 200  # far more than a round has
_WORD = re.compile(r"[^\s,;/|、，]+")


class Wish(NamedTuple):
    """What is given of a first round. None, or a short hand, leaves the rest to chance."""

    names: Sequence[str]
    hands: tuple[tuple[Card, ...], ...]
    future: Future
    lead: Seat | None
    bids: tuple[Bid | None, ...]
    cards: tuple[Card, ...]


def read_wish(
    names: Sequence[str],
    seat_of: Callable[[Any], Seat],
    *,
    hands: object = None,
    future: object = None,
    lead: object = None,
    bids: object = None,
    cards: object = None,
) -> Wish:
    """Read and check each part by itself. Whether the parts fit together is left to `setup.py`."""
    players = len(names)
    held: list[tuple[Card, ...]] = [()] * players
    owners: dict[Card, Seat] = {}
    for seat, hand in _by_seat(hands, "hands", names, seat_of).items():
        with _about(f"{names[seat]}'s hand"):
            held[seat] = _cards([word for word in _words(hand) if word != UNKNOWN], players)
            if len(held[seat]) > TRICKS:
                raise IllegalMove(f"A hand has {TRICKS} cards, and this has {len(held[seat])}.")
            for card in held[seat]:
                if (owner := owners.setdefault(card, seat)) != seat:
                    raise IllegalMove(
                        f"{card} is in {names[owner]}'s hand too, and the deck has only one."
                    )
    sealed: list[Bid | None] = [None] * players
    for seat, bid in _by_seat(bids, "bids", names, seat_of).items():
        with _about(f"{names[seat]}'s bid {quoted(bid)}"):
            sealed[seat] = cubes = read_cubes(bid, players, NotationError)
            check_bid(cubes, players)
    with _about("The Future row"):
        row = _future(future)
    with _about("The cards played"):
        played = _cards(_words(cards), players)
        if len(played) > TRICKS * players:
            raise IllegalMove(f"A round has at most {TRICKS * players}, not {len(played)}.")
    with _about("The lead"):
        leader = None if lead is None else seat_of(lead)
    return Wish(names, tuple(held), row, leader, tuple(sealed), played)


@contextmanager
def _about(part: str) -> Iterator[None]:
    try:
        yield
    except PropheciesError as error:
        raise type(error)(f"{part}: {error}") from None


def _by_seat(
    given: object, what: str, names: Sequence[str], seat_of: Callable[[Any], Seat]
) -> dict[Seat, object]:
    """Take a mapping by player, or a list in seat order."""
    found: dict[Seat, object] = {}
    with _about(f"The {what}"):
        if isinstance(given, Mapping):
            for player, value in given.items():
                if (seat := seat_of(player)) in found:
                    raise PropheciesError(f"{names[seat]} is named twice.")
                found[seat] = value
        elif isinstance(given, Iterable) and not isinstance(given, str | bytes | Set):
            found = dict(enumerate(islice(given, len(names) + 1)))
            if len(found) > len(names):
                raise PropheciesError(f"There are more of them than the {len(names)} players.")
        elif given is not None:
            raise PropheciesError(
                f'{quoted(given)} names no player. Write {what}={{"{names[0]}": …}}, or a list in '
                "seat order."
            )
    return {seat: value for seat, value in found.items() if value is not None}


def _words(given: object) -> list[str]:
    """Split a text, or each item of a list. None in a list is a gap."""
    if given is None:
        return []
    single = isinstance(given, str | Card) or not isinstance(given, Iterable)
    items: Any = [given] if single else given
    if isinstance(items, Set):  # whose order changes from run to run
        items = sorted(map(str, items))
    texts = (UNKNOWN if item is None else str(item) for item in islice(items, _MOST_WORDS + 1))
    found = (match[0] for text in texts for match in _WORD.finditer(text))
    if len(words := list(islice(found, _MOST_WORDS + 1))) > _MOST_WORDS:
        raise NotationError(f"{quoted(' '.join(words))} is far longer than a round.")
    return words


def _cards(words: Sequence[str], players: int) -> tuple[Card, ...]:
    cards: list[Card] = []
    rest = iter(words)
    for word in rest:
        in_two = word.isalpha() or word.isdigit()  # "Red 7" or "7 red"
        card = Card.parse(f"{word} {next(rest, '')}".strip() if in_two else word)
        check_in_deck(card, players)
        if card in cards:
            raise IllegalMove(f"{card} is given twice, and the deck has only one.")
        cards.append(card)
    return tuple(cards)


def _future(given: object) -> Future:
    words = _words(given)
    if len(words) == 1 and re.fullmatch("[RYGB?]+", words[0], re.IGNORECASE):
        words = list(words[0])
    if len(words) > TRICKS:
        raise IllegalMove(f"A round has {TRICKS} Future cards, not {len(words)}.")
    row = tuple(None if word == UNKNOWN else Suit.parse(word) for word in words)
    check_future(row)
    return (*row, *[None] * (TRICKS - len(row)))
