"""A clicker's two keys, which move a led lesson or replay by one step."""

from dataclasses import dataclass, replace

from prophecies.drawing.html import joined
from prophecies.live.model.room import Room
from prophecies.live.model.settings import LESSON
from prophecies.live.pages.displays import led_viewer
from prophecies.pages.framework.controls import clickable
from prophecies.pages.framework.page import Frame


@dataclass
class Clicker:
    """Only for a page that needs the teacher's key."""

    room: Room

    def turn(self, way: int) -> None:
        """Count from where the class is now, so that two quick presses move two steps."""
        room, activity = self.room, self.room.activity
        if activity.kind == LESSON:
            step, last = activity.step + way, len(room.lesson.steps)
        else:
            step, last = room.line.stop(activity.step, 0, way, led_viewer(room)), room.line.last
        if 1 <= step <= last:
            room.lead(replace(activity.asking(None), step=step))

    def added_to(self, frame: Frame) -> Frame:
        keys = (
            clickable("button", "", self.turn, way, type="button", hidden=True, data_key=key)
            for key, way in (("PageUp", -1), ("PageDown", 1))
        )
        return replace(frame, body=joined(frame.body, keys))
