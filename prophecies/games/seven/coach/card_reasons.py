"""Why one card beats another: this trick first, and then the one thing that matters most."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import fsum
from typing import NamedTuple

from prophecies.core.messages import Message, Words, ordinal
from prophecies.games.seven.coach.events import (
    NOTABLE,
    OFTEN,
    USUALLY,
    Claim,
    Cleared,
    Event,
    Fact,
    Finish,
    Reason,
    Turn,
    against,
    first_to_fit,
    together,
)
from prophecies.games.seven.coach.facts import pile
from prophecies.games.seven.coach.this_trick import Cards
from prophecies.games.seven.engine.cards import TRICKS, Card
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK

_SLIGHT = 0.03  # as NOTABLE, but for finishing, which is rarer and counts for more


class _Point(NamedTuple):
    """One thing that tells two cards apart."""

    weight: float  # roughly the cubes that it is worth; less for what teaches less
    pro: Message  # for the better card
    con: Message  # against the worse, with no clue to the better
    facts: Sequence[Fact]
    is_now: bool = False  # it is about one's own cube in this trick

    def filled(self, **values: object) -> "_Point":
        return self._replace(pro=self.pro.filled(**values), con=self.con.filled(**values))


class Contrast:
    def __init__(self, cards: Cards, better: Card, worse: Card) -> None:
        self.cards, self.better, self.worse = cards, better, worse
        self.named = {"better": better.said, "worse": worse.said}
        self.against = partial(against, cards.view)
        self.later = range(cards.trick + 1, TRICKS)
        self.now_gain = self._gap(cards.here(earns=True))
        self.gains = {trick: self._gain(trick) for trick in self.later}
        self.later_gain = fsum(self.gains.values())

    def pro(self, verdict: Words = "") -> Reason:
        cards, point, start = self.cards, self._weightiest(), Reason(verdict)
        said = Reason(point.pro, tuple(point.facts))
        if point.is_now:
            return together(start, self._this_trick(said))
        now = cards.both_now(self.better, self.worse)
        if self.now_gain <= -2 * NOTABLE:
            # Translators: in the coach's reasons, {better} and {worse} are cards, such as Red 7.
            words = Message("{worse} is likelier to earn a cube now, but look further.")
            now = Reason(words.filled(**self.named), self._pair(cards.here(earns=True), way=-1))
        return first_to_fit(together(start, now, said), together(start, said))

    def con(self) -> Reason:
        point = self._weightiest()
        # What the words do not say stays among the facts, since they rest on it.
        said = Reason(point.con, tuple(point.facts))
        now = self.cards.now(self.worse)
        if point.is_now:
            return together(now.reason, said)
        if not now.earns:
            return together(Reason(Message("Look beyond your own cube in this trick.")), said)
        return first_to_fit(together(now.reason, Reason(Message("But look further.")), said), said)

    def _weightiest(self) -> _Point:
        # A cube that is won here and lost there explains nothing.
        trust = 1 if self.now_gain + self.later_gain >= _SLIGHT else 0.25
        most = max(self.later_gain, 0) + NOTABLE
        later = [*self._one_trick(), *self._kept(), *self._saved(), *self._harder()]
        points = [
            *(point._replace(weight=trust * point.weight) for point in self._cube_now()),
            *(
                point._replace(weight=trust * point.weight * min(1, most / _lead(point.facts)))
                for point in later
            ),
            *self._rival(),
        ]
        point = max(points, key=lambda point: point.weight, default=None) or self._overall()
        return point.filled(**self.named)

    def _pair(self, event: Event, other: Event | None = None, way: int = 1) -> tuple[Fact, Fact]:
        """Say that an event is commoner after the better card, or with -1 after the worse."""
        first, second = (self.better, self.worse)[::way]
        fact = self.cards.fact
        return fact(first, event, Claim.MORE), fact(second, other or event, Claim.LESS)

    def _gap(self, event: Event) -> float:
        return _lead(self._pair(event))

    def _gain(self, trick: int) -> float:
        """Compare the cubes of a trick, apart from whether the round lasts so long."""
        played = self._pair(Turn(self.cards.seat, (trick,)))
        earned = self._pair(Turn(self.cards.seat, (trick,), earns=True))
        if (reached := min(fact.share for fact in played)) == 0:
            return 0
        return reached * (earned[0].share / played[0].share - earned[1].share / played[1].share)

    def _cube_now(self) -> Iterator[_Point]:
        cards, (more, less) = self.cards, self._pair(self.cards.here(earns=True))
        is_sure = cards.now(self.better)[1:3] == (Claim.SURE, True)
        if self.now_gain < (_SLIGHT if is_sure else NOTABLE):
            return
        pro = Message("{better} earns a cube here more often than {worse} ({both}).")
        con = Message("A better card earns one more often ({both}).")
        if is_sure:
            con = Message("A better card is sure to earn one.")
        point = _Point(1.3 * self.now_gain, pro, con, (more, less), is_now=True)
        yield point.filled(both=self.against(more, less))

    def _this_trick(self, plainly: Reason) -> Reason:
        cards = self.cards
        own, other = cards.now(self.better), cards.now(self.worse)
        if own.earns and other.earns is False:
            return together(own.reason, other.reason, self._also_kept())
        is_needed = [cubes > 0 for cubes in cards.cubes]
        if own.earns:
            way, opening = -1, own.reason
            sentence = Message("{worse} more often comes {place}, where you have no cube ({both}).")
        else:
            way, opening = 1, Reason("")
            sentence = Message(
                "{better} comes {place} more often than {worse} ({both}), "
                "and you have a cube there."
            )
        places = (place for place in cards.places if is_needed[place - 1] == (way == 1))
        place = max(places, key=lambda place: way * self._gap(cards.here(place=place)))
        pair = self._pair(cards.here(place=place), way=way)
        if _lead(pair) < NOTABLE:
            return together(opening, plainly)
        words = sentence.filled(**self.named, place=ordinal(place), both=self.against(*pair))
        return together(opening, Reason(words, pair), self._also_kept())

    def _also_kept(self) -> Reason:
        for trick in self.later:
            used = self.cards.fact(
                self.better, Turn(self.cards.seat, (trick,), self.worse, None, True)
            )
            if used.share >= USUALLY and self.gains[trick] >= NOTABLE:
                keep = Message("Keep {worse} for trick {trick}.")
                return Reason(keep.filled(**self.named, trick=trick + 1), (used,))
        return Reason("")

    def _one_trick(self) -> Iterator[_Point]:
        """Find each later trick that goes better, with whatever cause the playouts bear out."""
        for trick, gain in self.gains.items():
            turn = partial(Turn, self.cards.seat, (trick,))
            more, less = pair = self._pair(turn(earns=True))
            if (gain := min(gain, _lead(pair))) < NOTABLE:
                continue
            said = {"trick": trick + 1, **self._figures(more, less)}
            for cause in (*self._used_in(trick, turn), *self._eased(trick, turn, gain)):
                point = cause._replace(weight=cause.weight * gain, facts=(*pair, *cause.facts))
                yield point.filled(**{**said, **cause.pro.values})  # it may have its own figures

    def _figures(self, more: Fact, less: Fact) -> dict[str, Message]:
        return {"both": self.against(more, less), "less": self.against(less, more)}

    def _used_in(self, trick: int, turn: partial[Turn]) -> Iterator[_Point]:
        """The card that is kept goes into that trick, for good or ill."""
        cards, better, worse = self.cards, self.better, self.worse
        uses = {n: cards.fact(better, turn(worse, n, True)) for n in cards.places}
        place = max(uses, key=lambda place: uses[place].share)
        # A card that is merely thrown off there is seldom the cause.
        weight = 1 if cards.view.future[trick] is worse.suit else 0.6
        if (used := uses[place]).share >= USUALLY:
            # Translators: {place} is such as "1st", and "a 1st" is coming 1st in a trick.
            pro = Message(
                "Keep {worse} for a {place} in trick {trick}: "
                "you then earn a cube there more often ({both})."
            )
            con = Message(
                "You need {worse} for a {place} in trick {trick}. "
                "Without it, you earn a cube there less often ({less})."
            )
            yield _Point(weight, pro, con, [used]).filled(place=ordinal(place))
        elif used.share >= OFTEN:
            pro = Message(
                "Playing {better} keeps {worse}, which often earns you a {place} in trick {trick}."
            )
            con = Message("If you keep {worse}, it often earns you a {place} in trick {trick}.")
            facts = [used._replace(claim=Claim.OFTEN)]
            yield _Point(0.55 * weight, pro, con, facts).filled(place=ordinal(place))
        if wasted := cards.usual_place(worse, turn(better, earns=False)):
            pro = Message(
                "Get rid of {better} now. "
                "If kept, it usually comes {place} in trick {trick} and earns nothing."
            )
            con = Message(
                "{worse} leaves you with an awkward card, which usually earns nothing later."
            )
            yield _Point(0.9, pro, con, wasted[1:]).filled(place=ordinal(wasted[0]))

    def _eased(self, trick: int, turn: partial[Turn], gain: float) -> Iterator[_Point]:
        """That trick finds a cube still there, a suit used up, or another player leading."""
        cards, suit = self.cards, self.cards.view.future[trick]
        pairs = {place: self._pair(turn(place=place, earns=True)) for place in cards.places}
        place = max(pairs, key=lambda place: _lead(pairs[place]))
        got, said = pairs[place], {"place": ordinal(place), "suit": suit and suit.said}
        spent = self._pair(cards.here(place=place, earns=True), way=-1)
        if _lead(spent) >= 0.2 and _lead(got) >= 0.7 * gain:
            pro = Message(
                "{worse} more often takes a {place} now. "
                "Play {better}, and leave that cube for trick {trick}."
            )
            con = Message(
                "{worse} may take a {place} now. That cube is better left for trick {trick}."
            )
            yield _Point(0.7, pro, con, (*spent, *got)).filled(**said)
        if suit and suit is self.better.suit is not self.worse.suit:
            follows = self._pair(turn(suit=suit), way=-1)
            pro = Message(
                "Play {better} to run out of {suit}. "
                "In trick {trick}, another suit can then earn you a {place}."
            )
            con = Message(
                "It pays to run out of a suit, since you may then play any card and come low."
            )
            if _lead(follows) >= 0.25:
                yield _Point(0.95, pro, con, (*follows, *got)).filled(**said)
        elif suit and suit is self.worse.suit is not self.better.suit:
            follows = self._pair(turn(suit=suit))
            pro = con = Message(
                "{worse} may leave you no {suit} for trick {trick}, "
                "where {suit} can earn you a {place}."
            )
            if _lead(follows) >= 0.25:
                yield _Point(0.85, pro, con, (*follows, *got)).filled(**said)
        leads = self._pair(cards.here(place=1), way=-1)
        if trick == self.later.start and _lead(leads) >= 0.3:
            pro = con = Message(
                "{worse} more often comes 1st, so you must lead trick {trick}. "
                "Leading makes a {place} harder to get."
            )
            yield _Point(0.65, pro, con, (*leads, *got)).filled(**said)
        pro = Message(
            "No one card explains it, "
            "but {better} makes a {place} in trick {trick} likelier ({both}).",
            both=self.against(*got),
        )
        con = Message(
            "{worse} makes trick {trick} harder: you earn a cube there less often ({less})."
        )
        yield _Point(0.3, pro, con, got).filled(**said)

    def _kept(self) -> Iterator[_Point]:
        """The worse card is the more useful one to keep, though for no one trick."""
        later = partial(Turn, self.cards.seat, self.later, earns=True)
        more, less = pair = self._pair(later(self.worse), later(self.better))
        if more.share >= 0.5 and _lead(pair) >= 2 * NOTABLE:
            pro = Message(
                "{worse} is the one to keep: it earns a cube later "
                "more often than {better} would ({both}).",
                both=self.against(more, less),
            )
            con = Message("{worse} is worth keeping, since it often earns a cube later.")
            yield _Point(0.55 * _lead(pair), pro, con, pair)

    def _saved(self) -> Iterator[_Point]:
        """The worse card uses up a cube that a third card was going to earn."""
        cards = self.cards
        if not (taken := cards.usual_place(self.worse, cards.here(earns=True))):
            return
        if self._gap(cards.here(place=taken[0])) > -0.4:
            return
        for card in (card for card in cards.view.hand if card not in (self.better, self.worse)):
            later = Turn(cards.seat, self.later, card, earns=True)
            used, pair = cards.fact(self.better, later._replace(place=taken[0])), self._pair(later)
            if used.share >= USUALLY and _lead(pair) >= 2 * NOTABLE:
                pro = Message(
                    "{worse} usually takes a {place} now. "
                    "Leave that cube for {card}, which usually comes {place} later."
                )
                con = Message(
                    "Save a cube on {place} for {card}, which usually comes {place} later."
                )
                point = _Point(1.05 * _lead(pair), pro, con, (*pair, used, taken[1]))
                yield point.filled(card=card.said, place=ordinal(taken[0]))

    def _harder(self) -> Iterator[_Point]:
        """Both cards earn a cube, and the better one earns the cube that is harder to earn."""
        cards = self.cards
        hard, easy = (
            cards.usual_place(c, cards.here(earns=True)) for c in (self.better, self.worse)
        )
        if not hard or not easy or hard[0] == easy[0]:
            return
        pair = self._pair(Cleared(cards.seat, easy[0]), Cleared(cards.seat, hard[0]))
        if _lead(pair) < NOTABLE:
            return
        many, few = cards.cubes[hard[0] - 1], cards.cubes[easy[0] - 1]
        # Translators: {hard} and {easy} are places, such as "1st".
        pro = Message(
            "Take the {hard} with {better}. "
            "{worse} usually takes a {easy}, which is easier to get later."
        )
        con = Message("A {easy} can wait. Another place is harder for you to get later.")
        if many > few:
            # Translators: {many} and {few} are parts of a bid, such as "2x1st".
            pro = Message(
                "Take the {hard} with {better}: you still need {many}, but only {few}.",
                many=pile(many, hard[0]),
                few=pile(few, easy[0]),
            )
            con = Message("A {easy} can wait. You have more cubes on another place.")
        point = _Point(0.8 * _lead(pair), pro, con, (*pair, hard[1], easy[1]))
        yield point.filled(hard=ordinal(hard[0]), easy=ordinal(easy[0]))

    def _rivals(self) -> list[int]:
        return [seat for seat in range(self.cards.view.players) if seat != self.cards.seat]

    def _finish(self, seat: int, way: int) -> tuple[int, tuple[Fact, Fact]]:
        """Find the trick by which the two cards differ most for a seat."""
        pairs = [(by, self._pair(Finish(seat, by), way=way)) for by in POINTS_BY_TRICK]
        return max(pairs, key=lambda found: _lead(found[1]))

    def _rival(self) -> Iterator[_Point]:
        """The worse card helps a rival to a cube in this trick, and so to finish."""
        cards = self.cards
        for seat in self._rivals():
            pair = self._pair(Turn(seat, (cards.trick,), earns=True), way=-1)
            danger = _lead(self._finish(seat, -1)[1])
            if _lead(pair) < NOTABLE or danger < _SLIGHT:
                continue
            cubes = cards.view.round.cubes[seat]
            empty = (Turn(seat, (cards.trick,), place=n) for n in cards.places if not cubes[n - 1])
            missed = self._pair(turn := max(empty, key=self._gap))
            # Translators: {rival} is another player's name.
            pro = Message(
                "{better} slows {rival}, who then comes {place} more often ({both}) "
                "and has no cube there."
            )
            con = Message("{worse} helps {rival}, who then earns a cube here more often ({both}).")
            if sum(cubes) == 1:
                pro = Message(
                    "{rival} has one cube left. After {better}, "
                    "{rival} more often comes {place} and misses it ({both})."
                )
                con = Message(
                    "{worse} lets {rival} place a last cube and end the round more often ({both})."
                )
            yield _Point(
                0.7 * min(_lead(pair), 2 * danger),
                pro.filled(both=self.against(*missed)),
                con.filled(both=self.against(*pair)),
                (*pair, *missed),
            ).filled(rival=cards.names[seat], place=ordinal(turn.place or 0))

    def _overall(self) -> _Point:
        """No one thing stands out, and the reason says so."""
        cards = self.cards
        by, pair = self._finish(cards.seat, 1)
        if _lead(pair) >= _SLIGHT:
            pro = Message(
                "All told, you finish by trick {trick} "
                "more often after {better} than after {worse} ({both})."
            )
            con = Message(
                "All told, after {worse} you finish by trick {trick} less often ({less})."
            )
            return _Point(0, pro, con, pair).filled(trick=by, **self._figures(*pair))
        seat = max(self._rivals(), key=lambda seat: _lead(self._finish(seat, -1)[1]))
        by, pair = self._finish(seat, -1)
        if _lead(pair) >= _SLIGHT:
            pro = Message(
                "All told, {worse} lets {rival} finish by trick {trick} "
                "more often than {better} does ({both})."
            )
            con = Message(
                "All told, {worse} lets {rival} finish by trick {trick} more often ({both})."
            )
            point = _Point(0, pro, con, pair)
            return point.filled(rival=cards.names[seat], trick=by, both=self.against(*pair))
        pro = Message(
            "No one trick decides it, but {better} does better than {worse} in the long run."
        )
        con = Message("No one trick decides it, but {worse} does worse in the long run.")
        return _Point(0, pro, con, ())


def _lead(facts: Sequence[Fact]) -> float:
    return facts[0].share - facts[1].share
