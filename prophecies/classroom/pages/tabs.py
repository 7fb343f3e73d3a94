"""The tabs of the teacher's page for pupils and for results."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Any

from prophecies.api import reviews
from prophecies.classroom.model import roster
from prophecies.classroom.model.room import Room
from prophecies.classroom.model.store import Pupil
from prophecies.classroom.pages import debrief, displays, marks
from prophecies.classroom.pages.tables_tab import ChosenGame
from prophecies.core.words import counted
from prophecies.drawing.html import Content, h
from prophecies.pages.framework.component import Action, Confirmation, button, form_button
from prophecies.pages.framework.page import Download
from prophecies.tables.jobs import BackgroundJob


@dataclass
class PupilsTab:
    room: Room
    sure: Confirmation
    address: str
    local_only: bool
    game: ChosenGame
    to_tables: Callable[[], None]
    renaming: int = 0  # a pupil's id

    def toggle_closed(self) -> None:
        self.room.change(replace(self.room.settings, closed=not self.room.settings.closed))

    def edit(self, pupil_id: int) -> None:
        self.renaming = pupil_id

    def rename(self, form: Action) -> None:
        roster.rename(self.room, self.renaming, form.fields.get("nickname", ""))
        self.renaming = 0

    def remove(self, pupil_id: int) -> None:
        roster.remove(self.room, pupil_id)

    def draw(self) -> Content:
        room = self.room
        local = self.local_only and h(
            "p.pp-alert", "Phones cannot join yet. Start again with: prophecies classroom --lan"
        )
        switches = h(
            "div.pp-row",
            button("Seat the class", self.to_tables, look=".main"),
            button("Show this on the projector", self.game.lobby),
            button("Let nobody else join", self.toggle_closed, aria_pressed=room.settings.closed),
        )
        tiles = (
            h("div.pp-tile", self._pupil(p), data_id=p.id, role="group", aria_label=p.name)
            for p in room.pupils.values()
        )
        here = h("h2", f"{counted(len(room.pupils), 'pupil')} here")
        return [
            local,
            displays.invitation(room, self.address),
            switches,
            here,
            h("div.pp-tiles", tiles),
        ]

    def _pupil(self, pupil: Pupil) -> Content:
        if self.renaming == pupil.id:
            field = h(
                "input.pp-input",
                type="text",
                value=pupil.name,
                maxlength=roster.MAX_NICKNAME,
                aria_label="Nickname",
                data_field="nickname",
                autofocus=True,
            )
            save = form_button("Save", self.rename, ".main", data_submit=True)
            return [field, h("div.pp-row.pp-small", save, button("Cancel", self.edit, 0))]
        seated = self.room.seat_of(pupil.id)
        about = [seated and f"table {seated[0].number}", "" if pupil.online else "away"]
        remove = button("Really remove", self.remove, pupil.id, look=".danger")
        return [
            h(
                "div.pp-row.spread",
                h("b", h("bdi", pupil.name)),
                h("span.pp-soft.pp-small", ", ".join(filter(None, about))),
            ),
            h(
                "div.pp-row.pp-small",
                button("Rename", self.edit, pupil.id),
                self.sure.before(remove, "Remove", f"remove {pupil.id}"),
            ),
        ]


class ResultsTab:
    def __init__(
        self, room: Room, sure: Confirmation, workers: Executor, erase: Callable[[], None]
    ) -> None:
        self.room, self.sure, self._erase = room, sure, erase
        self._review: BackgroundJob[dict[str, Any]] = BackgroundJob(workers)

    def review(self) -> None:
        """Store the reviews that are done, and start the next."""
        for shared, seat in debrief.unreviewed(self.room):
            self._review.ask((shared.id, seat), reviews.review, shared.record, seat)
            if not self._review.ready((shared.id, seat)):
                return
            self.room.store.add_review(shared.id, seat, self._review.answer())

    def project_debrief(self) -> None:
        self.room.project("debrief")

    def export_results(self) -> Download:
        return Download("class-results.xlsx", debrief.spreadsheet(self.room))

    def export_records(self) -> Download:
        return Download("class-games.zip", debrief.archive(self.room))

    def draw(self) -> Content:
        room, due = self.room, len(debrief.unreviewed(self.room))
        erase = button("Really delete all names and games", self._erase, look=".danger")
        left = f"The coach has {counted(due, 'pupil')} left to review, at a few seconds each."
        return [
            h(
                "div.pp-row",
                bool(room.tables)
                and button("Project the debrief", self.project_debrief, look=".main"),
                button("Results as a spreadsheet", self.export_results),
                button("Every game as a record", self.export_records),
                self.sure.before(erase, "Delete the class", "erase"),
            ),
            bool(due) and h("p", left, role="status"),
            debrief.tables(room) if room.tables else h("p.pp-soft", "No game has been played yet."),
            marks.tables(room),
        ]
