"""A pupil's phone. It follows the teacher, and is only ever drawn from this pupil's view."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace

from prophecies.core.rules import Seat
from prophecies.drawing.html import Content, Html, flags, h
from prophecies.live.model import roster, spoilers
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.model.settings import GAMES, REPLAY
from prophecies.live.pages import displays
from prophecies.live.pages.answers import PASSED
from prophecies.live.pages.questions import AskedStep
from prophecies.pages.framework.controls import Action, button
from prophecies.pages.framework.page import Component, Frame, Page
from prophecies.pages.learn.lesson import QuizPage
from prophecies.pages.learn.progress import Progress
from prophecies.pages.play.seat import HINTS, OFF, SeatControls


class PupilPage(Page):
    """Hands over to the component for whatever the class is doing."""

    section = "class"

    def __init__(self, room: Room, pupil_id: int, workers: Executor) -> None:
        self.room, self.pupil_id, self._workers = room, pupil_id, workers
        self._key: object = None
        self._follow()

    def _follow(self) -> Component:
        room, activity = self.room, self.room.activity
        seated = room.seat_of(self.pupil_id) if activity.kind == GAMES else None
        held, seat = spoilers.is_lesson_held(room), seated and (seated[0].id, seated[1])
        key = (activity.kind, activity.id, activity.question, seat, held)
        if key != self._key:
            self._key, self.kit = key, seated[0].kit if seated else room.kit
            self._shown: Component = _Waiting(room, self.pupil_id)
            if seated:
                self._shown = SeatPage(room, *seated, self._workers)
            elif not held and (step := room.step):
                self._shown = AskedStep(room, self.pupil_id, step)
            elif not held and activity.kind == REPLAY:
                self._shown = _Led(room, self.pupil_id)
        return self._shown

    @property
    def token(self) -> str:
        return f"{self._follow().token} {self._key}"

    def bar(self) -> Html:
        seated = self.room.seat_of(self.pupil_id) if self.room.activity.kind == GAMES else None
        where = seated and h("span.pp-soft", f"Table {seated[0].number}")
        return displays.bar(self.room.pupils[self.pupil_id].name, where)

    def tick(self, number: int) -> None:
        self._follow().tick(number)

    def handle(self, action: Action, handler: Callable[[Action], object]) -> None:
        if isinstance(reply := handler(action), Page):
            self._shown = reply

    def frame(self) -> Frame:
        return replace(self._follow().frame(), place=self._key)


class _Waiting(Component):
    def __init__(self, room: Room, pupil_id: int) -> None:
        self.room, self.pupil_id = room, pupil_id

    def frame(self) -> Frame:
        room, title, text = self.room, "You are in!", "Your teacher will begin soon."
        seated = room.seat_of(self.pupil_id)
        if room.activity.kind == GAMES:
            text = "The games have begun. Your teacher will give you a seat."
        elif seated and not seated[0].game.finished:
            title, text = "Your game is paused", "It will go on from where you left it."
        text += " Keep this page open."
        cover = h("div.pp-cover", h("h2", title), h("p", text))
        return Frame(h("div.pp-sheet.narrow", room.kit.board.cover(), cover), spoken=text)


class SeatPage(Page):
    section = "class"

    def __init__(self, room: Room, shared: SharedTable, seat: Seat, workers: Executor) -> None:
        self.room, self.shared, self.seat, self.kit = room, shared, seat, shared.kit
        self._controls = SeatControls(self.kit, shared.game, workers, self._submit)

    @property
    def token(self) -> str:
        # This seat's own count drops a double click, but not a bid that races another's.
        return str(self.shared.game.moves_made(self.seat))

    def _submit(self, seat: Seat, move: object) -> None:
        if not self.shared.places[seat].bot:
            self.shared.submit(seat, move)

    def resume(self, steps: int) -> None:
        if steps == self.shared.game.steps:
            self.shared.ready.add(self.seat)

    def back(self) -> None:
        if pupil := self.shared.places[self.seat].pupil:
            roster.stand_in(self.room, pupil.id, False)

    def quiz(self) -> Page | None:
        quiz = self.kit.tutorial.quiz(self.shared.game.look(self.seat))
        return QuizPage(self, quiz, Progress()) if quiz else None

    def frame(self) -> Frame:
        self._controls.mode = HINTS if self.room.settings.hints else OFF
        frame = self._controls.frame(self.seat, self.shared.names, self._dock())
        return replace(frame, tick=None)  # the server sends a hint as soon as it has one

    def _dock(self) -> Html | None:
        shared, view = self.shared, self.shared.game.look(self.seat)
        if recap := self.kit.board.recap(view, shared.names):
            onward: Content = bool(self.kit.tutorial.quiz(view)) and button(
                "Take the quiz", self.quiz, look=".main"
            )
            if self.seat in shared.ready:
                onward = h("span.pp-soft", "Waiting for the others…")
            elif recap.resume:
                onward = button(
                    recap.resume, self.resume, shared.game.steps, look=".main", data_focus=True
                )
            return recap.drawn(onward)
        if shared.places[self.seat].bot:
            return h(
                "div.pp-cover",
                h("h2", "A bot is playing for you"),
                button("I am back", self.back, look=".main.big"),
            )
        return None


class _Led(Component):
    """A replay that the teacher steps through."""

    def __init__(self, room: Room, pupil_id: int) -> None:
        self.room, self.pupil_id = room, pupil_id

    def got_it(self) -> None:
        self.room.answer(self.pupil_id, PASSED)

    def frame(self) -> Frame:
        done = self.pupil_id in self.room.answers
        got_it = button("Got it ✓" if done else "Got it", self.got_it, look=flags(main=not done))
        return displays.led(self.room, h("div.pp-verdict", got_it))
