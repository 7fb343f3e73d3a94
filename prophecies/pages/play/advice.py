"""The coach beside a game: odds, a hint, and a second chance after a blunder."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Any

from prophecies.core.errors import PropheciesError
from prophecies.core.words import sentence
from prophecies.drawing.html import Content, Html, h
from prophecies.kit import AnyKit
from prophecies.kit.board import Names, Picks
from prophecies.kit.parts import Hint
from prophecies.pages.framework.component import button
from prophecies.tables.jobs import BackgroundJob
from prophecies.tables.picker import Picked

_SHOWN = 3
_SLOW = "The coach is thinking. The first time on a computer, that takes up to a minute."


class Adviser:
    """Advises one seat, from its view. `turn` names the decision that is to be made."""

    def __init__(
        self, kit: AnyKit, workers: Executor, done: Callable[[], None] | None = None
    ) -> None:
        self.kit = kit
        self._job: BackgroundJob[Sequence[Hint[Any]]] = BackgroundJob(workers, done)
        self._hinted: object = None  # the turn for which a hint was asked
        self.made: Html | None = None  # the odds after the last move, shown until the next turn

    def think(self, turn: object, view: Any, names: Names) -> None:
        self._job.ask(turn, self.kit.bots.hints, view, names)

    def hint(self) -> None:
        self._hinted = self._job.key

    def hints(self, turn: object) -> Sequence[Hint[Any]] | None:
        if not self._job.ready(turn):
            return None
        try:
            return self._job.answer()
        except PropheciesError:  # such as a hand that is not fully known
            return ()

    def note(self, turn: object, view: Any, move: Any) -> None:
        own = [hint for hint in self.hints(turn) or () if hint.move == move]
        self.made = self.kit.coach.odds(view, own, ()) if own and self.kit.coach else None

    def blunder(self, turn: object, picked: Picked) -> str:
        """Say what a move throws away, if it is a blunder, without naming the better one."""
        hints = self.hints(turn) or ()
        for hint in hints:
            if hint.move == picked.move and hint.blunder:
                cost = (hints[0].value or 0) - (hint.value or 0)
                return (
                    f"{picked.words} gives away about {cost:.1f} points. There is a better choice."
                )
        return ""

    def draw(self, turn: object, view: Any, picks: Picks, names: Names) -> Content:
        """Draw the advice. `turn` is None while the seat has nothing to decide."""
        if turn is None:
            return self.made or h("p.pp-soft.pp-small", "Advice comes on your turn.")
        hints = self.hints(turn)
        if hints is None:
            return h("p.pp-soft.pp-small", _SLOW, role="status")
        if not hints:
            return h("p.pp-soft.pp-small", "The coach has nothing to say here.")
        odds = self.kit.coach.odds(view, hints, picks) if self.kit.coach else None
        if self._hinted != turn:
            return [odds, button("Hint", self.hint, data_key="h")]
        # Bids that are close rest on the same facts, which are worth reading once.
        facts = [set(re.findall(r"\w+", hint.reason)) for hint in hints[:_SHOWN]]
        lines = (
            _line(hints[n], self.kit.board.say(view, hints[n].move, names), words not in facts[:n])
            for n, words in enumerate(facts)
        )
        return [odds, h("ol.pp-hints", lines, aria_live="polite")]


def _line(hint: Hint[Any], said: str, explained: bool) -> Html:
    worth = hint.value is not None and h(
        "span.pp-soft", f" {hint.value:.2f} points", bool(hint.error) and f" ± {hint.error:.2f}"
    )
    reason = hint.reason.removeprefix(said).lstrip(".,: ") if hint.value is None else hint.reason
    return h(
        "li",
        h("b.good" if hint.near_best else "b", said),
        worth,
        explained and reason and h("p", sentence(reason)),
    )
