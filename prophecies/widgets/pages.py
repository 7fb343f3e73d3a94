"""The pages as notebook widgets. Widgets are imported only when one is asked for."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl

from prophecies import bundled
from prophecies.api.game import Game, record_of
from prophecies.files import formats
from prophecies.pages.context import Context
from prophecies.pages.play.bot_files import BotFiles, checked
from prophecies.records.reading import Reading

if TYPE_CHECKING:
    from ipywidgets import DOMWidget


def page(section: str, bots: BotFiles, **query: str) -> "DOMWidget":
    """Show a section's page. `bots` have been checked."""
    from prophecies.pages.routes import open_page
    from prophecies.widgets.page_widget import PageWidget

    router = partial(open_page, Context(bots))
    # Voilà passes the page's address on to the kernel, which is how a reload finds its game.
    address = dict(parse_qsl(os.environ.get("QUERY_STRING", "")))
    return PageWidget(router(section, query or address), router)


def tutorial() -> "DOMWidget":
    """Show the tutorial."""
    return page("learn", {})


def play(*, bots: Sequence[str | os.PathLike[str]] = ()) -> "DOMWidget":
    """Show the play page: the latest game if it is unfinished, or else the seats for a new one.

    `bots` are bot files to offer for the seats.
    """
    return page("play", checked([bots] if isinstance(bots, str) else bots))


def replay(game: Game | str | os.PathLike[str] | None = None) -> "DOMWidget":
    """Show the replay page, for a game, a sample's name or a file, or else with games to choose."""
    from prophecies.pages.replay.game import ReplayPage
    from prophecies.pages.replay.study import Study
    from prophecies.pages.routes import open_page
    from prophecies.widgets.page_widget import PageWidget

    if game is None:
        return page("replay", {})
    if isinstance(game, str) and game in bundled.sample_paths():
        return page("replay", {}, sample=game)
    reading = Reading(record_of(game)) if isinstance(game, Game) else formats.read_file(Path(game))
    context = Context()
    return PageWidget(ReplayPage(context, Study(reading, {})), partial(open_page, context))
