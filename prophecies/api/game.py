"""The public face of a game, for notebooks and scripts. docs/python.md lists it.

Playing needs only the engine. A method that draws, reads or writes imports the rest itself.
"""

import copy as copying
import operator
import os
import warnings
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Self, SupportsIndex, cast

from prophecies import catalog
from prophecies.api import notation
from prophecies.core.arrays import Moves
from prophecies.core.errors import IllegalMove, PropheciesError, quoted
from prophecies.core.events import Notes
from prophecies.core.rules import Audience, Seat, Viewer
from prophecies.core.words import listed, spelled
from prophecies.kit import AnyKit
from prophecies.kit.parts import Rows
from prophecies.records.limits import MAX_COMMENT
from prophecies.records.record import Record, name_key, new_id
from prophecies.tables.table import Table

if TYPE_CHECKING:
    import altair
    import pandas
    from typing_extensions import TypeVar

    from prophecies.api.position import Position
    from prophecies.pupil_bots.seated import OwnBot
    from prophecies.tables.runner import Runner

    # A game's view and move. With defaults, which Python 3.11 lacks, a plain `Game` is any game.
    V = TypeVar("V", default=Any)
    M = TypeVar("M", default=Any)
else:
    from prophecies.core.rules import M, V

_UNWATCHED = nullcontext()


