"""Stepping through a game, commenting on it and sharing it."""

import re
from collections.abc import Callable
from dataclasses import replace

from prophecies import catalog
from prophecies.core.errors import PropheciesError
from prophecies.core.rules import Audience
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Signal, h
from prophecies.drawing.layout import panel, transport, viewer_options
from prophecies.files import formats
from prophecies.files.replay_step import watched
from prophecies.pages.context import Context
from prophecies.pages.framework.component import (
    Action,
    button,
    go_button,
    labelled,
    on_numbers,
    select,
)
from prophecies.pages.framework.page import Download, Frame, Page
from prophecies.pages.replay.entry import EntryPage
from prophecies.pages.replay.guess import GuessPage, guess_remarks
from prophecies.pages.replay.review import Reviewing
from prophecies.pages.replay.study import Study, StudyPage
from prophecies.pages.replay.what_if import WhatIfPage
from prophecies.records.limits import MAX_COMMENT
from prophecies.tables.jobs import POLL_MS
from prophecies.tables.library import PLAYED, Saved

_AUTOPLAY_MS = 900
_READING_MS_PER_LETTER = 45
_SLIPS_SHOWN = 50


class ReplayPage(StudyPage):
    def __init__(
        self, context: Context, study: Study, sheet: formats.FoundSheet | None = None
    ) -> None:
        """`sheet` is an uploaded score sheet with slips, for mending."""
        self._context, self.study, self.kit, self.sheet = context, study, study.kit, sheet
        self.playing = False
        self.editing = False
        self.reviewing = Reviewing(study, self, context.workers)

    def back(self, length: int) -> None:
        self.playing = False
        self.study.stride(length, -1)

    def autoplay(self, _: int) -> None:
        self.playing = not self.playing
        if self.playing and self.study.step == self.study.line.last:
            self.study.seek(1)

    def tick(self, number: int) -> None:
        self.reviewing.collect()
        if self.playing and number == self.study.step:
            self.study.stride(0)

    def next_note(self) -> None:
        self.study.seek(self._next_note() or self.study.step)

    def edit(self) -> None:
        self.playing = False
        self.editing = True

    def cancel(self) -> None:
        self.editing = False

    def comment(self) -> None:
        """Like any other action, this has already kept the comment."""

    def leave(self, action: Action) -> None:
        if self.editing:
            self._keep_comment(action)

    def handle(self, action: Action, handler: Callable[[Action], object]) -> object:
        # Stepping away from a half-written comment keeps it.
        if not action.is_for(self.cancel) and not action.is_for(self.tick):
            self.leave(action)
        return handler(action)

    def _keep_comment(self, action: Action) -> None:
        study = self.study
        old = study.line.notes(study.step).comment
        text = action.fields.get("comment", old).strip()
        if text != old:
            if len(text) > MAX_COMMENT:
                raise PropheciesError(f"A comment can have at most {MAX_COMMENT:,} characters.")
            if study.is_copy and not study.saved.path.exists():
                self.notice = "Your comments go into a copy, which you will find under Your games."
            study.annotate(lambda notes: replace(notes, comment=text))
        self.editing = False

    def side_line(self, choice: int) -> None:
        study = self.study
        forks = tuple(fork for fork in study.branches if fork[0] < study.step)
        study.follow((*forks, (study.step, choice)), study.step + 1)
        if study.line.events[study.step - 1].seat is None:
            study.stride(0)  # past the filled-in deal, to the move itself

    def main_line(self) -> None:
        self.study.follow((), self.study.branches[0][0])

    def delete_line(self) -> None:
        study, branches = self.study, self.study.branches
        study.save(study.record.with_line(branches, ()), branches[:-1], branches[-1][0])

    def what_if(self) -> Page:
        return WhatIfPage(self.study, self, self._context.workers)

    def guess(self) -> Page:
        return GuessPage(self.study, self)

    def mend(self) -> Page:
        assert self.sheet
        game, sheet, grid = self.sheet
        return EntryPage.begin(catalog.kit_for(game), sheet.resume_entry(grid))

    def download(self, ending: str) -> Download:
        record, viewer = self.study.record, self.study.viewer if ending == ".html" else Audience.ALL
        content = formats.written(record, ending, viewer)
        self.notice = formats.left_out(record, ending)
        stem = re.sub(r"\W+", "-", record.title.lower()).strip("-")[:60] or "game"
        return Download(stem + ending, content)

    def _next_note(self) -> int | None:
        return next((n for n in self.study.line.noted if n > self.study.step), None)

    def frame(self) -> Frame:
        study = self.study
        line, step, view = study.line, study.step, study.view
        self.playing = self.playing and step < line.last
        comment, label = line.notes(step).comment, self.kit.board.moment(view).label
        controls = [
            transport(self.kit.board.strides, step, line.last, label, self.playing),
            self._watch_as(),
        ]
        body = watched(
            line,
            step,
            study.viewer,
            controls,
            self._notes(),
            [self.reviewing.draw(), self._sharing()],
        )
        stepping: dict[Signal, Callable[[int], object]] = {
            "onward": study.stride,
            "back": self.back,
            "seek": study.seek,
            "jump": study.jump,
            "autoplay": self.autoplay,
        }
        pause = _AUTOPLAY_MS + min(len(comment), 300) * _READING_MS_PER_LETTER
        waiting = (2 * POLL_MS, step) if self.reviewing.seat is not None else None
        return Frame(
            on_numbers([self._problems(), body], stepping),
            study.query,
            spoken=" ".join([*line.news(step, study.viewer), comment]),
            tick=(pause, step) if self.playing else waiting,
            charts=line.charts(step, study.viewer),
        )

    def _problems(self) -> Content:
        study = self.study
        if not study.slips and not study.warnings:
            return None
        heading = "Worth checking"
        if study.slips:
            heading = (
                f"{counted(len(study.slips), 'slip')} found. The game is shown up to the first."
            )
        lines = [*study.slips, *study.warnings]
        items = (h("li", line) for line in lines[:_SLIPS_SHOWN])
        more = len(lines) > _SLIPS_SHOWN and h("p", f"And {len(lines) - _SLIPS_SHOWN} more.")
        mend = self.sheet and h("div.pp-row", button("Mend a copy by tapping", self.mend))
        return h("div.pp-title", h("div.pp-alert", h("b", heading), h("ul", items), more, mend))

    def _watch_as(self) -> Content:
        study = self.study
        options = viewer_options(study.record.names)
        chooser = select("Watch", options, study.viewer_name, study.watch_as)
        return labelled("Watch", chooser, ".pp-watch-as")

    def _notes(self) -> Content:
        study = self.study
        notes = study.line.notes(study.step)
        if self.editing:
            # The parser drops a textarea's first line end, so one is added for it to drop.
            box = h(
                "textarea.pp-input",
                "\n",
                notes.comment,
                rows=4,
                maxlength=MAX_COMMENT,
                aria_label="Comment",
                data_field="comment",
                autofocus=True,
            )
            return [
                box,
                h(
                    "div.pp-row",
                    button("Save comment", self.comment, look=".main"),
                    button("Cancel", self.cancel),
                ),
            ]
        lines = [
            button(study.line.line_label(study.step, line), self.side_line, choice)
            for choice, line in enumerate(notes.lines)
            if study.may_see_line((study.step, choice))
        ]
        away = bool(study.branches) and h(
            "div.pp-row.pp-small",
            h("b", "In a side line."),
            button("Back to the game", self.main_line),
            button("Delete it", self.delete_line),
        )
        return [
            (h("p.pp-news", remark) for remark in guess_remarks(study)),
            away,
            h(
                "div.pp-row.pp-small",
                lines,
                button("Edit comment" if notes.comment else "Comment", self.edit, data_key="c"),
                button("What if…", self.what_if, data_key="w"),
                bool(study.line.reviewed(study.step, study.viewer))
                and button("Save as puzzle", self.reviewing.save_puzzle),
                self._next_note() is not None and button("Next note", self.next_note, data_key="n"),
            ),
        ]

    def _sharing(self) -> Content:
        study = self.study
        record, viewer = study.record, study.viewer
        whose = "all hands" if viewer is Audience.ALL else "no hand"
        if not isinstance(viewer, Audience):
            whose = f"only the hand of {record.names[viewer]}"
        kinds = {".json": "Record", **({".csv": "CSV", ".xlsx": "XLSX"} if self.kit.sheet else {})}
        name = str(study.source.get("game", ""))
        under_way = name and Saved(name).is_kind(PLAYED) and study.is_copy
        return panel(
            record.title or ", ".join(record.names),
            h(
                "div.pp-tools",
                button("Guess the move", self.guess),
                go_button("Other games", "replay"),
                under_way and go_button("Back to playing", f"play?game={name}"),
            ),
            button("Share as one web page", self.download, ".html", look=".main"),
            h(
                "p.pp-soft.pp-small",
                f"It opens with no network. It holds the comments and, as you are watching "
                f"now, {whose}.",
            ),
            h(
                "div.pp-row.pp-small",
                "Download",
                (button(kind, self.download, end) for end, kind in kinds.items()),
            ),
            look=".pp-last",
        )
