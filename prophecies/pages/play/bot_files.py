"""Bot files that may take a seat. Whoever starts the program names them; no page takes code."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.rules import Seat
from prophecies.kit import AnyKit
from prophecies.records.record import Record

if TYPE_CHECKING:
    from prophecies.lab import FileBot

BotFiles: TypeAlias = Mapping[str, str]
"""Each file's path by its name."""


def checked(paths: Iterable[str | os.PathLike[str]]) -> BotFiles:
    """Refuse any file that does not load."""
    found: dict[str, str] = {}
    for path in map(Path, paths):
        from prophecies.lab import FileBot  # slow to import, and most games need none

        bot = FileBot(path)
        try:
            bot.check()
        finally:
            bot.close()
        # With its ending, a pupil's easy.py is not taken for the built-in bot.
        if found.setdefault(f"{bot.name}.py", str(path.resolve())) != str(path.resolve()):
            raise PropheciesError(f"Two bot files are called {quoted(path.name)}. Rename one.")
    return found


def seated(kit: AnyKit, record: Record, offered: BotFiles) -> dict[Seat, "FileBot"]:
    bots = {}
    for seat, player in enumerate(record.players):
        if player.bot and player.bot not in kit.bots.by_name:
            from prophecies.lab import FileBot

            if player.bot not in offered:
                raise PropheciesError(
                    f"This game needs the bot {quoted(player.bot)}. Start with --bot and its file."
                )
            bots[seat] = FileBot(offered[player.bot], game=kit.id)
    return bots
