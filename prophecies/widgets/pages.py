"""The pages as notebook widgets. Widgets are imported only when one is asked for."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl

from prophecies import bundled
from prophecies.api.game import Game, record_of
from prophecies.files import formats
from prophecies.records.reading import Reading

if TYPE_CHECKING:
    from ipywidgets import DOMWidget


def _screen(section: str, **query: str) -> "DOMWidget":
    from prophecies.pages.routes import open_page
    from prophecies.widgets.page_widget import Screen

    # Voilà passes the page's address on to the kernel, which is how a reload finds its game.
    address = dict(parse_qsl(os.environ.get("QUERY_STRING", "")))
    return Screen(open_page(section, query or address))


def tutorial() -> "DOMWidget":
    """Show the tutorial."""
    return _screen("learn")


def play(*, bots: Sequence[str | os.PathLike[str]] = ()) -> "DOMWidget":
    """Show the play page: the latest game if it is unfinished, or else the seats for a new one.

    `bots` are bot files to offer for the seats.
    """
    if bots:
        from prophecies.pages.play import bot_files

        bot_files.offer([bots] if isinstance(bots, str) else bots)
    return _screen("play")


def replay(game: Game | str | os.PathLike[str] | None = None) -> "DOMWidget":
    """Show the replay page, for a game, a sample's name or a file, or else with games to choose."""
    from prophecies.pages.replay.game import ReplayPage
    from prophecies.pages.replay.study import Study
    from prophecies.widgets.page_widget import Screen

    if game is None:
        return _screen("replay")
    if isinstance(game, str) and game in bundled.sample_paths():
        return _screen("replay", sample=game)
    reading = Reading(record_of(game)) if isinstance(game, Game) else formats.read_file(Path(game))
    return Screen(ReplayPage(Study(reading, {})))