class Game(Generic[V, M]):
    """A game, finished or not. Get one from `new_game`, `setup`, `load` or `sample`.

    >>> game = prophecies.new_game(3, bots={"East": "easy", "South": "easy"}, seed=1)
    >>> while not game.finished:
    ...     game.play(game.moves()[0])
    >>> winners = [game.players[seat] for seat in game.winners]
    """

    def __init__(self, record: Record, seed: int | None = None) -> None:
        kit, rules = catalog.kit_for(record.game), catalog.rules_for(record)
        record = record if record.id else replace(record, id=new_id())
        self._sit_at(kit, Table(rules, record, kit.seated_bots(record), seeded(seed)))

    def _sit_at(self, kit: AnyKit, table: Table) -> None:
        self._kit, self._table = kit, table
        self.players: tuple[str, ...] = table.names
        self._offered: Sequence[Any] = ()
        self._own_bots: dict[Seat, OwnBot] = {}  # from files and cells
        self._runner: Runner | None = None  # once a widget follows the game

    def copy(self) -> Self:
        """Return an independent game that goes on alike, and has an id of its own.

        >>> game = prophecies.new_game(3, seed=1)
        >>> trial = game.copy()
        >>> trial.play("3 2 2")
        >>> game.steps, trial.steps
        (1, 2)
        """
        twin = object.__new__(type(self))
        twin._sit_at(self._kit, self._table.copy(self._table.bots, new_id()))
        for seat, bot in self._own_bots.items():
            seat_bot(twin, seat, copying.copy(bot))
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> tuple[AnyKit, Table]:
        return self._kit, self._table.copy(self._own_bots)

    def __setstate__(self, state: tuple[AnyKit, Table]) -> None:
        kit, table = state
        self._sit_at(kit, table)
        self._own_bots = cast("dict[Seat, OwnBot]", table.bots)
        table.bots = {**kit.seated_bots(table.record), **table.bots}

    @property
    def finished(self) -> bool:
        """Whether the game is over."""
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

    @property
    def history(self) -> list[tuple[Seat | None, Any]]:
        """`(seat, move)` for each event, secret ones too. The seat is None for chance.

        >>> prophecies.setup(lead="East", cards="R9 R4").history[-2:]
        [(1, R9), (2, R4)]
        """
        return self._table.history

    def view(self, player: Seat | str | None = None) -> V:
        """Return what a player may know. The default is the first who may move.

        >>> view = prophecies.new_game(4).view("East")
        >>> view.seat, len(view.hand)
        (1, 10)
        """
        view: V = self._table.look(self._mover(player))
        return view

    def moves(self, player: Seat | str | None = None) -> list[M]:
        """List a player's legal moves. The default is the first who may move.

        >>> prophecies.new_game(3).moves()[:2]
        [(0, 0, 7), (0, 1, 6)]
        """
        table = self._table
        awaited = table.awaited
        if not awaited:
            return Moves()
        seat = awaited[0] if player is None else seat_of(self.players, player)
        self._offered = table.rules.moves(table.look(seat))
        return Moves(self._offered)

    def play(self, move: object, player: Seat | str | None = None) -> None:
        """Make a move, such as "R7" or (2, 1, 1, 3). Then chance and the bots make theirs.

        >>> game = prophecies.setup(hands={"East": "R7"}, future="R", lead="North", cards="R2")
        >>> game.play("R7")
        >>> game.awaited
        (2,)
        """
        table = self._table
        for offered in self._offered:
            if offered is move:  # it came from `moves`, and so needs no reading
                break
        else:
            move = self._read(move)
        with self._changing():
            self._catch_up()  # a loaded game may stop before a deal or a bot
            awaited = table.awaited
            seat = awaited[0] if awaited and player is None else self._mover(player)
            try:
                table.submit(seat, move)
            except IllegalMove:
                self._check_can_move(seat)
                raise
            self._catch_up()

    def _check_can_move(self, seat: Seat) -> None:
        table = self._table
        if seat in table.awaited and not table.rules.moves(table.look(seat)):
            raise IllegalMove(
                f"{self.players[seat]} is to move, but nobody noted the cards that this needs. "
                "To play on with made-up cards, choose What if in a replay."
            ) from None

    def undo(self) -> None:
        """Take back the last move by a person, and all that followed it. Their notes are kept.

        >>> game = prophecies.new_game(3, bots={1: "easy", 2: "easy"}, seed=1)
        >>> game.play("3 2 2")
        >>> game.undo()
        >>> game.view().bidding
        True
        """
        table = self._table
        with self._changing():
            people = set(range(len(self.players))).difference(table.bots)
            made = [step for step, (seat, _) in enumerate(table.history) if seat in people]
            if not made:
                raise IllegalMove("No person has moved yet, so there is no move to take back.")
            rewind(table, made.pop())
            while made and self._runner and self._runner.automatic():  # or it is made again
                rewind(table, made.pop())

    def comment(self, text: str, step: int = -1) -> None:
        """Store a comment on the position after a number of events, in place of the one there.

        >>> game = prophecies.new_game(4, seed=1)
        >>> game.comment("What would you bid?")
        >>> game.position().comment
        'What would you bid?'
        """
        if not isinstance(text, str) or text != text.encode(errors="replace").decode():
            raise PropheciesError(f"A comment is text, and {quoted(ascii(text))} is not.")
        if len(text) > MAX_COMMENT:
            raise PropheciesError(f"A comment can have at most {MAX_COMMENT:,} characters.")
        table = self._table
        with self._changing():
            step = checked_step(step, table.steps) % (table.steps + 1)
            table.adopt_notes(table.record.annotated((), step, partial(replace, comment=text)))

    def hint(self, player: Seat | str | None = None, *, seed: int = 0) -> "pandas.DataFrame":
        """Rate a player's moves from their view alone, the best first: `move` and `reason`.

        Seven Prophecies adds `win`, the chance of winning the game, by which it ranks them; this
        round's `points` and their `margin`; and the odds `by_7` to `by_10`.

        >>> game = prophecies.new_game(2, game="biblical", seed=1)
        >>> game.hint().move[0] in game.moves()
        True
        >>> game.play(game.hint().move[0])
        """
        view, seed = self._table.look(self._advised(player)), checked_seed(seed)
        if coach := self._kit.coach:
            rows = coach.hint_rows(view, self.players, seed)
        else:
            hints = self._kit.bots.hints(view, self.players)
            rows = [{"move": str(h.move), "reason": str(h.reason)} for h in hints]
        return data_frame(rows).assign(move=notation.column(row["move"] for row in rows))

    def explain(
        self,
        move: object,
        instead_of: object = None,
        *,
        player: Seat | str | None = None,
        seed: int = 0,
    ) -> str:
        """Say why a move is better or worse than another. The default is the best other move.

        >>> hand = {"North": "R9 R8 G9 G1 B1 B2 B3 Y1 Y2 Y3"}
        >>> game = prophecies.setup(3, hands=hand, future="R R G B B Y Y", seed=1)
        >>> "Red 9" in game.explain("0 2 5", instead_of="3 2 2")
        True
        """
        table, seat, seed = self._table, self._advised(player), checked_seed(seed)
        view, own = table.look(seat), self._read(move)
        other = None if instead_of is None else self._read(instead_of)
        for each in (own, other or own):
            table.rules.apply(table.state, seat, each)  # or say which rule forbids it
        if own == other:
            raise PropheciesError("Both moves are the same. Give another as `instead_of`.")
        if coach := self._kit.coach:
            return str(coach.explain(view, self.players, str(own), other and str(other), seed))
        from prophecies.kit.rated import set_against

        hints, say = self._kit.bots.hints(view, self.players), self._kit.board.say
        return str(set_against(hints, own, other, lambda each: say(view, each, self.players)))

    def _advised(self, player: Seat | str | None) -> Seat:
        if (seat := self._mover(player)) not in self._table.awaited:
            raise IllegalMove(f"It is not {self.players[seat]}'s move, so there is no hint.")
        self._check_can_move(seat)
        return seat

    def odds(self, player: Seat | str | None = None, *, seed: int = 0) -> "pandas.DataFrame":
        """Return each seat's chances in this round of Seven Prophecies, as a player can judge them.

        `by_7` is the chance of fulfilling the prophecy by trick 7. `points` is the expected score,
        and `win` the chance of winning the game.

        >>> list(prophecies.new_game(3, seed=1).odds("North"))
        ['player', 'by_7', 'by_8', 'by_9', 'by_10', 'points', 'win']
        """
        if not (coach := self._kit.coach):
            raise PropheciesError(f"There are no odds for {self._kit.title}. It has hints.")
        viewer = Audience.PUBLIC if player is None and not self.awaited else self._mover(player)
        return data_frame(
            coach.odds_rows(self._table.look(viewer), self.players, checked_seed(seed))
        )

    def review(self, player: Seat | str, *, seed: int = 0) -> "pandas.DataFrame":
        """Judge a player's bids and cards in Seven Prophecies, by what they saw at the time.

        >>> game = prophecies.setup(3, bids={"North": "7 0 0"}, seed=1)
        >>> game.review("North")[["trick", "played", "mistake"]].values.tolist()
        [['bid', '7 0 0', True]]
        """
        from prophecies.api import reviews

        seat = seat_of(self.players, player)
        found = reviews.review(self._table.record, seat, checked_seed(seed))
        for line in found["missing"]:
            warnings.warn(line, stacklevel=2)
        return data_frame(found["decisions"])

    def _changing(self) -> AbstractContextManager[object]:
        """Every change to the table stands within this, so that widgets follow it."""
        if self._runner and self._runner.keeper:
            self._runner.keeper.catch_up()
        return self._runner.changing() if self._runner else _UNWATCHED

    def _catch_up(self) -> None:
        table = self._table
        if self._runner:
            table.mark()
            self._runner.run()
        elif (table.bots or not table.awaited) and table.can_advance:
            table.mark()
            table.run(self._kit.engine.max_steps)
        else:
            return
        for bot in self._own_bots.values():
            faults, bot.faults = bot.faults, []
            for fault in faults:
                warnings.warn(fault, stacklevel=3)
            if table.finished:
                bot.close()

    def _read(self, move: object) -> Any:
        if hasattr(move, "tolist"):  # from numpy or pandas
            move = move.tolist()
        return self._table.rules.parse(spelled(move))

    def position(self, step: int = -1, player: Seat | str | None = None) -> "Position[V]":
        """Return the table after a number of events, with all hands open or as a player saw it.

        >>> list(prophecies.sample("joint-finish").position(12, "East").view.hands)
        [1]
        """
        step = checked_step(step, self.steps) % (self.steps + 1)
        return self._position(self._viewer(player), step, self._table.notes(step).comment)

    def _position(self, viewer: Viewer, step: int = -1, comment: str = "") -> "Position[V]":
        from prophecies.api.position import Position

        return Position(self._kit, self.players, self._table.look(viewer, step), comment)

    def result(self) -> dict[str, Any]:
        """Return what `prophecies replay --json` prints.

        >>> prophecies.new_game(3).result()["totals"]
        [0, 0, 0]
        """
        return {
            "game": self._kit.id,
            "players": list(self.players),
            "finished": self.finished,
            "winners": list(self.winners),
            **self._kit.stats.result(self._table.look(Audience.PUBLIC)),
        }

    def to_frame(self) -> "pandas.DataFrame":
        """Return a tidy table: for Seven Prophecies, a row for each card of each finished trick.

        >>> cards = prophecies.sample("joint-finish").to_frame()
        >>> points = cards.groupby("player").points.sum()
        """
        return data_frame(self._rows(), list(self._kit.stats.columns))

    def chart(self, name: str | None = None, step: int = -1) -> "altair.LayerChart":
        """Return an Altair chart: for Seven Prophecies, "progress", "bids", "scores" or "hand".

        "hand" shows the best card for each cube, for the seat that is to move.

        >>> chart = prophecies.sample("joint-finish").chart("scores")
        """
        from prophecies.api.charts import altair_chart

        charts = {chart.name: chart for chart in self._kit.stats.charts}
        own = {coach.seat_chart.name: coach.seat_chart} if (coach := self._kit.coach) else {}
        chart = named(charts | own, name or self._kit.stats.charts[0].name, "chart")
        seat = self._mover_at(step) if chart.name in own else None
        data = chart.data(self.position(step, seat).view, self.players)
        return altair_chart(self._kit, chart.name, chart.title, data)

    def save(
        self,
        path: str | os.PathLike[str],
        player: Seat | str | None = None,
        *,
        notes: bool | None = None,
    ) -> None:
        """Write .json, .csv, .tsv, .xlsx or .html. A player limits the .html to their view.

        That page has no comments, which can give a hand away, unless `notes=True`. `notes=False`
        leaves out comments, side lines and reviews. A file with several games is not replaced.

        >>> prophecies.new_game(3).save("night.xlsx")
        """
        from prophecies.api.position import checked_path
        from prophecies.files import saving

        if loss := saving.save(self._table.record, checked_path(path), self._viewer(player), notes):
            warnings.warn(loss, stacklevel=2)

    def __repr__(self) -> str:
        state = "finished" if self.finished else self._kit.board.moment(self.position().view).label
        return f"<{self._kit.title}: {', '.join(self.players)}; {state}>"

    def _repr_html_(self) -> str:
        record = self._table.record
        return self._shown()._headed(record.title or self._kit.title, record.notes.comment)

    def _repr_svg_(self) -> str:
        """For a lesson, and wherever the styles of the HTML would be stripped."""
        return self._shown()._repr_svg_()

    def _shown(self) -> "Position[V]":
        """While people play, a notebook must not show them each other's hands."""
        people = self._table.record.people
        viewer: Viewer = people[0] if len(people) == 1 else Audience.PUBLIC
        return self._position(Audience.ALL if self.finished else viewer)

    def _rows(self) -> Rows:
        return self._kit.stats.rows(self._table.look(Audience.PUBLIC), self.players)

    def _viewer(self, player: Seat | str | None) -> Viewer:
        return Audience.ALL if player is None else seat_of(self.players, player)

    def _mover_at(self, step: int) -> Seat:
        step = checked_step(step, self.steps) % (self.steps + 1)
        seat = next(iter(self.awaited), None) if step == self.steps else self.history[step][0]
        if seat is None:
            raise IllegalMove(f"No player is to move after step {step}. Give another `step`.")
        return seat

    def _mover(self, player: Seat | str | None) -> Seat:
        if player is not None:
            return seat_of(self.players, player)
        if not (awaited := self._table.awaited):
            raise IllegalMove("The game is over." if self.finished else "Nobody can move now.")
        return awaited[0]


