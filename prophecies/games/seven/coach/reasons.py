"""Why one move is better than another: only what differs in what follows each."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from prophecies.core.words import ordinal, sentence
from prophecies.games.seven.coach.estimates import Advice, RatedMove
from prophecies.games.seven.coach.facts import equivalent, in_words, possible_places
from prophecies.games.seven.engine.cards import CUBES, Card
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.view import View

_NOTABLE = 0.08  # the least difference between two chances that is worth a learner's attention
_MOST_POINTS = 3
_FINISH = "place every cube by trick"


class Point(NamedTuple):
    """A sentence, and the figure that it says is higher for its move than for the other."""

    text: str
    figure: Callable[[RatedMove], float]
    is_granted: bool = False  # it speaks for the other side, and is outweighed
    is_neutral: bool = False  # it tells the moves apart, but speaks for neither


class Contrast:
    """One move set against another. `called` is the other's name, which may hide what it is."""

    def __init__(
        self, view: View, names: Sequence[str], own: RatedMove, other: RatedMove, called: str
    ) -> None:
        assert view.seat is not None
        self.view, self.seat, self.names = view, view.seat, names
        self.own, self.other, self.called = own, other, called

    def points(self, is_better: bool) -> list[Point]:
        """List what speaks for the move if it is the better one, or else against it."""
        way = 1 if is_better else -1
        kinds = [self._place, self._later, self._rival, self._own_finish]
        if self.view.bidding:
            kinds = [self._bid, self._own_finish]
        found = [point for kind in kinds for point in kind(way)]
        found.sort(key=lambda point: point.is_neutral)
        telling = [point for point in found if not point.is_granted]
        granted = [point for point in found if point.is_granted]
        told = [*telling[: _MOST_POINTS - len(granted)], *self._game(way, is_alone=not telling)]
        return told and [*told, *granted]

    def _name(self, way: int) -> str:
        if isinstance(self.own.move, Card):
            return self.own.move.words
        return "the better bid" if way > 0 else "this bid"

    def _gap(self, figure: Callable[[RatedMove], float]) -> float:
        return figure(self.own) - figure(self.other)

    def _both(self, figure: Callable[[RatedMove], float]) -> str:
        own, other = abs(figure(self.own)), abs(figure(self.other))
        return f"({own:.0%} against {other:.0%})"

    def _needs(self, place: int) -> bool:
        return self.view.round.cubes[self.seat][place] > 0

    def _place(self, way: int) -> Iterator[Point]:
        """The places that the two cards tend to take in this trick."""
        trick, places = len(self.view.tricks), range(self.view.players)
        mine, theirs = (
            pick(places, key=lambda place: self._gap(_taking(trick, place))) for pick in (max, min)
        )
        if self._gap(_taking(trick, mine)) < _NOTABLE:
            return

        def tends(rated: RatedMove, rest: RatedMove, place: int) -> str:
            assert isinstance(rated.move, Card)
            share, others = _taking(trick, place)(rated), _taking(trick, place)(rest)
            if list(possible_places(self.view, rated.move)) == [place + 1]:
                how = "is sure to come"
            else:
                how = "usually comes" if share >= 0.6 and others < 0.45 else "is likelier to come"
            return f"{how} {ordinal(place + 1)}"

        assert isinstance(self.own.move, Card)
        own = f"{self.own.move.words} {tends(self.own, self.other, mine)}"
        other = f"{self.called} {tends(self.other, self.own, theirs)}"
        lead, figure = self._needs(mine) - self._needs(theirs), _taking(trick, mine)
        if not lead:
            need = "you need both places" if self._needs(mine) else "you need neither place"
            yield Point(f"{own}, and {other}: {need}", figure, is_neutral=True)
            return
        needs = ("which you need", "where you have no cube")[::lead]
        text, is_granted = f"{own}, {needs[0]}; {other}, {needs[1]}", lead != way
        yield Point(
            f"that matters more than this trick, in which {text}" if is_granted else text,
            figure,
            is_granted,
        )

    def _later(self, way: int) -> Iterator[Point]:
        """The later trick in which the better card pays, best one for which there is a cause."""
        view = self.view
        # Whether a trick after the 7th is played at all depends on the move, so it would mislead.
        tricks = range(len(view.tricks) + 1, max(CUBES, len(view.tricks) + 2))
        chances = [
            (bool(self._cause(trick, way)), gap, trick, place)
            for trick in tricks
            for place in range(view.players)
            if self._needs(place) and trick < len(view.future) and view.future[trick]
            if (gap := self._gap(_taking(trick, place, way))) >= _NOTABLE
        ]
        if chances:
            *_, trick, place = max(chances)
            figure, often = _taking(trick, place, way), "more often" if way > 0 else "less often"
            text = (
                f"in trick {trick + 1} you come {ordinal(place + 1)} {often} {self._both(figure)}"
            )
            yield Point(", and ".join(filter(None, (self._cause(trick, way), text))), figure)

    def _cause(self, trick: int, way: int) -> str:
        """Say what the move changes about a later trick, if that can be seen from here."""
        view, own, other, now = self.view, self.own.move, self.other.move, len(self.view.tricks)
        assert isinstance(own, Card) and isinstance(other, Card)
        spent, kept = (own, other) if way > 0 else (other, own)
        suit = view.future[trick]
        # Of that suit, what the better move leaves by then, less what must follow on the way.
        left = sum(card.suit is suit and card != spent for card in view.hand)
        left -= view.future[now + 1 : trick].count(suit)
        if suit is spent.suit and suit is not kept.suit and left == 0:
            none = f"you have no {spent.suit.word} left by then"
            return none if way > 0 else "you keep a card that must follow suit"
        if (left > 0) == (suit is kept.suit):  # the kept card follows suit, or may be thrown off
            return f"you {'keep' if way > 0 else 'spend'} {kept.words}"
        if trick == now + 1 and abs(lead := self._gap(_taking(now, 0))) >= _NOTABLE:
            return f"you are {'more' if lead > 0 else 'less'} likely to lead next"
        return ""

    def _bid(self, way: int) -> Iterator[Point]:
        """The place on which the worse bid asks too much, and where the better one asks instead."""
        own, other = self.own.move, self.other.move
        assert isinstance(own, Bid) and isinstance(other, Bid)
        better, worse = (self.own, self.other) if way > 0 else (self.other, self.own)
        more = [way * (mine - theirs) for mine, theirs in zip(own, other, strict=True)]
        places = range(self.view.players)
        much = max(
            (place for place in places if more[place] < 0),
            key=lambda place: worse.outlook.short[place] - better.outlook.short[place],
        )
        little = max(places, key=more.__getitem__)

        def stuck(rated: RatedMove) -> float:
            return -way * rated.outlook.short[much]

        def cubes(rated: RatedMove) -> float:
            return way * int(rated.move[little])

        def asks(place: int, again: bool = False) -> str:
            who = "it also" if again else self._name(way)
            if way > 0:
                mine, theirs = in_words(own[place], place + 1), in_words(other[place])
                return f"{who} asks for {mine} instead of {theirs}"
            how = "more" if own[place] > other[place] else "fewer"  # a count would tell the answer
            return f"{who} asks for {how} {ordinal(place + 1)}s than {self.called}"

        if is_stuck := self._gap(stuck) >= _NOTABLE:
            left = f"a cube is left on {ordinal(much + 1)} {'less' if way > 0 else 'more'} often"
            yield Point(f"{asks(much)}, so {left} {self._both(stuck)}", stuck)
        times = round(sum(trick[little] for trick in self.own.outlook.places[:CUBES]))
        if (times > own[little]) if way < 0 else (times > other[little]):
            link = "and you then" if way > 0 else "yet you still"
            took = f"come {ordinal(little + 1)} in about {in_words(times)} of seven tricks"
            yield Point(f"{asks(little, is_stuck)}, {link} {took}", cubes)

    def _rival(self, way: int) -> Iterator[Point]:
        """Whom the worse move lets finish: the rival who gains most by it."""
        rivals = [seat for seat in range(self.view.players) if seat != self.seat]
        rival = max(rivals, key=lambda seat: -way * self._gap(lambda m: m.outlook.wins[seat]))
        trick, figure = self._deadline(rival, -way)
        if (gap := self._gap(figure)) >= _NOTABLE:
            name, how = self.names[rival], "less likely" if way > 0 else "more likely"
            if gap == 1:
                how = "unable" if way > 0 else "sure"
            deed = f"{'are' if name == 'You' else 'is'} then {how} to {_FINISH} {trick}"
            yield Point(f"{name} {deed} {self._both(figure)}", figure)

    def _own_finish(self, way: int) -> Iterator[Point]:
        trick, figure = self._deadline(self.seat, way)
        if self._gap(figure) >= _NOTABLE / 2:
            how = "more" if way > 0 else "less"
            yield Point(f"you are {how} likely to {_FINISH} {trick} {self._both(figure)}", figure)

    def _deadline(self, seat: int, way: int) -> tuple[int, Callable[[RatedMove], float]]:
        """Find the trick by which a seat's odds differ most in this direction."""

        def by(nth: int) -> Callable[[RatedMove], float]:
            return lambda rated: way * rated.outlook.odds[seat][nth]

        figures = [(trick, by(nth)) for nth, trick in enumerate(POINTS_BY_TRICK)]
        return max(figures, key=lambda found: self._gap(found[1]))

    def _game(self, way: int, is_alone: bool) -> Iterator[Point]:
        """Say how the game goes, if points would mislead or nothing else tells the moves apart."""

        def wins(rated: RatedMove) -> float:
            return way * rated.win

        is_against_points = way * (self.own.value - self.other.value) <= -0.1
        if self._gap(wins) >= 0.01 and (is_alone or is_against_points):
            scores = f"scores {'less' if way > 0 else 'more'} in this round than {self.called}, but"
            often = f"wins the game {'more' if way > 0 else 'less'} often"
            text = f"{scores} {often}" if is_against_points else f"{often} than {self.called}"
            yield Point(f"{self._name(way)} {text} {self._both(wins)}", wins)


