"""One step of a replay, for one viewer."""

from collections.abc import Iterator
from typing import Any

from prophecies.core.rules import AnyRules, Seat, Viewer
from prophecies.core.words import isolated
from prophecies.drawing.html import Content, Html, h
from prophecies.drawing.layout import (
    GUESSED,
    chart_box,
    chart_data,
    chart_panel,
    comment_box,
    panel,
    recap_box,
    stage,
)
from prophecies.kit.coach import Report, Verdict, reports_for, summary, verdict_words
from prophecies.kit.parts import Kit, Moment, Scene
from prophecies.records.record import Line, Notes, Record
from prophecies.records.timeline import states_along


class Course:
    """One line of a record, with its positions worked out once so that any step is quick."""

    def __init__(self, kit: Kit, rules: AnyRules, record: Record, events: Line) -> None:
        self.kit, self.rules, self.record, self.events = kit, rules, record, events
        self.states = states_along(rules, events)
        self.noted = [n for n, e in enumerate(events, 1) if e.notes.comment or e.notes.lines]
        self._reports: dict[Viewer, list[Report | str]] = {}

    @property
    def last(self) -> int:
        return len(self.events)

    def view(self, step: int, viewer: Viewer) -> Any:
        return self.rules.view(self.states[step], viewer)

    def moment(self, step: int, viewer: Viewer) -> Moment:
        return self.kit.moment(self.view(step, viewer))

    def stop(self, step: int, length: int, way: int, viewer: Viewer) -> int:
        """Return the next stop, forwards or backwards, for strides of this length."""
        step += way
        while 1 < step < self.last and self.moment(step, viewer).stride < length:
            step += way
        return step

    def notes(self, step: int) -> Notes:
        return self.events[step - 1].notes if step else self.record.notes

    def reports(self, viewer: Viewer) -> list[Report | str]:
        """Return the reviews that a viewer may read. They are of the main line only."""
        if viewer not in self._reports:
            coach = self.kit.coach if self.events is self.record.events else None
            self._reports[viewer] = reports_for(coach, self.record, viewer)
        return self._reports[viewer]

    def verdicts(self, step: int, viewer: Viewer) -> list[tuple[Seat, Verdict]]:
        """Return the coach's word on the move that was made next."""
        reports = (report for report in self.reports(viewer) if isinstance(report, Report))
        return [
            (r.seat, verdict) for r in reports for verdict in r.verdicts if verdict.step == step
        ]

    def charts(self, step: int, viewer: Viewer) -> dict[str, Any]:
        """Return the data for every chart that `watched` leaves room for."""
        view = self.view(step, viewer)
        charts = chart_data(self.kit.charts, view, self.record.names)
        for report in self.reports(viewer):
            if isinstance(report, Report):
                charts[f"chances{report.seat}"] = {
                    "spec": "chances",
                    "data": report.chances(view)[1],
                }
        return charts

    def said(self, step: int, seat: Seat, notation: str) -> str:
        """Put a move that a seat could make after `step` events into the players' words."""
        view = self.view(step, seat)
        found = (move for move in self.rules.moves(view) if str(move) == notation)
        return next((self.kit.say(view, move, self.record.names) for move in found), notation)

    def line_label(self, step: int, line: Line) -> str:
        for event in line:
            if event.seat is not None:
                move = self.said(step, event.seat, event.move)
                return f"Side line, {self.record.names[event.seat]}: {move}"
        return "Side line, another deal"

    def news(self, step: int, viewer: Viewer) -> list[str]:
        if not step:
            return []
        before, after = self.view(step - 1, viewer), self.view(step, viewer)
        return self.kit.news(before, after, isolated(self.record.names))


def _reviews(course: Course, view: Any, viewer: Viewer) -> Iterator[Html]:
    for report in course.reports(viewer):
        if isinstance(report, str):
            yield h("p.pp-alert", report)
            continue
        name = course.record.names[report.seat]
        yield panel(f"Review of {name}", summary(report), look=".pp-review")
        box = chart_box(f"chances{report.seat}", "Chances", data_jump=True)
        yield panel(
            f"Chances, as {name} could judge them", box, report.chances(view)[0], look=".pp-review"
        )


def watched(
    course: Course,
    step: int,
    viewer: Viewer,
    controls: Content,
    notes: Content,
    more: Content = None,
) -> Html:
    """Draw the board, what has just happened, the comment, and room for the charts."""
    kit, record = course.kit, course.record
    view, scene = course.view(step, viewer), Scene(record.names)
    recap = kit.recap(view, record.names)
    opening = step == 1 and comment_box(record.notes.comment)  # the empty table is not shown
    return stage(
        [h("b", kit.moment(view).label), h("span", kit.prompt(view, scene))],
        [kit.board(view, scene), recap and recap_box(recap)],
        [
            controls,
            panel(
                "",
                kit.is_guess(view) and h("p.pp-guessed", GUESSED),
                h("p.pp-news", " ".join(course.news(step, viewer))),
                opening,
                comment_box(course.notes(step).comment),
                (
                    h("p.pp-comment", f"Coach, on {record.names[seat]}: {verdict_words(verdict)}")
                    for seat, verdict in course.verdicts(step, viewer)
                ),
                notes,
                look=".pp-notes",
            ),
            chart_panel(kit.charts[0], data_jump=True),
            more,
        ],
        [
            *_reviews(course, view, viewer),
            *(chart_panel(c, data_jump=True) for c in kit.charts[1:]),
        ],
        look=".watch",
    )
