"""A game's engine, bots, figures and score sheet, as the shared code uses them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeAlias

from prophecies.core.events import Line
from prophecies.core.messages import Message, Words
from prophecies.core.rules import Bot, M, Rules, S, V, Viewer
from prophecies.records.record import Record

if TYPE_CHECKING:  # a game that is only played loads no drawing and no reader
    from prophecies.drawing.html import Html
    from prophecies.kit.board import Names
    from prophecies.kit.rated import RatedMove
    from prophecies.records.grid import Cell, Grid, IsHeader
    from prophecies.records.reading import Reading

Rows: TypeAlias = list[dict[str, Any]]

_BOTS = {
    "random": Message("Random bot"),
    "easy": Message("Easy bot"),
    "medium": Message("Medium bot"),
    "expert": Message("Expert bot"),
}


class Option(NamedTuple):
    """A setting chosen before a game, such as its target."""

    name: str
    label: Words
    choices: tuple[int, ...]  # those that pages offer
    default: int | None  # None is the number of players
    allowed: range | None = None  # what Python and records may give, if not just the choices
    words: Callable[[int], Words] = str
    is_house_rule: bool = False  # a record names it only where it differs from the default

    def default_for(self, players: int) -> int:
        return players if self.default is None else self.default


class OwnContent(NamedTuple):
    """Lets people replace a game's cards with their own, from a spreadsheet."""

    label: Words
    is_header: IsHeader
    header_hint: str
    read: Callable[[Grid], Mapping[str, Any]]  # raises RecordError, listing every slip
    example: Callable[[], list[Sequence[str]]]  # the built-in cards, as a sheet to start from
    doubts: Callable[[Mapping[str, Any]], Sequence[Words]]  # what is odd, but can be played with
    suggested: Callable[[Mapping[str, Any], int], Mapping[str, int]]  # options, for so many players
    check: Callable[[Mapping[str, Any], Mapping[str, int]], None]  # the cards suit these options


@dataclass(frozen=True)
class EngineKit(Generic[S, V, M]):
    player_counts: tuple[int, ...]
    usual_players: int
    revision: int
    rules: Callable[[Record], Rules[S, V, M, Any]]
    conceal: Callable[[Rules[S, V, M, Any], Line, Viewer], Line]  # what is unseen becomes unknown
    is_filled_in: Callable[[V], bool]  # the view rests on cards that `Rules.fill_gaps` made up
    # For a game whose `conceal` leaves what no longer bears on play: that goes too.
    conceal_all: Callable[[Rules[S, V, M, Any], Line, Viewer], Line] | None = None
    # For such a game too: events that hold one view, and nothing that its viewer saw earlier.
    retold: Callable[[V], Line] | None = None
    options: tuple[Option, ...] = ()
    content: Callable[[], Mapping[str, object]] = dict  # the cards that a new record carries
    own_content: OwnContent | None = None
    # A person's move that has no choice and no secret, and so is made for them.
    automatic: Callable[[V, Sequence[M]], M | None] = lambda view, moves: None
    is_open: Callable[[V], bool] = lambda view: False  # nobody has anything to hide just now
    max_steps: int = 20_000  # a game between bots is cut off here, as unfinished


class Encoding(NamedTuple, Generic[V]):
    """A game as numbers, for reinforcement learning."""

    actions: Sequence[str]  # the notation of every move that a seat can ever make
    size: int
    observe: Callable[[V], Sequence[float]]  # a seat's view as `size` numbers from 0 to 1


class Scripting(NamedTuple, Generic[V, M]):
    """Lets pupils write a game's bots, as plain functions of a view."""

    function_for: Callable[[V], str]  # the name of the one that answers this view
    read: Callable[[V, object], M]  # a view and an answer to a legal move, or IllegalMove


@dataclass(frozen=True)
class BotKit(Generic[V, M]):
    by_name: Mapping[str, Bot[V, M]]  # weakest first, beginning with "random"
    default: str
    hints: Callable[[V, Names], Sequence[RatedMove[M]]]  # best first
    quick: Collection[object] = ()  # the bots and hints that take about a millisecond at most
    encoding: Callable[[Record], Encoding[V]] | None = None
    scripting: Scripting[V, M] | None = None

    @property
    def said(self) -> dict[str, Words]:
        """What a page calls each bot, by its name."""
        return {name: _BOTS.get(name) or f"{name.title()} bot" for name in self.by_name}


class Chart(NamedTuple, Generic[V]):
    """A chart of one game. Its Altair function has the same name, in the kit's chart module."""

    name: str
    title: Words
    data: Callable[[V, Names], dict[str, Rows]]

    def panel(self, slot: str = "", **more: object) -> Html:
        from prophecies.drawing.layout import chart_panel

        return chart_panel(slot or self.name, self.title, **more)


def chart_data(charts: Sequence[Chart[V]], view: V, names: Names) -> dict[str, Any]:
    """Return what the browser needs to fill these charts' panels."""
    return {chart.name: {"spec": chart.name, "data": chart.data(view, names)} for chart in charts}


class Summary(NamedTuple, Generic[V]):
    """A table and a chart over many games, each given as its names and last public view."""

    name: str
    title: Words
    about: Words
    rows: Callable[[Sequence[tuple[Names, V]]], Rows]


@dataclass(frozen=True)
class StatsKit(Generic[V]):
    result: Callable[[V], Mapping[str, object]]  # the game's own keys in `replay --json`
    rows: Callable[[V, Names], Rows]  # for `Game.to_frame`
    columns: tuple[str, ...]
    chart_module: str  # its CHARTS has the Altair functions, by name
    charts: tuple[Chart[V], ...]  # the play page shows the first
    summaries: tuple[Summary[V], ...] = ()
    scores: Callable[[V], Sequence[int]] = lambda view: ()  # by seat, if the game keeps any
    round_rows: Callable[[V], Rows] | None = None  # by ended round and seat, with its `points`


class Entry(Protocol):
    """A real table's game as it is tapped in. Each pick returns a new Entry, so undo is free."""

    def show(self) -> tuple[Words, Html, Html]:
        """Return the prompt, the board and the sheet."""

    def after(self, pick: str) -> Entry: ...
    def with_option(self, name: str, value: int) -> Entry: ...
    def with_comments(self, record: Record) -> Entry:
        """Return the sheet with the game's comments for its notes, to show or to download."""

    @property
    def taps(self) -> Sequence[str]:
        """The picks that lead from the sheet as it opens to the cell in hand, and write nothing."""

    @property
    def said(self) -> Words:
        """What the last pick did beyond its own cell."""

    @property
    def grid(self) -> Grid: ...
    @property
    def players(self) -> int: ...
    @property
    def options(self) -> Mapping[str, int]: ...


@dataclass(frozen=True)
class SheetKit:
    """For a game that people note on paper."""

    is_header: IsHeader
    header_hint: Words
    split: Callable[[list[Grid]], list[Grid]]  # a file's tables to one for each game
    read: Callable[[Grid], Reading]
    write: Callable[[Record, Callable[[Cell], Cell]], list[Sequence[Cell]]]
    new_entry: Callable[[Names, Mapping[str, int]], Entry]  # with the house rules
    resume_entry: Callable[[Grid], Entry]
    blank: Callable[[], Html]
