"""The kinds of step: tapping things on the table, bidding, scoring, and a whole round."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from prophecies.core.errors import IllegalMove
from prophecies.core.words import counted, listed, ordinal
from prophecies.drawing.html import h, signal_button
from prophecies.games.seven.board.controls import choose, cubes_in
from prophecies.games.seven.board.narration import prompt, recap, trick_result, why_points
from prophecies.games.seven.board.table import board
from prophecies.games.seven.bots.easy import easy, easy_bid, likely_place
from prophecies.games.seven.engine.moves import Bid, Deal
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.state import State
from prophecies.games.seven.engine.view import View
from prophecies.kit.board import Picks, Scene
from prophecies.kit.parts import Slide

YOU = 0
NAMES = ("You", "East", "South", "West")


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    task: str


@dataclass(frozen=True)
class Tap(Step):
    """Tap one or more things. `judge` raises IllegalMove to explain a wrong tap."""

    view: View
    targets: Sequence[str]
    judge: Callable[[Picks, str], None]
    praise: str
    needed: int = 1
    in_order: bool = False
    after: Callable[[Picks], View] | None = None

    def show(self, picks: Picks) -> Slide:
        passed = len(picks) == self.needed
        names = NAMES[: self.view.players]
        if passed and self.after:
            return Slide(board(self.after(picks), Scene(names)), True, self.praise)
        badges = {t: ordinal(n) if self.in_order else "✓" for n, t in enumerate(picks, 1)}
        marks = badges if passed else dict.fromkeys(self.targets, "") | badges
        so_far = f"Yes. {self.needed - len(picks)} more to go." if picks else ""
        return Slide(
            board(self.view, Scene(names, marks=marks)), passed, self.praise if passed else so_far
        )

    def answer(self, picks: Picks, pick: str) -> Picks:
        if pick in picks or pick not in self.targets or len(picks) == self.needed:
            return picks
        self.judge(picks, pick)
        return (*picks, pick)


@dataclass(frozen=True)
class Bidding(Step):
    """Place seven cubes. `judge` raises IllegalMove to explain a poor bid."""

    view: View
    judge: Callable[[Bid], None]
    praise: str

    def show(self, picks: Picks) -> Slide:
        if "seal" not in picks:
            return Slide(board(self.view, Scene(NAMES, active=True, picks=picks)))
        bid = cubes_in(picks, self.view.players)
        sealed = replace(self.view, sealed={YOU: bid}, awaited=self.view.awaited[1:])
        return Slide(board(sealed, Scene(NAMES)), True, self.praise)

    def answer(self, picks: Picks, pick: str) -> Picks:
        if "seal" in picks:
            return picks
        choice = choose(self.view, picks, pick)
        if choice.move is None:
            return choice.picks
        self.judge(cubes_in(picks, self.view.players))
        return (*picks, pick)


@dataclass(frozen=True)
class Scoring(Step):
    """Give each player their points for a round that has ended."""

    view: View
    praise: str

    def show(self, picks: Picks) -> Slide:
        now, seat = self.view.round, len(picks)
        assert now.points
        given = (*now.points[:seat], *[0] * (self.view.players - seat))
        view = replace(self.view, rounds=(replace(now, points=given),))
        if seat == view.players:
            return Slide(board(view, Scene(NAMES)), True, self.praise)
        options = sorted({0, *POINTS_BY_TRICK.values()})
        question = h(
            "div.pp-cover",
            h("h2", f"How many points for {NAMES[seat] if seat else 'you'}?"),
            h(
                "div.pp-row.centre",
                (
                    signal_button(n, "pick", n, ".big", data_key=n, data_focus=not n)
                    for n in options
                ),
                data_group=True,
            ),
        )
        remark = f"Yes, {picks[-1]}. {why_points(now, seat - 1)}" if seat else ""
        return Slide(
            board(replace(view, awaited=(seat,)), Scene(NAMES, dock=question)), remark=remark
        )

    def answer(self, picks: Picks, pick: str) -> Picks:
        now, seat = self.view.round, len(picks)
        if not now.points or seat == self.view.players:
            return picks
        if pick != str(now.points[seat]):
            raise IllegalMove(f"Not {pick}. {why_points(now, seat)}")
        return (*picks, pick)


@dataclass(frozen=True)
class GuidedRound(Step):
    """A real round against `easy`, with advice at every turn."""

    deal: Deal
    rules = SevenProphecies(len(NAMES))

    def _fold(self, picks: Picks) -> tuple[State, Picks]:
        """Play the picks from the deal. The bots are seeded, so the result is always the same."""
        state = self.rules.apply(self.rules.start(), None, self.deal)
        for seat in range(1, len(NAMES)):
            state = self.rules.apply(state, seat, easy_bid(self.rules.view(state, seat)))
        rng = Random(0)
        cubes: Picks = ()
        for pick in picks:
            seat = state.awaited[0]
            view = self.rules.view(state, seat)
            cubes, move = choose(view, cubes, pick) if seat == YOU else ((), easy(view, (), rng))
            if move is not None:
                state = self.rules.apply(state, seat, move)
        return state, cubes

    def show(self, picks: Picks) -> Slide:
        state, cubes = self._fold(picks)
        view = self.rules.view(state, YOU)
        if summary := recap(view, NAMES):
            dock = summary.drawn()
            praise = "That is a whole round, and you now know every rule."
            return Slide(board(view, Scene(NAMES, dock=dock)), True, praise)
        scene = Scene(NAMES, active=YOU in view.awaited, picks=cubes)
        if scene.active:
            return Slide(board(view, scene), remark=_advice(view, scene))
        remark = trick_result(view.round, NAMES) if view.tricks and not view.table else ""
        return Slide(board(view, scene), remark=remark or prompt(view, scene), auto="bot")

    def answer(self, picks: Picks, pick: str) -> Picks:
        awaited = self._fold(picks)[0].awaited
        if not awaited or (pick == "bot") == (YOU in awaited):
            return picks
        self._fold((*picks, pick))
        return (*picks, pick)


def _advice(view: View, scene: Scene) -> str:
    def spread(cubes: Sequence[int]) -> str:
        return listed(f"{n} on {ordinal(place)}" for place, n in enumerate(cubes, 1) if n)

    if view.bidding:
        return f"A rule of thumb suggests {spread(easy_bid(view))}, but the bid is yours."
    cubes = view.round.cubes[YOU]
    best = max(view.legal, key=lambda card: cubes[likely_place(view, card) - 1])
    place = likely_place(view, best)
    sure = "will" if len(view.table) == view.players - 1 else "would probably"
    return (
        f"{prompt(view, scene)} You have {counted(sum(cubes), 'cube')} left: {spread(cubes)}. "
        f"{best.words} {sure} come {ordinal(place)}"
        f"{', which you need.' if cubes[place - 1] else '. No card looks likely to earn a cube.'}"
    )
