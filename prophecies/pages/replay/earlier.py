"""Notes whose moves have since been corrected or taken back. They stay in view until settled."""

from dataclasses import replace

from prophecies.core.events import Notes
from prophecies.core.messages import Message, Words, headed, series
from prophecies.core.rules import Audience
from prophecies.drawing.html import Content, Html, h
from prophecies.drawing.layout import comment_box, panel
from prophecies.pages.framework.controls import button
from prophecies.pages.replay.study import Study
from prophecies.records.notes import EARLIER, is_earlier, joined_comments, without
from prophecies.records.record import Record
from prophecies.tables.replay_line import ReplayLine


def earlier_notes(record: Record) -> list[tuple[int, int, int]]:
    """List each such note's line, as a fork and a choice, and its step."""
    return [
        (fork, choice, step)
        for fork, notes in enumerate(record.all_notes)
        for choice, line in enumerate(notes.lines)
        if is_earlier(line)
        for step, event in enumerate(line, fork + 1)
        if without(event.notes, EARLIER) != Notes()
    ]


class EarlierNotes:
    def __init__(self, study: Study) -> None:
        self._study = study
        self._record: Record | None = None
        self._lines: dict[tuple[int, int], ReplayLine] = {}
        self._places: list[tuple[int, int, int]] = []

    @property
    def is_open(self) -> bool:
        branches = self._study.branches
        return bool(branches) and is_earlier(self._study.line.events[branches[-1][0] :])

    def show_earlier(self, fork: int, choice: int, step: int) -> None:
        self._study.follow(((fork, choice),), step)

    def move_here(self, fork: int, choice: int, step: int) -> None:
        study, moves = self._study, self._lines[fork, choice].events[:step]
        with study.editing():
            way = study.record.way_to(moves, ((fork, choice),))
            if not way:  # another tab has been quicker
                return
            text = study.record.line(way)[step - 1].notes.comment
            record = study.record.annotated(way, step, lambda notes: replace(notes, comment=""))
            if not any(place[:2] == way[0] for place in earlier_notes(record)):
                record = record.with_line(way, ())
            record = record.annotated(
                (), study.step, lambda n: replace(n, comment=joined_comments(n.comment, text))
            )
            study.save(record, (), study.step)

    def draw(self) -> Content:
        study = self._study
        if self._record is not study.record:
            self._record, self._places = study.record, earlier_notes(study.record)
            self._lines = {
                way: ReplayLine(study.kit, study.rules, study.record, study.record.line((way,)))
                for way in {place[:2] for place in self._places}
            }
        about = Message(
            "Since then the moves were corrected or taken back, or hidden cards came to light."
        )
        return bool(self._places) and panel(
            Message.counted(
                "{count} note on the game as it was",
                "{count} notes on the game as it was",
                len(self._places),
            ),
            h("p.pp-soft.pp-small", about),
            h("ul", (self._item(*place) for place in self._places)),
            look=".pp-earlier",
        )

    def _item(self, fork: int, choice: int, step: int) -> Html:
        study, line = self._study, self._lines[fork, choice]
        notes, event = line.notes(step), line.events[step - 1]
        where: Words = line.moment(step, Audience.PUBLIC).label
        if event.seat is not None:
            where = series([where, study.record.names[event.seat]])
            if study.viewer in (Audience.ALL, event.seat):
                where = headed(where, line.said(step - 1, event.seat, event.move))
        side_lines = Message.counted("{count} side line", "{count} side lines", len(notes.lines))
        other = side_lines if notes.lines else Message("Your guess")
        movable = bool(notes.comment) and not study.branches
        return h(
            "li",
            h("b.pp-small", where),
            comment_box(notes.comment) or h("p.pp-soft", other),
            h(
                "div.pp-row.pp-small",
                button(Message("Show"), self.show_earlier, fork, choice, step),
                movable
                and button(Message("Move to this step"), self.move_here, fork, choice, step),
            ),
        )
