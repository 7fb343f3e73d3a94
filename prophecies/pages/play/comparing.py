"""Asking the coach about any move against any other, in a game or in its review."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from typing import Any

from prophecies.core.messages import Message, figure
from prophecies.drawing.html import Content, Html, flags, h, table
from prophecies.kit.board import Names
from prophecies.kit.coach import CoachKit, Comparison, failure_words
from prophecies.kit.rated import Ratings
from prophecies.pages.framework.controls import button, select
from prophecies.tables.jobs import BackgroundJob

FEW = 10  # so many moves each get a button
_FIGURES_SHOWN = 5
_MOVE = Message.within("a bid or a card that is played", "Move")
_ANSWER = ".pp-comparing > :last-child"


class Comparing:
    """Call `follow` before each drawing. A new decision closes all that was open."""

    def __init__(self, coach: CoachKit[Any, Any], workers: Executor) -> None:
        self._coach = coach
        self._job: BackgroundJob[Comparison] = BackgroundJob(workers)
        self.close()

    def close(self) -> None:
        self._job.drop()
        self._decision: object = None
        self._pair: tuple[str, str] | None = None
        self._is_watching = self._shows_figures = False

    def follow(self, decision: object, view: Any, names: Names) -> None:
        if decision != self._decision:
            self.close()
            self._decision = decision
        if self._pair:
            self._job.ask(self._pair, self._coach.compare, view, names, *self._pair)

    @property
    def is_thinking(self) -> bool:
        return self._pair is not None and not self._job.ready(self._pair)

    @property
    def picture(self) -> Html | None:
        found = self._job.found(self._pair, failure_words)
        return found.picture.drawn() if isinstance(found, Comparison) and found.picture else None

    def compare(self, move: str, other: str) -> None:
        self._pair = None if self._pair == (move, other) else (move, other)

    def first_move(self, move: str) -> None:
        if pair := self._pair:
            self._pair = move, pair[0] if move == pair[1] else pair[1]

    def second_move(self, move: str) -> None:
        if pair := self._pair:
            self._pair = pair[1] if move == pair[0] else pair[0], move

    def watch_both(self) -> None:
        self._is_watching = not self._is_watching

    def figures(self) -> None:
        self._shows_figures = not self._shows_figures

    def draw(self, moves: Ratings, own: str | None = None) -> Html:
        """`own` is the move that the learner has made, or is about to."""
        best, others = moves[0].move, [each.move for each in moves[1:]]

        def ask(label: Content, move: str) -> Html:
            is_on = self._pair == (move, best)
            return button(label, self.compare, move, best, aria_pressed=is_on, data_shows=_ANSWER)

        if len(moves) <= FEW:
            asks = [ask(self._coach.draw_move(move), move) for move in others]
        else:
            asks = [ask(self._coach.say_move(own), own)] if own and own in others else []
            another = Message.within("a button after “Why not…”, for another bid", "another")
            asks.append(ask(another, next(move for move in others if move != own)))
        is_open = self._shows_figures
        figures = button(
            Message.within("a table of numbers", "Figures"),
            self.figures,
            look=".link",
            aria_expanded=is_open,
        )
        return h(
            "div.pp-stack.pp-comparing",
            h("div.pp-row", bool(asks) and h("span", Message("Why not…")), asks, figures),
            is_open and figures_table(self._coach, moves, (own, *(self._pair or ()))),
            self._pair and self._compared(moves, *self._pair),
        )

    def _compared(self, moves: Ratings, first: str, second: str) -> Content:
        listed = [each.move for each in moves]
        # Among many moves, one's own is found by what it is, and not by its rank.
        named = {
            m: self._coach.say_move(m) for m in (listed if len(listed) <= FEW else sorted(listed))
        }
        choice = h(
            "div.pp-row",
            select(_MOVE, named, first, self.first_move),
            Message.within("between two moves that are compared", "against"),
            select(Message("Other move"), named, second, self.second_move),
        )
        found = self._job.found(self._pair, failure_words)
        if not isinstance(found, Comparison):
            wait = found or self._coach.waiting_words()
            return [h("p.pp-alert" if found else "p.pp-soft", wait, role="status"), choice]
        is_open = self._is_watching
        watch = button(
            Message("Watch both"),
            self.watch_both,
            look=".link",
            aria_expanded=is_open,
            data_shows=_ANSWER,
        )
        why = h("p", found.why, " ", watch, role="status")
        return [why, choice, is_open and found.watch.drawn()]


def figures_table(coach: CoachKit[Any, Any], moves: Ratings, also: Sequence[str | None]) -> Html:
    """List the best moves, and those that the learner has tried."""
    header = [_MOVE, Message("Wins the game"), Message("Points this round")]
    by_wins = moves[0].win is not None
    rows: Iterator[list[Content]] = (
        [
            h(f"span{flags(good=each.right)}", coach.draw_move(each.move)),
            figure(each.win or 0, ".0%"),
            figure(each.points or 0, ".1f"),
        ]
        for rank, each in enumerate(moves)
        if rank < _FIGURES_SHOWN or each.move in also
    )
    return table(header, rows) if by_wins else table(header[::2], (row[::2] for row in rows))
