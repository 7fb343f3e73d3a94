"""The coach beside a game: odds, a hint, and a second chance after a blunder."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any, NamedTuple

from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Content, Html, flags, h
from prophecies.kit import AnyKit
from prophecies.kit.board import Names, Picks
from prophecies.kit.coach import Comparison, failure_words
from prophecies.kit.rated import RatedMove, rating_of
from prophecies.pages.framework.controls import button
from prophecies.tables.jobs import AtOnce, BackgroundJob
from prophecies.tables.picker import Picked

_SHOWN = 3
_THINKING = "The coach is thinking…"


class Blunder(NamedTuple):
    """What a move throws away, and why. Neither names the better move."""

    warning: Words
    reason: Words


class Adviser:
    """Advises one seat, from its view. `turn` names the decision that is to be made."""

    def __init__(self, kit: AnyKit, workers: Executor) -> None:
        self.kit = kit
        hinter = AtOnce() if kit.bots.hints in kit.bots.quick else workers
        self._job: BackgroundJob[Sequence[RatedMove[Any]]] = BackgroundJob(hinter)
        self._watch: BackgroundJob[Comparison] = BackgroundJob(workers)
        self._hinted: object = None  # the turn for which a hint was asked
        self._watched: tuple[object, int] | None = None  # a turn, and a hint's rank
        self.made: Html | None = None  # the odds after the last move, shown until the next turn

    def think(self, turn: object, view: Any, names: Names) -> None:
        self._job.ask(turn, self.kit.bots.hints, view, names)
        hints, watched = self.hints(turn), self._watched
        if self.kit.coach and hints and watched and watched[0] == turn:
            moves = str(hints[0].move), str(hints[watched[1]].move)
            self._watch.ask(watched, self.kit.coach.compare, view, names, *moves)
        else:
            self._watch.drop()

    def rest(self) -> None:
        """Advice that nobody awaits must not hold up a bot, and one that failed is asked anew."""
        self._job.drop()
        self._watch.drop()

    def is_thinking(self, turn: object) -> bool:
        watched = self._watch.key
        return self.hints(turn) is None or bool(watched and not self._watch.ready(watched))

    def hint(self) -> None:
        self._hinted = self._job.key

    def watch(self, rank: int) -> None:
        asked = (self._job.key, rank)
        self._watched = None if asked == self._watched else asked

    def hints(self, turn: object) -> Sequence[RatedMove[Any]] | None:
        """A coach that fails has none, so that no fault of its own holds up a move."""
        found = self._job.found(turn, failure_words)
        return () if isinstance(found, str) else found

    def note(self, turn: object, view: Any, move: Any) -> None:
        own = rating_of(self.hints(turn) or (), move)
        self.made = self.kit.coach.odds(view, [own], ()) if own and self.kit.coach else None

    def blunder(self, turn: object, picked: Picked) -> Blunder | None:
        hints = self.hints(turn) or ()
        if not ((own := rating_of(hints, picked.move)) and own.blunder):
            return None
        if own.win is None:
            warning = Message("{move} is a blunder.", move=picked.words)
            return Blunder(warning, Message("There is a better choice."))
        drop = "{move} cuts your chance of winning from {best:.0%} to {own:.0%}."
        return Blunder(Message(drop, move=picked.words, best=hints[0].win, own=own.win), own.reason)

    def draw(self, turn: object, view: Any, picks: Picks, names: Names) -> Content:
        """Draw the advice. `turn` is None while the seat has nothing to decide."""
        if turn is None:
            return self.made or h("p.pp-soft.pp-small", "Advice comes on your turn.")
        coach, hints = self.kit.coach, self.hints(turn)
        if hints is None:
            wait = coach.waiting_words(_THINKING) if coach else _THINKING
            return h("p.pp-soft.pp-small", wait, role="status")
        if not hints:
            trouble = self._job.found(turn, failure_words)
            return h("p.pp-soft.pp-small", str(trouble or "The coach has nothing to say here."))
        odds = coach.odds(view, hints, picks) if coach else None
        if self._hinted != turn:
            return [odds, button("Hint", self.hint, data_key="h")]
        ranks = list(range(min(len(hints), _SHOWN)))
        if coach and hints[ranks[-1]].right:  # the best is explained against the first mistake
            ranks[-1] = next((n for n, hint in enumerate(hints) if not hint.right), ranks[-1])
        lines = (self._line(turn, view, names, hints, n) for n in dict.fromkeys(ranks))
        return [odds, h("ol.pp-hints", lines, aria_live="polite")]

    def _line(
        self, turn: object, view: Any, names: Names, hints: Sequence[RatedMove[Any]], rank: int
    ) -> Html:
        coach, hint = self.kit.coach, hints[rank]
        look = flags(good=hint.right)
        if not coach:
            said = self.kit.board.say(view, hint.move, names)
            is_new = all(hint.reason != earlier.reason for earlier in hints[:rank])
            reason = hint.reason if hint.beside is None else hint.beside
            return h("li", h(f"b{look}", said), is_new and reason and h("p", reason))
        is_watched = self._watched == (turn, rank)
        watch = rank > 0 and button(
            "Watch both", self.watch, rank, look=".link.pp-small", aria_expanded=is_watched
        )
        worth = Message("wins {win:.0%} of games", win=hint.win)
        if {round(each.win or 0, 2) for each in hints} in ({0}, {1}):  # so points decide
            worth = Message("scores about {points:.1f} this round", points=hint.points)
        wins = h("span.pp-soft.pp-small", worth)
        # Moves that are as good as the best are good for much the same reasons.
        reason = "About as good." if rank and hint.right else hint.reason
        return h(
            "li",
            h("div.pp-row", h(f"b{look}", coach.draw_move(str(hint.move))), wins),
            h("p", reason, " ", watch),
            is_watched and self._both(),
        )

    def _both(self) -> Html:
        found = self._watch.found(self._watched, failure_words)
        if found is None:
            return h("p.pp-soft.pp-small", _THINKING, role="status")
        return h("p.pp-alert", found) if isinstance(found, str) else found.watch
