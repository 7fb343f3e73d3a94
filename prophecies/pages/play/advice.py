"""The coach beside a game: odds, a hint, and a second chance after a blunder."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any, NamedTuple

from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Content, Html, flags, h, marked_up
from prophecies.kit import AnyKit
from prophecies.kit.board import Names, Picks
from prophecies.kit.coach import THINKING, CoachKit, failure_words
from prophecies.kit.rated import RatedMove, rating_of
from prophecies.pages.framework.controls import button
from prophecies.pages.play.comparing import Comparing
from prophecies.tables.jobs import AtOnce, BackgroundJob
from prophecies.tables.picker import Picked

_SHOWN = 3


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
        self._comparing = Comparing(kit.coach, workers) if kit.coach else None
        self._hinted: object = None  # the turn for which a hint was asked
        self.made: Html | None = None  # the odds after the last move, shown until the next turn

    def think(self, turn: object, view: Any, names: Names) -> None:
        self._job.ask(turn, self.kit.bots.hints, view, names)
        if self._comparing:
            self._comparing.follow(turn, view, names)

    def rest(self) -> None:
        """Advice that nobody awaits must not hold up a bot, and one that failed is asked anew."""
        self._job.drop()
        if self._comparing:
            self._comparing.close()

    def is_thinking(self, turn: object) -> bool:
        return self.hints(turn) is None or bool(self._comparing and self._comparing.is_thinking)

    def hint(self) -> None:
        self._hinted = self._job.key

    def hints(self, turn: object) -> Sequence[RatedMove[Any]] | None:
        """A coach that fails has none, so that no fault of its own holds up a move."""
        found = self._job.found(turn, failure_words)
        return () if isinstance(found, Words) else found

    def note(self, turn: object, view: Any, move: Any) -> None:
        own = rating_of(self.hints(turn) or (), move)
        self.made = self.kit.coach.odds(view, [own], ()) if own and self.kit.coach else None

    def blunder(self, turn: object, picked: Picked) -> Blunder | None:
        hints = self.hints(turn) or ()
        if not ((own := rating_of(hints, picked.move)) and own.blunder):
            return None
        if own.win is None:
            warning = Message("{move} is a blunder.", move=picked.words)
            return Blunder(
                warning, own.reason if self.kit.coach else Message("There is a better choice.")
            )
        drop = Message("{move} cuts your chance of winning from {best:.0%} to {own:.0%}.")
        return Blunder(drop.filled(move=picked.words, best=hints[0].win, own=own.win), own.reason)

    def draw(self, turn: object, view: Any, picks: Picks, names: Names) -> Content:
        """Draw the advice. `turn` is None while the seat has nothing to decide."""
        if turn is None:
            return self.made or h("p.pp-soft.pp-small", Message("Advice comes on your turn."))
        coach, hints = self.kit.coach, self.hints(turn)
        if hints is None:
            wait = coach.waiting_words() if coach else THINKING
            return h("p.pp-soft.pp-small", wait, role="status")
        if not hints:
            trouble = self._job.found(turn, failure_words)
            nothing = Message("The coach has nothing to say here.")
            return h("p.pp-soft.pp-small", trouble if isinstance(trouble, Words) else nothing)
        odds = coach.odds(view, hints, picks) if coach else None
        if self._hinted != turn:
            return [odds, button(Message("Hint"), self.hint, data_key="h", data_shows=".pp-hints")]
        if not (coach and self._comparing):
            lines = (self._line(view, names, hints, rank) for rank in range(len(hints))[:_SHOWN])
            return h("ol.pp-hints", lines, aria_live="polite")
        moves = [each._replace(move=str(each.move)) for each in hints]
        best = h(
            "div.pp-stack",
            h(
                "b.good",
                marked_up(Message("Best: {move}", move=_drawn(coach, moves[0]))),
                data_id=moves[0].move,
            ),
            moves[0].picture.drawn() if moves[0].picture else None,
            h("p", moves[0].reason),
            aria_live="polite",
        )
        asked = self._comparing.draw(moves, self.kit.board.picked_move(view, picks))
        return [odds, h("div.pp-hints", best, asked)]

    def _line(self, view: Any, names: Names, hints: Sequence[RatedMove[Any]], rank: int) -> Html:
        hint = hints[rank]
        said = self.kit.board.say(view, hint.move, names)
        is_new = all(hint.reason != earlier.reason for earlier in hints[:rank])
        reason = hint.reason if hint.beside is None else hint.beside
        return h("li", h(f"b{flags(good=hint.right)}", said), is_new and reason and h("p", reason))


def _drawn(coach: CoachKit[Any, Any], best: RatedMove[str]) -> Words:
    """A picture shows the move already."""
    return coach.say_move(best.move) if best.picture else coach.draw_move(best.move)
