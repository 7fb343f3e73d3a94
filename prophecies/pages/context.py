"""What the pages of one widget or one server share."""

from concurrent.futures import Executor
from dataclasses import dataclass, field

from prophecies.library.home import Home
from prophecies.pages.play.bot_files import BotFiles


@dataclass(frozen=True)
class Context:
    workers: Executor  # for slow work. It may run a job at any time after the frame is drawn.
    bot_files: BotFiles = field(default_factory=dict)
    home: Home = field(default_factory=Home)
