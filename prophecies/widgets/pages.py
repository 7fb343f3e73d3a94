"""A whole page as a widget, which takes a game and gives it back."""

import os
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import traitlets

from prophecies import bundled, catalog
from prophecies.api.game import Game, checked_game, checked_step, runner_of, seat_of
from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.rules import Seat
from prophecies.files import formats
from prophecies.lessons.library import tutorial_of
from prophecies.pages.context import Context
from prophecies.pages.framework.page import Page, Query
from prophecies.pages.play.bot_files import BotFiles
from prophecies.pages.play.game import PlayPage
from prophecies.pages.replay.game import ReplayPage
from prophecies.pages.replay.study import Study, StudyPage
from prophecies.pages.routes import open_page
from prophecies.widgets.page_widget import Checked, PageWidget
from prophecies.widgets.threads import new_workers


class Dashboard(PageWidget):
    """What `prophecies.play`, `replay` and `tutorial` return.

    Traits:
        game: the game on the page, or None. Set it to show another.
        step: in a replay, the number of events shown. Otherwise None.
    """

    game: Any = Checked(None)
    step: Any = Checked(None)

    def __init__(self, context: Context, page: Page) -> None:
        self._context = context
        super().__init__(page, partial(open_page, context))

    @property
    def _page(self) -> Page:
        if self._session is None:
            raise PropheciesError("This widget is closed.")
        return self._session.page

    @traitlets.validate("game")
    def _open(self, proposal: Any) -> object:
        if proposal.value is not self._page.game and self._session:
            game, context = checked_game(proposal.value), self._context
            replay = self._page.section == "replay"
            self._session.open(
                ReplayPage(context, Study.of_game(game)) if replay else PlayPage(context, game)
            )
        return proposal.value

    @traitlets.validate("step")
    def _seek(self, proposal: Any) -> object:
        study = _study_of(self._page)
        if study and proposal.value != study.step:
            study.seek(checked_step(proposal.value, study.line.last) % (study.line.last + 1))
        elif not study and proposal.value is not None:
            raise PropheciesError("Only a replay of a game has steps.")
        return study.step if study else None

    @traitlets.observe("game", "step")
    def _set(self, _: object) -> None:
        self._show()

    def _changed(self) -> None:
        self._page.follow()
        self._show()

    def _show(self) -> None:
        super()._show()
        if self._session:
            page = self._page
            self._follow(runner_of(page.game) if page.game else None)
            self.game, self.step = page.game, study.step if (study := _study_of(page)) else None

    def close(self) -> None:
        super().close()
        self._trait_values["game"] = None


def _study_of(page: Page) -> Study | None:
    return page.study if isinstance(page, StudyPage) else None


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


def playing(game: Game, bots: BotFiles) -> Dashboard:
    return Dashboard(context := Context(new_workers(), bots), PlayPage(context, checked_game(game)))


def replaying(
    game: Game | str | os.PathLike[str], step: int | None, player: Seat | str | None
) -> Dashboard:
    if isinstance(game, str) and game in bundled.sample_paths():
        study = Study(formats.read_file(bundled.sample_paths()[game]), {"sample": game})
    elif isinstance(game, str | os.PathLike):
        study = Study(formats.read_file(Path(game)), {})
    else:
        study = Study.of_game(checked_game(game))
    if player is not None:
        study.watch_as(str(seat_of(study.record.names, player)))
    if step is not None:
        study.seek(checked_step(step, study.line.last) % (study.line.last + 1))
    return Dashboard(context := Context(new_workers()), ReplayPage(context, study))
