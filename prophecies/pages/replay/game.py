"""Stepping through a game, commenting on it and sharing it."""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlencode

from prophecies import bundled
from prophecies.core.errors import PropheciesError
from prophecies.core.events import Line, Notes
from prophecies.core.messages import Message, Words, paragraph
from prophecies.core.rules import Audience
from prophecies.drawing.html import Content, h
from prophecies.drawing.layout import panel, viewer_options
from prophecies.files import formats, saving
from prophecies.files.replay_step import watched
from prophecies.pages.context import Context
from prophecies.pages.framework.controls import (
    Action,
    button,
    form_button,
    go_button,
    labelled,
    on_numbers,
    select,
)
from prophecies.pages.framework.page import Download, Frame, Go, Page
from prophecies.pages.linking import Link
from prophecies.pages.parts.stepper import Stepping
from prophecies.pages.replay.ask import AskPage
from prophecies.pages.replay.earlier import EarlierNotes
from prophecies.pages.replay.guess import GuessPage, guess_remarks
from prophecies.pages.replay.renaming import Renaming
from prophecies.pages.replay.review import Reviewing
from prophecies.pages.replay.study import Study, StudyPage
from prophecies.pages.replay.what_if import WhatIfPage
from prophecies.records.grid import Grid
from prophecies.records.limits import MAX_COMMENT
from prophecies.records.notes import is_earlier, joined_comments
from prophecies.records.reading import Reading
from prophecies.records.record import Branches
from prophecies.records.workbook import write_workbook
from prophecies.tables.jobs import POLL_MS

_SLIPS_SHOWN = 50
_AS_WRITTEN = Message("The file holds the sheet as written, with its slips and your comments.")
_NO_COMMENTS = Message("The comments are left out, since they can give a hand away.")
_CUT_SHORT = Message("The file holds the game only up to the first slip.")
_WATCH = Message.within("before a list of whose view to see", "Watch")
_RECORD = Message.within("the file of a game", "Record")
_SHEETS = {".csv": Message("CSV"), ".xlsx": Message("XLSX")}


