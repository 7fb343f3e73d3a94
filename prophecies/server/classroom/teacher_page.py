"""The one call in the teacher's notebook."""

import json
import os
from pathlib import Path

from prophecies.classroom.model.room import Room
from prophecies.classroom.model.store import Store
from prophecies.classroom.pages.teacher import TeacherPage
from prophecies.widgets.page_widget import Screen


def desk() -> Screen:
    setup = json.loads(os.environ["PROPHECIES_CLASS"])
    room = Room(Store(Path(setup["data"])))
    return Screen(TeacherPage(room, setup["address"], setup["local_only"]), router=None)
