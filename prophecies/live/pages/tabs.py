"""The tabs of the teacher's page for pupils and for results."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from prophecies.core.messages import Message, series
from prophecies.drawing.html import Content, h, joined
from prophecies.live.model import results, roster, spoilers
from prophecies.live.model.room import Room
from prophecies.live.model.store import Pupil
from prophecies.live.pages import debrief, displays, led_replay
from prophecies.live.pages.chores import Chore
from prophecies.live.pages.entrance import AddressChoice, Door, local_only
from prophecies.live.pages.marks import MarkBook
from prophecies.live.pages.tables_tab import SpoilerSwitch
from prophecies.pages.framework.controls import (
    Action,
    Confirmation,
    button,
    form_button,
    select,
    text_field,
)
from prophecies.pages.framework.page import Component, Download, Frame

_ID = Message.within("a pupil's number at their school", "ID")


@dataclass
class PupilsTab(Component):
    room: Room
    sure: Confirmation
    address: str
    local_only: bool
    to_tables: Callable[[], None]
    renaming: int = 0  # a pupil's id

    def edit(self, pupil_id: int) -> None:
        self.renaming = pupil_id

    def rename(self, form: Action) -> None:
        with self.room.store.writing():
            roster.rename(self.room, self.renaming, form.fields.get("nickname", ""))
            typed = roster.school_id(form.fields.get("id", ""))
            if "id" in form.fields and typed != (self.room.everyone[self.renaming].school_id or ""):
                self.room.store.set_school_id(self.renaming, typed or None)  # None asks again
        self.renaming = 0

    def remove(self, pupil_id: int) -> None:
        roster.set_removed(self.room, pupil_id, True)

    def let_back(self, pupil_id: int) -> None:
        roster.set_removed(self.room, pupil_id, False)

    def ask_ids(self, is_on: bool) -> None:
        self.room.change(replace(self.room.settings, asks_ids=is_on))

    def invite(self, is_shown: bool) -> None:
        self.room.project("invitation" if is_shown else None)

    def draw(self) -> Content:
        room = self.room
        local = self.local_only and h("p.pp-alert", local_only("classroom --lan"))
        inviting = room.settings.projected == "invitation"
        asks = room.settings.asks_ids
        switches = h(
            "div.pp-row",
            button(Message("Seat the class"), self.to_tables, look=".main"),
            button(
                Message("Show this on the projector"),
                self.invite,
                not inviting,
                aria_pressed=inviting,
            ),
            button(Message("Ask pupils for an ID"), self.ask_ids, not asks, aria_pressed=asks),
            Door(room).draw(),
        )
        tiles = (
            h("div.pp-tile", self._pupil(p), data_id=p.id, role="group", aria_label=p.name)
            for p in sorted(room.everyone.values(), key=lambda pupil: pupil.removed)
        )
        return [
            local,
            displays.invitation(room, self.address),
            AddressChoice(room).draw(),
            switches,
            h("h2", displays.head_count(room)),
            h("div.pp-tiles", tiles),
        ]

    def _pupil(self, pupil: Pupil) -> Content:
        if self.renaming == pupil.id:
            field = text_field(Message("Nickname"), "nickname", pupil.name, autofocus=True)
            own_id = text_field(_ID, "id", pupil.school_id or "", placeholder=_ID)
            save = form_button(Message("Save"), self.rename, ".main", data_submit=True)
            return [
                field,
                own_id,
                h("div.pp-row.pp-small", save, button(Message("Cancel"), self.edit, 0)),
            ]
        seated = self.room.seat_of(pupil.id)
        about = [Message("table {number}", number=seated[0].number)] if seated else []
        about += [] if pupil.id in self.room.here else [displays.AWAY]
        remove = button(Message("Really remove"), self.remove, pupil.id, look=".danger")
        remove = self.sure.before(remove, Message("Remove"), f"remove {pupil.id}")
        if pupil.removed:
            about = [Message.within("a pupil who was taken out of the class", "removed")]
            remove = button(Message("Let back in"), self.let_back, pupil.id)
        return [
            h(
                "div.pp-row.spread",
                h("b", h("bdi", pupil.name)),
                h("span.pp-soft.pp-small", series(about)),
            ),
            self._school_id(pupil),
            h("div.pp-row.pp-small", button(Message("Rename"), self.edit, pupil.id), remove),
        ]

    def _school_id(self, pupil: Pupil) -> Content:
        if not pupil.school_id:
            return self.room.settings.asks_ids and h("span.pp-soft.pp-small", Message("No ID"))
        if sum(other.school_id == pupil.school_id for other in self.room.pupils.values()) > 1:
            twice = Message("Another pupil has the ID {id} too.", id=pupil.school_id)
            return h("span.pp-stalled.pp-small", twice)
        return h("span.pp-soft.pp-small", Message("ID {id}", id=pupil.school_id))


@dataclass
class ResultsTab(Component):
    room: Room
    sure: Confirmation
    erase: Callable[[], None]
    to_lesson: Callable[[], None]
    _chosen = (0, 0)  # a game's number, and which was the latest when it was chosen

    @property
    def _sitting(self) -> int:
        (chosen, then), latest = self._chosen, self.room.settings.sitting
        return chosen if then == latest else latest

    def choose_game(self, number: str) -> None:
        self._chosen = int(number), self.room.settings.sitting

    def project_debrief(self) -> None:
        self.room.change(replace(self.room.settings, debriefed=self._sitting))
        self.room.project("debrief")

    def replay(self, table_id: int) -> None:
        led_replay.replay_table(self.room, table_id)
        self.to_lesson()

    def _debrief(self, picture: Content) -> Content:
        room = self.room
        game = Message("Game {number}: {title}")
        games = {str(n): game.filled(number=n, title=t.kit.title) for n, t in room.history()}
        tables = room.sitting(self._sitting).values()
        held = [shared for shared in tables if spoilers.is_held(room, shared)]
        replays = (
            button(Message("Replay table {number}", number=shared.number), self.replay, shared.id)
            for shared in tables
            if shared.is_over and shared.game.steps and shared not in held
        )
        projected = room.settings.projected == "debrief"
        chooser = select(Message("Games"), games, str(self._sitting), self.choose_game)
        return [
            h(
                "div.pp-row",
                h("h2", Message("Debrief")),
                len(games) > 1 and chooser,
                button(Message("Project the debrief"), self.project_debrief, look=".main"),
                projected and button(Message("Stop projecting it"), room.project),
            ),
            debrief.is_held(room, self._sitting)
            and h(
                "div.pp-alert.caution",
                Message(
                    "Some tables are still playing these cards. Scores, the coach's numbers and "
                    "replays wait for them. Your downloads hold everything."
                ),
                h("div", SpoilerSwitch(room).draw()),
            ),
            picture,
            debrief.tables(room, self._sitting),
            h("div.pp-row.pp-small", replays),
        ]

    def export_results(self) -> Chore:
        return Chore(self.room.aside(results.spreadsheet), partial(Download, "class-results.xlsx"))

    def export_records(self) -> Chore:
        return Chore(self.room.aside(results.archive), partial(Download, "class-games.zip"))

    def frame(self) -> Frame:
        room, due = self.room, len(results.unreviewed(self.room))
        picture, charts = debrief.picture(room, self._sitting)
        erase = button(Message("Really delete all names and games"), self.erase, look=".danger")
        body = joined(
            h(
                "div.pp-row",
                button(Message("Results as a spreadsheet"), self.export_results),
                button(Message("Every game as a record"), self.export_records),
                self.sure.before(erase, Message("Delete the class"), "erase"),
            ),
            bool(due) and h("p", debrief.left_to_review(due), role="status"),
            self._debrief(picture)
            if room.tables
            else h("p.pp-soft", Message("No game has been played yet.")),
            MarkBook(room).draw(),
        )
        return Frame(body, charts=charts)
