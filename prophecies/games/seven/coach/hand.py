"""Reading a hand: the best card for each cube. That is what explains a bid."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from math import fsum, sqrt
from operator import sub
from typing import NamedTuple

from prophecies.core.messages import Message, Words, all_of, any_of, in_english, ordinal
from prophecies.games.seven.coach.estimates import Advice, Estimate
from prophecies.games.seven.coach.events import (
    NOTABLE,
    OFTEN,
    USUALLY,
    Claim,
    Cleared,
    Fact,
    Finish,
    Reason,
    Turn,
    against,
    first_to_fit,
    together,
)
from prophecies.games.seven.coach.facts import is_unbeatable, pile
from prophecies.games.seven.coach.seats import has_odds
from prophecies.games.seven.engine.cards import CUBES, TRICKS, Card, Suit
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.view import View
from prophecies.kit.parts import Rows

_ROOM = 22  # the words that two bids and a verdict leave for the cards of one place


class Role(NamedTuple):
    card: Card
    place: int | None  # of its cube; None for a spare card
    shares: tuple[float, ...]  # by place: how often it is played, and comes there
    is_sure: bool  # to come 1st, in a trick that asks for its suit in good time


class _Plan(NamedTuple):
    worth: float
    left: tuple[int, ...]  # the cubes that have no card yet
    places: dict[Card, int | None]

    def floor(self, suit: Suit) -> int:
        """A lower card of a suit gets no better place than a higher, and no 1st past a spare."""
        return max((n or 2 for card, n in self.places.items() if card.suit is suit), default=1)


class Reading:
    """What becomes of a hand after the best move."""

    def __init__(self, view: View, advice: Advice, seed: int) -> None:
        from prophecies.games.seven.coach.turns import after_bid

        assert view.seat is not None
        self.view, self.seat, self.move = view, view.seat, advice.best.move
        self.cubes = self.move if isinstance(self.move, Bid) else Bid(view.round.cubes[view.seat])
        self.tricks, self.places = range(len(view.tricks), TRICKS), range(1, view.players + 1)
        self._soon = self.tricks[: sum(self.cubes)]  # enough to place every cube
        self._share = (advice.turns.get(self.move) or after_bid(view, self.cubes, seed)).share
        self._runs = _runs(view.hand)
        roles = (self._role(card, place) for card, place in self._matched().items())
        self.cards = sorted(roles, key=lambda each: (not each.is_sure, -each.card.number))
        self._voids = sorted(self._void_tricks(), key=lambda fact: -fact.share)[: self.cubes[-1]]
        self._said = {place: self._group(place, self._voids) for place in self.places}

    def _earns(self, run: Sequence[Card], place: int | None) -> float:
        return self._share(Turn(self.seat, self.tricks, run[0], place, True, twins=run))

    def _matched(self) -> dict[Card, int | None]:
        """Give each cube a card, so that the cards earn their cubes as often as can be."""
        # In a run, the high cards get the good places, and the low cards the last place.
        order = (*self.places[:-1], None, self.places[-1])
        plans = [_Plan(0, tuple(self.cubes), {})]
        for run in self._runs:
            times = [self._earns(run, place) for place in self.places]
            floors = [plan.floor(run[0].suit) for plan in plans]
            best: dict[object, _Plan] = {}
            for way in combinations_with_replacement(order, len(run)):
                taken = [way.count(place) for place in self.places]
                # The root prefers two fair chances to a good one and a hopeless one.
                gain = fsum(
                    sqrt(min(max(earned - cube, 0), 1))
                    for earned, cubes in zip(times, taken, strict=True)
                    for cube in range(cubes)
                )
                given = dict(zip(run, way, strict=True))
                top = min(filter(None, way), default=len(self.places))
                low = max(place or 2 for place in way)
                for plan, floor in zip(plans, floors, strict=True):
                    if top >= floor and min(left := tuple(map(sub, plan.left, taken))) >= 0:
                        key, worth = (left, max(floor, low)), plan.worth + gain
                        if key not in best or worth > best[key].worth:
                            best[key] = _Plan(worth, left, plan.places | given)
            plans = list(best.values())
        return min(plans, key=lambda plan: (sum(plan.left), -plan.worth)).places

    def _role(self, card: Card, place: int | None) -> Role:
        shares = tuple(self._share(Turn(self.seat, self.tricks, card, n)) for n in self.places)
        is_sure = place == 1 and is_unbeatable(self.view, card) and self._has_trick(card)
        return Role(card, place, shares, is_sure)

    def _asking(self, suit: Suit | None) -> list[int]:
        return [trick for trick in self._soon if self.view.future[trick] is suit]

    def _has_trick(self, card: Card) -> bool:
        """Say whether its suit is asked for soon, more often than the higher cards can answer."""
        higher = sum(each.suit is card.suit and each > card for each in self.view.hand)
        return len(self._asking(card.suit)) > higher

    def _void_tricks(self) -> Iterator[Fact]:
        """Find the tricks that ask for a suit which is used up by then, if they go as expected."""
        for suit in Suit:
            for trick in self._asking(suit)[sum(card.suit is suit for card in self.view.hand) :]:
                turn = Turn(self.seat, (trick,), place=self.places[-1])
                if (share := self._share(turn)) >= USUALLY:
                    yield Fact(self.move, turn, Claim.USUAL, share)

    def on(self, place: int | None) -> list[Role]:
        return [each for each in self.cards if each.place == place]

    def reason(self) -> Reason:
        """Account for every cube, and if there is room, for a top card that has none."""
        first, *middle, last = self._said.values()
        bare, idle = self._group(self.places[-1], ()), self._idle()
        ends = ((last, idle), (bare, idle), (last,), (bare,))
        return first_to_fit(*(together(first, *middle, *end) for end in ends))

    def _idle(self) -> Reason:
        """Explain an unbeatable card that gets no cube, if other cards fill its suit's tricks."""
        used = [each.card.suit for place in self.places[:-1] for each in self.on(place)]
        for card, *_ in () if self._asking(None) else self.on(None):
            asked = len(self._asking(card.suit))
            if is_unbeatable(self.view, card) and asked <= used.count(card.suit):
                # Translators: a spare card is one that no cube of the bid counts on.
                words = Message("{card} is spare: no early trick asks for {suit}.")
                if asked:
                    words = Message("{card} is spare: too few early tricks ask for {suit}.")
                return Reason(words.filled(card=card.said, suit=card.suit.said))
        return Reason("")

    def _fact(self, role: Role) -> Fact:
        run = next(run for run in self._runs if role.card in run)
        rivals = [each.card for each in self.on(role.place) if each.card in run]
        twins = tuple(card for card in run if card not in rivals)
        tricks = tuple(self._asking(role.card.suit) if role.is_sure else self.tricks)
        turn = Turn(self.seat, tricks, role.card, role.place, twins=twins)
        share = self._share(turn)
        is_often = min(share, self._earns(run, role.place) / len(rivals)) >= OFTEN
        claim = Claim.SURE if role.is_sure else Claim.OFTEN if is_often else Claim.MAYBE
        return Fact(self.move, turn, claim, share)

    def _group(self, place: int, voids: Sequence[Fact]) -> Reason:
        """Say where the cubes of one place are to come from."""
        sure = [each for each in self.on(place) if each.is_sure]
        rest = [each for each in self.on(place) if not each.is_sure]
        # Translators: {cards} is one card, or a list of cards.
        firsts = Message.counted("{cards} is a sure 1st.", "{cards} are sure 1sts.")
        end = Reason("")
        if voids and place == self.places[-1]:
            # Any card can be thrown off, so name those that come last in their own suit.
            thrown = sorted(rest, key=self._in_suit)[: len(voids)]
            end, rest = self._void(voids), [each for each in rest if each not in thrown]
        if all(self._fact(each).claim is Claim.OFTEN for each in rest):
            said = Message.counted("{cards} often comes {place}.", "{cards} often come {place}.")
        elif place == 1 and not sure:
            said = Message.counted(
                "{cards} is your best hope for 1st.", "{cards} are your best hopes for 1st."
            )
        else:
            said = Message.counted("{cards} may come {place}.", "{cards} may come {place}.")
        return together(self._sentence(firsts, sure), self._sentence(said, rest), end)

    def _in_suit(self, role: Role) -> float:
        return self._share(Turn(self.seat, self._asking(role.card.suit), role.card, role.place))

    def _sentence(self, sentence: Message, roles: Sequence[Role]) -> Reason:
        if not roles:
            return Reason("")
        cards, place = all_of(each.card.said for each in roles), ordinal(roles[0].place or 0)
        words = sentence.filled(count=len(roles), cards=cards, place=place)
        return Reason(words, tuple(map(self._fact, roles)))

    def _void(self, voids: Sequence[Fact]) -> Reason:
        tricks = sorted(fact.event.tricks[0] for fact in voids if isinstance(fact.event, Turn))
        suits = dict.fromkeys(self.view.future[trick] for trick in tricks)
        # Translators: {suits} is such as "Red or Blue", and {tricks} such as "2 and 4".
        words = Message.counted(
            "With no {suits} to play in trick {tricks}, expect a {place}.",
            "With no {suits} to play in tricks {tricks}, expect {count}×{place}.",
            len(tricks),
            suits=any_of(suit.said for suit in suits if suit),
            tricks=all_of(trick + 1 for trick in tricks),
            place=ordinal(self.places[-1]),
        )
        return Reason(words, tuple(voids))

    def _too_few(self, place: int, cubes: int) -> Reason:
        if cubes:
            verdict = Message.counted(
                "So one cube there is too few.", "So {count} cubes there are too few.", cubes
            )
        else:
            verdict = Message("So a bid needs a cube there.")
        have, said = Message("You have {cards} for {place}."), self._said[place]
        cards = self._sentence(have, self.on(place))
        if all(fact.claim is not Claim.MAYBE for fact in said.facts):
            cards = first_to_fit(said, cards, words=_ROOM)
        return together(cards, Reason(verdict))

    def _too_many(self, place: int, cubes: int) -> Reason:
        verdict = Message.counted(
            "So one cube there is too many.", "So {count} cubes there are too many.", cubes
        )
        if not self.on(place):
            none = Message("You have no good card for {place}.", place=ordinal(place))
            return together(Reason(none), Reason(verdict))
        only = Message("You have only {cards} for {place}.")
        return together(self._sentence(only, self.on(place)), Reason(verdict))

    def _misfits(self, better: Bid, worse: Estimate) -> Iterator[tuple[float, int, int]]:
        """Find the places where the worse bid strays from the hand, each by how many tricks."""
        assert isinstance(worse.move, Bid)
        for place, good, bad in zip(self.places, better, worse.move, strict=True):
            # Playing for that very bid, so that a place which can be steered to counts for little.
            times = fsum(trick[place - 1] for trick in worse.outlook.places[:CUBES])
            if bad < min(good, len(self.on(place))):
                yield times - bad, place, bad
            elif bad > max(good, len(self.on(place))) and times < len(self.on(place)) + 1:
                yield bad - times, place, bad

    def _hardest(self, own: Estimate, other: Estimate, claim: Claim) -> tuple[Fact, Words]:
        """Find the least often cleared of the places on which one bid has more cubes."""
        bid, rival = own.move, other.move
        assert isinstance(bid, Bid) and isinstance(rival, Bid)
        extra = (place for place in self.places if bid[place - 1] > rival[place - 1])
        place = max(extra, key=lambda place: own.outlook.short[place - 1])
        fact = Fact(bid, Cleared(self.seat, place), claim, 1 - own.outlook.short[place - 1])
        return fact, pile(bid[place - 1], place)

    def contrast(self, better: Estimate, worse: Estimate, hides_better: bool) -> Reason:
        """Name one fault of the worse bid. Two would often spell out the better one."""
        assert isinstance(better.move, Bid)
        off, place, cubes = max(self._misfits(better.move, worse), default=(-1.0, 0, 0))
        more, easy = self._hardest(better, worse, Claim.MORE)
        less, hard = self._hardest(worse, better, Claim.LESS)
        is_harder = more.share - less.share >= NOTABLE
        if off >= (0.3 if is_harder else 0):
            return (self._too_few if cubes < len(self.on(place)) else self._too_many)(place, cubes)
        if is_harder:
            if not hides_better:
                # Translators: {easy} and {hard} are parts of a bid, such as "2x1st".
                words = Message("With this hand you get {easy} more often than {hard} ({both}).")
                words = words.filled(easy=easy, both=against(self.view, more, less))
            elif not has_odds(self.view):
                words = Message("This hand offers a safer choice than {hard}.")
            else:
                words = Message(
                    "This hand offers a safer choice than {hard}, "
                    "which you get in {share:.0%} of rounds."
                )
            return Reason(words.filled(hard=hard, share=less.share), (more, less))
        gaps = {by: better.odds[n] - worse.odds[n] for n, by in enumerate(POINTS_BY_TRICK)}
        by = max(gaps, key=gaps.__getitem__)
        if gaps[by] < NOTABLE / 2:
            return Reason(Message("No one card decides it: the gap shows only over many deals."))
        more, less = (
            Fact(each.move, Finish(self.seat, by), claim, each.odds[by - CUBES])
            for each, claim in ((better, Claim.MORE), (worse, Claim.LESS))
        )
        sooner = Message(
            "No one card decides it, "
            "but the better bid finishes by trick {trick} more often ({both})."
        )
        return Reason(sooner.filled(trick=by, both=against(self.view, more, less)), (more, less))