def _taking(trick: int, place: int, way: int = 1) -> Callable[[RatedMove], float]:
    return lambda rated: way * rated.outlook.places[trick][place]


def why(view: View, names: Sequence[str], better: RatedMove, other: RatedMove) -> str:
    """Say what speaks for one move rather than another."""
    if not view.bidding:
        return _told(Contrast(view, names, better, other, other.move.words), True)
    told = _told(Contrast(view, names, better, other, "the other bid"), True)
    return f"Compared with {other.move.words}, {told[0].lower()}{told[1:]}"


def why_not(view: View, names: Sequence[str], worse: RatedMove, better: RatedMove) -> str:
    """Say what speaks against a move, without giving the better one away."""
    called = "the best bid" if view.bidding else "the best card"
    return _told(Contrast(view, names, worse, better, called), False)


def _told(contrast: Contrast, is_better: bool) -> str:
    view, own, other = contrast.view, contrast.own.move, contrast.other.move
    if isinstance(own, Card) and isinstance(other, Card) and equivalent(view, own, other):
        return f"It does the same job as {contrast.called}."
    points = [sentence(point.text) for point in contrast.points(is_better)]
    if points and not view.bidding and f"than {contrast.called}" not in points[0]:
        # No sentence about places has come first, to say whose the second figure is.
        points[0] = points[0].replace("%).", f"% if you play {contrast.called}).")
    return " ".join(points) or f"The round goes much as after {contrast.called}."


def foil(advice: Advice) -> RatedMove:
    """Return the move that the best is explained against: the best mistake, or else the last."""
    mistakes = (option for option in advice.options if option.mistake)
    return next(mistakes, advice.options[-1])


def reason_for(view: View, names: Sequence[str], advice: Advice, option: RatedMove) -> str:
    """Explain a good move against the best of the mistakes, and a mistake against the best move."""
    if len(advice.options) == 1:
        return "It is the only card that you may play."
    if option.mistake or option is (other := foil(advice)):
        return why_not(view, names, option, advice.best)
    return why(view, names, option, other)
