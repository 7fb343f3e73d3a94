"""The public face of a game, for notebooks and scripts. docs/python.md lists it."""

import operator
import os
import warnings
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Generic, SupportsIndex, overload

from prophecies import bundled, catalog
from prophecies.core.errors import IllegalMove, PropheciesError, quoted
from prophecies.core.rules import Audience, Seat, Viewer
from prophecies.core.words import listed
from prophecies.drawing.html import Content, h
from prophecies.drawing.theme import standalone
from prophecies.files import formats
from prophecies.kit import AnyKit
from prophecies.kit.board import Scene
from prophecies.kit.parts import Rows
from prophecies.records.disk import write_bytes
from prophecies.records.record import DEFAULT_NAMES, Player, Record, name_key
from prophecies.tables.live import LiveTable
from prophecies.tables.table import Table

if TYPE_CHECKING:
    import altair
    import pandas
    from typing_extensions import TypeVar

    # A game's view and move. With defaults, which Python 3.11 lacks, a plain `Game` is any game.
    V = TypeVar("V", default=Any)
    M = TypeVar("M", default=Any)
else:
    from prophecies.core.rules import M, V

_UNWATCHED = nullcontext()


class Position(Generic[V]):
    """One moment of a game, as one viewer sees it. It draws itself in a notebook."""

    def __init__(self, kit: AnyKit, names: Sequence[str], view: V, comment: str = "") -> None:
        self._kit, self._scene = kit, Scene(names)
        self.view = view
        self.comment = comment

    def __repr__(self) -> str:
        board = self._kit.board
        return f"<{board.moment(self.view).label}: {board.prompt(self.view, self._scene)}>"

    def _drawn(self) -> Content:
        kit = self._kit
        return [
            h(
                "p",
                h("b", kit.board.moment(self.view).label),
                " ",
                kit.board.prompt(self.view, self._scene),
            ),
            kit.board.draw(self.view, self._scene),
            self.comment and h("p.pp-text", self.comment),
        ]

    def _repr_html_(self) -> str:
        return standalone(self._kit.board.css(), self._drawn())


