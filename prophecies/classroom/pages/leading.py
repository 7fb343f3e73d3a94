"""The teacher's controls for a tutorial or a replay that all screens follow."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from prophecies import bundled
from prophecies.classroom.model.room import REPLAY, TUTORIAL, Activity, Room
from prophecies.classroom.pages import displays
from prophecies.classroom.pages.projector import lesson_frame
from prophecies.core.errors import PropheciesError
from prophecies.core.rules import Seat, Waiting
from prophecies.drawing.html import Content, Html, button, h, table
from prophecies.drawing.layout import panel, select, transport, viewer_options
from prophecies.files import formats
from prophecies.kit import AnyKit
from prophecies.kit.parts import Hint
from prophecies.pages.framework.page import Action, Frame, Page
from prophecies.records import storage
from prophecies.records.record import Record
from prophecies.tables.jobs import BackgroundJob
from prophecies.tables.library import Saved, saved_names

_SAVED_OFFERED = 10


def replay_choices(room: Room, kit: AnyKit) -> dict[str, str]:
    """List what can be replayed. A table still playing cannot, since its hands are secret."""
    finished = [shared for shared in room.tables.values() if shared.game.finished]
    samples = bundled.sample_records().items()
    return {
        **{f"sample:{name}": f"Sample: {r.title}" for name, r in samples if r.game == kit.id},
        **{f"table:{shared.id}": f"This class: table {shared.number}" for shared in finished},
        **{f"saved:{name}": f"Saved: {name}" for name in saved_names()[:_SAVED_OFFERED]},
    }


def begin_replay(room: Room, kit: AnyKit, choice: str) -> None:
    if choice not in replay_choices(room, kit):
        raise PropheciesError("That game is no longer there.")
    source, _, name = choice.partition(":")
    record: Record
    if source == "table":
        record = room.tables[int(name)].record
    elif source == "sample":
        record = bundled.sample_records()[name]
    else:
        record = formats.read(Saved(name).read()).require_no_slips(name)
    _begin(
        room,
        Activity(REPLAY, game=record.game, step=min(1, len(record.events))),
        storage.dumps(record).decode(),
    )


def begin_tutorial(room: Room, kit: AnyKit) -> None:
    _begin(room, Activity(TUTORIAL, game=kit.id), "")


def _begin(room: Room, activity: Activity, record: str) -> None:
    number = room.store.run("INSERT INTO activities (record) VALUES (?)", record)
    room.lead(replace(activity, id=number))


class LeadPage(Page):
    def __init__(self, room: Room) -> None:
        self.room = room
        self.values: BackgroundJob[Sequence[Hint[Any]]] = BackgroundJob()
        self.revealing = False
        self.playing = False

    def _go(self, step: int) -> None:
        room = self.room
        last = (
            room.course.last if room.activity.kind == REPLAY else len(room.kit.tutorial.lessons())
        )
        self.revealing = False
        self.playing = self.playing and step < last
        room.lead(replace(room.activity, step=min(max(step, 1), last), asked=None, values=None))

    def on_seek(self, action: Action) -> None:
        self._go(action.number)

    def _stride(self, length: int, way: int) -> None:
        room = self.room
        self._go(room.course.stop(room.activity.step, length, way, displays.led_viewer(room)))

    def on_onward(self, action: Action) -> None:
        self._stride(action.number, 1)

    def on_back(self, action: Action) -> None:
        self._stride(action.number, -1)

    def on_autoplay(self, action: Action) -> None:
        self.playing = not self.playing

    def on_watch_as(self, action: Action) -> None:
        if action.arg in viewer_options(self.room.course.record.names):
            self.room.lead(replace(self.room.activity, viewer=action.arg))

    def _deciding(self) -> list[Seat]:
        """List the seats that have a real choice at this step."""
        course, step = self.room.course, self.room.activity.step
        turn = course.rules.turn(course.states[step])
        seats = turn.seats if isinstance(turn, Waiting) else ()
        return [seat for seat in seats if len(course.rules.moves(course.view(step, seat))) > 1]

    def on_ask(self, action: Action) -> None:
        room, seat = self.room, action.number
        if seat in self._deciding():
            self.playing = self.revealing = False
            room.lead(replace(room.activity, asked=seat, values=None))
            self._think()

    def _think(self) -> object:
        room, activity = self.room, self.room.activity
        assert activity.asked is not None
        view, key = (
            room.course.view(activity.step, activity.asked),
            (activity.id, activity.question),
        )
        self.values.ask(key, room.kit.bots.hints, view, room.course.record.names)
        return key

    def on_reveal(self, action: Action) -> None:
        self.revealing = self.room.activity.asked is not None
        self.on_tick(action)

    def on_tick(self, action: Action) -> None:
        if self.playing and self.room.activity.kind == REPLAY:
            self._stride(0, 1)
        if self.revealing and self.values.ready(self._think()):
            self.revealing = False
            try:
                values = {str(hint.move): hint.value for hint in self.values.answer()}
            except PropheciesError:  # the coach lacks cards; the answers are still worth showing
                values = {}
            self.room.lead(replace(self.room.activity, values=values))

    def frame(self) -> Frame:
        room, activity = self.room, self.room.activity
        if activity.kind == TUTORIAL:
            frame = lesson_frame(room, self._lesson_controls())
            return replace(
                frame, body=h("div", frame.body, h("div.pp-sheet.wide", self._progress()))
            )
        course, names = room.course, room.course.record.names
        label = course.moment(activity.step, displays.led_viewer(room)).label
        watch = select(
            "The class sees", viewer_options(names), activity.viewer, data_change="watch_as"
        )
        controls = [
            transport(room.kit.board.strides, activity.step, course.last, label, self.playing),
            h("label.pp-field", "The class sees", watch),
        ]
        side = [
            self._question(),
            displays.answered(room, "have got it" if activity.asked is None else "have answered"),
        ]
        return displays.led(room, side, controls=controls)

    def _lesson_controls(self) -> Html:
        step, last = self.room.activity.step, len(self.room.kit.tutorial.lessons())
        return h(
            "div.pp-row.spread",
            button("Back", "seek", step - 1, disabled=step == 1, data_key="ArrowLeft"),
            h("span.pp-soft", f"Step {step} of {last}"),
            button("Next", "seek", step + 1, ".main", disabled=step == last, data_key="ArrowRight"),
        )

    def _progress(self) -> Content:
        room, steps = self.room, range(1, self.room.activity.step + 1)
        passed = set(
            room.store.rows(
                "SELECT pupil_id, question FROM answers WHERE activity_id = ?", room.activity.id
            )
        )
        rows = (
            [p.name, *("✓" if (p.id, str(n)) in passed else "·" for n in steps)]
            for p in room.pupils.values()
        )
        return panel(
            "Who has passed each step", h("div.pp-wide", table(["Pupil", *steps], rows), tabindex=0)
        )

    def _question(self) -> Content:
        activity, names = self.room.activity, self.room.course.record.names
        if activity.asked is None:
            asks = [button(names[seat], "ask", seat, ".main") for seat in self._deciding()]
            return panel(
                "Ask the class to move for",
                h("div.pp-row", asks)
                if asks
                else h("p.pp-soft", "Nobody has a choice at this step."),
            )
        if activity.values is not None:
            return button("Close the question", "seek", activity.step)
        label = "The coach is thinking…" if self.revealing else "Reveal the answers"
        return h(
            "div.pp-tools",
            button(label, "reveal", look=".main"),
            button("Cancel", "seek", activity.step),
        )
