"""One step of a replay for one viewer, as the live page and the exported file both draw it."""

from collections.abc import Iterator
from typing import Any

from prophecies.core.rules import Viewer
from prophecies.drawing.html import Content, Html, h, marked_up
from prophecies.drawing.layout import (
    GUESSED,
    chart_box,
    comment_box,
    panel,
    stage,
)
from prophecies.kit.board import Scene
from prophecies.kit.coach import review_words, summary
from prophecies.tables.replay_line import ReplayLine


def _reviews(line: ReplayLine, view: Any, viewer: Viewer) -> Iterator[Html]:
    for report in line.reports(viewer):
        if isinstance(report, str):
            yield h("p.pp-alert", report)
            continue
        name = line.record.names[report.seat]
        yield panel(f"Review of {name}", summary(report), look=".pp-review")
        for slot, (chart, remarks) in reversed(report.slots.items()):
            box = chart_box(slot, chart.title, data_jump=True)
            yield panel(chart.title, box, remarks(view), look=".pp-review")


def told(line: ReplayLine, step: int, viewer: Viewer, first: int = 1) -> Html:
    """Draw what has just happened, and the comment. The first step on show has the game's too."""
    kit, record = line.kit, line.record
    return h(
        "div.pp-told",
        kit.engine.is_filled_in(line.view(step, viewer)) and h("p.pp-guessed", GUESSED),
        h("p.pp-news", " ".join(line.news(step, viewer))),
        step == first == 1 and comment_box(record.notes.comment),
        comment_box(line.notes(step).comment),
        (
            h(
                "p.pp-comment",
                f"Coach, on {record.names[seat]}: ",
                marked_up(review_words(move, kit.coach.draw_move)),
            )
            for seat, move in line.reviewed(step, viewer)
            if kit.coach
        ),
        data_id=f"told{step}",  # so that each step's words begin unscrolled
    )


def watched(
    line: ReplayLine,
    step: int,
    viewer: Viewer,
    controls: Content,
    notes: Content,
    more: Content = None,
    alert: Content = None,
) -> Html:
    """Draw the board, with the controls and notes beside it, and room for the charts."""
    kit, record = line.kit, line.record
    view, scene = line.view(step, viewer), Scene(record.names)
    recap = kit.board.recap(view, record.names)
    return stage(
        [h("b", kit.board.moment(view).label), h("span", kit.board.prompt(view, scene))],
        [kit.board.draw(view, scene), recap and recap.drawn()],
        [
            controls,
            panel("", notes, look=".pp-notes"),
            alert,
            kit.stats.charts[0].panel(data_jump=True),
            more,
        ],
        [
            *_reviews(line, view, viewer),
            *(c.panel(data_jump=True) for c in kit.stats.charts[1:]),
        ],
        look=".watch",
    )
