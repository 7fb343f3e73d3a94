"""The expert's opinion of each move, for a person to check."""

from collections.abc import Sequence

from prophecies.games.biblical.bots.expert import PAIR, Judge
from prophecies.games.biblical.engine import legal
from prophecies.games.biblical.engine.moves import Move
from prophecies.games.biblical.engine.view import View
from prophecies.kit.rated import RatedMove

# The weights are rules of thumb, so a small gap between two of them means nothing.
_CLOSE = 5


def hints(view: View, names: Sequence[str]) -> list[RatedMove[Move]]:
    judge = Judge(view, names)
    weighed = [(move, judge.weigh(move)) for move in legal.moves(view)]
    weighed.sort(key=lambda each: -each[1].weight)
    best = max((opinion.weight for _, opinion in weighed), default=0)
    return [
        RatedMove(move, reason, right=best - weight <= _CLOSE, blunder=weight == -PAIR < best)
        for move, (weight, reason) in weighed
    ]
