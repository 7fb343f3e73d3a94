"""Stepping through a game, commenting on it and sharing it."""

import re
from dataclasses import replace

from prophecies import catalog
from prophecies.core.errors import PropheciesError
from prophecies.core.rules import Audience
from prophecies.core.words import counted
from prophecies.drawing.html import Content, button, h, joined
from prophecies.drawing.layout import panel, select, transport, viewer_options
from prophecies.files import formats
from prophecies.files.replay_step import watched
from prophecies.pages.framework.page import Action, Download, Frame, Outcome, Page
from prophecies.pages.learn.puzzles import PuzzlePage
from prophecies.pages.replay.entry import EntryPage
from prophecies.pages.replay.guess import GuessPage, guess_remarks
from prophecies.pages.replay.review import Reviewing
from prophecies.pages.replay.study import Study
from prophecies.pages.replay.what_if import WhatIfPage
from prophecies.records.limits import MAX_COMMENT
from prophecies.tables.jobs import POLL_MS
from prophecies.tables.library import PLAYED, Saved

_AUTOPLAY_MS = 900
_READING_MS_PER_LETTER = 45
_SLIPS_SHOWN = 50


class ReplayPage(Page):
    section = "replay"

    def __init__(self, study: Study, sheet: formats.FoundSheet | None = None) -> None:
        """`sheet` is an uploaded score sheet with slips, for mending."""
        self.study, self.kit, self.sheet = study, study.kit, sheet
        self.playing = False
        self.editing = False
        self.reviewing = Reviewing(study)

    def on_onward(self, action: Action) -> None:
        self.study.stride(action.number, 1)

    def on_back(self, action: Action) -> None:
        self.playing = False
        self.study.stride(action.number, -1)

    def on_seek(self, action: Action) -> None:
        self.study.seek(action.number)

    def on_jump(self, action: Action) -> None:
        self.study.jump(action.number)

    def on_autoplay(self, action: Action) -> None:
        self.playing = not self.playing
        if self.playing and self.study.step == self.study.course.last:
            self.study.seek(1)

    def on_tick(self, action: Action) -> None:
        self.reviewing.collect()
        if self.playing and action.number == self.study.step:
            self.study.stride(0, 1)

    def on_review(self, action: Action) -> None:
        self.reviewing.start(action.number)

    def on_mistakes(self, action: Action) -> Page:
        return PuzzlePage(
            self.kit, self.reviewing.mistakes(action.number), 1, self, self.study.query
        )

    def on_save_puzzle(self, action: Action) -> None:
        if puzzle := self.reviewing.puzzle_here():
            puzzle.save()
            self.notice = "Saved. It comes last among the puzzles, under Learn."

    def on_watch_as(self, action: Action) -> None:
        self.study.watch_as(action.arg)

    def on_next_note(self, action: Action) -> None:
        self.study.seek(self._next_note() or self.study.step)

    def on_edit(self, action: Action) -> None:
        self.playing = False
        self.editing = True

    def on_cancel(self, action: Action) -> None:
        self.editing = False

    def on_comment(self, action: Action) -> None:
        """Like any other action, this has already kept the comment."""

    def leave(self, action: Action) -> None:
        if self.editing:
            self._keep_comment(action)

    def handle(self, action: Action) -> Outcome:
        # Stepping away from a half-written comment keeps it.
        if action.name not in ("cancel", "tick"):
            self.leave(action)
        return super().handle(action)

    def _keep_comment(self, action: Action) -> None:
        study = self.study
        old = study.course.notes(study.step).comment
        text = action.fields.get("comment", old).strip()
        if text != old:
            if len(text) > MAX_COMMENT:
                raise PropheciesError(f"A comment can have at most {MAX_COMMENT:,} characters.")
            if study.is_copy and not study.saved.path.exists():
                self.notice = "Your comments go into a copy, which you will find under Your games."
            study.annotate(lambda notes: replace(notes, comment=text))
        self.editing = False

    def on_line(self, action: Action) -> None:
        study = self.study
        forks = tuple(fork for fork in study.branches if fork[0] < study.step)
        fork = (study.step, action.number)
        if action.number < len(study.course.notes(study.step).lines) and study.may_see_line(fork):
            study.follow((*forks, fork), study.step + 1)
            if study.course.events[study.step - 1].seat is None:
                study.stride(0, 1)  # past the guessed deal, to the move itself

    def on_main_line(self, action: Action) -> None:
        if self.study.branches:
            self.study.follow((), self.study.branches[0][0])

    def on_delete_line(self, action: Action) -> None:
        study = self.study
        if study.branches:
            fork = study.branches[-1][0]
            study.save(study.record.with_line(study.branches, ()), study.branches[:-1], fork)

    def on_what_if(self, action: Action) -> Page:
        return WhatIfPage(self.study, self)

    def on_guess(self, action: Action) -> Page:
        return GuessPage(self.study, self)

    def on_mend(self, action: Action) -> Page | None:
        if not self.sheet:
            return None
        game, sheet, grid = self.sheet
        return EntryPage.begin(catalog.kit_for(game), sheet.resume_entry(grid))

    def on_download(self, action: Action) -> Download:
        record, as_page = self.study.record, action.arg == ".html"
        content = formats.written(
            record, action.arg, self.study.viewer if as_page else Audience.ALL
        )
        self.notice = formats.left_out(record, action.arg)
        stem = re.sub(r"\W+", "-", record.title.lower()).strip("-")[:60] or "game"
        return Download(stem + action.arg, content)

    def _next_note(self) -> int | None:
        return next((n for n in self.study.course.noted if n > self.study.step), None)

    def frame(self) -> Frame:
        study = self.study
        course, step, view = study.course, study.step, study.view
        self.playing = self.playing and step < course.last
        comment, label = course.notes(step).comment, self.kit.board.moment(view).label
        controls = [
            transport(self.kit.board.strides, step, course.last, label, self.playing),
            self._watch_as(),
        ]
        body = watched(
            course,
            step,
            study.viewer,
            controls,
            self._notes(),
            [self.reviewing.controls(), self._sharing()],
        )
        pause = _AUTOPLAY_MS + min(len(comment), 300) * _READING_MS_PER_LETTER
        waiting = (2 * POLL_MS, step) if self.reviewing.seat is not None else None
        return Frame(
            joined(self._problems(), body),
            study.query,
            spoken=" ".join([*course.news(step, study.viewer), comment]),
            tick=(pause, step) if self.playing else waiting,
            charts=course.charts(step, study.viewer),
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
        mend = self.sheet and h("div.pp-row", button("Mend a copy by tapping", "mend"))
        return h("div.pp-title", h("div.pp-alert", h("b", heading), h("ul", items), more, mend))

    def _watch_as(self) -> Content:
        study = self.study
        options = viewer_options(study.record.names)
        chooser = select("Watch", options, study.viewer_name, data_change="watch_as")
        return h("label.pp-field.pp-watch-as", "Watch", chooser)

    def _notes(self) -> Content:
        study = self.study
        notes = study.course.notes(study.step)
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
                    button("Save comment", "comment", look=".main"),
                    button("Cancel", "cancel"),
                ),
            ]
        lines = [
            button(study.course.line_label(study.step, line), "line", choice)
            for choice, line in enumerate(notes.lines)
            if study.may_see_line((study.step, choice))
        ]
        away = bool(study.branches) and h(
            "div.pp-row.pp-small",
            h("b", "In a side line."),
            button("Back to the game", "main_line"),
            button("Delete it", "delete_line"),
        )
        return [
            (h("p.pp-news", remark) for remark in guess_remarks(study)),
            away,
            h(
                "div.pp-row.pp-small",
                lines,
                button("Edit comment" if notes.comment else "Comment", "edit", data_key="c"),
                button("What if…", "what_if", data_key="w"),
                bool(study.course.reviewed(study.step, study.viewer))
                and button("Save as puzzle", "save_puzzle"),
                self._next_note() is not None and button("Next note", "next_note", data_key="n"),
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
                button("Guess the move", "guess"),
                button("Other games", "go", "replay"),
                under_way and button("Back to playing", "go", f"play?game={name}"),
            ),
            button("Share as one web page", "download", ".html", ".main"),
            h(
                "p.pp-soft.pp-small",
                f"It opens with no network. It holds the comments and, as you are watching "
                f"now, {whose}.",
            ),
            h(
                "div.pp-row.pp-small",
                "Download",
                (button(kind, "download", end) for end, kind in kinds.items()),
            ),
            look=".pp-last",
        )