def data_frame(rows: Rows, columns: list[str] | None = None) -> "pandas.DataFrame":
    import pandas

    return pandas.DataFrame(rows, columns=columns)


def record_of(game: Game) -> Record:
    return game._table.record


def rewind(table: Table, steps: int) -> None:
    """Keep only the first events. Notes on the others stay, on the game as it was."""
    is_noted = any(table.notes(n) != Notes() for n in (0, *range(steps + 1, table.steps + 1)))
    before = table.record if is_noted else None
    table.rewind(steps)
    if before:
        from prophecies.files.moving_notes import with_notes_of

        table.adopt_notes(with_notes_of(table.record, before))


def seat_bot(game: Game, seat: Seat, bot: "OwnBot") -> None:
    game._own_bots[seat] = bot
    game._table.bots = {**game._table.bots, seat: bot}


def runner_of(game: Game) -> "Runner":
    from prophecies.tables.runner import Runner

    game._runner = game._runner or Runner(game._kit, game._table)
    return game._runner


def checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise PropheciesError(f"{quoted(game)} is not a game. Make one with new_game or setup.")
    return game


def checked_step(step: object, steps: int) -> int:
    """Steps count from 0, or from -1 backwards."""
    if not isinstance(step, SupportsIndex) or not -steps - 1 <= operator.index(step) <= steps:
        raise PropheciesError(f"There is no step {step}: the game has 0 to {steps}.")
    return operator.index(step)


def checked_seed(seed: object) -> int:
    if not isinstance(seed, SupportsIndex):
        raise PropheciesError(f"A seed is a whole number, not {quoted(seed)}.")
    return operator.index(seed)


def seeded(seed: object) -> Random:
    return Random(seed if isinstance(seed, float | str | bytes | None) else checked_seed(seed))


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
