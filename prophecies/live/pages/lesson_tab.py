"""The teacher's tab for choosing what to lead."""

from collections.abc import Callable, Container, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from prophecies.core import languages
from prophecies.core.errors import PropheciesError
from prophecies.core.languages import language, speaking
from prophecies.core.messages import Message, Words, series
from prophecies.core.words import parse_count
from prophecies.drawing.html import Content, h
from prophecies.drawing.layout import panel
from prophecies.drawing.markdown import phrase, plainly
from prophecies.files.formats import naming
from prophecies.kit import AnyKit
from prophecies.kit.question import Lesson
from prophecies.lessons import library
from prophecies.lessons.cells import bytes_at, check_size
from prophecies.lessons.reading import lesson_at, read_lesson
from prophecies.live.model import spoilers
from prophecies.live.model.room import Room, led_lesson
from prophecies.live.model.settings import LESSON, Activity
from prophecies.live.pages import led_replay, lesson_files
from prophecies.live.pages.chores import Chore, Chores
from prophecies.live.pages.homework import HomeworkPanel
from prophecies.live.pages.led_lesson import left_out
from prophecies.live.pages.lesson_files import OWN_OFFERED, LessonFile
from prophecies.live.pages.tables_tab import ChosenGame
from prophecies.pages.context import Context
from prophecies.pages.framework.controls import Action, button, form_button, select, upload_button
from prophecies.pages.framework.page import Component, Download
from prophecies.pages.parts.copies import copy_buttons, copy_of
from prophecies.tables.jobs import BackgroundJob


@lru_cache(64)
def _opened(file: LessonFile) -> Lesson | Words:
    try:
        return lesson_at(file.path)
    except PropheciesError as error:
        return error.words


class _Offer(NamedTuple):
    lessons: dict[LessonFile, Lesson | Words]
    homework: dict[LessonFile, Lesson]  # those that can be set
    saved: dict[str, Words]


def _read_offer(context: Context, kit: AnyKit, files: Sequence[LessonFile]) -> _Offer:
    lessons = {file: _opened(file) for file in files}
    homework = {file: one for file, one in lessons.items() if isinstance(one, Lesson)}
    for code in languages.names():  # and so no phone has to wait while its tutorial is read
        tutorial = lesson_files.on_shelf("tutorial", library.tutorial_path(kit.id, code))
        homework[tutorial] = library.tutorial_of(kit.id, code)
    return _Offer(lessons, homework, led_replay.saved_choices(context.library, kit))


def _read_to_lead(path: Path) -> bytes:
    with naming(path.name):
        read_lesson(notebook := bytes_at(path))
    led_lesson(notebook)
    return notebook


def _copy(name: str, key: bool, lesson: Lesson) -> Download:
    return copy_of(lesson, name or library.stem_for(lesson.title), key)


