"""The position. A face-down card has no identity until chance turns it up, so World is public."""

from collections.abc import Callable
from dataclasses import FrozenInstanceError, dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from prophecies.core.frozen import FrozenDict, swapped, without
from prophecies.core.rules import Seat
from prophecies.games.adventure.engine.cards import Box
from prophecies.games.adventure.engine.moves import Move
from prophecies.games.adventure.engine.ring import ARTIFACTS, SIZE

Ids: TypeAlias = tuple[str, ...]

TURN = 1  # a turn or a battle has ended
KEY_MOMENT = 2  # a Guardian has fallen, a character has died, or an Artifact has been won


class Hero(NamedTuple):
    """A player's character, as it has grown."""

    character: str
    space: int
    strength: int
    willpower: int
    health: int
    magic: int
    gold: int
    experience: int
    items: Ids = ()
    abilities: Ids = ()
    artifacts: Ids = ()
    damaged: Ids = ()
    lodged: bool = False


class Pile(NamedTuple):
    unseen: Ids
    under: Ids = ()  # put beneath the deck, so their order is known
    discards: Ids = ()

    @property
    def drawable(self) -> Ids:
        return self.unseen or self.under[:1] or self.discards

    def less(self, card: str) -> "Pile":
        if self.unseen:
            return Pile(without(self.unseen, card), self.under, self.discards)
        if self.under:
            return Pile((), self.under[1:], self.discards)
        return Pile(without(self.discards, card))


class Spot(NamedTuple):
    """What lies on a space."""

    cards: Ids = ()  # face up: Adventure cards, a guild's abilities or a shop's goods
    hidden: tuple[int, ...] = ()  # face down, each as the shuffle that it was dealt from
    artifacts: Ids = ()

    @property
    def face_up(self) -> Ids:
        return self.cards + self.artifacts


class Plane(NamedTuple):
    cards: Ids = ()  # those revealed so far: Lesser Guardian, Greater Guardian, Artifact
    beaten: int = 0

    @property
    def face_up(self) -> Ids:
        return self.cards[self.beaten : 2]


class Task(NamedTuple):
    """Something that has yet to happen."""

    kind: str
    seat: Seat
    what: str = ""
    where: int = -1  # a space, a Plane, or the seat that a forfeit goes to


class Battle(NamedTuple):
    seat: Seat
    kind: str
    creature: str = ""
    rival: Seat = -1
    plane: int = -1
    declared: tuple[Ids, ...] = ((), ())  # by the attacker, and by the defender
    wins: int = 0

    def side_of(self, seat: Seat) -> int:
        return 0 if seat == self.seat else 1


class Clash(NamedTuple):
    """The latest roll of the dice."""

    battle: Battle
    totals: tuple[int, int]
    dice: tuple[int, int]

    @property
    def outcome(self) -> str:
        """For the attacker."""
        lead = self.totals[0] + self.dice[0] - self.totals[1] - self.dice[1]
        return "won" if lead > 0 else "lost" if lead < 0 else "drawn"


class Fact(NamedTuple):
    """Something that happened, with the fields that concern it. The board puts it into words."""

    kind: str  # a move's verb, or a word for what followed from one
    seat: Seat | None = None
    cards: Ids = ()
    character: str = ""
    chance: str = ""
    space: int | None = None
    plane: int | None = None
    rival: Seat | None = None
    battle: Battle | None = None
    clash: Clash | None = None
    paid: tuple[tuple[str, int], ...] = ()
    gained: tuple[tuple[str, int], ...] = ()


class Standing(NamedTuple):
    """A hero at the end of a round."""

    hero: Hero
    in_strength: int  # unhurt, with the bonuses that always count
    in_wills: int


@dataclass(slots=True)
class World:
    """All that lies on the table. A move edits a copy, and freezes it. Fields are immutable."""

    box: Box = field(compare=False, repr=False)
    players: int
    target: int
    piles: FrozenDict[str, Pile]
    shuffles: tuple[Ids, ...]  # the Adventure cards not yet turned up, from each shuffle
    heroes: tuple[Hero, ...] = ()
    spots: tuple[Spot, ...] = (Spot(),) * SIZE
    planes: tuple[Plane, ...] = (Plane(),) * ARTIFACTS
    agenda: tuple[Task, ...] = ()
    options: tuple[Move, ...] = ()  # for the first task, if it is a player's
    round: int = 0
    seat: Seat = 0  # whose round it is
    chance: str = ""
    used: Ids = ()  # this turn, of what can be used once a turn
    battle: Battle | None = None
    clash: Clash | None = None
    final: bool = False
    winner: Seat | None = None
    facts: tuple[Fact, ...] = ()  # of the latest event
    facts_in: tuple[int, Seat] = (0, 0)  # that event's round and seat, which it may have ended
    diaries: tuple[tuple[Fact, ...], ...] = ()  # of each seat's latest round
    stride: int = 0
    # Standings by round, in pages, so that adding one does not copy a long game's whole history.
    history: tuple[tuple[tuple[Standing, ...], ...], ...] = ()

    def copy(self) -> "World":
        return World(*_FIELDS(self))

    def freeze(self) -> "World":
        self.__class__ = FrozenWorld  # in place, since copying again would slow every move
        return self

    def change(self, seat: Seat, **fields: Any) -> None:
        self.heroes = swapped(self.heroes, seat, self.heroes[seat]._replace(**fields))

    def lay(self, space: int, **fields: Any) -> None:
        self.spots = swapped(self.spots, space, self.spots[space]._replace(**fields))

    def stack(self, deck: str, pile: Pile) -> None:
        self.piles = FrozenDict({**self.piles, deck: pile})

    def first(self, *tasks: Task) -> None:
        self.agenda = tasks + self.agenda

    def note(self, kind: str, seat: Seat | None = None, *cards: str, **fields: Any) -> None:
        paid, gained = (tuple(fields.pop(side, {}).items()) for side in ("paid", "gained"))
        fact = Fact(kind, seat, cards, paid=paid, gained=gained, **fields)
        self.facts += (fact,)
        if self.round:
            self.diaries = swapped(self.diaries, self.seat, (*self.diaries[self.seat], fact))

    def is_out(self, seat: Seat) -> bool:
        """The final battle goes on without whoever holds no Artifact."""
        return self.final and not self.heroes[seat].artifacts

    def creatures(self, space: int) -> list[str]:
        return [card for card in self.spots[space].cards if self.box[card].kind == "creature"]


_FIELDS = attrgetter(*World.__slots__)


class FrozenWorld(World):
    """The World of a state or a view, which is shared and so must stay as it is."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object = None) -> None:
        raise FrozenInstanceError("Only a move can change the game. Try things on world.copy().")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[Callable[[World], World], tuple[World]]:
        return World.freeze, (self.copy(),)


class Draft(NamedTuple):
    """The game's only secret."""

    hands: tuple[Ids, ...] = ()
    passed: Ids = ()  # by seat; empty until that seat has chosen
    passes: int = 0
    filled_in: bool = False
    has_gaps: bool = False  # the record was saved for one viewer, before the game ended


class State(NamedTuple):
    world: World
    draft: Draft
