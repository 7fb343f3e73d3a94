"""One wrong cell can break the rules in several others. This names the cell that explains most.

Each suspect is tried with other values. Those that leave the fewest slips count for their cell, by
how easily each is mistaken for what stands there.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from prophecies.core.messages import Message, any_of
from prophecies.core.rules import Seat
from prophecies.games.seven.engine.cards import TRICKS, Card, Suit, deck
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.sheet.audit import RoundAudit
from prophecies.games.seven.sheet.model import (
    BID_LINE,
    UNPLAYED_LINE,
    Sheet,
    SheetRound,
    Slip,
    noted,
)

# Each trial checks a whole round, and a round with more slips has more than two wrong cells.
_MOST_ROUNDS, _MOST_SLIPS = 4, 12
_MOST_NAMED = 3  # of the values that would fit
# How likely one value is to be written for another.
_ONE_OF_FOUR, _NEAR, _FAR = 1 / 3, 1 / 20, 1 / 80
_AS_FOUND = 2  # a player can break a rule too, so the cell that does so is preferred


class _Cell(NamedTuple):
    line: int
    seat: Seat | None
    column: str = ""


class _Trial(NamedTuple):
    cell: _Cell
    written: Card | Suit | Bid | None
    meant: Card | Suit | Bid | None
    now: SheetRound
    likelihood: float


def _cell_of(slip: Slip) -> _Cell:
    return _Cell(slip.line, None if slip.column else slip.seat, slip.column)


def likeliest(sheet: Sheet, audits: list[RoundAudit], slips: list[Slip]) -> list[Slip]:
    """Put in place of the slips that one cell would settle a single slip, in that cell."""
    slips = _with_first_leader(sheet, slips)
    for found in [found for found in audits if found.slips][:_MOST_ROUNDS]:
        if len(found.slips) <= _MOST_SLIPS and set(found.slips) <= set(slips):
            slips = [*(slip for slip in slips if slip not in found.slips), *_explained(found)]
    return sorted(slips, key=lambda slip: slip[:2])


def _with_first_leader(sheet: Sheet, slips: list[Slip]) -> list[Slip]:
    """If all the later rounds agree on who began the game, its first leader is the slip."""
    later = {n: now.leads[1] for n, now in enumerate(sheet.rounds) if n and 1 in now.leads}
    began = {(seat - n) % len(sheet.names) for n, seat in later.items()}
    late = [s for s in slips if s.round - 1 in later and _cell_of(s) == (1, None, "lead")]
    if len(began) != 1 or not 1 < len(late) == len(later) or 1 not in sheet.rounds[0].leads:
        return slips
    given, meant = (sheet.names[seat] for seat in (sheet.rounds[0].leads[1], *began))
    text = Message(
        "{noted} is noted as leader, but by the leaders of all later rounds, {meant} began.",
        noted=given,
        meant=meant,
    )
    return [Slip(1, 1, None, text, column="lead"), *(s for s in slips if s not in late)]


def _explained(found: RoundAudit) -> list[Slip]:
    own = {_cell_of(slip): slip for slip in reversed(found.slips)}
    fewest, fitting = len(found.slips) - 1, defaultdict[_Cell, list[_Trial]](list)
    staying: dict[_Cell, set[_Cell]] = {}
    for trial in (*_futures(found), *_leaders(found), *_cards(found), *_bids(found)):
        left = _audit_with(found, trial.now).slips
        # A new slip further on may have been hidden by this one. Any other speaks against it.
        is_worse = any(_cell_of(s) not in own and s.line <= trial.cell.line for s in left)
        if len(left) > fewest or is_worse or own.keys() <= set(map(_cell_of, left)):
            continue
        if len(left) < fewest:
            fewest = len(left)
            fitting.clear()
        fitting[trial.cell].append(trial)
        staying[trial.cell] = set(map(_cell_of, left)) - {trial.cell}

    def weight(cell: _Cell) -> float:
        return sum(trial.likelihood for trial in fitting[cell]) * (_AS_FOUND if cell in own else 1)

    if not fitting:
        return found.slips
    cell = max(fitting, key=weight)
    rest = [slip for slip in found.slips if _cell_of(slip) in staying[cell]]
    settled = [slip for slip in found.slips if slip not in rest]
    mended = _audit_with(found, fitting[cell][-1].now)
    if len(rest) > 1 and mended.slips == rest:  # then the rest does not hang on the guessed value
        rest = _explained(mended)
    return [own.get(cell) or _blamed(found, fitting[cell], settled), *rest]


def _audit_with(found: RoundAudit, now: SheetRound) -> RoundAudit:
    rounds = [now if old is found.cells else old for old in found.sheet.rounds]
    trial = RoundAudit(replace(found.sheet, rounds=rounds), found.number)
    trial.run(found.leaders.get(1), followed=found.number < len(rounds))
    return trial


def _blamed(found: RoundAudit, trials: list[_Trial], settled: list[Slip]) -> Slip:
    trials = sorted(trials, key=lambda trial: -trial.likelihood)
    (line, seat, column), written = trials[0].cell, trials[0].written
    fitting = filter(None, (trial.meant for trial in trials[:_MOST_NAMED]))
    meant = any_of(each.said if isinstance(each, Suit) else noted(each) for each in fitting)
    # Translators: {slip} is another slip in full, with its row and its sentence.
    text = Message(
        "This is likely the wrong cell, and {meant} would fit. As it stands, see {slip}",
        slip=found.sheet.describe(settled[0]),
    )
    if column == "future" and len(settled) > 1:
        text = Message.counted(
            "This Future card is likely wrong. With {meant}, {count} other slip would be gone.",
            "This Future card is likely wrong. With {meant}, {count} other slips would be gone.",
            count=len(settled),
        )
    return Slip(found.number, line, seat, text.filled(meant=meant), None, column, written)


def _futures(found: RoundAudit) -> Iterator[_Trial]:
    now = found.cells
    tricks = {slip.line - (slip.column == "lead") for slip in found.slips}
    too_many = {slip.written for slip in found.slips if slip.column == "future"}
    for trick, written in now.future.items():
        is_suspect = trick in tricks or written in too_many
        for suit in (suit for suit in Suit if is_suspect and suit is not written):
            other = replace(now, future={**now.future, trick: suit})
            yield _Trial(_Cell(trick, None, "future"), written, suit, other, _ONE_OF_FOUR)


def _leaders(found: RoundAudit) -> Iterator[_Trial]:
    now = found.cells
    for slip in found.slips:
        if slip.column == "lead" and slip.seat is not None:
            other = replace(now, leads={n: s for n, s in now.leads.items() if n != slip.line})
            yield _Trial(_cell_of(slip), None, None, other, _ONE_OF_FOUR)


def _cards(found: RoundAudit) -> Iterator[_Trial]:
    """Try the cards that nobody has noted, in each cell that has a part in a slip."""
    now = found.cells
    kept = [((UNPLAYED_LINE, s), card) for s, cards in now.unplayed.items() for card in cards]
    cells = [*now.cards.items(), *kept]
    unseen = sorted({*deck(found.players)} - {card for _, card in cells})
    for (line, seat), card in cells:
        if card in found.doubled or any(_has_part(s, now, line, seat, card) for s in found.slips):
            for meant in unseen:
                is_near = meant.suit is card.suit or meant.number == card.number
                other = _with_card(now, line, seat, card, meant)
                yield _Trial(_Cell(line, seat), card, meant, other, _NEAR if is_near else _FAR)


def _has_part(slip: Slip, now: SheetRound, line: int, seat: Seat, card: Card) -> bool:
    if slip.column == "lead":
        return line == slip.line - 1
    is_held_back = line > slip.line and card.suit is now.future.get(slip.line)
    return bool(slip.written) and seat == slip.seat and (line == slip.line or is_held_back)


def _with_card(now: SheetRound, line: int, seat: Seat, old: Card, new: Card) -> SheetRound:
    if line != UNPLAYED_LINE:
        return replace(now, cards={**now.cards, (line, seat): new})
    hand = list(now.unplayed[seat])
    hand[hand.index(old)] = new
    return replace(now, unplayed={**now.unplayed, seat: hand})


def _bids(found: RoundAudit) -> Iterator[_Trial]:
    """A bid is suspect if whole tricks follow the round's end, or whole hands show no end."""
    now, seats = found.cells, range(found.players)
    goes_on = found.points and all((found.tricks + 1, seat) in now.cards for seat in seats)
    is_whole = any(len(now.held(seat)) == TRICKS for seat in seats)
    if not (goes_on or (found.cubes and not found.points and is_whole)):
        return
    for seat, bid in now.bids.items():
        meant: dict[Bid, float] = {}
        for a, b in permutations(seats, 2):
            moved, swapped = list(bid), list(bid)
            moved[a], moved[b], swapped[a], swapped[b] = bid[a] - 1, bid[b] + 1, bid[b], bid[a]
            meant = {Bid(moved): _FAR, **meant, Bid(swapped): _NEAR}
        for other, likelihood in meant.items():
            trial = replace(now, bids={**now.bids, seat: other})
            yield _Trial(_Cell(BID_LINE, seat), bid, other, trial, likelihood)
