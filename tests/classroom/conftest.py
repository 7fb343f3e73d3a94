import pytest

from prophecies.live.model.room import Room
from prophecies.live.model.store import Store
from prophecies.live.pages.teacher import TeacherPage
from prophecies.pages.context import Context
from tests.driver import WORKERS, Driver


@pytest.fixture
def teacher_page(home):
    """Open the teacher's page on the class's database, with no server."""
    return lambda: Driver(
        TeacherPage(
            Room(Store(home / "classroom.sqlite")),
            "http://class:8899/",
            False,
            Context(workers=WORKERS),
        )
    )