class Game(Generic[V, M]):
    """A game, finished or not. Get one from `new_game`, `load` or `sample`."""

    def __init__(self, record: Record, seed: int | None = None) -> None:
        self._kit = catalog.kit_for(record.game)
        bots = self._kit.seated_bots(record)
        self._table = Table(catalog.rules_for(record), record, bots, Random(seed))
        self.players: tuple[str, ...] = record.names
        self._offered: Sequence[Any] = ()
        self._live: LiveTable | None = None  # once a widget follows the game

    @property
    def finished(self) -> bool:
        return self._table.finished

    @property
    def winners(self) -> tuple[Seat, ...]:
        """The winners' seats; none until the game is finished."""
        return self._table.winners

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """The seats that may move now."""
        return self._table.awaited

    @property
    def steps(self) -> int:
        """The number of events so far: deals, bids and cards."""
        return self._table.steps

    def view(self, player: Seat | str | None = None) -> V:
        """Return what a player may know. The default is the first who may move."""
        view: V = self._table.look(self._mover(player))
        return view

    def moves(self, player: Seat | str | None = None) -> list[M]:
        """List a player's legal moves. The default is the first who may move."""
        table = self._table
        awaited = table.awaited
        if not awaited:
            return []
        seat = awaited[0] if player is None else seat_of(self.players, player)
        self._offered = table.rules.moves(table.look(seat))
        return list(self._offered)

    def play(self, move: object, player: Seat | str | None = None) -> None:
        """Make a move, such as "R7" or (2, 1, 1, 3). Then chance and the bots make theirs."""
        table = self._table
        for offered in self._offered:
            if offered is move:  # it came from `moves`, and so needs no reading
                break
        else:
            move = self._read(move)
        with self._changing():
            self._catch_up()  # a loaded game may stop before a deal or a bot
            awaited = table.awaited
            table.submit(awaited[0] if awaited and player is None else self._mover(player), move)
            self._catch_up()

    def _changing(self) -> AbstractContextManager[object]:
        """Every change to the table stands within this, so that widgets follow it."""
        return self._live.changing() if self._live else _UNWATCHED

    def _catch_up(self) -> None:
        if self._live:
            self._live.catch_up()
        elif self._table.bots or not self._table.awaited:
            self._table.run(self._kit.engine.max_steps)

    def _read(self, move: object) -> Any:
        if isinstance(move, tuple | list) and type(move) in (tuple, list):  # not a Card
            move = " ".join(map(str, move))
        return self._table.rules.parse(str(move))

    def position(self, step: int = -1, player: Seat | str | None = None) -> Position[V]:
        """Return the table after a number of events, with all hands open or as a player saw it."""
        step, record = checked_step(step, self.steps), self._table.record
        notes = (record.notes, *(event.notes for event in record.events))[step]
        view = self._table.look(self._viewer(player), step)
        return Position(self._kit, self.players, view, notes.comment)

    def result(self) -> dict[str, Any]:
        """Return what `prophecies replay --json` prints."""
        return {
            "game": self._kit.id,
            "players": list(self.players),
            "finished": self.finished,
            "winners": list(self.winners),
            **self._kit.stats.result(self._table.look(Audience.PUBLIC)),
        }

    def to_frame(self) -> "pandas.DataFrame":
        """Return a tidy table: for Seven Prophecies, a row for each card of each finished trick."""
        import pandas

        return pandas.DataFrame(self._rows(), columns=list(self._kit.stats.columns))

    def chart(self, name: str | None = None, step: int = -1) -> "altair.LayerChart":
        """Return an Altair chart: for Seven Prophecies, "progress", "bids" or "scores"."""
        charts = {chart.name: chart for chart in self._kit.stats.charts}
        chart = named(charts, name or self._kit.stats.charts[0].name, "chart")
        data = chart.data(self.position(step).view, self.players)
        return altair_chart(self._kit, chart.name, chart.title, data)

    def save(self, path: str | os.PathLike[str], player: Seat | str | None = None) -> None:
        """Write .json, .csv, .tsv, .xlsx or .html. A player limits the .html to their view."""
        path, record = Path(path), self._table.record
        with formats.naming(path.name):
            data = formats.written(record, path.suffix, self._viewer(player))
        write_bytes(path, data)
        if loss := formats.left_out(record, path.suffix):
            warnings.warn(loss, stacklevel=2)

    def __repr__(self) -> str:
        state = "finished" if self.finished else self._kit.board.moment(self.position().view).label
        return f"<{self._kit.title}: {', '.join(self.players)}; {state}>"

    def _repr_html_(self) -> str:
        record = self._table.record
        # While people play, a notebook must not show them each other's hands.
        people = record.people
        viewer: Viewer = people[0] if len(people) == 1 else Audience.PUBLIC
        view = self._table.look(Audience.ALL if self.finished else viewer)
        recap = self._kit.board.recap(view, self.players)
        return standalone(
            self._kit.board.css(),
            h("h2", record.title or self._kit.title),
            record.notes.comment and h("p.pp-text", record.notes.comment),
            Position(self._kit, self.players, view)._drawn(),
            recap and h("div.pp-recap", recap.body),
        )

    def _rows(self) -> Rows:
        return self._kit.stats.rows(self._table.look(Audience.PUBLIC), self.players)

    def _viewer(self, player: Seat | str | None) -> Viewer:
        return Audience.ALL if player is None else seat_of(self.players, player)

    def _mover(self, player: Seat | str | None) -> Seat:
        if player is not None:
            return seat_of(self.players, player)
        if not (awaited := self._table.awaited):
            raise IllegalMove("The game is over." if self.finished else "Nobody can move now.")
        return awaited[0]


def record_of(game: Game) -> Record:
    return game._table.record


