"""The wall: the invitation, the tables without their hands, the lesson, or the debrief."""

from dataclasses import replace

from prophecies.classroom.model.room import Room
from prophecies.classroom.model.settings import GAMES, LESSON, REPLAY
from prophecies.classroom.pages import debrief, displays
from prophecies.classroom.pages.questions import wall_frame
from prophecies.core.words import counted
from prophecies.drawing.html import Html, h
from prophecies.pages.framework.page import Frame, Page


class ProjectorPage(Page):
    section = "projector"

    def __init__(self, room: Room, address: str) -> None:
        self.room, self.address, self.kit = room, address, room.kit

    def bar(self) -> Html:
        short = self.address.removeprefix("http://").removesuffix("/")
        return displays.bar(
            self.room.lesson.title if self.room.activity.kind == LESSON else self.kit.title,
            h("span", f"{short} · code ", h("b", self.room.settings.code)),
        )

    def frame(self) -> Frame:
        self.kit = self.room.kit
        return replace(self._shown(), place=self.room.activity.kind)

    def _shown(self) -> Frame:
        room, kind, projected = (
            self.room,
            self.room.activity.kind,
            self.room.settings.projected,
        )
        if step := room.step:
            return wall_frame(room, step)
        if kind == REPLAY:
            return displays.led(room, displays.answered(room, "have got it"))
        if kind == GAMES and projected in room.tables:
            return displays.watching(room.tables[projected])
        if kind == GAMES and projected == "debrief":
            return Frame(h("div.pp-sheet.wide", debrief.tables(room)))
        if kind == GAMES:
            return Frame(
                h(
                    "div.pp-sheet.wide.wall",
                    h("div.pp-tiles", map(displays.glance, room.tables.values())),
                )
            )
        here = h("h2", f"{counted(len(room.pupils), 'pupil')} here")
        return Frame(
            h(
                "div.pp-sheet.wide",
                displays.invitation(room, self.address),
                here,
                displays.chips(room),
            )
        )