class LessonTab(Component):
    def __init__(
        self, room: Room, game: ChosenGame, context: Context, named: Sequence[Path], chores: Chores
    ) -> None:
        """`named` are the notebooks from the command line."""
        self.room, self.chosen, self._context, self._named = room, game, context, named
        self._homework = HomeworkPanel(self._giving_out, chores)
        self._reading: BackgroundJob[_Offer] = BackgroundJob(chores)
        self._offer = _Offer({}, {}, {})

    def tutorial(self) -> Chore:
        game, room = self.chosen.kit.id, self.room
        read = partial(library.tutorial_of, game)
        return Chore(read, lambda _: room.lead(Activity(LESSON, room.store.add_activity(), game)))

    def print_tutorial(self, game: str, key: bool) -> Chore:
        return self._giving_out(partial(library.tutorial_of, game), partial(_copy, "tutorial", key))

    def _led(self, activity_id: int) -> tuple[Activity, Callable[[], Lesson]]:
        """Return an earlier activity, and the work of reading its lesson."""
        store = self.room.store
        led = next(activity for _, activity in store.led() if activity.id == activity_id)
        if notebook := store.notebook(activity_id):
            return led, partial(led_lesson, notebook)
        return led, partial(library.tutorial_of, led.game)

    def print_led(self, activity_id: int, key: bool) -> Chore:
        return self._giving_out(self._led(activity_id)[1], partial(_copy, "", key))

    def go_on(self, activity_id: int) -> Chore:
        led, read = self._led(activity_id)
        return Chore(read, lambda _: self.room.lead(led))

    def _earlier(self, title: Words, activity: Activity, tutorials: Container[int]) -> Content:
        if activity.id in tutorials:
            title = library.tutorial_of(activity.game).title
        go_on = button(
            Message("Go on at step {number}", number=activity.step), self.go_on, activity.id
        )
        is_lesson = activity.kind == LESSON
        copies = is_lesson and h("div.pp-tools.pp-small", copy_buttons(self.print_led, activity.id))
        label = Message("Led before: {title}", title=plainly(title))
        return h("section.pp-tile", h("b", phrase(title)), go_on, copies, aria_label=label)

    def lead(self, file: LessonFile) -> Chore:
        return Chore(partial(_read_to_lead, file.path), self._begin)

    def _begin(self, notebook: bytes) -> None:
        """The class keeps its own copy, so the file may change or go."""
        self.room.lead(Activity(LESSON, self.room.store.add_activity(notebook=notebook)))

    def print(self, file: LessonFile, key: bool) -> Chore:
        return self._giving_out(partial(lesson_at, file.path), partial(_copy, file.path.stem, key))

    def _giving_out(self, read: Callable[[], Lesson], make: Callable[[Lesson], Download]) -> Chore:
        """Make a file of a lesson in the teacher's language, unless its cards are in play."""
        spoken = speaking(language())

        def checked(lesson: Lesson) -> Chore:
            records = [record for step in lesson.steps for record in step.records]
            if any(spoilers.is_in_play(self.room, record) for record in records):
                raise PropheciesError(spoilers.WHY)
            return Chore(spoken(partial(make, lesson)))

        return Chore(spoken(read), checked)

    def add_lesson(self, form: Action) -> Chore:
        def keep() -> None:
            for upload in form.uploads:
                with naming(upload.name):
                    read_lesson(notebook := upload.read(check_size))
                library.keep(self._context.home, upload.name, notebook)

        return Chore(keep)

    def replay(self, form: Action) -> Chore | None:
        choice = form.fields.get("replay", "")
        if choice.startswith("table:"):
            led_replay.replay_table(self.room, parse_count(choice.removeprefix("table:")))
            return None
        read = partial(led_replay.read_choice, self._context.library, choice)
        return Chore(read, partial(led_replay.begin_replay, self.room))

    def _offered(self) -> _Offer:
        """Until changed files have been read, the list stays as it was."""
        context, kit = self._context, self.chosen.kit
        files = lesson_files.offered(self._named, context.home)
        key = kit.id, files, lesson_files.changed(context.library.folder)
        self._reading.ask(key, _read_offer, context, kit, files)
        if self._reading.ready(key):
            self._offer = self._reading.answer()
        return self._offer

    def _tile(self, file: LessonFile, lesson: Lesson | Words) -> Content:
        if not isinstance(lesson, Lesson):
            return h("div.pp-alert", lesson)
        steps = Message.counted("{count} step", "{count} steps", len(lesson.steps))
        asked = Message.counted("{count} question", "{count} questions", len(lesson.questions))
        name, title = h("bdi", file.path.name, translate="no"), quote(f"title {file.key}")
        return h(
            "section.pp-tile",
            h("b", phrase(lesson.title), lang=lesson.language, id=title),
            h("span.pp-soft.pp-small", series([steps, asked]), " · ", name),
            left_out(lesson.left_out),
            button(Message("Lead this lesson"), self.lead, file, look=".main"),
            h("div.pp-tools.pp-small", copy_buttons(self.print, file)),
            aria_labelledby=title,
        )

    def draw(self) -> Content:
        kit, room = self.chosen.kit, self.room
        tutorials = room.store.tutorials()
        earlier = [self._earlier(*led, tutorials) for led in room.store.led()[:OWN_OFFERED]]
        held = any(t.is_over and spoilers.is_held(room, t) for t in room.tables.values())
        lessons, homework, saved = self._offered()
        choices = led_replay.replay_choices(room, kit) | saved
        tutorial = panel(
            Message("The tutorial"),
            h("p", Message("The rules, step by step. All screens show the step that you choose.")),
            h(
                "div.pp-row",
                button(Message("Lead the tutorial"), self.tutorial, look=".main"),
                copy_buttons(self.print_tutorial, kit.id),
            ),
        )
        replay = panel(
            Message("A replay"),
            h("p", Message("Step through a game, and ask the class for its move at any point.")),
            select(Message("Game to replay"), choices, "", data_field="replay", data_id=kit.id),
            held
            and h(
                "p.pp-soft", Message("A table is offered once all have finished with its cards.")
            ),
            form_button(Message("Lead this replay"), self.replay, ".main"),
        )
        upload = upload_button(Message("Upload a notebook"), self.add_lesson, accept=".ipynb")
        return [
            h("div.pp-row", self.chosen.draw()),
            h("div.pp-two", tutorial, replay),
            earlier and [h("h2", Message("Led before")), h("div.pp-tiles", earlier)],
            h("div.pp-row.spread", h("h2", Message("Lessons")), upload),
            h("div.pp-tiles", map(self._tile, lessons, lessons.values())),
            h("p.pp-soft", Message("Games under way wait during a lesson.")),
            self._homework.draw(homework) if homework else h("p", Message("Reading the lessons…")),
        ]
