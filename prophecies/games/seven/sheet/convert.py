"""Between a Sheet and a record's events, and from a Sheet to rows of cells."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from prophecies.core.events import Event, Notes, states_along
from prophecies.core.languages import ENGLISH
from prophecies.core.messages import Message, Words, paragraph
from prophecies.games.seven.engine.cards import TRICKS, Card
from prophecies.games.seven.engine.moves import Bid, Deal, FilledDeal, sorted_hand
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.tricks import clockwise
from prophecies.games.seven.engine.unknown import has_deal
from prophecies.games.seven.sheet.audit import RoundAudit, audit
from prophecies.games.seven.sheet.blame import likeliest
from prophecies.games.seven.sheet.columns import column_name
from prophecies.games.seven.sheet.house import rules_row
from prophecies.games.seven.sheet.model import BID_LINE, UNPLAYED_LINE, Sheet, SheetRound, Slip
from prophecies.games.seven.sheet.reading import read_sheet
from prophecies.games.seven.sheet.sums import disagreements
from prophecies.records.grid import Cell, Grid
from prophecies.records.reading import Reading
from prophecies.records.record import Player, Record
from prophecies.records.timeline import checked

GAME = "seven"


def read_grid(grid: Grid) -> Reading:
    return to_record(read_sheet(grid))


def to_record(sheet: Sheet) -> Reading:
    """Return the game up to the first slip, and every slip."""
    audits, slips = audit(sheet)
    named = likeliest(sheet, audits, slips)
    first = min((*slips, *named), key=lambda slip: slip[:2], default=None)
    events = [event for found in audits for event in _events(found, first)]
    players = tuple(map(Player, sheet.names))
    notes, options = Notes(sheet.comment), dict(sheet.options)
    record = Record(GAME, players, tuple(events), options=options, title=sheet.title, notes=notes)
    # The engine has the last word: a slip in a late row can spoil what looked fine before it.
    legal = checked(SevenProphecies(len(players), sheet.house), record)
    if slips:
        return Reading(legal.record, tuple(map(sheet.describe, named)), tuple(sheet.warnings))
    sums = (
        paragraph(wrong.words, Message("The cards count."))
        for wrong in disagreements(sheet, audits)
    )
    return replace(legal, warnings=(*sheet.warnings, *impossible_deals(audits), *sums))


def _events(found: RoundAudit, slip: Slip | None) -> list[Event]:
    now, players = found.cells, found.players
    stop = UNPLAYED_LINE + 1  # the first line that is left out
    if slip and slip.round <= found.number:
        stop = slip.line if slip.round == found.number else BID_LINE
    if stop <= BID_LINE:
        return []
    cards = {cell: card for cell, card in now.cards.items() if cell[0] < stop}
    hands = []
    for seat in range(players):
        known = [card for (_, by), card in cards.items() if by == seat]
        known += now.unplayed.get(seat, []) if stop > UNPLAYED_LINE else []
        hands.append(sorted_hand([*known, *[None] * (TRICKS - len(known))]))
    future = tuple(now.future.get(n) if n < stop else None for n in range(1, TRICKS + 1))
    events = [Event(None, str(Deal(found.leaders.get(1), future, tuple(hands))))]
    for line in range(min(stop, UNPLAYED_LINE + 1)):
        if line == BID_LINE:
            events += [Event(seat, str(bid)) for seat, bid in sorted(now.bids.items())]
        for seat in clockwise(found.leaders.get(line, 0), players):
            if (line, seat) in cards:
                events.append(Event(seat, str(cards[line, seat])))
        if line in now.notes:
            comment = _joined(events[-1].notes.comment, now.notes[line])
            events[-1] = replace(events[-1], notes=Notes(comment))
    return events


def _joined(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def has_a_deal(now: SheetRound, players: int) -> bool:
    """Say whether the cards that nobody noted can lie somewhere, given the voids shown."""
    voids = [
        {
            suit
            for trick, suit in now.future.items()
            if (card := now.cards.get((trick, seat))) and card.suit is not suit
        }
        for seat in range(players)
    ]
    return has_deal([now.held(seat) for seat in range(players)], voids)


def impossible_deals(audits: list[RoundAudit]) -> list[Words]:
    return [
        Message(
            "round {round}: No deal fits these cards: too many of a suit are never seen, "
            "though the players show that they have none. A suit may be noted wrongly.",
            round=found.number,
        )
        for found in audits
        if not has_a_deal(found.cells, found.players)
    ]


def from_record(record: Record) -> Sheet:
    """Return the main line as a sheet. Comments within one trick share its note."""
    sheet = Sheet(record.names, [], record.title, record.notes.comment, options=record.options)
    rules = SevenProphecies(len(record.players), sheet.house)
    line = BID_LINE
    for event, state in zip(record.events, states_along(rules, record.events)[1:], strict=True):
        move, played = rules.parse(event.move), state.rounds[-1]
        if isinstance(move, FilledDeal):
            break  # what follows is not fact, and a sheet has no way to say so
        if isinstance(move, Deal):
            line = BID_LINE
            sheet.rounds.append(
                SheetRound(
                    future={trick: suit for trick, suit in enumerate(move.future, 1) if suit},
                    leads={} if move.starter is None else {1: move.starter},
                    unplayed={s: list(filter(None, hand)) for s, hand in enumerate(move.hands)},
                )
            )
        now = sheet.rounds[-1]
        if isinstance(move, Bid) and event.seat is not None:
            now.bids[event.seat] = move
        elif isinstance(move, Card) and event.seat is not None:
            line = len(played.played(event.seat))
            now.cards[line, event.seat] = move
            now.unplayed[event.seat].remove(move)
            now.leads.setdefault(line, event.seat)
        if event.notes.comment:
            now.notes[line] = _joined(now.notes.get(line), event.notes.comment)
    return sheet


def name_cell(name: str, guard: Callable[[Cell], Cell], language: str = ENGLISH) -> Cell:
    return f"'{name}" if column_name(name.lstrip("'"), language) else guard(name)


def to_rows(sheet: Sheet, guard: Callable[[Cell], Cell]) -> list[Sequence[Cell]]:
    """Return the clean sheet. `guard` keeps people's own text from being taken for more."""
    names = [name_cell(name, guard) for name in sheet.names]
    seats = range(len(names))
    rows: list[list[Cell]] = []
    for number, now in enumerate(sheet.rounds, 1):
        for line in range(UNPLAYED_LINE + 1):
            label: Cell = line
            cells = [str(now.cards.get((line, seat), "")) for seat in seats]
            if line == BID_LINE:
                label, cells = "bid", [str(now.bids.get(seat, "")) for seat in seats]
            elif line == UNPLAYED_LINE:
                label, cells = "unplayed", [_unplayed(now, seat) for seat in seats]
            lead = names[now.leads[line]] if line in now.leads else ""
            rest = [str(now.future.get(line, "")), lead, *cells, now.notes.get(line, "")]
            if any(rest) or line == BID_LINE:
                rows.append([number, label, *rest])
    # The header stays on the first row, where other programs look for it.
    if opening := _joined(sheet.title, sheet.comment):
        rows = rows or [[""] * (len(names) + 5)]
        rows[0][-1] = _joined(opening, str(rows[0][-1]))
    if rules := rules_row(sheet.options, len(names)):
        rows.insert(0, [*rules, *[""] * (len(names) + 5 - len(rules))])
    header: list[Cell] = ["round", "trick", "future", "lead", *names]
    if any(row[-1] for row in rows):
        return [[*header, "note"], *([*row[:-1], guard(row[-1])] for row in rows)]
    return [header, *(row[:-1] for row in rows)]


def _unplayed(now: SheetRound, seat: int) -> str:
    return " ".join(map(str, now.unplayed.get(seat, [])))
