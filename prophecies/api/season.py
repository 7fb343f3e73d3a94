"""Many games together: one tidy table, standings and bid accuracy."""

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from warnings import warn

from prophecies import catalog
from prophecies.api.charts import altair_chart
from prophecies.api.game import Game, data_frame, named
from prophecies.core.errors import RecordError
from prophecies.core.messages import Message, Words, any_of, headed, in_english
from prophecies.core.rules import Audience
from prophecies.files import formats
from prophecies.files.same_game import Play, first_difference
from prophecies.kit import AnyKit
from prophecies.kit.parts import Rows
from prophecies.records.disk import read_bytes
from prophecies.records.reading import Reading
from prophecies.records.record import Record, name_key
from prophecies.records.text import EncodingError

if TYPE_CHECKING:
    import altair
    import pandas


_LITTER = ("thumbs.db", "desktop.ini")
_UNFINISHED = Message("This game is unfinished, so it is not in the standings.")
_SAME = Message("This is the same game as {game}.")
_BEGINNING = Message("This is the beginning of {game}.")
# Translators: {difference} is a whole sentence.
_VERSIONS = Message(
    "This and {game} look like two versions of one game. {difference} "
    "Neither counts until you remove one."
)


class _Counted(NamedTuple):
    name: str
    said: Words  # the same, for a message
    label: Words  # the name, with where the game stands in its file
    record: Record
    play: Play


class Season:
    """The games of one folder.

    `problems` has the message for each file or game that was left out, and `warnings` what is odd
    about those that were read, such as a game that is unfinished and so not in the standings.

    >>> prophecies.sample("joint-finish").save("night.json")
    >>> season = prophecies.load_season(".")
    >>> list(season.games)
    ['night.json']
    """

    def __init__(self, kit: AnyKit) -> None:
        self._kit = kit
        self.games: dict[str, Game] = {}
        self._problems: dict[str, Words] = {}
        self._warnings: dict[str, list[Words]] = {}
        self._copies: set[str] = set()
        self._doubts: dict[str, Mapping[str, str]] = {}  # by file, its words in each encoding
        self._found: list[_Counted] = []
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)

    @property
    def problems(self) -> dict[str, str]:
        """Why each file or game was left out, by its name."""
        return {name: in_english(words) for name, words in self._problems.items()}

    @property
    def warnings(self) -> dict[str, list[str]]:
        """What is odd about each game, by its name."""
        return {name: list(map(in_english, odd)) for name, odd in self._warnings.items()}

    def _read(self, file: str, fetch: Callable[[], bytes], encoding: str | None) -> None:
        try:
            with formats.naming(file):
                data = fetch()
                games = formats.games_in_one_of_many(data, encoding)
        except RecordError as error:
            self._problems[file] = error.words
            if isinstance(error, EncodingError):
                self._doubts[file] = error.previews
            return
        for found in games:
            name, said = found.name(file), found.said(file)
            placed = Message("{file} (game {number}, {place})", file=file, number=found.number)
            label = placed.filled(place=found.place) if found.place else said
            told = label if found.sheet and found.sheet[2].worksheet else said  # rows tell the rest
            try:
                with formats.naming(told):
                    reading = found.read()
                self._add(name, told, reading)
            except RecordError as error:
                self._problems[name] = error.words
                continue
            if reading.warnings:  # of a copy too: it may be the only one with a total row
                self._warnings[name] = [headed(told, text) for text in reading.warnings]
            play = Play.of(reading.record)
            self._found.append(_Counted(name, said, label, reading.record, play))

    def _add(self, name: str, told: Words, reading: Reading) -> None:
        record = reading.require_no_slips(told)
        if record.game != self._kit.id:
            refusal = Message("This is not a game of {title}.", title=self._kit.title)
            raise RecordError(headed(told, refusal))
        self.games[name] = Game(record)
        for player in record.names:
            self._spellings[name_key(player)][unicodedata.normalize("NFC", player)] += 1

    def _count(self) -> None:
        """Count each game once. Between two versions of a game, only a person can decide."""
        kept: dict[object, list[_Counted]] = defaultdict(list)  # by players, and by id
        for new in sorted(self._found, key=lambda found: -found.play.length):
            groups = kept[frozenset(new.play.moves)], kept[new.play.id]
            if old := next((old for old in groups[0] if new.play.leads_to(old.play)), None):
                is_whole = new.play.length == old.play.length
                self._leave_out(new, (_SAME if is_whole else _BEGINNING).filled(game=old.label))
                self._copies.add(new.name)
            else:
                for group in groups:
                    group.append(new)
        for a, b in (pair for group in kept.values() for pair in combinations(group, 2)):
            if a.play.resembles(b.play):
                for one, other in (pair for pair in ((a, b), (b, a)) if pair[0].name in self.games):
                    where = first_difference(one.record, other.record, (one.said, other.said))
                    self._leave_out(one, _VERSIONS.filled(game=other.label, difference=where))
        for found in self._found:
            if found.name in self.games and not self.games[found.name].finished:
                self._warnings.setdefault(found.name, []).append(headed(found.label, _UNFINISHED))

    def _leave_out(self, found: _Counted, why: Words) -> None:
        del self.games[found.name]
        self._problems[found.name] = headed(found.label, why)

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
        return data_frame(self._rows(), ["game", *self._kit.stats.columns])

    def standings(self) -> "pandas.DataFrame":
        """Return games, wins and points by player, best first.

        >>> prophecies.sample("joint-finish").save("night.json")
        >>> season = prophecies.load_season(".")
        >>> float(season.standings().wins.sum())
        1.0
        """
        return data_frame(self._summary("standings"))

    def bid_accuracy(self) -> "pandas.DataFrame":
        """Return the cubes bid and placed, by player and place.

        >>> prophecies.sample("joint-finish").save("night.json")
        >>> season = prophecies.load_season(".")
        >>> accuracy = season.bid_accuracy()
        """
        return data_frame(self._summary("bid_accuracy"))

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


def season_of(
    kit: AnyKit,
    contents: Iterable[tuple[str, Callable[[], bytes]]],
    encoding: str | None = None,
    encodings: Mapping[str, str] | None = None,
) -> Season:
    """Read named files into a season. One bad game stops nothing. `encodings` is by file."""
    season = Season(kit)
    for name, fetch in contents:
        if is_game_file(name):
            season._read(name, fetch, (encodings or {}).get(name, encoding))
        elif not _is_litter(name):
            refusal = Message("This kind of file is not read. Games end in {endings}.")
            season._problems[name] = headed(
                name, refusal.filled(endings=any_of(formats.READ_ENDINGS))
            )
    season._count()
    return season


def season_by_titles(kit: AnyKit, contents: Mapping[str, Callable[[], bytes]]) -> Season:
    """Read saved games into a season. A game that is kept twice needs no mention."""
    season = Season(kit)
    for title, fetch in contents.items():
        season._read(title, fetch, None)
    season._count()
    for title in season._copies:
        del season._problems[title]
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
