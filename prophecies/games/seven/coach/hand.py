"""Reading a hand: the place that each card tends to take. That is what explains a bid."""

from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple

from prophecies.core.messages import Message, paragraph
from prophecies.core.words import listed, ordinal
from prophecies.games.seven.coach.estimates import Advice, Estimate
from prophecies.games.seven.coach.events import (
    NEARLY,
    OFTEN,
    Claim,
    Cleared,
    Fact,
    Finish,
    Reason,
    Turn,
    against,
    together,
)
from prophecies.games.seven.coach.facts import in_words, is_unbeatable
from prophecies.games.seven.coach.seats import has_odds
from prophecies.games.seven.engine.cards import CUBES, TRICKS, Card, Suit
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.view import View
from prophecies.kit.parts import Rows

_MOST_NAMED = 4
_NOTABLE = 0.08


class Tendency(NamedTuple):
    card: Card
    place: int | None  # None for a spare card, which has little bearing on the bid
    shares: tuple[float, ...]  # by place: how often it is played, and comes there
    is_sure: bool  # to come 1st, if it follows suit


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
        earns = {c: self._share(Turn(self.seat, self.tricks, c, earns=True)) for c in view.hand}
        early = {c: self._share(Turn(self.seat, self._soon, c)) for c in view.hand}
        # A card bears on the bid if it is played early, or if it earns a cube, however late.
        needed = sorted(view.hand, key=lambda card: -early[card] - earns[card])[: len(self._soon)]
        self.cards = [
            self._tendency(card, card in needed or earns[card] >= OFTEN)
            for card in sorted(view.hand, key=lambda card: -card.number)
        ]
        self._voids = list(filter(None, map(self._void, Suit)))

    def _tendency(self, card: Card, is_needed: bool) -> Tendency:
        shares = tuple(self._share(Turn(self.seat, self.tricks, card, n)) for n in self.places)
        place = shares.index(max(shares)) + 1 if is_needed else None
        return Tendency(card, place, shares, place == 1 and is_unbeatable(self.view, card))

    def on(self, place: int | None) -> list[Tendency]:
        return [each for each in self.cards if each.place == place]

    def reason(self) -> Reason:
        """Tell of the strong cards, and then of the next thing that shapes the bid."""
        others = (place for place in self.places[1:] if self.on(place))
        place = max(
            others,
            key=lambda n: (self.cubes[n - 1] == len(self.on(n)), self.cubes[n - 1]),
            default=None,
        )
        void = max(self._voids, key=lambda void: len(void.facts), default=None)
        rest = void or (self._best_for(place) if place else Reason(""))
        return together(self._best_for(1), rest)

    def _facts(self, cards: Sequence[Tendency]) -> tuple[Fact, ...]:
        """A sure card is sure only in the tricks that ask for its suit."""

        def fact(card: Card, place: int | None, _: object, is_sure: bool) -> Fact:
            tricks = [
                n for n in self.tricks if not is_sure or self.view.future[n] in (card.suit, None)
            ]
            turn = Turn(self.seat, tuple(tricks), card, place)
            return Fact(
                self.move, turn, Claim.SURE if is_sure else Claim.LIKELIEST, self._share(turn)
            )

        return tuple(fact(*each) for each in cards)

    def _best_for(self, place: int) -> Reason:
        """Name no more cards than there are cubes, so that the words lead to the bid."""
        cards = self.on(place)
        best = sorted(cards, key=lambda each: (not each.is_sure, -max(each.shares)))
        named = best[: max(self.cubes[place - 1], 1)]
        return self._group(place, [each for each in cards if each in named or each.is_sure])

    def _group(self, place: int, cards: Sequence[Tendency]) -> Reason:
        nth = ordinal(place)
        sure = [each for each in cards if each.is_sure][:_MOST_NAMED]
        rest = [each for each in cards if each not in sure]
        if not cards:
            return Reason(self._nothing_on(place))
        if len(rest) > 1 and len(cards) > _MOST_NAMED:
            one = many = (
                "You have {n} more cards for {place}."
                if sure
                else "You have {n} cards that tend to come {place}."
            )
        elif sure:
            one, many = "{cards} tends to come {place} too.", "{cards} tend to come {place} too."
        else:
            one, many = "{cards} tends to come {place}.", "{cards} tend to come {place}."
        is_sure = "{cards} is a sure 1st.", "{cards} are sure 1sts."
        if any(
            each.shares[0] < NEARLY * fsum(each.shares) for each in sure
        ):  # it is sometimes thrown off
            is_sure = "{cards} is a sure 1st in its suit.", "{cards} are sure 1sts in their suits."
        words = paragraph(
            Message.counted(*is_sure, len(sure), cards=_named(sure)) if sure else "",
            Message.counted(
                one, many, len(rest), cards=_named(rest), n=in_words(len(rest)), place=nth
            )
            if rest
            else "",
        )
        return Reason(words, self._facts(cards))

    def _nothing_on(self, place: int) -> Message:
        asked = {self.view.future[trick] for trick in self._soon}
        for card, *_ in self.on(None) if place == 1 else ():
            if is_unbeatable(self.view, card) and not asked & {card.suit, None}:
                late = "{card} must wait until after trick 7, and no other card tends to come 1st."
                return Message(late, card=card.words)
        return Message("None of your cards tends to come {place}.", place=ordinal(place))

    def _void(self, suit: Suit) -> Reason | None:
        """Find the tricks that ask for a suit which is used up by then, if they go as expected."""
        held, last = sum(card.suit is suit for card in self.view.hand), self.places[-1]
        tricks = [trick for trick in self._soon if self.view.future[trick] is suit][held:]
        turns = (Turn(self.seat, (trick,), place=last) for trick in tricks)
        facts = tuple(Fact(self.move, turn, Claim.USUAL, self._share(turn)) for turn in turns)
        if not facts or min(fact.share for fact in facts) < OFTEN:
            return None
        one, many = (
            (
                "You have no {suit} left for trick {tricks}, so expect to come {place} there.",
                "You have no {suit} left for tricks {tricks}, so expect to come {place} there.",
            )
            if held
            else (
                "You have no {suit} for trick {tricks}, so expect to come {place} there.",
                "You have no {suit} for tricks {tricks}, so expect to come {place} there.",
            )
        )
        numbers = listed(trick + 1 for trick in tricks)
        words = Message.counted(
            one, many, len(tricks), suit=suit.word, tricks=numbers, place=ordinal(last)
        )
        return Reason(words, facts)

    def _too_few(self, place: int, cubes: int) -> Reason:
        voids = [
            void for void in self._voids if place == self.places[-1] and len(void.facts) > cubes
        ]
        if cubes:
            one, many = "So {n} cube there is too few.", "So {n} cubes there are too few."
            verdict = Message.counted(one, many, cubes, n=in_words(cubes))
        else:
            verdict = Message("So a bid needs a cube there.")
        return together(voids[0] if voids else self._group(place, self.on(place)), Reason(verdict))

    def _too_many(self, place: int, cubes: int) -> Reason:
        cards, nth = self.on(place), ordinal(place)
        one, many = "So {n} cube there is too many.", "So {n} cubes there are too many."
        verdict = Reason(Message.counted(one, many, cubes, n=in_words(cubes)))
        if not cards:
            return together(self._group(place, cards), verdict)
        one, many = "Only {cards} tends to come {place}.", "Only {cards} tend to come {place}."
        words = Message.counted(one, many, len(cards), cards=_named(cards), place=nth)
        if len(cards) > _MOST_NAMED:
            words = Message(
                "Only {n} of your cards tend to come {place}.", n=in_words(len(cards)), place=nth
            )
        return together(Reason(words, self._facts(cards)), verdict)

    def _misfits(self, better: Bid, worse: Estimate) -> Iterator[tuple[float, int, int]]:
        """Find the places where the worse bid strays from the hand, each by how many tricks."""
        assert isinstance(worse.move, Bid)
        for place, good, bad in zip(self.places, better, worse.move, strict=True):
            # Playing for that very bid, so that a place which can be steered to counts for little.
            times = fsum(trick[place - 1] for trick in worse.outlook.places[:CUBES])
            if bad < min(good, len(self.on(place))):
                yield times - bad, place, bad
            elif bad > max(good, len(self.on(place))):
                yield bad - times, place, bad

    def _hardest(self, own: Estimate, other: Estimate, claim: Claim) -> tuple[Fact, str]:
        """Find the least often cleared of the places on which one bid has more cubes."""
        bid, rival = own.move, other.move
        assert isinstance(bid, Bid) and isinstance(rival, Bid)
        extra = (place for place in self.places if bid[place - 1] > rival[place - 1])
        place = max(extra, key=lambda place: own.outlook.short[place - 1])
        fact = Fact(bid, Cleared(self.seat, place), claim, 1 - own.outlook.short[place - 1])
        return fact, in_words(bid[place - 1], place)

    def contrast(self, better: Estimate, worse: Estimate, hides_better: bool) -> Reason:
        """Name one fault of the worse bid. Two would often spell out the better one."""
        assert isinstance(better.move, Bid)
        off, place, cubes = max(self._misfits(better.move, worse), default=(-1.0, 0, 0))
        more, easy = self._hardest(better, worse, Claim.MORE)
        less, hard = self._hardest(worse, better, Claim.LESS)
        is_harder = more.share - less.share >= _NOTABLE
        if off >= (0.3 if is_harder else 0):
            return (self._too_few if cubes < len(self.on(place)) else self._too_many)(place, cubes)
        if is_harder:
            pro = "With this hand it is easier to get {easy} than {hard} ({both})."
            con = "With this hand it is hard to get {hard}. You manage it in {share:.0%} of rounds."
            if not has_odds(self.view):
                con = "With this hand it is hard to get {hard}."
            words = (
                Message(con, hard=hard, share=less.share)
                if hides_better
                else Message(pro, easy=easy, hard=hard, both=against(self.view, more, less))
            )
            return Reason(words, (more, less))
        gaps = {by: better.odds[n] - worse.odds[n] for n, by in enumerate(POINTS_BY_TRICK)}
        by = max(gaps, key=gaps.__getitem__)
        if gaps[by] < _NOTABLE / 2:
            return Reason(Message("No one card decides it: the gap shows only over many deals."))
        more, less = (
            Fact(each.move, Finish(self.seat, by), claim, each.odds[by - CUBES])
            for each, claim in ((better, Claim.MORE), (worse, Claim.LESS))
        )
        sooner = (
            "No one card decides it, but the better bid finishes by trick {n} more often ({both})."
        )
        return Reason(Message(sooner, n=by, both=against(self.view, more, less)), (more, less))


def _named(cards: Sequence[Tendency]) -> str:
    return listed(each.card.words for each in cards)


def chart_rows(reading: Reading) -> dict[str, Rows]:
    """Give the rows of the chart "hand": one for each card, and one for each cube."""
    columns = {place: ordinal(place) if place else "Spare" for place in (*reading.places, None)}
    cards = [
        {
            "card": str(each.card),
            "name": each.card.words,
            "suit": each.card.suit.word,
            "place": label,
            "sure": each.is_sure,
            "height": height,
            **{ordinal(n): round(share, 3) for n, share in enumerate(each.shares, 1)},
        }
        for place, label in columns.items()
        for height, each in enumerate(reversed(reading.on(place)))
    ]
    cubes = [
        {"place": ordinal(place), "cube": n, "cubes": cubes}
        for place, cubes in enumerate(reading.cubes, 1)
        for n in range(cubes)
    ]
    return {"rows": cards, "cubes": cubes, "places": [{"place": each} for each in columns.values()]}
