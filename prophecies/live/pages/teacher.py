"""The teacher's page."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from pathlib import Path

from prophecies.core.messages import Message, paragraph
from prophecies.drawing.html import Html, h, joined
from prophecies.drawing.layout import language_menu
from prophecies.live.model import spoilers
from prophecies.live.model.classes import Classes, id_of, name_of
from prophecies.live.model.room import Room
from prophecies.live.model.settings import GAMES, LESSON, LOBBY, REPLAY
from prophecies.live.pages.chores import Chores
from prophecies.live.pages.classes import BackupPanel
from prophecies.live.pages.clicker import Clicker
from prophecies.live.pages.displays import STEP_WAITS, held_back
from prophecies.live.pages.entrance import Knocks
from prophecies.live.pages.led_lesson import LedLesson
from prophecies.live.pages.led_replay import LedReplay
from prophecies.live.pages.lesson_tab import LessonTab
from prophecies.live.pages.tables_tab import ChosenGame, SpoilerSwitch, TablesTab
from prophecies.live.pages.tabs import PupilsTab, ResultsTab
from prophecies.pages.context import Context
from prophecies.pages.framework.controls import Action, Confirmation, button, clickable
from prophecies.pages.framework.page import Component, Frame, Page
from prophecies.tables.jobs import AtOnce

_REFRESH_MS = 5000  # for what changes outside the class: the time, and the lessons' files
_TABS = {
    # Translators: the four tabs share a phone's width, with 32 Latin letters in all at most.
    "pupils": Message.within("a tab of the teacher's page", "Pupils"),
    "tables": Message.within("a tab of the teacher's page", "Tables"),
    "lesson": Message.within("a tab of the teacher's page", "Lesson"),
    "results": Message.within("a tab of the teacher's page", "Results"),
}


@dataclass(frozen=True)
class Office:
    """What the server lends a teacher's page."""

    classes: Classes = field(default_factory=Classes)
    chores: Executor = field(default_factory=AtOnce)
    lessons: Sequence[Path] = ()  # those from the command line
    is_host: bool = True


class TeacherPage(Page):
    section = "teacher"

    def __init__(
        self,
        room: Room,
        address: str,
        local_only: bool,
        context: Context,
        office: Office | None = None,
    ) -> None:
        """The page reaches no file of the host's but through `context`."""
        self._office = office = office or Office()
        self._chores, self._backup = Chores(office.chores), BackupPanel(room, office.classes)
        self.room, self.kit = room, room.kit
        self._sure, self._game = sure, game = Confirmation(), ChosenGame(room)
        self._replay = LedReplay(room, context.workers)
        self._lesson = LedLesson(room, sure, self.to_tables)
        self._knocks, self._clicker = Knocks(room), Clicker(room)
        self._tabs: dict[str, Component] = {
            "pupils": PupilsTab(room, sure, address, local_only, self.to_tables),
            "tables": TablesTab(room, sure, game, self.to_lesson),
            "lesson": LessonTab(room, game, context, office.lessons, self._chores),
            "results": ResultsTab(room, sure, self.erase, lambda: self.tab("lesson")),
        }
        self._tab = {LOBBY: "pupils", GAMES: "tables"}.get(room.activity.kind, "lesson")

    def handle(self, action: Action, handler: Callable[[Action], object]) -> object:
        self.room.refresh()
        if not action.is_for(self.tick):
            self._sure.forget()
        return self._chores.after(action, handler(action))

    def tab(self, name: str) -> None:
        self._tab = name

    def to_tables(self) -> None:
        self._tab = "tables"

    def to_lesson(self) -> None:
        for _, activity in self.room.store.led()[:1]:
            self.room.lead(activity)
        self._tab = "lesson"

    def tick(self, number: int) -> None:
        self._replay.tick(number)

    def erase(self) -> None:
        self._office.classes.delete(self.room)
        self._tab = "pupils"
        self.notice = Message("The class and all its data are deleted. There is a new code.")

    def bar(self) -> Html:
        tabs = (
            clickable(
                "a",
                _TABS[tab],
                self.tab,
                tab,
                href="#",
                aria_current="page" if tab == self._tab else None,
            )
            for tab in self._tabs
        )
        own, has_list = id_of(self.room), bool(self._office.classes.folder)
        address = f"projector?class={own}" if has_list else "projector"
        wall = h("a.pp-btn.pp-small", Message("Projector"), href=address, target=f"projector {own}")
        name = h("bdi", name_of(self.room)) if has_list else Message("Teacher")
        brand = h("span.pp-brand", h("i", "7", aria_hidden="true"), h("span", name))
        back = has_list and self._office.is_host
        classes = back and h("a.pp-btn.pp-small", Message("Your classes"), href="teach")
        tools = h("div.pp-row", classes, wall)
        return h("header.pp-bar.pp-desk", brand, h("nav", tabs), tools, language_menu())

    def frame(self) -> Frame:
        return self._chores.around(self._frame)

    def _frame(self) -> Frame:
        room = self.room
        room.refresh()
        self.kit = room.kit
        if self._tab == "lesson" and room.activity.kind in (LESSON, REPLAY):
            frame = self._clicker.added_to(self._led())
            stop = h(
                "div.pp-title.pp-row",
                button(Message("Leave this lesson"), self._game.lobby),
                bool(room.tables) and button(Message("Back to the games"), room.resume),
            )
            frame = replace(frame, body=h("div", frame.body, stop))
        else:
            self._replay.stepping.playing = False  # or the next replay would set off by itself
            frame = self._tabs[self._tab].frame()
            backup = self._tab == "results" and self._backup.draw()
            sheet = h("div.pp-sheet.wide", frame.body, backup, data_id=self._tab)
            frame = replace(frame, body=sheet)
        body = joined(self._knocks.draw(), self._damage(), frame.body)
        return replace(frame, body=body, tick=frame.tick or (_REFRESH_MS, 0))

    def _damage(self) -> Html:
        room = self.room
        alerts = (
            h("div.pp-alert", damage.told(room.store.path))
            for damage in room.damaged.values()
            if damage.sitting == room.settings.sitting or self._tab == "results"
        )
        cure = Message("To try again, restart the class.")
        coach = room.coach_trouble and h("div.pp-alert", paragraph(room.coach_trouble, cure))
        return h("div.pp-knocks", alerts, coach, data_id="damage")

    def _led(self) -> Frame:
        is_lesson = self.room.activity.kind == LESSON
        if spoilers.is_lesson_held(self.room):
            steps = self._lesson.stepper() if is_lesson else None
            held = held_back(STEP_WAITS, SpoilerSwitch(self.room).draw(), steps)
            return Frame(h("div.pp-sheet.narrow", held))
        return self._lesson.frame() if is_lesson else self._replay.frame()
