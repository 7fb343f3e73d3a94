"""The house rules: what a table may agree to play otherwise than the rulebook."""

from collections.abc import Mapping
from typing import NamedTuple

TARGET = 7
TARGETS = range(1, 1001)
ROUNDS = range(1, 101)


class HouseRules(NamedTuple):
    """The defaults are the rulebook's."""

    target: int = TARGET  # the game ends after a round in which someone has this many points
    rounds: int | None = None  # the most that are played; None is one for each player
    open_hands: bool = False  # everyone sees every hand, though bids are still sealed

    @classmethod
    def of(cls, options: Mapping[str, int]) -> "HouseRules":
        """Read a record's options, which the catalogue has checked."""
        target, rounds = options.get("target", TARGET), options.get("rounds")
        return cls(target, rounds, bool(options.get("open_hands")))

    def most_rounds(self, players: int) -> int:
        return self.rounds or players


RULEBOOK = HouseRules()
