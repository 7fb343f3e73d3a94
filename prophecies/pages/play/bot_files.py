"""Bot files that may take a seat. Whoever starts the program names them; no page takes code."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import TypeAlias

from prophecies import catalog
from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.rules import Seat
from prophecies.kit import AnyKit
from prophecies.pupil_bots.entrants import BotSpec, Entrant, from_file, specs_in
from prophecies.pupil_bots.seated import OwnBot
from prophecies.records.record import Record

BotFiles: TypeAlias = Mapping[str, str | Entrant]
"""By its name in a record: each file's path, or a bot from a notebook."""


def checked(bots: BotSpec | Iterable[BotSpec]) -> BotFiles:
    """Refuse any bot that does not load."""
    found: dict[str, str | Entrant] = {}
    for spec in specs_in(bots):
        entrant = _entrant(spec, catalog.kit_for(catalog.DEFAULT_GAME))
        with closing(OwnBot(entrant, catalog.DEFAULT_GAME)) as bot:
            bot.check()
        source = spec if isinstance(spec, Entrant) else str(Path(spec).resolve())
        if found.setdefault(entrant.origin, source) != source:
            raise PropheciesError(f"Two bot files are called {quoted(entrant.origin)}. Rename one.")
    return found


def _entrant(spec: BotSpec, kit: AnyKit) -> Entrant:
    return spec if isinstance(spec, Entrant) else from_file(Path(spec), kit)


def seated(kit: AnyKit, record: Record, offered: BotFiles) -> dict[Seat, OwnBot]:
    bots = {}
    for seat, player in enumerate(record.players):
        if player.bot and player.bot not in kit.bots.by_name:
            if player.bot not in offered:
                raise PropheciesError(
                    f"This game needs the bot {quoted(player.bot)}. Start with --bot and its file."
                )
            bots[seat] = OwnBot(_entrant(offered[player.bot], kit), kit.id)
    return bots
