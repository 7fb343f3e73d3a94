"""One step of a replay for one viewer, as the live page and the exported file both draw it."""

from prophecies.core.messages import Message, paragraph
from prophecies.core.rules import Viewer
from prophecies.drawing.html import Content, Html, flags, h, marked_up
from prophecies.drawing.layout import GUESSED, comment_box, fold, panel, stage
from prophecies.files.review_panels import in_full, key_moments
from prophecies.kit.board import Scene
from prophecies.kit.coach import review_words
from prophecies.tables.replay_line import ReplayLine


def told(line: ReplayLine, step: int, viewer: Viewer, first: int = 1) -> Html:
    """Draw what has just happened, and the comment. The first step on show has the game's too."""
    kit, record = line.kit, line.record
    return h(
        "div.pp-told",
        kit.engine.is_filled_in(line.view(step, viewer)) and h("p.pp-guessed", GUESSED),
        h("p.pp-news", paragraph(*line.news(step, viewer))),
        step == first == 1 and comment_box(record.notes.comment),
        comment_box(line.notes(step).comment),
        (
            h(
                "p.pp-comment",
                _coach_on(record.names[seat], review_words(move, kit.coach.draw_move)),
            )
            for seat, move in line.reviewed(step, viewer)
            if kit.coach
        ),
        data_id=f"told{step}",  # so that each step's words begin unscrolled
    )


def _coach_on(name: str, verdict: Message) -> Html:
    return marked_up(Message("Coach, on {name}: {verdict}", name=name, verdict=verdict))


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
    recap, reports = kit.board.recap(view, record.names), line.reports(viewer)
    charts = [chart.panel(data_jump=True) for chart in kit.stats.charts]
    below: Content = charts[1:]
    if reports:
        folded = fold("charts", h("h3", Message("More charts")), h("div.pp-charts", charts))
        below = [*in_full(reports, record.names, view), folded]
    return stage(
        [h("b", kit.board.moment(view).label), h("span", kit.board.prompt(view, scene))],
        [kit.board.draw(view, scene), recap and recap.drawn()],
        [
            controls,
            panel("", notes, look=".pp-notes"),
            alert,
            key_moments(reports, record.names, step, line.last) or charts[0],
            more,
        ],
        below,
        look=flags(watch=True, recapped=recap),
    )