def _runs(hand: Sequence[Card]) -> list[list[Card]]:
    """Group the neighbours in a suit, from the top down. Which of them is played is chance."""
    runs: list[list[Card]] = []
    for card in sorted(hand, reverse=True):
        if runs and runs[-1][-1] == (card.suit, card.number + 1):
            runs[-1].append(card)
        else:
            runs.append([card])
    return runs


def chart_rows(reading: Reading) -> dict[str, Rows]:
    """Give the rows of the chart "hand": one for each card, and one for each cube.

    Places and suits are keys here, and so English. The chart itself translates them.
    """
    places = {place: in_english(ordinal(place)) for place in reading.places}
    columns = [*places.items(), (None, "Spare")]
    cards = [
        {
            "card": str(each.card),
            "name": each.card.words,
            "suit": each.card.suit.word,
            "place": label,
            "sure": each.is_sure,
            "height": height,
            **{places[n]: round(share, 3) for n, share in enumerate(each.shares, 1)},
        }
        for place, label in columns
        for height, each in enumerate(reversed(reading.on(place)))
    ]
    cubes = [
        {"place": places[place], "cube": n, "cubes": cubes}
        for place, cubes in enumerate(reading.cubes, 1)
        for n in range(cubes)
    ]
    return {"rows": cards, "cubes": cubes, "places": [{"place": each} for _, each in columns]}
