"""Many games together: one tidy table, standings and bid accuracy."""

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from warnings import warn

from prophecies import catalog
from prophecies.api.game import Game, altair_chart, named
from prophecies.core.errors import RecordError
from prophecies.core.rules import Audience
from prophecies.core.words import listed
from prophecies.files import formats
from prophecies.kit import AnyKit
from prophecies.kit.parts import Rows
from prophecies.records.disk import read_bytes
from prophecies.records.record import Record, name_key
from prophecies.records.text import EncodingError, other_spellings

if TYPE_CHECKING:
    import altair
    import pandas


_LITTER = ("thumbs.db", "desktop.ini")


class _Play(NamedTuple):
    """What makes a game the same as another: not its spellings, nor whose column comes first."""

    name: str
    rows: list[str]
    is_part: bool  # it stops early, but goes far enough to be told from any other game

    def covers(self, other: "_Play") -> bool:
        return other.rows == (self.rows[: len(other.rows)] if other.is_part else self.rows)


class Season:
    """The games of one folder.

    `problems` has the message for each file or game that was left out, and `warnings` what is odd
    about those that were read.

    >>> prophecies.sample("joint-finish").save("night.json")
    >>> season = prophecies.load_season(".")
    >>> list(season.games), season.problems
    (['night.json'], {})
    """

    def __init__(self, kit: AnyKit) -> None:
        self._kit = kit
        self.games: dict[str, Game] = {}
        self.problems: dict[str, str] = {}
        self.warnings: dict[str, list[str]] = {}
        self._copies: set[str] = set()
        self._doubts: dict[str, Mapping[str, str]] = {}  # by file, its words in each encoding
        self._plays: dict[str, list[_Play]] = defaultdict(list)  # by their first row
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)

    def _read(self, file: str, fetch: Callable[[], bytes], encoding: str | None) -> None:
        try:
            with formats.naming(file):
                if not is_game_file(file):
                    endings = listed(formats.READ_ENDINGS, "or")
                    raise RecordError(f"This kind of file is not read. Games end in {endings}.")
                data = fetch()
                games = formats.games_in(data, encoding)
        except RecordError as error:
            self.problems[file] = str(error)
            if isinstance(error, EncodingError) and error.previews:
                self._doubts[file] = error.previews
            return
        if games[0].doubts:
            self._doubts[file] = other_spellings(data)
        for found in games:
            name = found.name(file)
            try:
                with formats.naming(name):
                    reading = found.read()
                self._add(name, reading.require_no_slips(name))
            except RecordError as error:
                self.problems[name] = str(error)
            else:
                if reading.warnings:  # of a copy too: it may be the only one with a total row
                    self.warnings[name] = [f"{name}: {text}" for text in reading.warnings]

    def _add(self, name: str, record: Record) -> None:
        if record.game != self._kit.id:
            raise RecordError(f"{name}: This is not a game of {self._kit.title}.")
        self.games[name] = game = Game(record)
        for player in record.names:
            self._spellings[name_key(player)][unicodedata.normalize("NFC", player)] += 1
        # A sheet and the record made from it often lie side by side, and must count once.
        view, stats = game._table.look(Audience.PUBLIC), self._kit.stats
        rows = [repr(row | {"seat": 0}) for row in stats.rows(view, [*map(name_key, record.names)])]
        if not rows:
            return
        new = _Play(name, rows, not game.finished and any(stats.scores(view)))
        alike = self._plays[rows[0]]
        if original := next((old for old in alike if old.covers(new)), None):
            self._leave_out(new, original)
            return
        for old in list(filter(new.covers, alike)):
            self._leave_out(old, new)
            alike.remove(old)
        alike.append(new)

    def _leave_out(self, copy: _Play, original: _Play) -> None:
        what = "the same game as" if copy.rows == original.rows else "the beginning of"
        del self.games[copy.name]
        self.problems[copy.name] = f"{copy.name}: This is {what} {original.name}."
        self._copies.add(copy.name)

    def _names(self, game: Game) -> list[str]:
        """Spell each player one way: with capitals and small letters if ever, then as usual."""

        def usual(spellings: Counter[str]) -> str:
            return max(spellings, key=lambda s: (not s.isupper() and not s.islower(), spellings[s]))

        return [usual(self._spellings[name_key(name)]) for name in game.players]

    def _rows(self) -> Rows:
        return [
            {"game": name, **row}
            for name, game in self.games.items()
            for row in self._kit.stats.rows(game._table.look(Audience.PUBLIC), self._names(game))
        ]

    def _summary(self, name: str) -> Rows:
        summary = named(
            {summary.name: summary for summary in self._kit.stats.summaries}, name, "summary"
        )
        views = [(self._names(g), g._table.look(Audience.PUBLIC)) for g in self.games.values()]
        rows: Rows = summary.rows(views)
        return rows

    def to_frame(self) -> "pandas.DataFrame":
        """Return every game's `to_frame()` in one table, with its file's name as `game`.

        >>> prophecies.sample("joint-finish").save("night.json")
        >>> season = prophecies.load_season(".")
        >>> season.to_frame().game[0]
        'night.json'
        """
        return _frame(self._rows(), ["game", *self._kit.stats.columns])

    def standings(self) -> "pandas.DataFrame":
        """Return games, wins and points by player, best first.

        >>> prophecies.sample("joint-finish").save("night.json")
        >>> season = prophecies.load_season(".")
        >>> float(season.standings().wins.sum())
        1.0
        """
        return _frame(self._summary("standings"))

    def bid_accuracy(self) -> "pandas.DataFrame":
        """Return the cubes bid and placed, by player and place.

        >>> prophecies.sample("joint-finish").save("night.json")
        >>> season = prophecies.load_season(".")
        >>> accuracy = season.bid_accuracy()
        """
        return _frame(self._summary("bid_accuracy"))

    def chart(self, name: str = "standings") -> "altair.LayerChart":
        """Return an Altair chart of "standings" or "bid_accuracy".

        >>> prophecies.sample("joint-finish").save("night.json")
        >>> season = prophecies.load_season(".")
        >>> chart = season.chart("bid_accuracy")
        """
        rows = self._summary(name)
        title = next(summary.title for summary in self._kit.stats.summaries if summary.name == name)
        return altair_chart(self._kit, name, title, {"rows": rows})

    def __repr__(self) -> str:
        return f"<Season of {len(self.games)} games; {len(self.problems)} left out>"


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
    encodings: Mapping[str, str] | None = None,
) -> Season:
    """Read named files into a season. One bad game stops nothing. `encodings` is by file."""
    season = Season(kit)
    for name, fetch in contents:
        if not _is_litter(name):
            season._read(name, fetch, (encodings or {}).get(name, encoding))
    for name in () if name_copies else season._copies:
        del season.problems[name]
    return season


def is_game_file(name: str) -> bool:
    return Path(name).suffix.lower() in formats.READ_ENDINGS and not _is_litter(name)


def _is_litter(name: str) -> bool:
    """Tell the lock, shadow and thumbnail files that programs leave."""
    path = Path(name)
    hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
    return hidden or path.name.lower() in _LITTER


def load_season(
    folder: str | os.PathLike[str], *, encoding: str | None = None, game: str = catalog.DEFAULT_GAME
) -> Season:
    """Open every record and score sheet in a folder and the folders within it.

    >>> prophecies.sample("joint-finish").save("night.json")
    >>> len(prophecies.load_season(".").games)
    1
    """
    folder = Path(folder)
    if not folder.is_dir():
        raise RecordError(f"{folder}: There is no such folder.")
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    found = [(name, partial(read_bytes, path)) for name, path in paths.items() if not path.is_dir()]
    season = season_of(catalog.kit_for(game), found, encoding)
    if season.problems:
        warn(f"Left out of the season:\n{chr(10).join(season.problems.values())}", stacklevel=2)
    if odd := [line for lines in season.warnings.values() for line in lines]:
        warn("\n".join(odd), stacklevel=2)
    return season
