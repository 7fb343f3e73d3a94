"""The protocol that each game's rules follow: a game is events folded through pure functions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from random import Random
from typing import Any, Protocol, TypeAlias, TypeVar

Seat: TypeAlias = int


class Audience(Enum):
    """Viewers who have no seat."""

    PUBLIC = "public"
    ALL = "all"


Viewer: TypeAlias = Seat | Audience


@dataclass(frozen=True)
class Waiting:
    """These seats may move, in any order. A set covers sealed bids and out-of-turn replies."""

    seats: tuple[Seat, ...]


@dataclass(frozen=True)
class Chance:
    """A deal, draw or roll comes next."""


@dataclass(frozen=True)
class Over:
    """The game has ended. Several winners share the win."""

    winners: tuple[Seat, ...]


Turn: TypeAlias = Waiting | Chance | Over


class BuiltIn(dict[str, Any]):
    """The cards that come with a game, as a record's content. All other content is checked."""


S = TypeVar("S")
M = TypeVar("M")
V = TypeVar("V")
C = TypeVar("C")


class Rules(Protocol[S, V, M, C]):
    """One game with its options fixed, over immutable states S and views V.

    M is a player's move, and C is a move by chance.
    """

    def start(self) -> S:
        """Return the state before anything is dealt."""

    def turn(self, state: S) -> Turn:
        """Say what must happen next."""

    def draw(self, state: S, rng: Random) -> C:
        """Propose chance's move. It is applied and recorded like any other."""

    def fill_gaps(self, states: Sequence[S], rng: Random) -> C | None:
        """Propose a chance move that fills in what nobody noted in `states[0]`, if anything.

        The other states are what really followed, which it must not contradict.
        """

    def apply(self, state: S, seat: Seat | None, move: M | C) -> S:
        """Return the next state, or raise IllegalMove with the rule. Seat None is chance."""

    def view(self, state: S, viewer: Viewer) -> V:
        """Return what the viewer may know."""

    def moves(self, view: V) -> Sequence[M]:
        """List the viewer's moves. It takes a view, so that the list cannot leak a secret."""

    def parse(self, text: str) -> M | C:
        """Undo `str(move)`, or raise NotationError."""


AnyRules: TypeAlias = Rules[Any, Any, Any, Any]
Bot: TypeAlias = Callable[[V, Sequence[M], Random], M]
"""A function from a seat's view, its moves and a source of randomness to one of the moves."""
AnyBot: TypeAlias = Bot[Any, Any]


def random_bot(view: object, moves: Sequence[M], rng: Random) -> M:
    """Make any legal move."""
    return rng.choice(moves)
