"""A pupil's phone. It follows the teacher, and is only ever drawn from this pupil's view."""

from dataclasses import replace

from prophecies.classroom.model import roster
from prophecies.classroom.model.room import GAMES, REPLAY, TUTORIAL, Room, SharedTable
from prophecies.classroom.pages import displays
from prophecies.core.rules import Seat
from prophecies.drawing.html import Content, Html, button, h
from prophecies.kit.board import Picks, Scene
from prophecies.pages.framework.page import Action, Frame, Outcome, Page
from prophecies.pages.learn.tutorial import LearnPage, QuizPage
from prophecies.pages.play.seat import HINTS, OFF, Chair


class PupilPage(Page):
    """Hands over to the page for whatever the class is doing."""

    section = "class"

    def __init__(self, room: Room, pupil_id: int) -> None:
        self.room, self.pupil_id = room, pupil_id
        self._key: object = None
        self._follow()

    def _follow(self) -> Page:
        room, activity = self.room, self.room.activity
        seated = room.seat_of(self.pupil_id) if activity.kind == GAMES else None
        key = (activity.kind, activity.id, activity.question, seated and (seated[0].id, seated[1]))
        if key != self._key:
            self._key, self.kit = key, seated[0].kit if seated else room.kit
            self._page: Page = _Waiting(room)
            if seated:
                self._page = _Seated(room, *seated)
            elif activity.kind == TUTORIAL:
                self._page = _Lesson(room, self.pupil_id)
            elif activity.kind == REPLAY:
                self._page = _Led(room, self.pupil_id)
        return self._page

    @property
    def token(self) -> str:
        return f"{self._follow().token} {self._key}"

    def bar(self) -> Html:
        seated = self.room.seat_of(self.pupil_id) if self.room.activity.kind == GAMES else None
        where = seated and h("span.pp-soft", f"Table {seated[0].number}")
        return displays.bar(self.room.pupils[self.pupil_id].name, where)

    def handle(self, action: Action) -> None:
        outcome = self._follow().handle(action)
        if isinstance(outcome, Page):
            self._page = outcome

    def frame(self) -> Frame:
        return replace(self._follow().frame(), place=self._key)


class _Waiting(Page):
    def __init__(self, room: Room) -> None:
        self.room = room

    def frame(self) -> Frame:
        late = self.room.activity.kind == GAMES
        text = (
            "The games have begun. Your teacher will give you a seat."
            if late
            else "Your teacher will begin soon. Keep this page open."
        )
        return Frame(
            h(
                "div.pp-sheet.narrow",
                self.room.kit.board.cover(),
                h("div.pp-cover", h("h2", "You are in!"), h("p", text)),
            ),
            spoken=text,
        )


