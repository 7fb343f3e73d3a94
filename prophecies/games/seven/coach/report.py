"""A review as plain data, and its lasting JSON form. docs/coach.md describes each field."""

import math
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal, NoReturn, Self, TypeVar

from prophecies.core.errors import NotationError, RecordError, quoted
from prophecies.core.rules import Seat
from prophecies.games.seven.coach.estimates import Chances
from prophecies.games.seven.engine.cards import PLAYER_COUNTS, TRICKS, Card
from prophecies.games.seven.engine.house import ROUNDS
from prophecies.games.seven.engine.moves import Bid, parse_move
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK

VERSION = 1

T = TypeVar("T")


@dataclass(frozen=True)
class Decision:
    """A bid, or a card that was not forced. Moves are written in the game's notation."""

    step: int  # how many events came before it
    round: int
    trick: int | Literal["bid"]
    played: str
    best: str
    cost: float
    margin: float
    mistake: bool
    answers: tuple[str, ...]  # every move that is no mistake
    values: Mapping[str, float]  # every legal move's expected points, the best first


@dataclass(frozen=True)
class Split:
    """Where a round's points came from. The parts add up exactly, in whole hundredths."""

    deal: float  # what the hand was worth with the best bid
    bid: float  # minus the bid's cost
    play: float  # minus the cards' costs
    luck: float  # the rest: how the unseen cards lay, and what the others did
    points: int


@dataclass(frozen=True)
class RoundReview:
    number: int
    chances: tuple[Chances, ...]  # once the bids are shown, then after each trick
    lost: tuple[Mapping[int, int | None], ...]  # by seat, as `points_lost` gives it
    split: Split | None  # None if the round is unfinished


@dataclass(frozen=True)
class Review:
    """One seat's game, judged by what that seat could see."""

    seat: Seat
    seed: int
    decisions: tuple[Decision, ...]  # in the order of play
    rounds: tuple[RoundReview, ...]
    missing: tuple[str, ...]  # a sentence for each round that had to be left out, and any caveat

    def to_json(self) -> dict[str, object]:
        return {"version": VERSION, **_plain(asdict(self))}

    @classmethod
    def from_json(cls, data: object) -> Self:
        """Undo `to_json`, or raise RecordError naming the field that is wrong."""
        top = _Field(data, "review")
        if (version := top["version"].integer(1)) > VERSION:
            raise RecordError(
                f"This review has version {version}, which is newer than this copy of prophecies "
                f"reads (up to version {VERSION}). Upgrade prophecies, or review the game again."
            )
        seat = top["seat"].integer(0, max(PLAYER_COUNTS) - 1)
        return cls(
            seat,
            top["seed"].integer(),
            top["decisions"].each(_decision),
            top["rounds"].each(lambda field: _round(field, seat)),
            top["missing"].each(_Field.text),
        )


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


@dataclass(frozen=True)
class _Field:
    """A JSON value that knows where it stands."""

    value: Any
    path: str

    def refuse(self, wanted: str) -> NoReturn:
        raise RecordError(
            f"The saved review is damaged: {self.path} must be {wanted}, not {quoted(self.value)}."
        )

    def __getitem__(self, key: str) -> "_Field":
        if not isinstance(self.value, dict) or key not in self.value:
            self.refuse(f'an object with "{key}"')
        return _Field(self.value[key], f"{self.path}.{key}")

    def each(self, read: Callable[["_Field"], T], size: int | None = None) -> tuple[T, ...]:
        if not isinstance(self.value, list) or size not in (None, len(self.value)):
            self.refuse("a list" if size is None else f"a list of {size}")
        return tuple(read(_Field(item, f"{self.path}[{n}]")) for n, item in enumerate(self.value))

    def number(self, least: float = -100, most: float = 100) -> float:
        if type(self.value) not in (int, float) or not least <= self.value <= most:
            self.refuse(f"a number from {least} to {most}")
        return float(self.value)

    def integer(self, least: float = -math.inf, most: float = math.inf) -> int:
        value = self.value
        if type(value) is not int and not (type(value) is float and value.is_integer()):
            self.refuse("a whole number")
        if not least <= value <= most:
            self.refuse(f"at least {least}" if value < least else f"at most {most}")
        return int(value)

    def text(self) -> str:
        return self.value if isinstance(self.value, str) else self.refuse("text")

    def truth(self) -> bool:
        return self.value if isinstance(self.value, bool) else self.refuse("true or false")

    def move(self) -> str:
        try:
            move = parse_move(self.text())
        except NotationError:
            self.refuse("a bid or a card")
        return str(move) if isinstance(move, Bid | Card) else self.refuse("a bid or a card")


def _decision(field: _Field) -> Decision:
    values = field["values"]
    if not isinstance(values.value, dict):
        values.refuse("an object")
    decision = Decision(
        field["step"].integer(0),
        field["round"].integer(1, ROUNDS[-1]),
        "bid" if field["trick"].value == "bid" else field["trick"].integer(1, TRICKS),
        field["played"].move(),
        field["best"].move(),
        field["cost"].number(0),
        field["margin"].number(0),
        field["mistake"].truth(),
        field["answers"].each(_Field.move),
        {
            _Field(key, f"a key of {values.path}").move(): values[key].number()
            for key in values.value
        },
    )
    if not {decision.played, decision.best, *decision.answers} <= decision.values.keys():
        values.refuse("an object with the move played, the best move and every answer")
    return decision


def _round(field: _Field, seat: Seat) -> RoundReview:
    lost = field["lost"].each(_lost)
    if len(lost) not in PLAYER_COUNTS or seat >= len(lost):
        field["lost"].refuse("a list with an entry for each seat")
    return RoundReview(
        field["number"].integer(1, ROUNDS[-1]),
        field["chances"].each(lambda moment: _chances(moment, len(lost))),
        lost,
        None if field["split"].value is None else _split(field["split"]),
    )


def _lost(field: _Field) -> dict[int, int | None]:
    tricks = {points: field[str(points)] for points in POINTS_BY_TRICK.values()}
    return {
        points: None if t.value is None else t.integer(1, TRICKS) for points, t in tricks.items()
    }


def _chances(field: _Field, players: int) -> Chances:
    def odds(own: _Field) -> tuple[float, ...]:
        return own.each(lambda share: share.number(0, 1), len(POINTS_BY_TRICK))

    return Chances(field["odds"].each(odds, players), field["points"].each(_Field.number, players))


def _split(field: _Field) -> Split:
    deal, bid, play, luck = (field[part].number() for part in ("deal", "bid", "play", "luck"))
    return Split(deal, bid, play, luck, field["points"].integer(0, max(POINTS_BY_TRICK.values())))
