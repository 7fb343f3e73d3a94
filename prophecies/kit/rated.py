"""A rated move: the one form for hints, puzzles, polls, reviews, lessons and guesses."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeAlias

from prophecies.core.messages import Message, Words, paragraph
from prophecies.core.rules import M

if TYPE_CHECKING:
    from prophecies.drawing.html import Html


class Picture(NamedTuple):
    """It holds words, so a worker gives its data, and a page draws it in the viewer's language."""

    draw: Callable[..., "Html"]
    data: tuple[object, ...]

    def drawn(self) -> "Html":
        return self.draw(*self.data)


class RatedMove(NamedTuple, Generic[M]):
    move: M
    reason: Words = ""  # what speaks for or against it
    right: bool = True  # to a coach: as good as the best, as far as it can tell
    points: float | None = None  # in the coach's unit, if the game has a coach
    win: float | None = None  # the chance of winning the game, by which a coach ranks moves
    # Only advice during a game needs these, so they are not stored.
    blunder: bool = False
    odds: tuple[float, ...] = ()  # for the same coach's `odds`
    beside: Words | None = None  # a reason that does not name the move, if `reason` does
    picture: Picture | None = None  # goes with the reason


Ratings: TypeAlias = Sequence[RatedMove[str]]
"""The moves of one position, in the game's notation, the best first."""


def rating_of(moves: Iterable[RatedMove[M]], move: object) -> RatedMove[M] | None:
    return next((each for each in moves if each.move == move), None)


def set_against(
    hints: Sequence[RatedMove[M]], move: M, other: M | None, say: Callable[[M], Words]
) -> Words:
    """Compare two legal moves by their hints, in a game that has no coach."""
    own = next(each for each in hints if each.move == move)
    rival = next((each for each in hints if each is not own and other in (None, each.move)), None)
    if rival is None:
        return paragraph(Message("It is the only move."), own.reason)
    if own.right and rival.right:
        verdict = Message("It is a close thing between “{own}” and “{rival}”.")
    elif hints.index(own) < hints.index(rival):
        verdict = Message("The hints rank “{own}” above “{rival}”.")
    else:
        verdict = Message("The hints rank “{own}” below “{rival}”.")
    reasons = (
        Message("{move}: {reason}", move=say(each.move), reason=reason)
        for each in (own, rival)
        if (reason := each.reason if each.beside is None else each.beside)
    )
    return paragraph(verdict.filled(own=say(own.move), rival=say(rival.move)), *reasons)
