"""The one call in the teacher's notebook."""

from pathlib import Path

from prophecies.live.model.room import Room
from prophecies.live.model.store import Store
from prophecies.live.pages.teacher import TeacherPage
from prophecies.pages.context import Context
from prophecies.widgets.page_widget import PageWidget
from prophecies.widgets.threads import new_workers


def teacher_page(data: str, address: str, local_only: bool, *lessons: str) -> PageWidget:
    room, named = Room(Store(Path(data))), list(map(Path, lessons))
    context = Context(new_workers())
    page = TeacherPage(room, address, local_only, context, named)
    return PageWidget(page, None, context.home.notices)
