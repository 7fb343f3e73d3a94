"""A review as plain data, and its lasting JSON form. docs/coach.md describes each field."""

import math
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, NoReturn, Self, TypeVar

from prophecies.core.errors import NotationError, RecordError, quoted
from prophecies.core.rules import Seat
from prophecies.games.seven.coach.estimates import Chances
from prophecies.games.seven.engine.cards import PLAYER_COUNTS, TRICKS, Card
from prophecies.games.seven.engine.house import ROUNDS
from prophecies.games.seven.engine.moves import Bid, parse_move
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK

VERSION = 1
REVISION = 2  # it only adds fields, so programs that read version 1 read it too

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
    # Revision 1 lacks these, and there `best` and `mistake` go by points.
    win_cost: float | None = None
    wins: Mapping[str, float] | None = None  # every legal move's chance of winning the game
    reason: str = ""  # for a mistake: why the best move is better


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
        return {"version": VERSION, "revision": REVISION, **_plain(asdict(self))}

    @classmethod
    def from_json(cls, data: object) -> Self:
        """Undo `to_json`, or raise RecordError naming the field that is wrong."""
        top = _Field(data, "review")
        if (version := top["version"].integer(1)) > VERSION:
            raise RecordError(
                f"This review has version {version}, which is newer than this copy of prophecies "
                f"reads (up to version {VERSION}). Upgrade prophecies, or review the game again."
            )
        plays_to_win = "revision" in top.value and top["revision"].integer(1) >= REVISION
        seat = top["seat"].integer(0, max(PLAYER_COUNTS) - 1)
        return cls(
            seat,
            top["seed"].integer(),
            top["decisions"].each(lambda field: _decision(field, plays_to_win)),
            top["rounds"].each(lambda field: _round(field, seat, plays_to_win)),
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

    def share(self) -> float:
        return self.number(0, 1)

    def by_move(self, read: Callable[["_Field"], float]) -> dict[str, float]:
        if not isinstance(self.value, dict):
            self.refuse("an object")
        return {_Field(key, f"a key of {self.path}").move(): read(self[key]) for key in self.value}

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


def _decision(field: _Field, plays_to_win: bool) -> Decision:
    values = field["values"]
    decision = Decision(
        field["step"].integer(0),
        field["round"].integer(1, ROUNDS[-1]),
        "bid" if field["trick"].value == "bid" else field["trick"].integer(1, TRICKS),
        field["played"].move(),
        field["best"].move(),
        field["cost"].number(),
        field["margin"].number(0),
        field["mistake"].truth(),
        field["answers"].each(_Field.move),
        values.by_move(_Field.number),
    )
    if not {decision.played, decision.best, *decision.answers} <= decision.values.keys():
        values.refuse("an object with the move played, the best move and every answer")
    if not plays_to_win:
        return decision
    if (wins := field["wins"].by_move(_Field.share)).keys() != decision.values.keys():
        field["wins"].refuse("an object with the moves of `values`")
    win_cost, reason = field["win_cost"].share(), field["reason"].text()
    return replace(decision, win_cost=win_cost, wins=wins, reason=reason)


def _round(field: _Field, seat: Seat, plays_to_win: bool) -> RoundReview:
    lost = field["lost"].each(_lost)
    if len(lost) not in PLAYER_COUNTS or seat >= len(lost):
        field["lost"].refuse("a list with an entry for each seat")
    return RoundReview(
        field["number"].integer(1, ROUNDS[-1]),
        field["chances"].each(lambda moment: _chances(moment, len(lost), plays_to_win)),
        lost,
        None if field["split"].value is None else _split(field["split"]),
    )


def _lost(field: _Field) -> dict[int, int | None]:
    tricks = {points: field[str(points)] for points in POINTS_BY_TRICK.values()}
    return {
        points: None if t.value is None else t.integer(1, TRICKS) for points, t in tricks.items()
    }


def _chances(field: _Field, players: int, plays_to_win: bool) -> Chances:
    def odds(own: _Field) -> tuple[float, ...]:
        return own.each(_Field.share, len(POINTS_BY_TRICK))

    return Chances(
        field["odds"].each(odds, players),
        field["points"].each(_Field.number, players),
        field["wins"].each(_Field.share, players) if plays_to_win else (),
    )


def _split(field: _Field) -> Split:
    deal, bid, play, luck = (field[part].number() for part in ("deal", "bid", "play", "luck"))
    return Split(deal, bid, play, luck, field["points"].integer(0, max(POINTS_BY_TRICK.values())))
