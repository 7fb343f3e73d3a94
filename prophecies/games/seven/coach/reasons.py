"""The coach's reasons. `hand.py` finds those for a bid, and `card_reasons.py` those for a card."""

from collections.abc import Sequence
from functools import cached_property

from prophecies.core.messages import Message, Words
from prophecies.games.seven.coach.card_reasons import Contrast
from prophecies.games.seven.coach.estimates import BLUNDER, MISTAKE, Advice, Estimate
from prophecies.games.seven.coach.events import Reason, together
from prophecies.games.seven.coach.facts import equivalent
from prophecies.games.seven.coach.hand import Reading
from prophecies.games.seven.coach.this_trick import Cards
from prophecies.games.seven.engine.cards import Card
from prophecies.games.seven.engine.view import View

_MANY_POINTS = 0.25  # they tell moves apart once the game is as good as decided
# By whether the move is a bid, and whether it is the better. A card's reason names both cards.
_VERDICTS = {
    (True, True): Message("{move} is better than {other}."),
    (True, False): Message("{move} is worse than {other}."),
    (False, True): Message("{move} is better."),
    (False, False): Message("{move} is worse."),
}


class Reasons:
    """The reasons of one position."""

    def __init__(self, view: View, names: Sequence[str], advice: Advice, seed: int = 0) -> None:
        self.view, self.advice = view, advice
        self.about = Reading(view, advice, seed) if view.bidding else Cards(view, names, advice)

    @cached_property
    def each(self) -> list[tuple[Estimate, Words]]:
        return [(option, self.alone(option).words) for option in self.advice.options]

    def is_close(self, better: Estimate, worse: Estimate) -> bool:
        points, wins = better.value - worse.value, round(worse.win_cost - better.win_cost, 3)
        if self._are_alike(better, worse):
            return True
        if not worse.mistake:
            return MISTAKE < better.win < 1 - MISTAKE or points < _MANY_POINTS
        # Two mistakes may have had few playouts.
        is_sure = not better.mistake or wins >= BLUNDER or points > better.margin + worse.margin
        return wins < MISTAKE or not is_sure

    def _are_alike(self, first: Estimate, second: Estimate) -> bool:
        one, other = first.move, second.move
        return (
            isinstance(one, Card) and isinstance(other, Card) and equivalent(self.view, one, other)
        )

    def foil(self, option: Estimate) -> Estimate | None:
        """Return the best move that is clearly worse than this one."""
        below = self.advice.options[self.advice.options.index(option) + 1 :]
        return next((other for other in below if not self.is_close(option, other)), None)

    def alone(self, option: Estimate) -> Reason:
        """Say what speaks for a good move, or against a bad one."""
        about, best = self.about, self.advice.best
        if option is not best and (option.mistake or not self.is_close(best, option)):
            return self.why_not(best, option)
        if isinstance(about, Reading):
            return about.reason()
        assert isinstance(option.move, Card)
        if foil := self.foil(option):
            return self.why(option, foil)
        if len(options := self.advice.options) == 2 and option is best:
            return self.why(best, options[1])
        if len(options) == 1:
            rest = Message("It is the only card that you may play.")
        elif option is best:
            rest = Message("Your other cards do about as well.")
        else:
            rest = Message("It does about as well as the best card.")
        return together(about.now(option.move).reason, Reason(rest))

    def why(self, option: Estimate, other: Estimate, with_verdict: bool = False) -> Reason:
        """Say what tells two moves apart. If little does, begin with the first of them."""
        about, (better, worse) = self.about, self.ranked(option, other)
        if self.is_close(better, worse):
            return self._close(option, other)
        verdict: Words = ""
        if with_verdict:
            said = _VERDICTS[self.view.bidding, option is better]
            verdict = said.filled(move=option.move.said, other=other.move.said)
        if isinstance(about, Reading):
            return together(Reason(verdict), about.contrast(better, worse, False))
        assert isinstance(better.move, Card) and isinstance(worse.move, Card)
        return Contrast(about, better.move, worse.move).pro(verdict)

    def _close(self, option: Estimate, other: Estimate) -> Reason:
        if isinstance(self.about, Reading):
            close = Message("It is a close thing: {move} does about as well as {other}.")
            return Reason(close.filled(move=option.move.said, other=other.move.said))
        assert isinstance(option.move, Card)
        close = Message("It is a close thing: {other} does about as well.")
        if self._are_alike(option, other):
            close = Message("{other} does the same job.")
        now = self.about.now(option.move)
        return together(now.reason, Reason(close.filled(other=other.move.said)))

    def why_not(self, better: Estimate, worse: Estimate) -> Reason:
        """Say what speaks against a move, without giving the better one away."""
        if isinstance(self.about, Reading):
            return self.about.contrast(better, worse, True)
        assert isinstance(better.move, Card) and isinstance(worse.move, Card)
        return Contrast(self.about, better.move, worse.move).con()

    def ranked(self, first: Estimate, second: Estimate) -> tuple[Estimate, Estimate]:
        rank = self.advice.options.index
        return (first, second) if rank(first) < rank(second) else (second, first)
