"""What the pages of one widget or one server share."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import cached_property

from prophecies.kit.question import Lesson
from prophecies.lessons.library import tutorial_of
from prophecies.library import migration
from prophecies.library.games import Library
from prophecies.library.home import Home
from prophecies.pages.play.bot_files import BotFiles


@dataclass(frozen=True)
class Context:
    workers: Executor  # for slow work. It may run a job at any time after the frame is drawn.
    bot_files: BotFiles = field(default_factory=dict)
    home: Home = field(default_factory=Home)
    tutorial: Callable[[str], Lesson] = tutorial_of  # by game
    lessons: Mapping[str, Callable[[], Lesson]] = field(default_factory=dict)  # more, by name
    site: str = ""  # the address at which others can open these pages, so that a link leads there
    writes_lessons: bool = True

    @cached_property
    def library(self) -> Library:
        return migration.opened(self.home)
