"""What the coach says about one moment, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from prophecies.games.seven.engine.cards import Card
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.state import Round

if TYPE_CHECKING:  # it needs NumPy
    from prophecies.games.seven.coach.turns import Turns

MISTAKE = 0.013  # the least loss in the chance of winning the game that is called a mistake
BLUNDER = 0.045

Odds: TypeAlias = tuple[float, ...]
"""The chance of having fulfilled the prophecy by trick 7, 8, 9 and 10."""


@dataclass(frozen=True)
class Chances:
    """By seat, what the round and the game will bring."""

    odds: tuple[Odds, ...]
    points: tuple[float, ...]  # expected this round
    wins: tuple[float, ...]  # the expected share of the game's win


@dataclass(frozen=True)
class Outlook:
    """What tends to follow a move."""

    odds: tuple[Odds, ...]  # by seat
    wins: tuple[float, ...]
    places: tuple[tuple[float, ...], ...]  # by trick and place: the chance that I take it
    short: tuple[float, ...]  # by place: the chance that I end with a cube left on it


@dataclass(frozen=True)
class Estimate:
    """A legal bid or card."""

    move: Bid | Card
    value: float  # expected points this round
    cost: float  # how far that is below the best move's; negative if it is above
    margin: float  # the half-width of a 95% interval for the cost
    win: float  # the expected share of the game's win
    win_cost: float  # how far that is below the best move's
    tie: bool  # it is the best, equivalent to the best, or wins as often to within sampling noise
    odds: Odds
    outlook: Outlook

    @property
    def mistake(self) -> bool:
        return not self.tie and self.win_cost >= MISTAKE

    @property
    def blunder(self) -> bool:
        return not self.tie and self.win_cost >= BLUNDER


@dataclass(frozen=True)
class Advice:
    """Every legal move, from the likeliest to win the game to the least likely."""

    options: tuple[Estimate, ...]
    # For each card, what its reasons rest on.
    turns: Mapping[Bid | Card, "Turns"] = field(default_factory=dict, compare=False, repr=False)

    @property
    def best(self) -> Estimate:
        return self.options[0]

    @property
    def near_best(self) -> tuple[Bid | Card, ...]:
        """The moves that are no mistake."""
        return tuple(option.move for option in self.options if not option.mistake)

    def option(self, move: object) -> Estimate:
        for option in self.options:
            if option.move == move:
                return option
        raise ValueError(f"{move} is not a legal move here.")


class Continuation(NamedTuple):
    rounds: Sequence[Round]  # after each move
    deals: int  # how many were tried
    ahead: tuple[int, int]  # in how many of them the first move did better, and the last
    is_close: bool  # or else the first move does better in these rounds
