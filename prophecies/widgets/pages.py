"""A whole page as a widget, which takes a game and gives it back."""

import os
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from prophecies import bundled, catalog
from prophecies.api.game import Game, checked_game, checked_step, seat_of
from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.rules import Seat
from prophecies.core.wishes import speaking_in_notebook
from prophecies.files import formats
from prophecies.lessons.library import tutorial_of
from prophecies.library.importing import NotesOnFile
from prophecies.pages.context import Context
from prophecies.pages.framework.controls import Action
from prophecies.pages.framework.page import Page, Query
from prophecies.pages.framework.session import Session
from prophecies.pages.play.bot_files import BotFiles
from prophecies.pages.play.game import PlayPage
from prophecies.pages.replay.game import ReplayPage
from prophecies.pages.replay.study import Study, StudyPage
from prophecies.pages.routes import open_page
from prophecies.records.disk import read_bytes
from prophecies.widgets.page_widget import Mirror, PageWidget
from prophecies.widgets.threads import new_workers


class Dashboard(PageWidget):
    """What `prophecies.play`, `replay` and `tutorial` return.

    Traits:
        game: the game on the page, or None. Set it to show another.
        step: in a replay, the number of events shown. Otherwise None.
    """

    game: Any = Mirror()
    step: Any = Mirror().tag(sync=True)

    def __init__(self, context: Context, page: Page) -> None:
        self._context = context
        super().__init__(page, partial(open_page, context), context.home.notices)

    def _mirrored(self, session: Session) -> "_OnShow":
        return _OnShow(self._context, session)

    def _trail(self, session: Session, address: str) -> list[Action]:
        """A replay's address leads back to it, unless only the notebook has its game."""
        page, half_done = session.page, session.page.trail() or ()
        if isinstance(page, StudyPage) and not page.study.source:
            place = {"watch_as": page.study.viewer_name, "seek": str(page.study.step)}
            return [*(Action(name, arg) for name, arg in place.items()), *half_done]
        way = address.lstrip("/").replace("?", "?kind=&", 1)  # or it keeps the first page's kind
        return [Action("go", way), *half_done] if page.section == "replay" else []


class _OnShow:
    """The game and the step of whichever page a session has come to."""

    def __init__(self, context: Context, session: Session) -> None:
        self._context, self._session, self._page = context, session, session.page
        self._study = self._page.study if isinstance(self._page, StudyPage) else None

    @property
    def game(self) -> Game | None:
        return self._page.game

    @game.setter
    def game(self, game: Game) -> None:
        if game is not self.game and self._page.section == "replay":
            study = Study.of_game(self._context.library, checked_game(game))
            self._session.open(ReplayPage(self._context, study))
        elif game is not self.game:
            self._session.open(PlayPage(self._context, checked_game(game)))

    @property
    def step(self) -> int | None:
        return self._study.step if self._study else None

    @step.setter
    def step(self, step: int) -> None:
        if step == self.step:
            return
        if not (study := self._study):
            raise PropheciesError("Only a replay of a game has steps.")
        study.seek(checked_step(step, study.line.last) % (study.line.last + 1))


@speaking_in_notebook()
def section(name: str, bots: BotFiles, query: Query | None = None) -> Dashboard:
    """Show a section's page. `bots` have been checked."""
    # Voilà passes the page's address on to the kernel, which is how a reload finds its game.
    address = dict(parse_qsl(os.environ.get("QUERY_STRING", "")))
    context = Context(new_workers(), bots)
    return Dashboard(context, open_page(context, name, query or address))


def learning(step: int | None) -> Dashboard:
    last = len(tutorial_of(catalog.DEFAULT_GAME).steps)
    if step is not None and step not in range(1, last + 1):
        raise PropheciesError(f"There is no step {quoted(step)}: the tutorial has 1 to {last}.")
    return section("learn", {}, {} if step is None else {"step": int(step)})


@speaking_in_notebook()
def playing(game: Game, bots: BotFiles) -> Dashboard:
    return Dashboard(context := Context(new_workers(), bots), PlayPage(context, checked_game(game)))


@speaking_in_notebook()
def replaying(
    game: Game | str | os.PathLike[str], step: int | None, player: Seat | str | None
) -> Dashboard:
    context = Context(new_workers())
    library = context.library
    if isinstance(game, str) and game in bundled.sample_paths():
        study = Study(library, library.sample(game))
    elif isinstance(game, str | os.PathLike):
        with formats.naming((path := Path(game)).name):
            found = formats.one_game(read_bytes(path))
            study = Study(library, NotesOnFile(library, found, path.stem))
    else:
        study = Study.of_game(library, checked_game(game))
    if player is not None:
        study.watch_as(str(seat_of(study.record.names, player)))
    if step is not None:
        study.seek(checked_step(step, study.line.last) % (study.line.last + 1))
    return Dashboard(context, ReplayPage(context, study))
