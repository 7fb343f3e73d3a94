"""The teacher's tab for choosing what to lead."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from prophecies import bundled
from prophecies.core.errors import PropheciesError
from prophecies.core.words import counted
from prophecies.drawing.html import Content, h
from prophecies.drawing.layout import panel
from prophecies.drawing.markdown import phrase, plainly
from prophecies.files.formats import naming
from prophecies.kit.question import Lesson
from prophecies.lessons import library
from prophecies.lessons.cells import bytes_at, check_size
from prophecies.lessons.reading import lesson_at, read_lesson
from prophecies.library.home import Home
from prophecies.live.model import spoilers
from prophecies.live.model.room import Room
from prophecies.live.model.settings import LESSON, Activity
from prophecies.live.pages import led_replay
from prophecies.live.pages.homework import HomeworkPanel
from prophecies.live.pages.led_lesson import left_out
from prophecies.live.pages.tables_tab import ChosenGame
from prophecies.pages.framework.controls import Action, button, form_button, select, upload_button
from prophecies.pages.framework.page import Component, Download
from prophecies.pages.parts.copies import copy_buttons, copy_of

_OWN_OFFERED = 30


@lru_cache(64)  # the page is drawn every second
def _opened(path: Path, changed: int) -> Lesson | str:
    try:
        return lesson_at(path)
    except PropheciesError as error:
        return str(error)


class LessonTab(Component):
    def __init__(self, room: Room, game: ChosenGame, home: Home, named: Sequence[Path]) -> None:
        """`named` are the notebooks from the command line."""
        self.room, self.chosen, self._home, self._named = room, game, home, named
        self._homework = HomeworkPanel(self._check_not_in_play)

    def tutorial(self) -> None:
        self.room.lead(Activity(LESSON, self.room.store.add_activity(), self.chosen.kit.id))

    def print_tutorial(self, game: str, key: bool) -> Download:
        return self._handout("tutorial", library.tutorial_of(game), key)

    def print_led(self, activity_id: int, key: bool) -> Download:
        led = next(activity for _, activity in self.room.store.led() if activity.id == activity_id)
        lesson = self.room.lesson_of(led)
        return self._handout(library.stem_for(lesson.title), lesson, key)

    def go_on(self, activity_id: int) -> None:
        for _, activity in self.room.store.led():
            if activity.id == activity_id:
                self.room.lead(activity)

    def _earlier(self, title: str, activity: Activity) -> Content:
        go_on = button(f"Go on at step {activity.step}", self.go_on, activity.id)
        is_lesson = activity.kind == LESSON
        copies = is_lesson and h("div.pp-tools.pp-small", copy_buttons(self.print_led, activity.id))
        label = f"Led before: {plainly(title)}"
        return h("section.pp-tile", h("b", phrase(title)), go_on, copies, aria_label=label)

    def lead(self, path: Path) -> None:
        """The class keeps its own copy, so the file may change or go."""
        with naming(path.name):
            read_lesson(notebook := bytes_at(path))
        self.room.lead(Activity(LESSON, self.room.store.add_activity(notebook=notebook)))

    def print(self, path: Path, key: bool) -> Download:
        return self._handout(path.stem, lesson_at(path), key)

    def _handout(self, name: str, lesson: Lesson, key: bool) -> Download:
        self._check_not_in_play(lesson)
        return copy_of(lesson, name, key)

    def _check_not_in_play(self, lesson: Lesson) -> None:
        records = [record for step in lesson.steps for record in step.records]
        if any(spoilers.is_in_play(self.room, record) for record in records):
            raise PropheciesError(spoilers.WHY)

    def add_lesson(self, form: Action) -> None:
        for upload in form.uploads:
            with naming(upload.name):
                read_lesson(notebook := upload.read(check_size))
            library.keep(self._home, upload.name, notebook)

    def replay(self, form: Action) -> None:
        led_replay.begin_replay(self.room, self.chosen.kit, form.fields.get("replay", ""))

    def _tile(self, path: Path, lesson: Lesson | str) -> Content:
        if isinstance(lesson, str):
            return h("div.pp-alert", lesson)
        size = f"{counted(len(lesson.steps), 'step')}, {counted(len(lesson.questions), 'question')}"
        return h(
            "section.pp-tile",
            h("b", phrase(lesson.title)),
            h("span.pp-soft.pp-small", f"{size} · {path.name}"),
            left_out(lesson.left_out),
            button("Lead this lesson", self.lead, path, look=".main"),
            h("div.pp-tools.pp-small", copy_buttons(self.print, path)),
            aria_label=plainly(lesson.title),
        )

    def draw(self) -> Content:
        kit, room = self.chosen.kit, self.room
        earlier = [self._earlier(*led) for led in room.store.led()[:_OWN_OFFERED]]
        held = any(t.game.finished and spoilers.is_held(room, t) for t in room.tables.values())
        own = library.own_lessons(self._home)[:_OWN_OFFERED]
        paths = [*self._named, *own, *library.bundled_lessons()]
        lessons = {p: _opened(p, p.stat().st_mtime_ns if p.exists() else 0) for p in paths}
        titles = {
            path: plainly(each.title) for path, each in lessons.items() if isinstance(each, Lesson)
        }
        titles[bundled.NOTEBOOKS / kit.tutorial.lesson] = library.tutorial_of(kit.id).title
        choices = led_replay.replay_choices(self.room, kit)
        tutorial = panel(
            "The tutorial",
            h("p", "The rules, step by step. All screens show the step that you choose."),
            h(
                "div.pp-row",
                button("Lead the tutorial", self.tutorial, look=".main"),
                copy_buttons(self.print_tutorial, kit.id),
            ),
        )
        replay = panel(
            "A replay",
            h("p", "Step through a game, and ask the class for its move at any point."),
            select("Game to replay", choices, "", data_field="replay", data_id=kit.id),
            held and h("p.pp-soft", "A table is offered once all have finished with its cards."),
            form_button("Lead this replay", self.replay, ".main"),
        )
        upload = upload_button("Upload a notebook", self.add_lesson, accept=".ipynb")
        return [
            h("div.pp-row", self.chosen.draw()),
            h("div.pp-two", tutorial, replay),
            earlier and [h("h2", "Led before"), h("div.pp-tiles", earlier)],
            h("div.pp-row.spread", h("h2", "Lessons"), upload),
            h("div.pp-tiles", map(self._tile, lessons, lessons.values())),
            h("p.pp-soft", "Games under way wait during a lesson."),
            self._homework.draw(titles),
        ]
