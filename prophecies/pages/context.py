"""What the pages of one widget or one server share."""

from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field

from prophecies.library.home import Home
from prophecies.pages.play.bot_files import BotFiles


@dataclass(frozen=True)
class Context:
    bot_files: BotFiles = field(default_factory=dict)
    # Two, so that a bot can think while the coach does.
    workers: Executor = field(default_factory=lambda: ThreadPoolExecutor(2, "thinking"))
    home: Home = field(default_factory=Home)
