"""Making a first round that fits what is wished of it."""

from collections.abc import Callable, Sequence
from operator import ge, sub
from random import Random

from prophecies.core.errors import IllegalMove
from prophecies.core.rules import Seat
from prophecies.core.words import listed
from prophecies.games.seven.engine.cards import TRICKS, Card, Suit
from prophecies.games.seven.engine.checks import check_follows
from prophecies.games.seven.engine.frozen import changed
from prophecies.games.seven.engine.moves import BIDS, Bid, Deal, Move
from prophecies.games.seven.engine.state import Round
from prophecies.games.seven.engine.tricks import Play, clockwise, places_in
from prophecies.games.seven.engine.unknown import draw_deal, has_deal, spare_suits
from prophecies.games.seven.engine.wishes import Wish


def arrange(
    wish: Wish, rng: Random, bid_for: Callable[[Seat, Deal], Bid]
) -> list[tuple[Seat | None, Move]]:
    """Return the deal, bids and cards, or raise IllegalMove if no round fits.

    Cards can be played only once all have bid, so `bid_for` proposes the bids that are missing.
    """
    now = _Search(wish, rng).run()
    deal = draw_deal(now, wish.hands, rng)
    bids = list(wish.bids)
    for seat, bid in enumerate(bids):
        if bid is None and wish.cards:
            got = now.places[: (len(wish.cards) - 1) // len(bids)]
            bids[seat] = _nearest_unfulfilled(bid_for(seat, deal), seat, got)
    return [
        (None, deal),
        *((seat, bid) for seat, bid in enumerate(bids) if bid),
        *(play for trick in (*now.tricks, now.table) for play in trick),
    ]


def _is_fulfilled(bid: Bid, seat: Seat, places: Sequence[Sequence[int]]) -> bool:
    got = [trick[seat] for trick in places]
    return all(map(ge, (got.count(place) for place in range(1, len(bid) + 1)), bid))


def _nearest_unfulfilled(liked: Bid, seat: Seat, places: Sequence[Sequence[int]]) -> Bid:
    """A bid that these places fulfil would end the round before its last card is played."""
    if not _is_fulfilled(liked, seat, places):
        return liked
    fitting = (bid for bid in BIDS[len(liked)] if not _is_fulfilled(bid, seat, places))
    return min(fitting, key=lambda bid: sum(map(abs, map(sub, bid, liked))))


class _Search:
    """Tries each leader and Future card that is left open, since they decide who played what."""

    def __init__(self, wish: Wish, rng: Random) -> None:
        self._wish, self._rng, self._players = wish, rng, len(wish.names)
        self._owners = {card: seat for seat, hand in enumerate(wish.hands) for card in hand}
        self._furthest = (-1, "")  # of all tries: the card that it reached, and what was wrong

    def run(self) -> Round:
        wish, seats = self._wish, range(self._players)
        for lead in self._rng.sample(seats, len(seats)) if wish.lead is None else [wish.lead]:
            if found := self._onward(Round(1, lead, wish.future)):
                return found
        index, reason = self._furthest
        trick = index // self._players
        left_open = {"leader": wish.lead is None, "Future row": None in wish.future[: trick + 1]}
        tried = listed((part for part, is_open in left_open.items() if is_open), "or")
        raise IllegalMove(
            (f"No {tried} fits the cards played. At best, " if tried else "")
            + f"{wish.cards[index]} cannot be played in trick {trick + 1}: {reason}"
        )

    def _onward(self, now: Round) -> Round | None:
        done = len(now.tricks)
        cards = self._wish.cards[done * self._players :][: self._players]
        if now.table or not cards:
            return now
        for suit in [given] if (given := now.future[done]) else self._likely_suits(now, cards):
            tried = changed(now, future=(*now.future[:done], suit, *now.future[done + 1 :]))
            if (after := self._trick(tried, cards)) and (found := self._onward(after)):
                return found
        return None

    def _likely_suits(self, now: Round, cards: Sequence[Card]) -> list[Suit]:
        """Voids are rare, so the suit that most of these cards follow comes first."""
        suits = sorted(set(spare_suits(now.future)))
        self._rng.shuffle(suits)
        return sorted(suits, key=lambda suit: -[card.suit for card in cards].count(suit))

    def _trick(self, now: Round, cards: Sequence[Card]) -> Round | None:
        assert now.leader is not None
        for seat, card in zip(clockwise(now.leader, self._players), cards, strict=False):
            after = changed(now, table=(*now.table, Play(seat, card)))
            try:
                self._check_round_goes_on(now)
                self._check_holds(now, seat, card)
                self._check_rest_fits(after)
            except IllegalMove as refusal:
                if (index := self._wish.cards.index(card)) > self._furthest[0]:
                    self._furthest = index, str(refusal)
                return None
            now = after
        if len(now.table) < self._players:
            return now
        places = (*now.places, places_in(now.table, now.suit))
        return changed(now, tricks=(*now.tricks, now.table), table=(), places=places)

    def _check_round_goes_on(self, now: Round) -> None:
        for seat, bid in enumerate(() if now.table else self._wish.bids):
            if bid and _is_fulfilled(bid, seat, now.places):
                raise IllegalMove(
                    f"the round is over: {self._wish.names[seat]} has fulfilled the bid "
                    f"{bid.words}."
                )

    def _check_holds(self, now: Round, seat: Seat, card: Card) -> None:
        names, given, played = self._wish.names, self._wish.hands[seat], now.played(seat)
        turn, owner = f"it is {names[seat]}'s turn", self._owners.get(card)
        if owner not in (None, seat):
            raise IllegalMove(f"{turn}, and {card} is in {names[self._owners[card]]}'s hand.")
        if len({*given, *played, card}) > TRICKS:
            raise IllegalMove(f"{turn}, and {card} is not among that hand's {TRICKS} cards.")
        if card.suit in now.voids(seat):
            raise IllegalMove(
                f"{turn}, but {names[seat]} did not follow {card.suit.word} in an earlier trick, "
                "and whoever holds the Future suit must play it."
            )
        assert now.suit
        try:
            check_follows(card, sorted({*given, card}.difference(played)), now.suit)
        except IllegalMove as refusal:
            raise IllegalMove(f"{turn}. {refusal}") from None

    def _check_rest_fits(self, now: Round) -> None:
        voids = [now.voids(each) for each in range(self._players)]
        if not any(voids):
            return
        hands = [{*hand, *now.played(each)} for each, hand in enumerate(self._wish.hands)]
        if not has_deal(hands, voids):
            shown = (
                f"{name} has no {listed((suit.word for suit in sorted(void)), 'or')}"
                for name, void in zip(self._wish.names, voids, strict=True)
                if void
            )
            raise IllegalMove(
                "whoever holds the Future suit must play it, and the other cards cannot be dealt "
                f"so that {listed(shown)}."
            )
