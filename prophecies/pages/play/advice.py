"""The coach beside a game: odds, a hint, and a second chance after a blunder."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any, NamedTuple

from prophecies.drawing.html import Content, Html, flags, h
from prophecies.kit import AnyKit
from prophecies.kit.board import Names, Picks
from prophecies.kit.coach import failure_words
from prophecies.kit.parts import Hint
from prophecies.pages.framework.component import button
from prophecies.tables.jobs import BackgroundJob
from prophecies.tables.picker import Picked

_SHOWN = 3
_THINKING = "The coach is thinking…"


class Blunder(NamedTuple):
    """What a move throws away, and why. Neither names the better move."""

    warning: str
    reason: str


class Adviser:
    """Advises one seat, from its view. `turn` names the decision that is to be made."""

    def __init__(self, kit: AnyKit, workers: Executor) -> None:
        self.kit = kit
        self._job: BackgroundJob[tuple[Sequence[Hint[Any]], str]] = BackgroundJob(workers)
        self._hinted: object = None  # the turn for which a hint was asked
        self._watched: tuple[object, int] | None = None  # a turn, and a hint's rank
        self._watch: Content = None
        self.made: Html | None = None  # the odds after the last move, shown until the next turn

    def think(self, turn: object, view: Any, names: Names) -> None:
        self._job.ask(turn, self._ask, view, names)

    def _ask(self, view: Any, names: Names) -> tuple[Sequence[Hint[Any]], str]:
        """Return the hints, or else why there are none. No fault here may hold up a move."""
        try:
            return self.kit.bots.hints(view, names), ""
        except Exception as error:
            return (), failure_words(error)

    def hint(self) -> None:
        self._hinted = self._job.key

    def watch(self, rank: int) -> None:
        asked = (self._job.key, rank)
        self._watched, self._watch = None if asked == self._watched else asked, None

    def hints(self, turn: object) -> Sequence[Hint[Any]] | None:
        return self._job.answer()[0] if self._job.ready(turn) else None

    def hint_on(self, turn: object, move: Any) -> Hint[Any] | None:
        return next((hint for hint in self.hints(turn) or () if hint.move == move), None)

    def note(self, turn: object, view: Any, move: Any) -> None:
        own = self.hint_on(turn, move)
        self.made = self.kit.coach.odds(view, [own], ()) if own and self.kit.coach else None

    def blunder(self, turn: object, picked: Picked) -> Blunder | None:
        hints, own = self.hints(turn), self.hint_on(turn, picked.move)
        if not (hints and own and own.blunder):
            return None
        if own.win is None:
            return Blunder(f"{picked.words} is a blunder.", "There is a better choice.")
        drop = f"from {hints[0].win:.0%} to {own.win:.0%}"
        return Blunder(f"{picked.words} cuts your chance of winning {drop}.", own.reason)

    def draw(self, turn: object, view: Any, picks: Picks, names: Names) -> Content:
        """Draw the advice. `turn` is None while the seat has nothing to decide."""
        if turn is None:
            return self.made or h("p.pp-soft.pp-small", "Advice comes on your turn.")
        coach, hints = self.kit.coach, self.hints(turn)
        if hints is None:
            wait = coach.waiting_words(_THINKING) if coach else _THINKING
            return h("p.pp-soft.pp-small", wait, role="status")
        if not hints:
            trouble = self._job.answer()[1]
            return h("p.pp-soft.pp-small", trouble or "The coach has nothing to say here.")
        odds = coach.odds(view, hints, picks) if coach else None
        if self._hinted != turn:
            return [odds, button("Hint", self.hint, data_key="h")]
        ranks = list(range(min(len(hints), _SHOWN)))
        if coach and hints[ranks[-1]].near_best:  # the best is explained against the first mistake
            ranks[-1] = next((n for n, hint in enumerate(hints) if not hint.near_best), ranks[-1])
        lines = (self._line(turn, view, names, hints, n) for n in dict.fromkeys(ranks))
        return [odds, h("ol.pp-hints", lines, aria_live="polite")]

    def _line(
        self, turn: object, view: Any, names: Names, hints: Sequence[Hint[Any]], rank: int
    ) -> Html:
        coach, hint = self.kit.coach, hints[rank]
        look, said = flags(good=hint.near_best), self.kit.board.say(view, hint.move, names)
        is_new = all(hint.reason != earlier.reason for earlier in hints[:rank])
        if not coach:
            reason = hint.reason if hint.beside is None else hint.beside
            return h("li", h(f"b{look}", said), is_new and reason and h("p", reason))
        is_watched = self._watched == (turn, rank)
        if is_watched and not self._watch:  # quick, since the coach has already thought
            try:
                self._watch = coach.compare(view, names, str(hints[0].move), str(hint.move)).watch
            except Exception as error:
                self._watch = h("p.pp-alert", failure_words(error))
        watch = rank > 0 and button(
            "Watch both", self.watch, rank, look=".link.pp-small", aria_expanded=is_watched
        )
        worth = f"wins {hint.win:.0%} of games"
        if {f"{each.win:.0%}" for each in hints} in ({"0%"}, {"100%"}):  # so points decide
            worth = f"scores about {hint.value:.1f} this round"
        wins = h("span.pp-soft.pp-small", worth)
        # Moves that are as good as the best are good for much the same reasons.
        reason = "About as good." if rank and hint.near_best else hint.reason
        return h(
            "li",
            h("div.pp-row", h(f"b{look}", coach.draw_move(str(hint.move))), wins),
            h("p", reason, " ", watch),
            is_watched and self._watch,
        )
