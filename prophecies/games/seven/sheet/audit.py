"""A Sheet against the rules, finding every slip that can be found at once.

The engine stops at the first illegal move. This walks on, with the engine's own rule functions,
and keeps quiet about whatever an earlier slip has made impossible to judge.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVarTuple

from prophecies.core.errors import IllegalMove
from prophecies.core.messages import Message, Words, all_of, series
from prophecies.core.rules import Seat
from prophecies.games.seven.engine.cards import TRICKS, Card, Suit
from prophecies.games.seven.engine.checks import (
    check_bid,
    check_follows,
    check_future,
    check_in_deck,
)
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.scoring import Cubes, after_trick, round_points, winners_after
from prophecies.games.seven.engine.tricks import Play, clockwise, places_in
from prophecies.games.seven.sheet.columns import heading
from prophecies.games.seven.sheet.model import (
    BID_LINE,
    UNPLAYED_LINE,
    Sheet,
    SheetRound,
    Slip,
    line_name,
    noted,
)

A = TypeVarTuple("A")

_NOT_THE_WINNER = Message(
    "{noted} is noted as leader, but {due} leads: whoever came 1st leads the next trick."
)
_NOT_THE_STARTER = Message(
    "{noted} is noted as leader, but {due} leads: "
    "each round starts one seat to the left of the round before."
)


@dataclass
class RoundAudit:
    """What follows from one round's cells, as far as they can be trusted."""

    sheet: Sheet
    number: int
    slips: list[Slip] = field(default_factory=list)
    leaders: dict[int, Seat] = field(default_factory=dict)  # by trick
    doubled: set[Card] = field(default_factory=set)
    tricks: int = 0  # those whose cubes are known
    points: tuple[int, ...] | None = None
    cubes: Cubes | None = None  # None once a slip hides who placed which

    @property
    def cells(self) -> SheetRound:
        return self.sheet.rounds[self.number - 1]

    @property
    def players(self) -> int:
        return len(self.sheet.names)

    def run(self, starter: Seat | None, followed: bool) -> None:
        self._pieces()
        self._bids(followed)
        self._tricks(starter, followed)

    def _slip(self, line: int, seat: Seat | None, text: Words, column: str = "") -> None:
        self.slips.append(Slip(self.number, line, seat, text, column=column))

    def _check(
        self,
        line: int,
        seat: Seat | None,
        value: Card | Suit | Bid,
        rule: Callable[[*A], None],
        *args: *A,
    ) -> bool:
        try:
            rule(*args)
        except IllegalMove as refusal:
            column = "future" if seat is None else ""
            self.slips.append(Slip(self.number, line, seat, refusal.words, None, column, value))
            return False
        return True

    def _pieces(self) -> None:
        """Each card exists, and exists once."""
        now = self.cells
        row: list[Suit] = []
        for trick, suit in sorted(now.future.items()):
            if self._check(trick, None, suit, check_future, (*row, suit)):
                row.append(suit)
        seen: dict[Card, tuple[int, Seat]] = {}
        kept = [((UNPLAYED_LINE, s), card) for s, cards in now.unplayed.items() for card in cards]
        for (line, seat), card in [*sorted(now.cards.items()), *kept]:
            if self._check(line, seat, card, check_in_deck, card, self.players) and card in seen:
                first, by = seen[card]
                self.doubled.add(card)
                there = self.sheet.rows.get((self.number, first))
                at = [Message.within("of a table", "row {number}", number=there)] if there else []
                self._slip(
                    line,
                    seat,
                    Message(
                        "{card} appears twice in this round, and the deck has only one. It also "
                        "stands for {name} ({place}).",
                        card=noted(card),
                        name=self.sheet.names[by],
                        place=series([*at, line_name(first)]),
                    ),
                )
            seen.setdefault(card, (line, seat))
        for seat, cards in now.unplayed.items():
            if cards and len(now.held(seat)) > TRICKS:
                self._slip(
                    UNPLAYED_LINE,
                    seat,
                    Message(
                        'With "{cards}" unplayed, this hand has {held} cards. '
                        "Everyone is dealt {dealt}.",
                        cards=noted(*cards[: TRICKS + 1]),
                        held=len(now.held(seat)),
                        dealt=TRICKS,
                    ),
                )

    def _bids(self, followed: bool) -> None:
        now, good = self.cells, []
        for seat in range(self.players):
            if bid := now.bids.get(seat):
                if self._check(BID_LINE, seat, bid, check_bid, bid, self.players):
                    good.append(tuple(bid))
            elif (now.last_trick or followed) and (BID_LINE, seat) not in now.unreadable:
                self._slip(
                    BID_LINE, seat, Message("The bid is missing. Everyone bids before the tricks.")
                )
        self.cubes = tuple(good) if len(good) == self.players else None

    def _tricks(self, starter: Seat | None, followed: bool) -> None:
        now = self.cells
        leader = self._leader(1, self._leader(BID_LINE, starter))
        for trick in range(1, now.last_trick + 1):
            if self.points:
                late = [(n, seat) for n, seat in sorted(now.cards) if n >= trick]
                line, seat = late[0] if late else (trick, None)
                done = [
                    self.sheet.names[s] for s, own in enumerate(self.cubes or ()) if not any(own)
                ]
                # Translators: the count is that of the players in {names}.
                text = Message.counted(
                    "{card} is played after the round ended: "
                    "{names} placed the last cube in trick {trick}.",
                    "{card} is played after the round ended: "
                    "{names} placed their last cubes in trick {trick}.",
                    count=len(done),
                    names=all_of(done),
                    trick=trick - 1,
                )
                card = (
                    noted(now.cards[late[0]])
                    if late
                    else Message.within("one that cannot be read", "A card")
                )
                self._slip(line, seat, text.filled(card=card))
                return
            places = self._trick(trick, leader, complete=followed or trick < now.last_trick)
            if places and self.cubes:
                self.cubes = after_trick(self.cubes, places)
                self.points, self.tricks = round_points(self.cubes, trick), trick
            else:
                self.cubes = None
            leader = self._leader(trick + 1, places.index(1) if places else None)
        if followed and self.cubes and not self.points:
            self._slip(
                now.last_trick + 1,
                None,
                Message(
                    "This trick is missing. Round {round} follows, but a round ends only "
                    "when someone places their last cube, or after trick {last}.",
                    round=self.number + 1,
                    last=TRICKS,
                ),
            )

    def _leader(self, line: int, due: Seat | None) -> Seat | None:
        """Compare the sheet's leader with the one that the rules give, where both are known."""
        names, given = self.sheet.names, self.cells.leads.get(line)
        if due is not None and given not in (None, due) and line <= TRICKS and not self.points:
            assert given is not None
            text = _NOT_THE_WINNER if line > 1 else _NOT_THE_STARTER
            self._slip(line, given, text.filled(noted=names[given], due=names[due]), "lead")
        leader = given if due is None else due
        if leader is not None:
            self.leaders[line] = leader
        return leader

    def _trick(self, trick: int, leader: Seat | None, complete: bool) -> tuple[int, ...] | None:
        """Check one trick, and return its places if nothing casts doubt on them."""
        now = self.cells
        suit = now.future.get(trick)
        order = clockwise(leader or 0, self.players)
        filled = [s for s in order if (trick, s) in now.cards or (trick, s) in now.unreadable]
        if not filled:
            self._slip(trick, None, Message("This trick is missing, though later ones are noted."))
            return None
        if suit is None and (trick, None) not in now.unreadable:
            self._slip(
                trick,
                None,
                Message("The Future card is missing, and the trick needs it."),
                "future",
            )
        if leader is None and (self.number, trick) == (1, 1):
            column = heading("lead", self.sheet.columns.language)
            text = Message(
                "The game's first trick needs its leader, in the {name} column.", name=column
            )
            self._slip(trick, None, text, "lead")
        for turn, seat in enumerate(order):
            card = now.cards.get((trick, seat))
            if card and suit:
                # A card that stands twice is a slip of its own, and proves nothing about a hand.
                sure = [c for c in now.held(seat, trick) if c not in self.doubled]
                self._check(trick, seat, card, check_follows, card, [card, *sure], suit)
            elif seat not in filled and (complete or (leader is not None and turn < len(filled))):
                self._slip(
                    trick, seat, Message("The card is missing, though a later card is noted.")
                )
        plays = [Play(seat, now.cards[trick, seat]) for seat in order if (trick, seat) in now.cards]
        doubted = any(slip.line == trick for slip in self.slips)
        if leader is None or not suit or len(plays) < self.players or doubted:
            return None
        return places_in(plays, suit) if self.doubled.isdisjoint(dict(plays).values()) else None


