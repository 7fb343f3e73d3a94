"""The wall: the invitation, the tables without their hands, the lesson, or the debrief."""

from dataclasses import replace

from prophecies.classroom.model.room import Room
from prophecies.classroom.model.settings import GAMES, REPLAY, TUTORIAL
from prophecies.classroom.pages import debrief, displays
from prophecies.core.words import counted
from prophecies.drawing.html import Html, h
from prophecies.drawing.layout import panel, stage
from prophecies.pages.framework.page import Frame, Page


def lesson_frame(room: Room, *side: Html) -> Frame:
    lesson = room.kit.tutorial.lessons()[room.activity.step - 1]
    text = panel("", h("h2", lesson.title), h("p", lesson.text), look=".pp-lesson")
    board = h("div", lesson.show(()).board, inert=True, data_id=room.activity.step)
    return Frame(
        stage(
            h("strong", lesson.task),
            board,
            [*side, text, displays.answered(room, "have passed")],
            look=".lesson",
        )
    )


class ProjectorPage(Page):
    section = "projector"

    def __init__(self, room: Room, address: str) -> None:
        self.room, self.address, self.kit = room, address, room.kit

    def bar(self) -> Html:
        short = self.address.removeprefix("http://").removesuffix("/")
        return displays.bar(
            self.kit.title, h("span", f"{short} · code ", h("b", self.room.settings.code))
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
        if kind == TUTORIAL:
            return lesson_frame(room)
        if kind == REPLAY:
            verb = "have got it" if room.activity.asked is None else "have answered"
            return displays.led(
                room, room.activity.values is None and displays.answered(room, verb)
            )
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
