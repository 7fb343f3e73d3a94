"""Stepping through a game that has been played."""

from collections.abc import Sequence
from typing import Any

from prophecies.core.events import Line, Notes, states_along
from prophecies.core.messages import Message, Words
from prophecies.core.rules import AnyRules, Seat, Viewer, Waiting
from prophecies.kit import AnyKit
from prophecies.kit.board import Moment
from prophecies.kit.coach import Report, ReviewedMove, reports_for
from prophecies.kit.parts import chart_data
from prophecies.records.notes import is_earlier
from prophecies.records.record import Record


def step_at(keys: Sequence[int], key: int) -> int:
    """Find the step whose moment has this key, or else the latest one before it."""
    return keys.index(max((found for found in keys if found <= key), default=keys[0]))


class ReplayLine:
    """One line of a record, with its positions worked out once so that any step is quick."""

    def __init__(self, kit: AnyKit, rules: AnyRules, record: Record, events: Line) -> None:
        self.kit, self.rules, self.record, self.events = kit, rules, record, events
        self.states = states_along(rules, events)
        self.noted = [
            step
            for step, event in enumerate(events, 1)
            if event.notes.comment or not all(map(is_earlier, event.notes.lines))
        ]
        self._reports: dict[Viewer, list[Report[Any] | Words]] = {}

    @property
    def last(self) -> int:
        return len(self.events)

    def view(self, step: int, viewer: Viewer) -> Any:
        return self.rules.view(self.states[step], viewer)

    def moment(self, step: int, viewer: Viewer) -> Moment:
        return self.kit.board.moment(self.view(step, viewer))

    def stop(self, step: int, length: int, way: int, viewer: Viewer) -> int:
        """Return the next stop, forwards or backwards, for strides of this length."""
        step += way
        while 1 < step < self.last and self.moment(step, viewer).stride < length:
            step += way
        return step

    def notes(self, step: int) -> Notes:
        return self.events[step - 1].notes if step else self.record.notes

    def reports(self, viewer: Viewer) -> list[Report[Any]]:
        """Return the reviews that a viewer may read. They are of the main line only."""
        if viewer not in self._reports:
            is_main = self.events is self.record.events
            self._reports[viewer] = reports_for(self.kit, self.record, viewer) if is_main else []
        return [found for found in self._reports[viewer] if isinstance(found, Report)]

    def unshown_reviews(self, viewer: Viewer) -> list[Words]:
        """Say what is wrong with each stored review that is damaged, or of another game."""
        self.reports(viewer)
        return [found for found in self._reports[viewer] if not isinstance(found, Report)]

    def reviewed(self, step: int, viewer: Viewer) -> list[tuple[Seat, ReviewedMove]]:
        """Return the coach's word on the move that was made next."""
        reports = self.reports(viewer)
        return [(r.seat, move) for r in reports for move in r.moves if move.step == step]

    def charts(self, step: int, viewer: Viewer) -> dict[str, Any]:
        """Return the data for every chart that `watched` leaves room for."""
        view = self.view(step, viewer)
        charts = chart_data(self.kit.stats.charts, view, self.record.names)
        for report in self.reports(viewer):
            for slot, shown in report.slots.items():
                (charts[slot],) = chart_data([shown.chart], view, self.record.names).values()
        return charts

    def said(self, step: int, seat: Seat, notation: str) -> Words:
        """Put a move that a seat could make after `step` events into the players' words."""
        view = self.view(step, seat)
        found = (move for move in self.rules.moves(view) if str(move) == notation)
        said = (self.kit.board.say(view, move, self.record.names) for move in found)
        # A card of a guessed hand is none of the view's moves.
        return next(said, self.kit.coach.say_move(notation) if self.kit.coach else notation)

    def has_choice(self, step: int, seat: Seat) -> bool:
        """A forced move is no choice."""
        return len(self.rules.moves(self.view(step, seat))) > 1

    def choosers(self, step: int) -> list[Seat]:
        """List the seats that have a real choice after `step` events."""
        turn = self.rules.turn(self.states[step])
        seats = turn.seats if isinstance(turn, Waiting) else ()
        return [seat for seat in seats if self.has_choice(step, seat)]

    def line_label(self, step: int, line: Line) -> Words:
        if is_earlier(line):
            return Message("The game as it was")
        for event in line:
            if event.seat is not None:
                move = self.said(step, event.seat, event.move)
                return Message(
                    "Side line, {name}: {move}", name=self.record.names[event.seat], move=move
                )
        return Message("Side line, another deal")

    def news(self, step: int, viewer: Viewer) -> Sequence[Words]:
        if not step:
            return []
        before, after = self.view(step - 1, viewer), self.view(step, viewer)
        return self.kit.board.news(before, after, self.record.names)
