"""The teacher's controls for a replay that all screens follow."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from prophecies import bundled
from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message, Words
from prophecies.core.rules import Seat
from prophecies.drawing.html import Content, h
from prophecies.drawing.layout import panel, viewer_options
from prophecies.kit import AnyKit
from prophecies.kit.coach import THINKING
from prophecies.kit.rated import RatedMove
from prophecies.kit.rated_form import ratings_data
from prophecies.library.games import Library
from prophecies.library.skimming import skimmed
from prophecies.live.model import spoilers
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.model.settings import REPLAY, Activity
from prophecies.live.pages import displays
from prophecies.live.pages.questions import wall_frame
from prophecies.pages.framework.controls import button, labelled, select
from prophecies.pages.framework.page import Frame
from prophecies.pages.parts.stepper import Place, Stepping
from prophecies.questions.moves import MoveQuestion
from prophecies.records.record import Record
from prophecies.tables.jobs import POLL_MS, BackgroundJob

_SAVED_OFFERED = 10


def _tables(room: Room) -> dict[int, SharedTable]:
    """List the tables that can be replayed. Cards that some table is still playing cannot."""
    finished = (shared for _, shared in reversed(room.history()) if shared.is_over)
    return {
        shared.id: shared
        for shared in finished
        if shared.game.steps and not spoilers.is_held(room, shared)
    }


def saved_choices(library: Library, kit: AnyKit) -> dict[str, Words]:
    saved = ((game, skimmed(game)) for game in library.games(kit.id)[:_SAVED_OFFERED])
    return {
        f"saved:{game.key}": Message("Saved: {title}", title=own.title)
        for game, own in saved
        if own
    }


def replay_choices(room: Room, kit: AnyKit) -> dict[str, Words]:
    records = bundled.sample_records().items()
    samples = {name: bundled.title(record) for name, record in records if record.game == kit.id}
    sample, own = Message("Sample: {title}"), Message("This class: {title}")
    return {
        **{f"sample:{name}": sample.filled(title=title) for name, title in samples.items()},
        **{f"table:{at}": own.filled(title=room.title_of(t)) for at, t in _tables(room).items()},
    }


def read_choice(library: Library, choice: str) -> Record:
    """Read a sample or a saved game, with the notes that this library's owner has made."""
    source, _, name = choice.partition(":")
    saved = library.sample(name) if source == "sample" else library.at(name)
    return saved.read().require_no_slips(Message("That game"))


def replay_table(room: Room, table_id: int) -> None:
    if not (shared := _tables(room).get(table_id)):
        raise PropheciesError(Message("That game is no longer there."))
    begin_replay(room, shared.record)


def begin_replay(room: Room, record: Record) -> None:
    if spoilers.is_in_play(room, record):
        raise PropheciesError(spoilers.WHY)
    first = min(1, len(record.events))
    room.lead(Activity(REPLAY, room.store.add_activity(record), record.game, first))


class LedReplay:
    def __init__(self, room: Room, workers: Executor) -> None:
        self.room = room
        self.values: BackgroundJob[Sequence[RatedMove[Any]]] = BackgroundJob(workers)
        self.revealing = False
        self.stepping = Stepping(self._place, self.go_to)
        self._at = 0  # the step that these controls last knew of

    def _place(self) -> Place:
        return self.room.line, self.room.activity.step, displays.led_viewer(self.room)

    def go_to(self, step: int) -> None:
        room = self.room
        self.revealing = False
        self._at = min(max(step, 1), room.line.last)
        room.lead(replace(room.activity.asking(None), step=self._at))

    def watch_as(self, viewer: str) -> None:
        self.room.lead(replace(self.room.activity, viewer=viewer))

    def ask(self, seat: Seat) -> None:
        room = self.room
        if seat in room.line.choosers(room.activity.step):
            self.stepping.playing = self.revealing = False
            room.lead(room.activity.asking(seat))
            self.revealing = room.accepted is not None  # it has been asked before
            self._think()

    def _think(self) -> object:
        room, activity = self.room, self.room.activity
        assert activity.asked is not None
        view, key = (
            room.line.view(activity.step, activity.asked),
            (activity.id, activity.question),
        )
        self.values.ask(key, room.kit.bots.hints, view, room.line.record.names)
        return key

    def reveal(self) -> None:
        self.revealing = self.room.activity.asked is not None
        self._reveal_if_ready()

    def tick(self, number: int) -> None:
        if self.room.activity.kind == REPLAY:
            self.stepping.tick(number)
        self._reveal_if_ready()

    def _reveal_if_ready(self) -> None:
        self.revealing = self.revealing and self.room.activity.asked is not None
        if self.revealing and self.values.ready(self._think()):
            self.revealing = False
            self._show_values()

    def _show_values(self) -> None:
        room = self.room
        try:
            hints = self.values.answer()
        except PropheciesError:  # the coach lacks cards; the answers are still worth showing
            hints = ()
        if (step := room.step) and isinstance(step.question, MoveQuestion):
            judged = replace(step.question, rated=[r._replace(move=str(r.move)) for r in hints])
            room.reveal(judged.solutions, judged.solution)
            room.lead(replace(room.activity, rated=ratings_data(hints)))

    def frame(self) -> Frame:
        room, activity = self.room, self.room.activity
        if activity.step != self._at:  # a clicker has taken over, here or in the projector's window
            self.stepping.playing, self._at = False, activity.step
        if step := room.step:
            tick = (POLL_MS, 0) if self.revealing else None
            return replace(wall_frame(room, step, self._question()), tick=tick)
        viewers = viewer_options(room.line.record.names)
        watch = select(Message("The class sees"), viewers, activity.viewer, self.watch_as)
        controls = [self.stepping.controls(is_led=True), labelled(Message("The class sees"), watch)]
        side = [self._question(), displays.answered(room, at_desk=True)]
        return replace(displays.led(room, side, controls), tick=self.stepping.next_tick())

    def _question(self) -> Content:
        activity, names = self.room.activity, self.room.line.record.names
        if activity.asked is None:
            seats = self.room.line.choosers(activity.step)
            asks = [button(names[seat], self.ask, seat, look=".main") for seat in seats]
            return panel(
                Message("Ask the class to move for"),
                h("div.pp-row", asks)
                if asks
                else h("p.pp-soft", Message("Nobody has a choice at this step.")),
            )
        if activity.rated is not None:
            return button(Message("Close the question"), self.go_to, activity.step)
        label = THINKING if self.revealing else Message("Reveal the answers")
        return h(
            "div.pp-tools",
            button(label, self.reveal, look=".main"),
            button(Message("Cancel"), self.go_to, activity.step),
        )
