"""A lesson's two handouts, for every page that lists a lesson."""

from collections.abc import Callable
from typing import TypeVar

from prophecies.core.messages import Message
from prophecies.drawing.html import Content
from prophecies.kit.question import Lesson
from prophecies.lessons.handout import handout
from prophecies.pages.framework.controls import button
from prophecies.pages.framework.page import Download

T = TypeVar("T")


def copy_buttons(handler: Callable[[T, bool], object], which: T) -> Content:
    """The handler's second argument says whether the copy is to have the key."""
    return [
        button(Message("Pupils’ sheet"), handler, which, False),
        button(Message("Teacher’s copy"), handler, which, True),
    ]


def copy_of(lesson: Lesson, name: str, key: bool) -> Download:
    return Download(f"{name}{'-key' if key else ''}.html", handout(lesson, key=key).encode())
