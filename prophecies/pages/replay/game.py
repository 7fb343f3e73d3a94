"""Stepping through a game, commenting on it and sharing it."""

import re
from collections.abc import Callable
from dataclasses import replace

from prophecies.core.errors import PropheciesError
from prophecies.core.events import Line, Notes
from prophecies.core.rules import Audience
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Signal, h
from prophecies.drawing.layout import panel, transport, viewer_options
from prophecies.files import formats
from prophecies.files.replay_step import watched
from prophecies.files.saved_game import SavedGame
from prophecies.pages.context import Context
from prophecies.pages.framework.component import (
    Action,
    button,
    go_button,
    labelled,
    on_numbers,
    select,
)
from prophecies.pages.framework.page import Download, Frame, Go, Page
from prophecies.pages.replay.ask import AskPage
from prophecies.pages.replay.earlier import EarlierNotes
from prophecies.pages.replay.guess import GuessPage, guess_remarks
from prophecies.pages.replay.renaming import Renaming
from prophecies.pages.replay.review import Reviewing
from prophecies.pages.replay.study import Study, StudyPage
from prophecies.pages.replay.what_if import WhatIfPage
from prophecies.records.limits import MAX_COMMENT
from prophecies.records.record import Branches, bare
from prophecies.records.workbook import write_workbook
from prophecies.tables.jobs import POLL_MS
from prophecies.tables.note_changes import is_earlier

_AUTOPLAY_MS = 900
_READING_MS_PER_LETTER = 45
_SLIPS_SHOWN = 50
_CUT_SHORT = "The file holds the game only up to the first slip."


