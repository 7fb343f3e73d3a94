"""The wall: the invitation, the tables without their hands, the lesson, or the debrief."""

from dataclasses import replace

from prophecies.core.messages import Message
from prophecies.drawing.html import Html, h, marked_up
from prophecies.drawing.markdown import phrase
from prophecies.live.model import spoilers
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.model.settings import LESSON, LOBBY, REPLAY
from prophecies.live.pages import debrief, displays
from prophecies.live.pages.clicker import Clicker
from prophecies.live.pages.questions import wall_frame
from prophecies.pages.framework.page import Frame, Page


class ProjectorPage(Page):
    section = "projector"

    def __init__(self, room: Room, address: str) -> None:
        self.room, self.address, self.kit = room, address, room.kit

    def bar(self) -> Html:
        short = displays.short_address(self.room, self.address)
        code = Message("code {code}", code=h("b", self.room.settings.code, translate="no"))
        return displays.bar(
            phrase(self.room.lesson.title) if self.room.activity.kind == LESSON else self.kit.title,
            h("span", h("bdi", short), " · ", marked_up(code)),
            look=".pp-wall-bar",
        )

    def frame(self) -> Frame:
        room = self.room
        table = room.tables.get(at) if isinstance(at := room.settings.projected, int) else None
        self.kit = table.kit if table else room.kit
        frame = self._table(table) if table else self._shown()
        step = None if room.settings.projected else room.step
        is_words = step and not step.figures and not (step.question and step.question.situation)
        frame = replace(frame, body=h("div.pp-wall", frame.body, data_fit=2.4 if is_words else 1.6))
        if room.activity.kind in (LESSON, REPLAY) and room.settings.projected is None:
            frame = Clicker(room).added_to(frame)
        asked = room.activity.id, room.activity.question, room.accepted is None
        shown = room.activity.kind, room.settings.projected, room.settings.sitting
        return replace(frame, place=(shown, asked))

    def _table(self, shared: SharedTable) -> Frame:
        room = self.room
        if not spoilers.is_ahead(room, shared):
            return displays.watching(room, shared)
        if spoilers.open_steps(room, shared):
            frame = displays.watching(room, shared)
            late = h(
                "p.pp-title.pp-soft", Message("This is the last deal that every table has played.")
            )
            return replace(frame, body=h("div", late, frame.body))
        held = displays.held_back(
            Message("The view of this table waits until all have finished with them.")
        )
        return Frame(h("div.pp-sheet.narrow.wall", displays.glance(room, shared), held))

    def _shown(self) -> Frame:
        room, kind, projected = self.room, self.room.activity.kind, self.room.settings.projected
        if projected == "debrief":
            return debrief.wall_frame(room, room.settings.debriefed or room.settings.sitting)
        if projected == "invitation" or kind == LOBBY:
            here = h("h2", displays.head_count(room))
            invitation = displays.invitation(room, self.address)
            return Frame(h("div.pp-sheet.wide", invitation, here, displays.chips(room)))
        if spoilers.is_lesson_held(room):
            return Frame(h("div.pp-sheet.narrow.wall", displays.held_back(displays.STEP_WAITS)))
        if step := room.step:
            return wall_frame(room, step)
        if kind == REPLAY:
            return displays.led(room, displays.answered(room))
        return displays.all_tables(room, room.tables.values())
