"""What the coach says about one moment, as plain data."""

from dataclasses import dataclass
from typing import TypeAlias

from prophecies.games.seven.engine.cards import Card
from prophecies.games.seven.engine.moves import Bid

MISTAKE = 0.15  # the least cost, in expected points, that is called a mistake
BLUNDER = 0.5

Odds: TypeAlias = tuple[float, ...]
"""The chance of having fulfilled the prophecy by trick 7, 8, 9 and 10."""


@dataclass(frozen=True)
class RatedMove:
    """A legal bid or card."""

    move: Bid | Card
    value: float  # expected points this round
    cost: float  # how far that is below the best move's
    margin: float  # the half-width of a 95% interval for the cost
    tie: bool  # it is the best, equivalent to the best, or within the margin
    odds: Odds

    @property
    def mistake(self) -> bool:
        return not self.tie and self.cost >= MISTAKE

    @property
    def blunder(self) -> bool:
        return not self.tie and self.cost >= BLUNDER


@dataclass(frozen=True)
class Advice:
    """Every legal move, from the best to the worst."""

    options: tuple[RatedMove, ...]
    deals: int  # how many were sampled for the best move

    @property
    def best(self) -> RatedMove:
        return self.options[0]

    @property
    def near_best(self) -> tuple[Bid | Card, ...]:
        """The moves that are no mistake."""
        return tuple(option.move for option in self.options if not option.mistake)

    def option(self, move: object) -> RatedMove:
        for option in self.options:
            if option.move == move:
                return option
        raise ValueError(f"{move} is not a legal move here.")


@dataclass(frozen=True)
class Chances:
    """By seat, what the round will bring."""

    odds: tuple[Odds, ...]
    points: tuple[float, ...]  # expected this round
