"""A pupil's phone. It follows the teacher, and is only ever drawn from this pupil's view."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any

from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message, paragraph
from prophecies.core.rules import Seat
from prophecies.drawing.html import Content, Html, flags, h
from prophecies.live.model import roster, spoilers
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.model.settings import GAMES, REPLAY
from prophecies.live.model.store import Draft, Store
from prophecies.live.pages import displays
from prophecies.live.pages.answers import PASSED
from prophecies.live.pages.questions import AskedStep
from prophecies.pages.framework.controls import Action, button, form_button, text_field
from prophecies.pages.framework.page import Component, Frame, Page
from prophecies.pages.learn.attempt import TYPED
from prophecies.pages.learn.lesson import QuizPage
from prophecies.pages.learn.progress import LESSON, Progress
from prophecies.pages.play.seat import HINTS, OFF, SeatControls
from prophecies.records.shapes import shape, shaped
from prophecies.tables.runner import Runner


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
        seated = None if seated and seated[0].was_cut_short else seated
        held, seat = spoilers.is_lesson_held(room), seated and (seated[0].id, seated[1])
        # Nobody's table is kept waiting for an ID.
        signs = room.settings.asks_ids and room.pupils[self.pupil_id].school_id is None
        signs = signs and not (seated and not seated[0].is_over)
        key = "ID" if signs else (activity.kind, activity.id, activity.question, seat, held)
        if key != self._key:
            self._key, self.kit = key, seated[0].kit if seated else room.kit
            self._shown: Component = _Waiting(room, self.pupil_id)
            if signs:
                self._shown = _Signing(room, self.pupil_id)
            elif seated:
                self._shown = SeatPage(room, *seated, self._workers)
            elif not held and (step := room.step):
                self._shown = AskedStep(room, self.pupil_id, step)
            elif not held and activity.kind == REPLAY:
                self._shown = _Led(room, self.pupil_id)
        self._shown.follow()
        return self._shown

    @property
    def token(self) -> str:
        return f"{self._follow().token} {self._key}"

    def bar(self) -> Html:
        seated = self.room.seat_of(self.pupil_id) if self.room.activity.kind == GAMES else None
        where = seated and h("span.pp-soft", displays.TABLE.filled(number=seated[0].number))
        return displays.bar(h("bdi", self.room.pupils[self.pupil_id].name), where)

    def tick(self, number: int) -> None:
        self._follow().tick(number)

    def handle(self, action: Action, handler: Callable[[Action], object]) -> None:
        if isinstance(reply := self._shown.handle(action, handler), Page):
            self._shown = reply
        self.room.refresh()

    def frame(self) -> Frame:
        return replace(self._follow().frame(), place=self._key)


class _Signing(Component):
    def __init__(self, room: Room, pupil_id: int) -> None:
        self.room, self.pupil_id = room, pupil_id

    def sign(self, form: Action) -> None:
        if not (typed := roster.school_id(form.fields.get(TYPED, ""))):
            raise PropheciesError(Message("Type your ID, or say that you have none."))
        self.room.store.set_school_id(self.pupil_id, typed)

    def decline(self) -> None:
        self.room.store.set_school_id(self.pupil_id, "")

    def draw(self) -> Content:
        label = Message("Your ID")
        cover = h(
            "div.pp-cover",
            h("h2", Message("Your teacher asks for your ID")),
            h("p", Message("It goes with your marks. The class does not see it.")),
            text_field(label, TYPED, "", autocomplete="off", placeholder=label),
            form_button(Message("Save"), self.sign, ".main.big", data_submit=True),
            button(Message("I have none"), self.decline, look=".link"),
        )
        return h("div.pp-sheet.narrow", self.room.kit.board.cover(), cover)


class _Waiting(Component):
    def __init__(self, room: Room, pupil_id: int) -> None:
        self.room, self.pupil_id = room, pupil_id

    def change_id(self) -> None:
        self.room.store.set_school_id(self.pupil_id, None)

    def _words(self) -> tuple[Message, Message]:
        seated = self.room.seat_of(self.pupil_id)
        if self.room.activity.kind == GAMES and seated:
            return Message("Your teacher has ended the game"), Message("Your points are kept.")
        if self.room.activity.kind == GAMES:
            begun = Message("The games have begun. Your teacher will give you a seat.")
            return Message("You are in!"), begun
        if seated and not seated[0].is_over:
            return Message("Your game is paused"), Message("It will go on from where you left it.")
        return Message("You are in!"), Message("Your teacher will begin soon.")

    def frame(self) -> Frame:
        room, (title, text) = self.room, self._words()
        words, own = paragraph(text, Message("Keep this page open.")), room.pupils[self.pupil_id]
        label = (
            Message("My ID is {id}. Change it", id=own.school_id)
            if own.school_id
            else Message("Give my ID")
        )
        change = room.settings.asks_ids and button(label, self.change_id, look=".link")
        cover = h("div.pp-cover", h("h2", title), h("p", words), change)
        return Frame(h("div.pp-sheet.narrow", room.kit.board.cover(), cover), spoken=words)


class _KeptProgress(Progress):
    """A pupil's progress in a quiz, in the class's store."""

    def __init__(self, store: Store, pupil_id: int, topic: str) -> None:
        super().__init__()
        self._keep = partial(store.keep_draft, pupil_id, topic)
        if kept := store.draft(pupil_id, topic).quiz:
            self._own = shaped(kept, shape(LESSON), "The quiz")

    def _change(self, edit: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
        super()._change(edit)
        self._keep(Draft(quiz=self._own))


class SeatPage(Page):
    section = "class"

    def __init__(self, room: Room, shared: SharedTable, seat: Seat, workers: Executor) -> None:
        self.room, self.shared, self.seat, self.kit = room, shared, seat, shared.kit
        self._controls = SeatControls(self.kit, shared.game, workers, self._submit)
        self._runner = Runner(self.kit, shared.game)  # only to ask: the dealer's makes the moves
        self.pupil_id = next(who for who, own in shared.people.items() if own == seat)
        self._topic, picker = f"table {shared.id}", self._controls.picker
        draft = room.store.draft(self.pupil_id, self._topic)
        if draft.moves == shared.game.moves_made(seat):
            picker.follow(shared.game.decision(seat))
            picker.picks = tuple(draft.picks)

    def handle(self, action: Action, handler: Callable[[Action], object]) -> object:
        """Keep a half-made move, such as the cubes of a bid, for the next connection."""
        picker, game = self._controls.picker, self.shared.game
        picks, moves = picker.picks, game.moves_made(self.seat)
        reply = handler(action)
        if picker.picks != picks and game.moves_made(self.seat) == moves:
            draft = Draft(picks=list(picker.picks), moves=moves)
            self.room.store.keep_draft(self.pupil_id, self._topic, draft)
        return reply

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
        roster.stand_in(self.room, self.pupil_id, False)

    def quiz(self) -> Page | None:
        quiz = self.kit.tutorial.quiz(self.shared.game.look(self.seat))
        progress = _KeptProgress(self.room.store, self.pupil_id, f"quiz {self.shared.id}")
        return QuizPage(self, quiz, progress) if quiz else None

    def frame(self) -> Frame:
        self._controls.mode = HINTS if self.room.settings.hints else OFF
        shared, seat = self.shared, self.seat
        if readers := self._runner.readers(seat):
            resume = self.resume if seat in readers - shared.ready else None
            result = self._controls.result(seat, shared.labels, resume)
            return self._controls.frame(seat, shared.labels, self._dock() or result, active=False)
        frame = self._controls.frame(seat, shared.labels, self._dock())
        return replace(frame, tick=None)  # the server sends a hint as soon as it has one

    def _dock(self) -> Html | None:
        shared, view = self.shared, self.shared.game.look(self.seat)
        if recap := self.kit.board.recap(view, shared.labels):
            onward: Content = bool(self.kit.tutorial.quiz(view)) and button(
                Message("Take the quiz"), self.quiz, look=".main"
            )
            if self.seat in shared.ready:
                onward = h("span.pp-soft", Message("Waiting for the others…"))
            elif recap.resume:
                onward = button(
                    recap.resume, self.resume, shared.game.steps, look=".main", data_focus=True
                )
            return recap.drawn(onward)
        if shared.places[self.seat].bot:
            return h(
                "div.pp-cover",
                h("h2", Message("A bot is playing for you")),
                button(Message("I am back"), self.back, look=".main.big"),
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
        got_it = button([Message("Got it"), done and " ✓"], self.got_it, look=flags(main=not done))
        return displays.led(self.room, h("div.pp-verdict", got_it))
