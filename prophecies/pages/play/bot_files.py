"""Bot files that may take a seat. Whoever starts the program names them; no page takes code."""

import weakref
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import TypeAlias

from prophecies import catalog
from prophecies.api.game import Game, runner_of, seat_bot
from prophecies.core.errors import PropheciesError, quoted
from prophecies.kit import AnyKit
from prophecies.pupil_bots.entrants import BotSpec, Entrant, from_file, specs_in
from prophecies.pupil_bots.seated import OwnBot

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


def seat(game: Game, offered: BotFiles) -> list[str]:
    """Put bots back in the seats that a record names them for. Return those not on offer."""
    runner, missing = runner_of(game), []
    for place, player in enumerate(runner.table.record.players):
        if not player.bot or place in runner.table.bots:
            continue
        if player.bot in offered:
            bot = OwnBot(_entrant(offered[player.bot], runner.kit), runner.kit.id)
            weakref.finalize(game, bot.close)
            seat_bot(game, place, bot)
        else:
            missing.append(player.bot)
    return missing
