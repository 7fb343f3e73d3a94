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

S = TypeVar("S")
M = TypeVar("M")
V = TypeVar("V")


class Rules(Protocol[S, M, V]):
    """One game with its options fixed, over immutable states S, moves M and views V."""

    def start(self) -> S:
        """Return the state before anything is dealt."""

    def turn(self, state: S) -> Turn:
        """Say what must happen next."""

    def draw(self, state: S, rng: Random) -> M:
        """Propose chance's move. It is applied and recorded like any other."""

    def guess(self, states: Sequence[S], rng: Random) -> M | None:
        """Propose a chance move that fills in what nobody noted in `states[0]`, if anything.

        The other states are what really followed, which the guess must not contradict.
        """

    def apply(self, state: S, seat: Seat | None, move: M) -> S:
        """Return the next state, or raise IllegalMove with the rule. Seat None is chance."""

    def view(self, state: S, viewer: Viewer) -> V:
        """Return what the viewer may know."""

    def moves(self, view: V) -> Sequence[M]:
        """List the viewer's moves. It takes a view, so that the list cannot leak a secret."""

    def parse(self, text: str) -> M:
        """Undo `str(move)`, or raise NotationError."""


AnyRules: TypeAlias = Rules[Any, Any, Any]
Bot: TypeAlias = Callable[[Any, Sequence[Any], Random], Any]
"""A function from a seat's view, its moves and a source of randomness to one of the moves."""


def random_bot(view: object, moves: Sequence[M], rng: Random) -> M:
    """Make any legal move."""
    return rng.choice(moves)
