"""Many games together: one tidy table, standings and bid accuracy."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from warnings import warn

from prophecies import catalog
from prophecies.api.game import Game, altair_chart, named
from prophecies.core.errors import RecordError
from prophecies.core.rules import Audience
from prophecies.files import formats
from prophecies.kit import AnyKit
from prophecies.kit.parts import Rows
from prophecies.records.disk import read_bytes
from prophecies.records.record import Record

if TYPE_CHECKING:
    import altair
    import pandas


class _Copy(RecordError):
    """A game that the season already has."""


class Season:
    """The games of one folder. `problems` holds the message for each file that was left out."""

    def __init__(self, kit: AnyKit) -> None:
        self._kit = kit
        self.games: dict[str, Game] = {}
        self.problems: dict[str, str] = {}
        self._seen: dict[object, str] = {}

    def _add(self, name: str, record: Record) -> None:
        if record.game != self._kit.id:
            raise RecordError(f"{name}: This is not a game of {self._kit.title}.")
        game = Game(record)
        # A sheet and the record made from it often lie side by side, and must count once.
        play = (record.names, repr(game._rows()))
        if game._rows() and self._seen.setdefault(play, name) != name:
            raise _Copy(f"{name}: This is the same game as {self._seen[play]}.")
        self.games[name] = game

    def _rows(self) -> Rows:
        return [{"game": name, **row} for name, game in self.games.items() for row in game._rows()]

    def _summary(self, name: str) -> Rows:
        summary = named(
            {summary.name: summary for summary in self._kit.stats.summaries}, name, "summary"
        )
        views = [(g.players, g._table.look(Audience.PUBLIC)) for g in self.games.values()]
        rows: Rows = summary.rows(views)
        return rows

    def to_frame(self) -> "pandas.DataFrame":
        """Return every game's `to_frame()` in one table, with its file's name as `game`."""
        return _frame(self._rows(), ["game", *self._kit.stats.columns])

    def standings(self) -> "pandas.DataFrame":
        """Return games, wins and points by player, best first."""
        return _frame(self._summary("standings"))

    def bid_accuracy(self) -> "pandas.DataFrame":
        """Return the cubes bid and placed, by player and place."""
        return _frame(self._summary("bid_accuracy"))

    def chart(self, name: str = "standings") -> "altair.LayerChart":
        """Return an Altair chart of "standings" or "bid_accuracy"."""
        rows = self._summary(name)
        title = next(summary.title for summary in self._kit.stats.summaries if summary.name == name)
        return altair_chart(self._kit, name, title, {"rows": rows})

    def __repr__(self) -> str:
        return f"<Season of {len(self.games)} games; {len(self.problems)} files left out>"


def _frame(
    rows: Iterable[Mapping[str, Any]], columns: list[str] | None = None
) -> "pandas.DataFrame":
    import pandas

    return pandas.DataFrame(list(rows), columns=columns)


def season_of(
    kit: AnyKit,
    contents: Iterable[tuple[str, Callable[[], bytes]]],
    encoding: str | None = None,
    name_copies: bool = True,
) -> Season:
    """Read named files into a season. One bad file stops nothing."""
    season = Season(kit)
    for name, fetch in contents:
        try:
            with formats.naming(name):
                reading = formats.read(fetch(), encoding)
            season._add(name, reading.require_no_slips(name))
        except RecordError as error:
            if name_copies or not isinstance(error, _Copy):
                season.problems[name] = str(error)
    return season


def is_game_file(name: str) -> bool:
    """Tell games from other files, and from the lock and shadow files that programs leave."""
    path = Path(name)
    hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
    return path.suffix.lower() in formats.READ_ENDINGS and not hidden


def load_season(
    folder: str | os.PathLike[str], *, encoding: str | None = None, game: str = catalog.DEFAULT_GAME
) -> Season:
    """Open every record and score sheet in a folder and the folders within it."""
    folder = Path(folder)
    if not folder.is_dir():
        raise RecordError(f"{folder}: There is no such folder.")
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    found = [
        (name, partial(read_bytes, path))
        for name, path in paths.items()
        if is_game_file(name) and not path.is_dir()
    ]
    season = season_of(catalog.kit_for(game), found, encoding)
    if season.problems:
        warn(f"Left out of the season:\n{chr(10).join(season.problems.values())}", stacklevel=2)
    return season
