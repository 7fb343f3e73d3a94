"""One step of a replay, for one viewer."""

from collections.abc import Sequence
from typing import Any

from prophecies.core.rules import AnyRules, Viewer
from prophecies.drawing.html import Content, Html, h
from prophecies.drawing.kit import Kit, Moment, Scene
from prophecies.drawing.layout import GUESSED, chart_panel, comment_box, panel, stage
from prophecies.records.record import Line, Notes, Record
from prophecies.records.timeline import states_along


class Course:
    """One line of a record, with its positions worked out once so that any step is quick."""

    def __init__(self, kit: Kit, rules: AnyRules, record: Record, events: Line) -> None:
        self.kit, self.rules, self.record, self.events = kit, rules, record, events
        self.states = states_along(rules, events)

    @property
    def last(self) -> int:
        return len(self.events)

    def view(self, step: int, viewer: Viewer) -> Any:
        return self.rules.view(self.states[step], viewer)

    def moment(self, step: int, viewer: Viewer) -> Moment:
        return self.kit.moment(self.view(step, viewer))

    def notes(self, step: int) -> Notes:
        return self.events[step - 1].notes if step else self.record.notes

    def news(self, step: int, viewer: Viewer) -> list[str]:
        if not step:
            return []
        before, after = self.view(step - 1, viewer), self.view(step, viewer)
        return self.kit.news(before, after, self.record.names)


def line_label(line: Line, names: Sequence[str]) -> str:
    first = next((event for event in line if event.seat is not None), None)
    return (
        "Another deal"
        if first is None or first.seat is None
        else f"{names[first.seat]}: {first.move}"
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
        [kit.board(view, scene), recap and h("div.pp-recap", h("h2", recap.title), recap.body)],
        [
            controls,
            panel(
                "",
                kit.is_guess(view) and h("p.pp-guessed", GUESSED),
                h("p.pp-news", " ".join(course.news(step, viewer))),
                opening,
                comment_box(course.notes(step).comment),
                notes,
                look=".pp-notes",
            ),
            chart_panel(kit.charts[0], data_jump=True),
            more,
        ],
        [chart_panel(chart, data_jump=True) for chart in kit.charts[1:]],
        look=".watch",
    )