class ReplayPage(StudyPage):
    def __init__(self, context: Context, study: Study) -> None:
        self._context, self.study, self.kit = context, study, study.kit
        self.playing = False
        self.draft: str | None = None  # the comment that is being written
        self.reviewing = Reviewing(study, self, context)
        self.earlier = EarlierNotes(study)
        self.renaming = Renaming(self._rename)
        self._deleted: list[tuple[Branches, Line]] = []  # side lines, each from the game's start

    @property
    def _saved(self) -> SavedGame | None:
        return self.study.saved if isinstance(self.study.saved, SavedGame) else None

    @property
    def _is_sheet(self) -> bool:
        return self._saved is not None and self._saved.file.path.suffix == ".csv"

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
        self.draft = self.study.line.notes(self.study.step).comment

    def cancel(self) -> None:
        self.draft = None

    def comment(self) -> None:
        """Like any other action, this has already kept the comment."""

    def leave(self, action: Action) -> None:
        if self.draft is not None:
            self._keep_comment(action)

    def handle(self, action: Action, handler: Callable[[Action], object]) -> object:
        # Stepping away from a half-written comment keeps it.
        if not action.is_for(self.cancel) and not action.is_for(self.tick):
            self.leave(action)
        return handler(action)

    def _keep_comment(self, action: Action) -> None:
        study = self.study
        old = study.line.notes(study.step).comment
        self.draft = text = action.fields.get("comment", self.draft or "").strip()
        if text != old:
            if len(text) > MAX_COMMENT:
                raise PropheciesError(f"A comment can have at most {MAX_COMMENT:,} characters.")
            study.annotate(lambda notes: replace(notes, comment=text))
            if study.line.notes(study.step).comment != text:
                self.notice = "This game was changed in another tab. Nothing is lost."
        self.draft = None

    def _rename(self, title: str) -> None:
        study = self.study
        study.save(replace(study.record, title=title), study.branches, study.step)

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
        events = study.line.events
        study.save(study.record.with_line(branches, ()), branches[:-1], branches[-1][0])
        self._deleted.append((branches, events))

    def restore_line(self) -> None:
        study, ((*way, (fork, choice)), events) = self.study, self._deleted[-1]
        ways = [(), *(found for found, _ in study.record.side_lines() if found[-1][0] < fork)]
        # Another tab may have moved the line that it was forked from.
        fitting = [w for w in ways if bare(study.record.line(w)[:fork]) == bare(events[:fork])]
        if not fitting:
            raise PropheciesError("The moves before that side line have changed since.")
        parent = tuple(way) if tuple(way) in fitting else fitting[0]

        def put_back(notes: Notes) -> Notes:
            return replace(
                notes, lines=(*notes.lines[:choice], events[fork:], *notes.lines[choice:])
            )

        study.save(study.record.annotated(parent, fork, put_back), parent, fork)
        self._deleted.pop()

    def what_if(self) -> Page:
        return WhatIfPage(self.study, self, self._context.workers)

    def guess(self) -> Page:
        return GuessPage(self.study, self)

    def ask_this(self) -> Page:
        return AskPage(self.study, self, self._context)

    def mend(self) -> Go:
        return Go("replay", {"entry": self.study.source["game"]})

    def download(self, ending: str) -> Download:
        study, saved = self.study, self._saved
        if ending == ".html":
            return self._named(ending, formats.written(study.record, ending, study.viewer))
        if study.slips and saved:
            return self._with_slips(formats.games_in(saved.written())[0], ending)
        self.notice = formats.left_out(study.record, ending)
        if study.slips:
            self.notice = _CUT_SHORT
        return self._named(ending, formats.written(study.record, ending))

    def _with_slips(self, found: formats.FoundGame, ending: str) -> Download:
        record, (own_ending, written) = self.study.record, found.alone()
        has_notes = record != formats.read(written).record
        if ending == ".json":
            self.notice = "The file holds all that was written, with its slips, and your notes."
            is_all = own_ending == ending and not has_notes
            return self._named(ending, written if is_all else formats.with_slips(record, written))
        if own_ending == ".json":
            self.notice = _CUT_SHORT
            return self._named(ending, formats.written(record, ending))
        self.notice = "The file holds all that was written, with its slips."
        self.notice += " For your notes too, download the record." if has_notes else ""
        return self._named(ending, _as_workbook(written) if ending == ".xlsx" else written)

    def share_without_notes(self) -> Download:
        record = formats.without_notes(self.study.record)
        return self._named(".html", formats.written(record, ".html", self.study.viewer))

    def _named(self, ending: str, content: bytes) -> Download:
        stem = re.sub(r"\W+", "-", self.study.title.lower()).strip("-")[:60] or "game"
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
            self.earlier.draw(),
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
        mend = self._is_sheet and h("div.pp-row", button("Mend by tapping", self.mend))
        return h("div.pp-title", h("div.pp-alert", h("b", heading), h("ul", items), more, mend))

    def _watch_as(self) -> Content:
        study = self.study
        options = viewer_options(study.record.names)
        chooser = select("Watch", options, study.viewer_name, study.watch_as)
        return labelled("Watch", chooser, ".pp-watch-as")

    def _notes(self) -> Content:
        study = self.study
        notes = study.line.notes(study.step)
        if self.draft is not None:
            # The parser drops a textarea's first line end, so one is added for it to drop.
            box = h(
                "textarea.pp-input",
                "\n",
                self.draft,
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
            if study.may_see_line((study.step, choice)) and not is_earlier(line)
        ]
        away = bool(study.branches) and h(
            "div.pp-row.pp-small",
            h("b", "In the game as it was." if self.earlier.is_open else "In a side line."),
            button("Back to the game", self.main_line),
            button("Delete it", self.delete_line),
        )
        return [
            (h("p.pp-news", remark) for remark in guess_remarks(study)),
            away,
            bool(self._deleted)
            and h(
                "div.pp-row.pp-small",
                button("Undo", self.restore_line, look=".main"),
                h("b", "Side line deleted.", role="status"),
            ),
            h(
                "div.pp-row.pp-small",
                lines,
                button("Edit comment" if notes.comment else "Comment", self.edit, data_key="c"),
                button("What if…", self.what_if, data_key="w"),
                button("Ask this", self.ask_this, data_key="a"),
                bool(study.line.reviewed(study.step, study.viewer))
                and button("Save as puzzle", self.reviewing.save_puzzle),
                self._next_note() is not None and button("Next note", self.next_note, data_key="n"),
            ),
        ]

    def _sharing(self) -> Content:
        study = self.study
        record, viewer = study.record, study.viewer
        whose = "all hands" if viewer is Audience.ALL else "no hand"
        is_open = self.kit.engine.is_open(study.line.view(0, Audience.PUBLIC))
        if is_open:
            whose = "all hands, which are open in this game"
        elif not isinstance(viewer, Audience):
            whose = f"only the hand of {record.names[viewer]}"
        kinds = {".json": "Record", **({".csv": "CSV", ".xlsx": "XLSX"} if self.kit.sheet else {})}
        saved = self._saved
        under_way = saved is not None and saved.under_way and f"play?game={saved.name}"
        may_tell = viewer is not Audience.ALL and any(
            notes != Notes() for notes in record.all_notes
        )
        return panel(
            "",
            self.renaming.heading(study.title, "sample" not in study.source),
            h(
                "div.pp-tools",
                button("Guess the move", self.guess),
                go_button("Other games", "replay"),
                under_way and go_button("Back to playing", under_way),
                self._is_sheet and button("Edit the sheet", self.mend),
            ),
            button("Share as one web page", self.download, ".html", look=".main"),
            h(
                "p.pp-soft.pp-small",
                f"It opens with no network. It holds the comments and, as you are watching "
                f"now, {whose}.",
                may_tell and not is_open and " Comments and reviews can give other hands away.",
            ),
            may_tell and button("Share without notes", self.share_without_notes),
            h(
                "div.pp-row.pp-small",
                "Download",
                (button(kind, self.download, end) for end, kind in kinds.items()),
            ),
            look=".pp-last",
        )


def _as_workbook(sheet: bytes) -> bytes:
    _, _, grid = formats.sheet_in(sheet)
    rows = [row.cells for row in (*grid.above, grid.header, *grid.rows)]
    width = max(map(len, rows))
    return write_workbook({"Score sheet": [[*row, *[""] * (width - len(row))] for row in rows]})
