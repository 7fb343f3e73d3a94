"""Why one move is better than another: only what differs in what follows each."""

from collections.abc import Callable, Iterator, Sequence
from math import fsum
from typing import NamedTuple, TypeAlias

from prophecies.core.messages import Message, Words, paragraph
from prophecies.core.words import ordinal
from prophecies.games.seven.coach.estimates import Advice, Estimate
from prophecies.games.seven.coach.facts import equivalent, in_words, possible_places
from prophecies.games.seven.engine.cards import CUBES, Card
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.view import View

_NOTABLE = 0.08  # the least difference between two chances that is worth a learner's attention
_MOST_POINTS = 3

Figure: TypeAlias = Callable[[Estimate], float]


class Point(NamedTuple):
    """What is said, and the figure that it says is higher for its move than for the other."""

    said: Words
    figure: Figure
    names_both: bool = False  # so that it is plain whose the second figure is
    is_granted: bool = False  # it speaks for the other side, and is outweighed
    is_neutral: bool = False  # it tells the moves apart, but speaks for neither


class Contrast:
    """What speaks for the better of two moves, or against the worse, which hides the better."""

    def __init__(
        self, view: View, names: Sequence[str], own: Estimate, other: Estimate, is_better: bool
    ) -> None:
        assert view.seat is not None
        self.view, self.seat, self.names = view, view.seat, names
        self.own, self.other, self.way = own, other, 1 if is_better else -1
        if view.bidding:
            self.name = self._either("The better bid", "This bid")
            self.called = self._either("the other bid", "the best bid")
        else:
            self.name, self.called = own.move.words, self._either(other.move.words, "the best card")

    def points(self) -> list[Point]:
        kinds = [self._bid] if self.view.bidding else [self._place, self._later, self._rival]
        found = [point for kind in (*kinds, self._own_finish) for point in kind()]
        found.sort(key=lambda point: point.is_neutral)
        telling = [point for point in found if not point.is_granted]
        granted = [point for point in found if point.is_granted]
        told = [*telling[: _MOST_POINTS - len(granted)], *self._game(is_alone=not telling)]
        return told and [*told, *granted]

    def reason(self) -> Words:
        view, own, other = self.view, self.own.move, self.other.move
        if isinstance(own, Card) and isinstance(other, Card) and equivalent(view, own, other):
            return self._say("It does the same job as {other}.")
        points = self.points()
        said = paragraph(*(point.said for point in points))
        said = said or self._say("The round goes much as after {other}.")
        if view.bidding and self.way > 0:
            return Message("Compared with {other}: {said}", other=other.words, said=said)
        if not view.bidding and points and not points[0].names_both:
            return self._say("Compared with {other}: {said}", said=said)
        return said

    def _either(self, if_better: str, if_worse: str) -> str:
        return if_better if self.way > 0 else if_worse

    def _say(self, sentence: str, figure: Figure | None = None, **values: object) -> Message:
        """Any sentence may name `own` and `other`, and `both` is a figure for each."""
        if figure:
            own, other = abs(figure(self.own)), abs(figure(self.other))
            values["both"] = Message("{own:.0%} against {other:.0%}", own=own, other=other)
        return Message(sentence, own=self.name, other=self.called, **values)

    def _gap(self, figure: Figure) -> float:
        return figure(self.own) - figure(self.other)

    def _needs(self, place: int) -> bool:
        return self.view.round.cubes[self.seat][place] > 0

    def _tends(self, name: str, move: Estimate, rest: Estimate, place: int) -> Message:
        assert isinstance(move.move, Card)
        share = _taking(len(self.view.tricks), place)
        if list(possible_places(self.view, move.move)) == [place + 1]:
            how = "{card} is sure to come {place}"
        elif share(move) >= 0.6 and share(rest) < 0.45:
            how = "{card} usually comes {place}"
        else:
            how = "{card} is likelier to come {place}"
        return Message(how, card=name, place=ordinal(place + 1))

    def _place(self) -> Iterator[Point]:
        """The places that the two cards tend to take in this trick."""
        trick, places = len(self.view.tricks), range(self.view.players)
        mine, theirs = (
            pick(places, key=lambda place: self._gap(_taking(trick, place))) for pick in (max, min)
        )
        if self._gap(figure := _taking(trick, mine)) < _NOTABLE:
            return
        own = self._tends(self.name, self.own, self.other, mine)
        other = self._tends(self.called, self.other, self.own, theirs)
        needs = {
            (True, True): "{own}, and {other}: you need both places.",
            (False, False): "{own}, and {other}: you need neither place.",
            (True, False): "{own}, which you need; {other}, where you have no cube.",
            (False, True): "{own}, where you have no cube; {other}, which you need.",
        }
        said = Message(needs[self._needs(mine), self._needs(theirs)], own=own, other=other)
        lead = self._needs(mine) - self._needs(theirs)
        if is_granted := lead == -self.way:
            said = Message("That matters more than this trick, in which {said}", said=said)
        yield Point(said, figure, True, is_granted, is_neutral=not lead)

    def _later(self) -> Iterator[Point]:
        """The later trick in which the better card pays, best one for which there is a cause."""
        view = self.view
        # Whether a trick after the 7th is played at all depends on the move, so it would mislead.
        tricks = range(len(view.tricks) + 1, max(CUBES, len(view.tricks) + 2))
        causes = {n: self._cause(n) for n in tricks if n < len(view.future) and view.future[n]}
        chances = [
            (bool(cause), gap, trick, place)
            for trick, cause in causes.items()
            for place in filter(self._needs, range(view.players))
            if (gap := self._gap(_taking(trick, place, self.way))) >= _NOTABLE
        ]
        if chances:
            *_, trick, place = max(chances)
            figure = _taking(trick, place, self.way)
            often = self._either(
                "In trick {trick} you come {place} more often ({both}).",
                "In trick {trick} you come {place} less often ({both}).",
            )
            effect = self._say(often, figure, trick=trick + 1, place=ordinal(place + 1))
            yield Point(paragraph(causes[trick], effect), figure)

    def _cause(self, trick: int) -> Words:
        """Say what the move changes about a later trick, if that can be seen from here."""
        view, now = self.view, len(self.view.tricks)
        spent, kept = (self.own.move, self.other.move)[:: self.way]
        assert isinstance(spent, Card) and isinstance(kept, Card)
        suit = view.future[trick]
        # Of that suit, what the better move leaves by then, less what must follow on the way.
        left = sum(card.suit is suit and card != spent for card in view.hand)
        left -= view.future[now + 1 : trick].count(suit)
        if suit is spent.suit and suit is not kept.suit and left == 0:
            void = self._either("You run out of {suit}.", "You keep a card that must follow suit.")
            return Message(void, suit=spent.suit.word)
        if (left > 0) == (suit is kept.suit):  # the kept card follows suit, or may be thrown off
            return Message(self._either("You keep {card}.", "You spend {card}."), card=kept.words)
        lead = self._gap(_taking(now, 0)) if trick == now + 1 else 0
        if lead >= _NOTABLE:
            return Message("You are more likely to lead next.")
        return Message("You are less likely to lead next.") if lead <= -_NOTABLE else ""

    def _bid(self) -> Iterator[Point]:
        """The place on which the worse bid asks too much, and where the better one asks instead."""
        own, other, way = self.own.move, self.other.move, self.way
        assert isinstance(own, Bid) and isinstance(other, Bid)
        better, worse = (self.own, self.other)[::way]
        more = [way * (mine - theirs) for mine, theirs in zip(own, other, strict=True)]
        places = range(self.view.players)
        much = max(
            (place for place in places if more[place] < 0),
            key=lambda place: worse.outlook.short[place] - better.outlook.short[place],
        )
        little = max(places, key=more.__getitem__)

        def stuck(move: Estimate) -> float:
            return -way * move.outlook.short[much]

        def cubes(move: Estimate) -> float:
            return way * int(move.move[little])

        def asks(place: int) -> Message:
            if way > 0:
                mine, theirs = in_words(own[place], place + 1), in_words(other[place])
                return self._say("{own} asks for {mine} instead of {its}", mine=mine, its=theirs)
            if place == much:  # a count would tell the answer
                return self._say("{own} asks for more {nth}s than {other}", nth=ordinal(place + 1))
            return self._say("{own} asks for fewer {nth}s than {other}", nth=ordinal(place + 1))

        if self._gap(stuck) >= _NOTABLE:
            left = self._either(
                "{asks}, so a cube is left on {nth} less often ({both}).",
                "{asks}, so a cube is left on {nth} more often ({both}).",
            )
            yield Point(self._say(left, stuck, asks=asks(much), nth=ordinal(much + 1)), stuck)
        times = round(fsum(trick[little] for trick in self.own.outlook.places[:CUBES]))
        if times > int(worse.move[little]):
            took = self._either(
                "{asks}, and you then come {nth} in about {times} of seven tricks.",
                "{asks}, yet you still come {nth} in about {times} of seven tricks.",
            )
            said = Message(took, asks=asks(little), nth=ordinal(little + 1), times=in_words(times))
            yield Point(said, cubes)

    def _rival(self) -> Iterator[Point]:
        """Whom the worse move lets finish: the rival who gains most by it."""
        rivals = [seat for seat in range(self.view.players) if seat != self.seat]
        rival = max(rivals, key=lambda seat: -self.way * self._gap(lambda m: m.outlook.wins[seat]))
        trick, figure = self._deadline(rival, -self.way)
        likely = self._either(
            "{rival} will then be less likely to place every cube by trick {trick} ({both}).",
            "{rival} will then be more likely to place every cube by trick {trick} ({both}).",
        )
        sure = self._either(
            "{rival} will then be unable to place every cube by trick {trick} ({both}).",
            "{rival} will then be sure to place every cube by trick {trick} ({both}).",
        )
        if (gap := self._gap(figure)) >= _NOTABLE:
            how = sure if gap == 1 else likely
            yield Point(self._say(how, figure, rival=self.names[rival], trick=trick), figure)

    def _own_finish(self) -> Iterator[Point]:
        trick, figure = self._deadline(self.seat, self.way)
        likely = self._either(
            "You are more likely to place every cube by trick {trick} ({both}).",
            "You are less likely to place every cube by trick {trick} ({both}).",
        )
        if self._gap(figure) >= _NOTABLE / 2:
            yield Point(self._say(likely, figure, trick=trick), figure)

    def _deadline(self, seat: int, way: int) -> tuple[int, Figure]:
        """Find the trick by which a seat's odds differ most in this direction."""

        def by(nth: int) -> Figure:
            return lambda move: way * move.outlook.odds[seat][nth]

        figures = [(trick, by(nth)) for nth, trick in enumerate(POINTS_BY_TRICK)]
        return max(figures, key=lambda found: self._gap(found[1]))

    def _game(self, is_alone: bool) -> Iterator[Point]:
        """Say how the game goes, if points would mislead or nothing else tells the moves apart."""

        def wins(move: Estimate) -> float:
            return self.way * move.win

        often = self._either(
            "{own} wins the game more often than {other} ({both}).",
            "{own} wins the game less often than {other} ({both}).",
        )
        despite = self._either(
            "{own} scores less in this round than {other}, but wins the game more often ({both}).",
            "{own} scores more in this round than {other}, but wins the game less often ({both}).",
        )
        is_against_points = self.way * (self.own.value - self.other.value) <= -0.1
        if self._gap(wins) >= 0.01 and (is_alone or is_against_points):
            yield Point(self._say(despite if is_against_points else often, wins), wins, True)


def _taking(trick: int, place: int, way: int = 1) -> Figure:
    return lambda move: way * move.outlook.places[trick][place]


def why(view: View, names: Sequence[str], better: Estimate, other: Estimate) -> Words:
    """Say what speaks for one move rather than another."""
    return Contrast(view, names, better, other, True).reason()


def why_not(view: View, names: Sequence[str], worse: Estimate, better: Estimate) -> Words:
    """Say what speaks against a move, without giving the better one away."""
    return Contrast(view, names, worse, better, False).reason()


def foil(advice: Advice) -> Estimate:
    """Return the move that the best is explained against: the best mistake, or else the last."""
    mistakes = (option for option in advice.options if option.mistake)
    return next(mistakes, advice.options[-1])


def reason_for(view: View, names: Sequence[str], advice: Advice, option: Estimate) -> Words:
    """Explain a good move against the best of the mistakes, and a mistake against the best move."""
    if len(advice.options) == 1:
        return Message("It is the only card that you may play.")
    if option.mistake or option is (other := foil(advice)):
        return why_not(view, names, option, advice.best)
    return why(view, names, option, other)