class ReplayPage(StudyPage):
    def __init__(self, context: Context, study: Study) -> None:
        self._context, self.study, self.kit = context, study, study.kit
        self.stepping = Stepping(lambda: (study.line, study.step, study.viewer), study.seek)
        self.draft: str | None = None  # the comment that is being written
        self._began = self._offered = ""  # what it was before: as stored, and as shown
        self.reviewing = Reviewing(study, self, context)
        self.earlier = EarlierNotes(study)
        self.renaming = Renaming(self._rename)
        self._link = Link(context.site)
        self._deleted: list[tuple[Branches, Line]] = []  # side lines, each from the game's start

    @property
    def _is_sheet(self) -> bool:
        return bool(self.study.saved and (written := self.study.written) and written.is_sheet)

    def tick(self, number: int) -> None:
        self.reviewing.collect()
        self.stepping.tick(number)

    def next_note(self) -> None:
        self.study.seek(self._next_note() or self.study.step)

    def edit(self, action: Action) -> None:
        """From a trail come the words so far, and the comment from which they began."""
        now = self.study.line.notes(self.study.step).comment
        self._began = action.fields.get("began", now)
        self._offered = str(bundled.said(self._began))
        typed = action.fields.get("comment", str(bundled.said(now)))
        is_saved = now != self._began and joined_comments(now, typed.strip()) == now
        self.stepping.playing, self.draft = False, None if is_saved else typed

    def trail(self) -> list[Action]:
        editing = [] if self.draft is None else [Action("edit", fields={"began": self._began})]
        return [*self.renaming.trail(), *editing]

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
        study, old = self.study, self._began
        self.draft = text = action.fields.get("comment", self.draft or "").strip()
        if text not in (old, self._offered):
            if len(text) > MAX_COMMENT:
                raise PropheciesError(
                    Message("A comment can have at most {most:,} characters.", most=MAX_COMMENT)
                )

            def write(notes: Notes) -> Notes:
                theirs = "" if notes.comment == old else notes.comment  # from another tab
                return replace(notes, comment=joined_comments(theirs, text))

            study.annotate(write)
            if study.line.notes(study.step).comment != text:
                self.notice = Message("This game was changed in another tab. Nothing is lost.")
        self.draft = None

    def _rename(self, title: str) -> None:
        study = self.study
        with study.editing():
            study.save(replace(study.record, title=title), study.branches, study.step)

    def side_line(self, choice: int) -> None:
        study = self.study
        forks = tuple(fork for fork in study.branches if fork[0] < study.step)
        study.follow((*forks, (study.step, choice)), study.step + 1)
        if study.line.events[study.step - 1].seat is None:
            self.stepping.onward(0)  # past the filled-in deal, to the move itself

    def main_line(self) -> None:
        self.study.follow((), self.study.branches[0][0])

    def delete_line(self) -> None:
        study = self.study
        with study.editing():
            if branches := study.branches:  # unless another tab has been quicker
                events = study.line.events
                study.save(study.record.with_line(branches, ()), branches[:-1], branches[-1][0])
                self._deleted.append((branches, events))

    def restore_line(self) -> None:
        study, ((*way, (fork, choice)), events) = self.study, self._deleted[-1]

        def put_back(notes: Notes) -> Notes:
            return replace(
                notes, lines=(*notes.lines[:choice], events[fork:], *notes.lines[choice:])
            )

        with study.editing():
            if (parent := study.record.way_to(events[:fork], tuple(way))) is None:
                raise PropheciesError(
                    Message("The moves before that side line have changed since.")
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

    def share(self, with_comments: bool) -> Download:
        record, viewer = self.study.record, self.study.viewer
        page = saving.written(record, ".html", viewer, notes=with_comments or None)
        return Download(saving.file_name(record, ".html"), page)

    def copy_link(self) -> None:
        study = self.study
        if study.viewer is Audience.ALL:
            self._link.to_game(study.query, study.record, study.place)
        else:  # a side line shows cards that were never played
            steps = min([study.step, *(fork for fork, _ in study.branches)])
            self._link.to_view(study.query, study.record, study.viewer, steps)

    def download(self, ending: str) -> Download:
        study, written = self.study, self.study.written
        name = saving.file_name(study.record, ending)
        if ending == ".json":
            return Download(name, formats.packed(Reading(study.record, written=written)))
        if study.slips and written and written.is_sheet:
            self.notice = _AS_WRITTEN
            _, kit, grid = formats.sheet_in(written.text.encode())
            sheet = kit.resume_entry(grid).with_comments(study.record).grid
            return Download(name, _as_workbook(sheet) if ending == ".xlsx" else sheet.as_csv())
        self.notice = _CUT_SHORT if study.slips else saving.left_out(study.record, ending)
        return Download(name, saving.written(study.record, ending))

    def _next_note(self) -> int | None:
        return next((n for n in self.study.line.noted if n > self.study.step), None)

    def frame(self) -> Frame:
        study, stepping = self.study, self.stepping
        line, step = study.line, study.step
        body = watched(
            line,
            step,
            study.viewer,
            [stepping.controls(), self._watch_as()],
            [stepping.words(), self._notes()],
            [self.reviewing.draw(), self._sharing()],
            self.earlier.draw(),
        )
        frame = stepping.framing(on_numbers([self._problems(), body], {"jump": study.jump}))
        waiting = (2 * POLL_MS, step) if self.reviewing.seat is not None else None
        charts = line.charts(step, study.viewer)
        return replace(frame, query=study.query, tick=frame.tick or waiting, charts=charts)

    def _problems(self) -> Content:
        study = self.study
        if not study.slips and not study.warnings:
            return None
        heading = Message("Worth checking")
        if study.slips:
            heading = Message.counted(
                "{count} slip found. The game is shown up to the first.",
                "{count} slips found. The game is shown up to the first.",
                len(study.slips),
            )
        lines = [*study.slips, *study.warnings]
        items = (h("li", line) for line in lines[:_SLIPS_SHOWN])
        left = len(lines) - _SLIPS_SHOWN
        more = left > 0 and h("p", Message.counted("And {count} more.", "And {count} more.", left))
        mend = self._is_sheet and h("div.pp-row", button(Message("Mend by tapping"), self.mend))
        return h("div.pp-title", h("div.pp-alert", h("b", heading), h("ul", items), more, mend))

    def _watch_as(self) -> Content:
        study = self.study
        options = viewer_options(study.record.names)
        chooser = select(_WATCH, options, study.viewer_name, study.watch_as)
        return labelled(_WATCH, chooser, ".pp-watch-as")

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
                aria_label=Message("Comment"),
                data_field="comment",
                autofocus=True,
            )
            return [
                box,
                h(
                    "div.pp-row",
                    button(Message("Save comment"), self.comment, look=".main"),
                    button(Message("Cancel"), self.cancel),
                ),
            ]
        lines = [
            button(study.line.line_label(study.step, line), self.side_line, choice)
            for choice, line in enumerate(notes.lines)
            if study.may_see_line((study.step, choice)) and not is_earlier(line)
        ]
        away = bool(study.branches) and h(
            "div.pp-row.pp-small",
            h(
                "b",
                Message("In the game as it was.")
                if self.earlier.is_open
                else Message("In a side line."),
            ),
            button(Message("Back to the game"), self.main_line),
            button(Message.within("a side line", "Delete it"), self.delete_line),
        )
        return [
            (h("p.pp-news", remark) for remark in guess_remarks(study)),
            away,
            bool(self._deleted)
            and h(
                "div.pp-row.pp-small",
                button(Message("Undo"), self.restore_line, look=".main"),
                h("b", Message("Side line deleted."), role="status"),
            ),
            h(
                "div.pp-row.pp-small",
                lines,
                form_button(
                    Message("Edit comment")
                    if notes.comment
                    else Message.within("a button: write a comment", "Comment"),
                    self.edit,
                    data_key="c",
                ),
                button(Message("What if…"), self.what_if, data_key="w"),
                self._context.writes_lessons
                and button(Message("Ask this"), self.ask_this, data_key="a"),
                bool(study.line.reviewed(study.step, study.viewer))
                and [
                    button(Message("Compare moves"), self.reviewing.compare_moves),
                    button(Message("Save as puzzle"), self.reviewing.save_puzzle),
                ],
                self._next_note() is not None
                and button(Message("Next note"), self.next_note, data_key="n"),
            ),
        ]

    def _held(self) -> Message:
        """Say whose cards the shared web page holds."""
        study, viewer = self.study, self.study.viewer
        if self.kit.engine.is_open(study.line.view(0, Audience.PUBLIC)):
            return Message(
                "As you are watching now, it holds all hands, which are open in this game."
            )
        if viewer is Audience.ALL:
            return Message("As you are watching now, it holds all hands.")
        if isinstance(viewer, Audience):
            return Message("As you are watching now, it holds no hand.")
        name = study.record.names[viewer]
        return Message("As you are watching now, it holds only the hand of {name}.", name=name)

    def _sharing(self) -> Content:
        study = self.study
        record, viewer = study.record, study.viewer
        kinds: dict[str, Words] = {
            ".json": _RECORD,
            **(_SHEETS if self.kit.sheet else {}),
        }
        under_way = study.under_way and f"play?{urlencode(study.source)}"
        is_for_one = viewer is not Audience.ALL
        has_comments = any(notes.comment for notes in record.all_notes)
        comments = _NO_COMMENTS if is_for_one else Message("It has the comments too.")
        return panel(
            "",
            self.renaming.heading(study.title, "sample" not in study.source),
            h(
                "div.pp-tools",
                button(Message("Guess the move"), self.guess),
                go_button(Message("Other games"), "replay"),
                under_way and go_button(Message("Back to playing"), under_way),
                self._is_sheet and button(Message("Edit the sheet"), self.mend),
            ),
            self._context.site and button(Message("Copy a link"), self.copy_link),
            self._link.draw(study.query),
            button(Message("Share as one web page"), self.share, False, look=".main"),
            h(
                "p.pp-soft.pp-small",
                paragraph(
                    Message("It opens with no network."),
                    self._held(),
                    comments if has_comments else "",
                ),
            ),
            has_comments
            and is_for_one
            and button(Message("Share with comments"), self.share, True),
            h(
                "div.pp-row.pp-small",
                Message("The whole game")
                if is_for_one and not study.under_way
                else Message("Download"),
                (button(kind, self.download, end) for end, kind in kinds.items()),
            ),
            look=".pp-last",
        )


def _as_workbook(grid: Grid) -> bytes:
    rows = [row.cells for row in (*grid.above, grid.header, *grid.rows)]
    width = max(map(len, rows))
    return write_workbook({"Score sheet": [[*row, *[""] * (width - len(row))] for row in rows]})
