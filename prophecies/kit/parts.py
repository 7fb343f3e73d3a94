"""What a game gives the pages and commands: plain functions of a view, and no widgets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeAlias

from prophecies.core.rules import AnyRules, Bot, Seat, Viewer
from prophecies.drawing.html import Html
from prophecies.kit.coach import Coach
from prophecies.kit.coach import Hint as Hint
from prophecies.records.grid import Cell, Grid, IsHeader
from prophecies.records.reading import Reading
from prophecies.records.record import Line, Record

Names: TypeAlias = Sequence[str]
Rows: TypeAlias = list[dict[str, Any]]
Draft: TypeAlias = tuple[str, ...]
"""The picks made so far towards one move, such as the cubes placed before a bid is sealed."""


@dataclass(frozen=True)
class Scene:
    """How a view is to be shown."""

    names: Names
    active: bool = False  # the viewer may pick
    draft: Draft = ()
    dock: Html | None = None  # stands where the hand would
    marks: Mapping[str, str] = field(default_factory=dict)  # pick -> badge; makes it a button


class Choice(NamedTuple):
    """What a pick leads to: a longer or shorter draft, or a whole move."""

    draft: Draft = ()
    move: Any = None


class Moment(NamedTuple):
    """Where in the game a view stands."""

    label: str
    key: int  # never falls as the game goes on; a chart's `jump` field holds one
    stride: int  # the longest of the kit's strides that stops here


class Recap(NamedTuple):
    """A pause at which the score is explained."""

    title: str
    body: Html
    resume: str  # the label of the button that goes on; empty when the game is over


class Chart(NamedTuple):
    """A chart of one game. Its Altair function has the same name, in the kit's chart module."""

    name: str
    title: str
    data: Callable[[Any, Names], dict[str, Rows]]


class Summary(NamedTuple):
    """A table and a chart over many games, each given as its names and last public view."""

    name: str
    title: str
    about: str
    rows: Callable[[Sequence[tuple[Names, Any]]], Rows]


class Slide(NamedTuple):
    board: Html
    passed: bool = False
    remark: str = ""
    auto: str = ""  # a pick that the page makes by itself after a pause: a bot's turn


class Lesson(Protocol):
    """One step of a tutorial. All its progress is in the draft."""

    @property
    def title(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def task(self) -> str: ...

    def show(self, draft: Draft) -> Slide: ...

    def answer(self, draft: Draft, pick: str) -> Draft:
        """Return the new draft, or raise IllegalMove to explain a wrong answer."""


class Entry(Protocol):
    """A real table's game as it is tapped in. Each pick returns a new Entry, so undo is free."""

    def show(self) -> tuple[str, Html, Html]:
        """Return the prompt, the board and the sheet."""

    def after(self, pick: str) -> "Entry": ...
    def rows(self, guard: Callable[[Cell], Cell]) -> list[Sequence[Cell]]: ...


@dataclass(frozen=True)
class ScoreSheet:
    """For a game that people note on paper."""

    is_header: IsHeader
    header_hint: str
    read: Callable[[Grid], Reading]
    write: Callable[[Record, Callable[[Cell], Cell]], list[Sequence[Cell]]]
    new_entry: Callable[[Names], Entry]
    resume_entry: Callable[[Grid], Entry]
    blank: Callable[[], Html]


class Option(NamedTuple):
    """A setting chosen before a game, such as its target."""

    name: str
    label: str
    choices: tuple[int, ...]
    default: int


class OwnContent(NamedTuple):
    """Lets people replace a game's cards with their own, from a spreadsheet."""

    label: str
    is_header: IsHeader
    header_hint: str
    read: Callable[[Grid], Mapping[str, Any]]  # raises RecordError, listing every slip
    example: Callable[[], list[Sequence[str]]]  # the built-in cards, as a sheet to start from


class Encoding(NamedTuple):
    """A game as numbers, for reinforcement learning."""

    actions: Sequence[str]  # the notation of every move that a seat can ever make
    size: int
    observe: Callable[[Any], Sequence[float]]  # a seat's view as `size` numbers from 0 to 1


class Scripting(NamedTuple):
    """Lets pupils write a game's bots, as plain functions of a view."""

    functions: tuple[str, ...]
    function_for: Callable[[Any], str]  # the one that answers this view
    read: Callable[[Any, object], Any]  # a view and an answer to a legal move, or IllegalMove


@dataclass(frozen=True)
class Kit:
    """One game, for the shared pages. docs/architecture.md explains each field."""

    id: str
    title: str
    blurb: str
    credit: str
    player_counts: tuple[int, ...]
    usual_players: int
    revision: int
    rules: Callable[[Record], AnyRules]
    bots: Mapping[str, Bot]
    default_bot: str
    conceal: Callable[[AnyRules, Line, Viewer], Line]

    css: Callable[[], str]
    cover: Callable[[], Html]
    rulebook: Callable[[], Html]
    board: Callable[[Any, Scene], Html]
    choose: Callable[[Any, Draft, str], Choice]
    prompt: Callable[[Any, Scene], str]
    news: Callable[[Any, Any, Names], list[str]]
    recap: Callable[[Any, Names], Recap | None]
    moment: Callable[[Any], Moment]
    strides: tuple[str, ...]
    is_guess: Callable[[Any], bool]
    lessons: Callable[[], Sequence[Lesson]]

    result: Callable[[Any], dict[str, Any]]
    account: Callable[[Any, Any, Names], list[str]]
    rows: Callable[[Any, Names], Rows]
    columns: tuple[str, ...]
    chart_module: str
    charts: tuple[Chart, ...]  # the play page shows the first
    summaries: tuple[Summary, ...] = ()
    sheet: ScoreSheet | None = None

    options: tuple[Option, ...] = ()
    content: Callable[[], Mapping[str, Any]] = dict  # the cards that a new record carries
    own_content: OwnContent | None = None
    automatic: Callable[[Any, Sequence[Any]], Any] = lambda view, moves: None
    say: Callable[[Any, Any, Names], str] = lambda view, move, names: str(move)  # a legal move
    is_open: Callable[[Any], bool] = lambda view: False  # nobody has anything to hide just now
    max_steps: int = 20_000  # a game between bots is cut off here, as unfinished
    quiz: Callable[[Any], Lesson | None] = lambda view: None
    hints: Callable[[Any, Names], Sequence[Hint]] | None = None  # best first
    coach: Coach | None = None
    worksheet: Callable[[], Sequence[tuple[Html, str]]] | None = None  # questions and answers
    encoding: Callable[[Record], Encoding] | None = None
    scripting: Scripting | None = None
    round_rows: Callable[[Any], Rows] | None = None  # by ended round and seat, with its `points`

    def seated_bots(self, record: Record) -> dict[Seat, Bot]:
        """Return the built-in bots that a record's players name."""
        seats = enumerate(record.players)
        return {seat: self.bots[who.bot] for seat, who in seats if who.bot in self.bots}