def audit(sheet: Sheet) -> tuple[list[RoundAudit], list[Slip]]:
    """Check each round. Return the findings, and all slips in the order of play."""
    players = len(sheet.names)
    audits: list[RoundAudit] = []
    slips = list(sheet.slips)
    starter = None
    for number in range(1, len(sheet.rounds) + 1):
        if number > sheet.house.most_rounds(players) or is_over(audits):
            text = Message(
                "This round is played after the game ended, which was after round {round}.",
                round=number - 1,
            )
            line = min((line for at, line in sheet.rows if at == number), default=0)
            slips.append(Slip(number, line, None, text))
            break
        found = RoundAudit(sheet, number)
        found.run(starter, followed=number < len(sheet.rounds))
        starter = (found.leaders[1] + 1) % players if 1 in found.leaders else None
        audits.append(found)
        slips += (slip for slip in found.slips if not _follows_from_reading(slip, sheet))
    return audits, sorted(slips, key=lambda slip: (slip.round, slip.line))


def _follows_from_reading(slip: Slip, sheet: Sheet) -> bool:
    """A row that could not be placed is not also missing, nor is a leader that was misspelled."""
    if (slip.round, slip.line) not in sheet.rows:
        return any(
            other.row and not other.column and other[:2] <= slip[:2] for other in sheet.slips
        )
    return slip.seat is None and any(other[:3] == slip[:3] for other in sheet.slips)


def is_over(audits: list[RoundAudit]) -> bool:
    points = [found.points for found in audits if found.points]
    totals = [sum(own) for own in zip(*points, strict=True)]
    if not points or len(points) < len(audits):
        return False
    return bool(winners_after(totals, len(points), audits[0].sheet.house))