class _Seated(Page):
    section = "class"

    def __init__(self, room: Room, shared: SharedTable, seat: Seat) -> None:
        self.room, self.shared, self.seat, self.kit = room, shared, seat, shared.kit
        self._chair = Chair(self.kit, shared.game)
        self._moves = shared.game.moves_made(seat)

    @property
    def chair(self) -> Chair:
        """Another tab or a bot may have moved for this seat, which ends any draft."""
        chair, game = self._chair, self.shared.game
        if (moves := game.moves_made(self.seat)) != self._moves:
            chair.picks, self._moves = (), moves
        chair.table = game
        chair.mode = HINTS if self.room.settings.get("hints") else OFF
        return chair

    @property
    def token(self) -> str:
        # This seat's own count drops a double click, but not a bid that races another's.
        return str(self.shared.game.moves_made(self.seat))

    def on_pick(self, action: Action) -> None:
        playing = self.chair.turn(self.seat) and not self.shared.places[self.seat].bot
        if playing and (move := self.chair.pick(self.seat, action.arg)) is not None:
            self.shared.submit(self.seat, move)

    def on_hint(self, action: Action) -> None:
        self.chair.adviser.hinted = self.chair.turn(self.seat)

    def on_tick(self, action: Action) -> None:
        """The answer is a new frame, which shows whether the coach has finished."""

    def on_resume(self, action: Action) -> None:
        if action.number == self.shared.game.steps:
            self.shared.ready.add(self.seat)

    def on_back(self, action: Action) -> None:
        roster.stand_in(self.room, self.shared.id, self.seat, False)

    def on_quiz(self, action: Action) -> Outcome:
        quiz = self.kit.tutorial.quiz(self.shared.game.look(self.seat))
        return QuizPage(self, quiz, {}) if quiz else None

    def frame(self) -> Frame:
        return self.chair.frame(self.seat, self.shared.names, self._dock(), None, None)

    def _dock(self) -> Html | None:
        shared, view = self.shared, self.shared.game.look(self.seat)
        if recap := self.kit.board.recap(view, shared.names):
            onward: Content = bool(self.kit.tutorial.quiz(view)) and button(
                "Take the quiz", "quiz", look=".main"
            )
            if self.seat in shared.ready:
                onward = h("span.pp-soft", "Waiting for the others…")
            elif recap.resume:
                onward = button(recap.resume, "resume", shared.game.steps, ".main", data_focus=True)
            return recap.drawn(onward)
        if shared.places[self.seat].bot:
            return h(
                "div.pp-cover",
                h("h2", "A bot is playing for you"),
                button("I am back", "back", look=".main.big"),
            )
        return None


class _Lesson(LearnPage):
    """The tutorial's step that the teacher has chosen."""

    def __init__(self, room: Room, pupil_id: int) -> None:
        super().__init__(room.kit, {"step": room.activity.step})
        self.room, self.pupil_id = room, pupil_id

    def on_step(self, action: Action) -> None:
        """Only the teacher changes the step."""

    def on_pick(self, action: Action) -> None:
        super().on_pick(action)
        if self.passed and self.pupil_id not in self.room.answers:
            self.room.answer(self.pupil_id, "passed")

    def _steps(self) -> Content:
        return None

    def _buttons(self, passed: bool) -> Content:
        done = "Passed ✓ " * (self.pupil_id in self.room.answers)
        return h("span.pp-soft", f"{done}Step {self.number} of {len(self.lessons)}")


class _Led(Page):
    """A replay that the teacher steps through, and the questions asked in it."""

    def __init__(self, room: Room, pupil_id: int) -> None:
        self.room, self.pupil_id, self.kit = room, pupil_id, room.kit
        self.picks: Picks = ()

    @property
    def _open(self) -> bool:
        return self.room.activity.asked is not None and self.room.activity.values is None

    def on_pick(self, action: Action) -> None:
        room, seat, step = self.room, self.room.activity.asked, self.room.activity.step
        if seat is None or not self._open:
            return
        picks, move = self.kit.board.choose(room.course.view(step, seat), self.picks, action.arg)
        if move is not None:
            room.course.rules.apply(room.course.states[step], seat, move)  # or say why not
            room.answer(self.pupil_id, str(move))
        self.picks = picks

    def on_got_it(self, action: Action) -> None:
        if self.room.activity.asked is None:
            self.room.answer(self.pupil_id, "passed")

    def frame(self) -> Frame:
        room, own = self.room, self.room.answers.get(self.pupil_id)
        side: Content
        if room.activity.asked is None:
            side = h(
                "div.pp-verdict",
                button("Got it ✓" if own else "Got it", "got_it", look="" if own else ".main"),
            )
        else:
            ask = (
                "What would you do? Your answer stays hidden."
                if self._open
                else "You gave no answer."
            )
            change = " You can still change it." * self._open
            side = h(
                "div.pp-verdict",
                h("p.right" if own else "p", f"Your answer: {own}.{change}" if own else ask),
            )
        return displays.led(room, side, Scene(room.course.record.names, self._open, self.picks))
