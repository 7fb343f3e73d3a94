import pytest

from prophecies.classroom.room import Room
from prophecies.classroom.store import Store
from prophecies.classroom.teacher import TeacherPage
from tests.driver import Driver


@pytest.fixture
def desk(home):
    """Open the teacher's page on the class's database, as its kernel does."""
    return lambda: Driver(
        TeacherPage(Room(Store(home / "classroom.sqlite")), "http://class/", False)
    )