def live_table(game: Game) -> LiveTable:
    game._live = game._live or LiveTable(game._kit, game._table)
    return game._live


def checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise PropheciesError(f"{quoted(game)} is not a game. Make one with new_game or setup.")
    return game


def checked_step(step: object, steps: int) -> int:
    """Steps count from 0, or from -1 backwards."""
    if not isinstance(step, SupportsIndex) or not -steps - 1 <= operator.index(step) <= steps:
        raise PropheciesError(f"There is no step {step}: the game has 0 to {steps}.")
    return operator.index(step)


def seat_of(names: Sequence[str], player: Seat | str) -> Seat:
    """Find a player by name, in any letter case, or by seat."""
    for seat, name in enumerate(names):
        if player == seat or (isinstance(player, str) and name_key(player) == name_key(name)):
            return seat
    raise PropheciesError(
        f"There is no player {quoted(player)}. The players are {listed(names)}, "
        f"in seats 0 to {len(names) - 1}."
    )


def named(known: Mapping[str, Any], name: str, kind: str) -> Any:
    if name not in known:
        raise PropheciesError(f"There is no {kind} {quoted(name)}. Choose {listed(known, 'or')}.")
    return known[name]


def altair_chart(kit: AnyKit, name: str, title: str, data: dict[str, Rows]) -> "altair.LayerChart":
    chart: altair.LayerChart = import_module(kit.stats.chart_module).CHARTS[name]()
    return chart.properties(title=title, datasets=data)


@overload
def new_game(
    players: int | Sequence[str] = 4,
    *,
    bots: Mapping[Any, str] | None = None,
    seed: int | None = None,
    options: Mapping[str, int] | None = None,
) -> "Game[catalog.DefaultView, catalog.DefaultMove]": ...
@overload
def new_game(
    players: int | Sequence[str] = 4,
    *,
    bots: Mapping[Any, str] | None = None,
    seed: int | None = None,
    game: str,
    options: Mapping[str, int] | None = None,
) -> Game: ...
def new_game(
    players: int | Sequence[str] = 4,
    *,
    bots: Mapping[Any, str] | None = None,
    seed: int | None = None,
    game: str = catalog.DEFAULT_GAME,
    options: Mapping[str, int] | None = None,
) -> Game:
    """Deal a game for a number of players, or for their names.

    `bots` maps seats or names to built-in bots, which move by themselves.
    """
    kit = catalog.kit_for(game)
    if isinstance(players, str):
        raise PropheciesError("Give the number of players, or a list of their names.")
    count = players if isinstance(players, int) else len(players)
    if count not in kit.engine.player_counts:
        counts = listed(kit.engine.player_counts, "or")
        raise PropheciesError(f"{kit.title} is for {counts} players, not {count}.")
    names = DEFAULT_NAMES[:count] if isinstance(players, int) else tuple(map(str, players))
    seats = list(map(Player, names))
    for who, bot in (bots or {}).items():
        named(kit.bots.by_name, bot, "bot")
        seat = seat_of(names, who)
        seats[seat] = replace(seats[seat], bot=bot)
    dealt = Game(catalog.new_record(kit, seats, options or {}), seed)
    dealt._table.run(kit.engine.max_steps)
    return dealt


def load(
    path: str | os.PathLike[str], *, encoding: str | None = None, number: int | None = None
) -> Game:
    """Open a record or a score sheet. A RecordError lists every slip that can be found.

    `number` chooses among the games of a file that holds several, from 1.
    """
    path = Path(path)
    how = "Choose one with number=2, or open them all with load_season."
    reading = formats.read_file(path, encoding, number, how)
    for warning in reading.warnings:
        warnings.warn(f"{path.name}: {warning}", stacklevel=2)
    return Game(reading.require_no_slips(path.name))


def samples() -> list[str]:
    """List the names of the annotated sample games."""
    return list(bundled.sample_paths())


def sample(name: str) -> Game:
    """Open an annotated sample game."""
    return load(named(bundled.sample_paths(), name, "sample"))
