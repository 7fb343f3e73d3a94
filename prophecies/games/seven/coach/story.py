"""A reviewed game as one story: everyone's chance of winning, and where it turned."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from prophecies.core.messages import Message
from prophecies.core.rules import Seat
from prophecies.games.seven.board.narration import moment_key
from prophecies.games.seven.engine.view import View
from prophecies.kit.board import Names
from prophecies.kit.coach import TurningPoint
from prophecies.kit.parts import Rows


class Moment(NamedTuple):
    round: int
    tricks: int
    wins: tuple[float, ...]

    @property
    def label(self) -> Message:
        if self.tricks:
            return Message("Round {round}, trick {trick}", round=self.round, trick=self.tricks)
        return Message("Round {round}, bids", round=self.round)


class Turn(NamedTuple):
    at: int  # among the moments
    seat: Seat


class Story:
    def __init__(self, rounds: Sequence[dict[str, Any]]) -> None:
        self.moments = [
            Moment(played["number"], tricks, tuple(chances["wins"]))
            for played in rounds
            for tricks, chances in enumerate(played["chances"])
            if "wins" in chances
        ]

    @property
    def turn(self) -> Turn | None:
        """The moment that gained most for whoever is ahead at the end."""
        gains = {
            Turn(at, seat): after.wins[seat] - before.wins[seat]
            for at, (before, after) in enumerate(pairwise(self.moments), 1)
            for seat, final in enumerate(self.moments[-1].wins)
            if final == max(self.moments[-1].wins) and after.wins[seat] > before.wins[seat]
        }
        return max(gains, key=gains.__getitem__, default=None)

    def turning_point(self, names: Names) -> TurningPoint | None:
        if not (turn := self.turn):
            return None
        before, after = self.moments[turn.at - 1 : turn.at + 1]
        words = Message(
            "{name}’s chance of winning went from {before:.0%} to {after:.0%}.",
            name=names[turn.seat],
            before=before.wins[turn.seat],
            after=after.wins[turn.seat],
        )
        return TurningPoint(moment_key(after.round, after.tricks), after.label, words)

    def data(self, view: View, names: Names) -> dict[str, Rows]:
        now, turn = (view.round.number, len(view.tricks)), self.turn
        rows = [
            {
                "at": at,
                "when": str(moment.label),
                "jump": moment_key(moment.round, moment.tricks),
                "wins": list(moment.wins),
                **({} if moment.tricks else {"round": moment.round}),
                **({"current": True} if moment[:2] == now else {}),
                **({"turn": True} if turn and turn.at == at else {}),
            }
            for at, moment in enumerate(self.moments)
        ]
        seats = [{"seat": seat, "player": name} for seat, name in enumerate(names)]
        # One row a moment keeps an exported replay small, since each of its steps holds them all.
        return {"rows": [{"moments": rows, "seats": seats}] if rows else []}
