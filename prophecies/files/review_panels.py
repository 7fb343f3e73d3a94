"""Reviews in the order in which a player wants them: the key moments, the story, then the rest."""

from collections.abc import Iterator, Sequence
from typing import Any

from prophecies.core.messages import Message, Words, figure
from prophecies.drawing.html import Content, Html, h, marked_up, signal_button, table
from prophecies.drawing.layout import chart_box, fold, panel
from prophecies.drawing.theme import cube, initials
from prophecies.kit.board import Names
from prophecies.kit.coach import Report, ReviewedMove
from prophecies.kit.rated import RatedMove

_COSTLIEST = 3


def key_moments(reports: Sequence[Report[Any]], names: Names, step: int, last: int) -> Content:
    """Draw the turning point and the costliest decisions, each as a way to its position."""
    if not reports:
        return None
    mistakes = [(report, move) for report in reports for move in report.mistakes]
    # An old review's costs are in points, which do not compare with chances.
    mistakes.sort(key=lambda pair: (pair[1].best.win is None, -pair[1].cost))
    turn = _fullest(reports).turning_point
    turned = turn and _moment(
        [h("b", Message("The turning point")), h("span.pp-soft", turn.label)],
        turn.words,
        "jump",
        turn.key,
    )
    costliest = [_mistake(report, move, names, step) for report, move in mistakes[:_COSTLIEST]]
    caveats: list[Words] = [line for report in reports for line in report.missing[:1]]
    if any(0 < report.steps < last for report in reports):
        caveats.append(Message("The game has gone on since it was reviewed."))
    return panel(
        Message("Key moments"),
        (h("p.pp-soft.pp-small", line) for line in dict.fromkeys(caveats)),
        turned,
        costliest or h("p", Message("The coach found no mistake.")),
        look=".pp-moments",
    )


def _fullest(reports: Sequence[Report[Any]]) -> Report[Any]:
    """One review tells the game's story: the one that leaves out least."""
    return max(reports, key=lambda report: (len(report.parts), report.steps))


def _moment(heading: Content, words: Content, signal: str, to: int, is_now: bool = False) -> Html:
    return h(
        f"button.pp-moment.{signal}",
        h("span", heading),
        h("span", words),
        type="button",
        data_act=signal,
        data_arg=to,
        data_shows=".pp-prompt",
        aria_current="step" if is_now else None,
    )


def _mistake(report: Report[Any], move: ReviewedMove, names: Names, step: int) -> Html:
    played, best, seat = move.played, move.best, report.seat
    cost = Message("cost {cost:.2f} points", cost=max(move.cost, 0))
    if best.win is not None:
        cost = Message("wins {less:.0%}, not {more:.0%}", less=played.win, more=best.win)
    who = [cube(seat, initials(names)[seat]), h("bdi.pp-unseen", names[seat])]
    drawn = {"played": report.draw_move(played.move), "best": report.draw_move(best.move)}
    instead = marked_up(Message("{played} instead of {best}", **drawn))
    heading = [who, h("b", move.label), h("span.pp-cost", cost)]
    return _moment(heading, instead, "seek", move.step, move.step == step)


def in_full(reports: Sequence[Report[Any]], names: Names, view: Any) -> Iterator[Html]:
    """Draw the chart of the whole game, and below it each review, folded."""
    charts = _fullest(reports).slots.items() if reports else ()
    story = {slot: shown for slot, shown in charts if shown.is_of_whole_game}
    for slot, (chart, remarks, _) in story.items():
        box = chart_box(slot, chart.title, data_jump=True)
        yield panel(chart.title, box, remarks(view), look=".pp-story")
    for report in reports:
        others = (
            h(
                "div.pp-stack",
                h("h3", shown.chart.title),
                chart_box(slot, shown.chart.title, data_jump=True),
                shown.remarks(view),
            )
            for slot, shown in report.slots.items()
            if slot not in story
        )
        title = Message("Review of {name}", name=h("bdi", names[report.seat]))
        yield fold(
            f"review{report.seat}",
            [h("h3", marked_up(title)), h("span.pp-soft.pp-small", tally(report))],
            h("div.pp-two.pp-review", h("div.pp-stack", summary(report)), others),
        )


def tally(report: Report[Any]) -> Words:
    # Translators: This fills {decisions} in "{count} mistakes in {decisions}."
    decisions = Message.counted("{count} decision", "{count} decisions", len(report.moves))
    return Message.counted(
        "{count} mistake in {decisions}.",
        "{count} mistakes in {decisions}.",
        len(report.mistakes),
        decisions=decisions,
    )


def summary(report: Report[Any]) -> Content:
    """Draw every mistake, the costliest first, and where the points came from."""

    def signed(name: str, value: float) -> Message:
        return figure(value, "g") if name == names[-1] else figure(value + 0, "+.2f")

    def rated(each: RatedMove[str]) -> Content:
        worth = Message("{points:.2f} points", points=each.points)
        if each.win is not None:
            worth = Message("wins {share:.0%}", share=each.win)
        return [h("div", report.draw_move(each.move)), h("small.pp-soft", worth)]

    def link(move: ReviewedMove) -> Html:
        return signal_button(move.label, "seek", move.step, ".link", data_shows=".pp-prompt")

    names = list(next(iter(report.parts.values()), ()))
    parts: Iterator[list[Content]] = (
        [label, *(signed(*item) for item in part.items())] for label, part in report.parts.items()
    )
    mistakes = [[link(move), rated(move.played), rated(move.best)] for move in report.mistakes]
    return [
        (h("p.pp-alert", line) for line in report.missing),
        bool(mistakes)
        and h(
            "div.pp-mistakes",
            table(
                [
                    Message("When"),
                    Message.within("the move that was made", "Played"),
                    Message("Better"),
                ],
                mistakes,
            ),
        ),
        bool(names) and table(["", *report.parts_head], parts),
        bool(names) and h("p.pp-soft.pp-small", report.parts_key),
    ]
