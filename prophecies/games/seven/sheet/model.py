"""What a score sheet says, before the rules are asked whether it can be true."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from prophecies.core.languages import ENGLISH
from prophecies.core.messages import Message, Words, headed, series, strung
from prophecies.core.rules import Seat
from prophecies.games.seven.engine.cards import PLAYER_COUNTS, TRICKS, Card, Suit
from prophecies.games.seven.engine.house import HouseRules
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.spelling import SUITS

# A round's lines are numbered so that they sort in the order of play: the tricks lie between.
BID_LINE = 0
UNPLAYED_LINE = TRICKS + 1
_LINE_NAMES = {
    BID_LINE: Message.within("a row of a score sheet", "bid"),
    UNPLAYED_LINE: Message.within("a row of a score sheet", "unplayed"),
}


class Slip(NamedTuple):
    """Something on a sheet that cannot be right."""

    round: int
    line: int
    seat: Seat | None
    text: Words
    row: int | None = None  # only for a row that fits no line of a round
    column: str = ""  # "lead" or "future", for a slip in one of those
    written: Card | Suit | Bid | None = None  # what breaks the rule in `text`

    @property
    def words(self) -> Words:
        if not self.written:
            return self.text
        return headed(Message('"{text}"', text=noted(self.written)), self.text)


class Columns(NamedTuple):
    """Where things stand in each row."""

    named: Mapping[str, int]
    seats: tuple[int, ...]
    left_out: frozenset[int]
    language: str = ENGLISH  # of the headings

    @property
    def known(self) -> set[int]:
        return {*self.named.values(), *self.seats, *self.left_out}


class SumRow(NamedTuple):
    """The sheet's own total or score."""

    number: int  # of the row
    label: str
    round: int  # the one that it stands in or below, or 0 at the top
    cells: list[str]
    numbers: list[int | None]


@dataclass
class SheetRound:
    """One round's cells. Tricks count from 1, and an empty cell has no entry."""

    bids: dict[Seat, Bid] = field(default_factory=dict)
    future: dict[int, Suit] = field(default_factory=dict)
    leads: dict[int, Seat] = field(default_factory=dict)
    cards: dict[tuple[int, Seat], Card] = field(default_factory=dict)
    unplayed: dict[Seat, list[Card]] = field(default_factory=dict)
    notes: dict[int, str] = field(default_factory=dict)  # by line
    unreadable: set[tuple[int, Seat | None]] = field(default_factory=set)  # seat None: the Future

    @property
    def is_blank(self) -> bool:
        filled = (self.bids, self.future, self.leads, self.cards, self.unreadable)
        return not any(filled) and not any(self.unplayed.values())

    @property
    def last_trick(self) -> int:
        """The last trick in which anything was played, or 0."""
        cells = [*self.cards, *self.unreadable]
        return max((n for n, seat in cells if seat is not None and n <= TRICKS), default=0)

    def held(self, seat: Seat, after: int = 0) -> list[Card]:
        """Return the cards that a seat is known to hold after a number of tricks."""
        later = [card for (n, by), card in self.cards.items() if by == seat and n > after]
        return later + self.unplayed.get(seat, [])


@dataclass
class Sheet:
    names: tuple[str, ...]
    rounds: list[SheetRound] = field(default_factory=list)
    title: str = ""
    comment: str = ""
    slips: list[Slip] = field(default_factory=list)  # cells that could not be read
    sums: list[SumRow] = field(default_factory=list)
    options: Mapping[str, int] = field(default_factory=dict)  # the house rules
    warnings: list[Words] = field(default_factory=list)
    # Where it all stands in the file. `rows` is by round and line, blank rounds included.
    columns: Columns = field(default_factory=lambda: Columns({}, (), frozenset()))
    rows: dict[tuple[int, int], int] = field(default_factory=dict)
    suits_language: str = ENGLISH
    rule_rows: list[int] = field(default_factory=list)
    remarks: list[tuple[tuple[int, int], int, int]] = field(default_factory=list)  # row, column

    @property
    def house(self) -> HouseRules:
        return HouseRules.of(self.options)

    @property
    def most_rounds(self) -> int:
        """The most that the sheet may have rows for: a printed form has those of four players."""
        return max(*PLAYER_COUNTS, self.house.most_rounds(len(self.names)))

    def describe(self, slip: Slip) -> Words:
        """Name a slip's row, its place in the game and its player, then the rule."""
        row = slip.row or self.rows.get((slip.round, slip.line))
        if slip.row:
            where = Message.within("of a table", "row {number}", number=row)
        else:
            # Translators: here and below, {line} is the name of a row: bid, trick 3 or unplayed.
            where = Message("round {round}, {line}", round=slip.round, line=line_name(slip.line))
            where = Message("row {number} ({place})", number=row, place=where) if row else where
        who = [] if slip.seat is None else [self.names[slip.seat]]
        return headed(series([where, *who]), slip.words)


def line_name(line: int) -> Message:
    return _LINE_NAMES.get(line) or Message.within(
        "a row of a score sheet", "trick {number}", number=line
    )


def noted(*pieces: Card | Suit | Bid) -> Words:
    """Spell pieces as the reader would on a sheet, since to some readers G is not Green."""

    def one(piece: Card | Suit | Bid) -> Words:
        if isinstance(piece, Card):
            return piece.short
        return SUITS[piece] if isinstance(piece, Suit) else str(piece)

    return strung(Message.unlisted("{first} {second}"), list(map(one, pieces)))
