"""A sheet's header: which columns are named, which are players, and which are neither."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from prophecies.core.errors import NotationError, RecordError, quoted
from prophecies.core.languages import ENGLISH
from prophecies.core.messages import Message, Words, all_of
from prophecies.core.terms import codes
from prophecies.games.seven.engine.cards import CUBES, PLAYER_COUNTS
from prophecies.games.seven.sheet.cells import is_blank_or_zero, read_bid, read_cards, read_line
from prophecies.games.seven.sheet.model import BID_LINE, Columns
from prophecies.games.seven.sheet.terms import HEADINGS
from prophecies.records.grid import Grid, Row, in_row, unguarded
from prophecies.records.record import check_names, name_key

_FEWEST, _MOST = min(PLAYER_COUNTS), max(PLAYER_COUNTS)
_ENOUGH = 48  # cells to judge a column by: those of a whole game
_NEEDED = ("round", "trick", "future")
_LONGEST_NAME = 30


class _Heading(NamedTuple):
    """What a header cell may stand for. The likeliest sorts first."""

    is_short: bool
    is_english: bool
    language: str
    column: str


@cache
def _headings() -> dict[str, list[_Heading]]:
    found: dict[str, list[_Heading]] = {}
    for code in codes():
        for column, term in HEADINGS.items():
            full, *short = map(name_key, term.written(code))
            for key in (full, f"{full}s", *short):
                found.setdefault(key, []).append(
                    _Heading(key in short, code == ENGLISH, code, column)
                )
    return found


def _meanings(cell: str) -> list[_Heading]:
    if not cell or len(cell) > _LONGEST_NAME:
        return []
    key = name_key(cell)
    marked = (each._replace(is_short=True) for each in _headings().get(key.strip(".:# "), ()))
    return _headings().get(key) or list(marked)


def column_name(cell: str, language: str) -> str | None:
    """Return the column whose full name a header cell is, or None for a player."""
    own = (each for each in _meanings(cell) if each.language in (ENGLISH, language))
    return next((each.column for each in own if not each.is_short), None)


def _read_header(cells: Sequence[str]) -> tuple[str, dict[str, int]]:
    """Headings are English or of one other language, so in an English sheet Ronda can play."""
    found = [(each, index) for index, cell in enumerate(cells) for each in _meanings(cell)]
    named: dict[str, dict[str, int]] = {ENGLISH: {}} | {each.language: {} for each, _ in found}
    for each, index in sorted(found):
        for code in named if each.is_english else [each.language]:
            named[code].setdefault(each.column, index)
    return max(named.items(), key=lambda pair: len(pair[1].keys() & _NEEDED))


def named_columns(cells: Sequence[str]) -> dict[str, int]:
    """Return where each named column stands in a header."""
    return _read_header(cells)[1]


def is_header(cells: Sequence[str]) -> bool:
    return len(named_columns(cells)) >= 3


def player_name(cell: str, language: str) -> str:
    """A player who shares a named column's name is written with an apostrophe before it."""
    is_marked = cell.startswith("'") and column_name(cell.lstrip("'"), language)
    return cell[1:] if is_marked else unguarded(cell)


def heading(column: str, language: str) -> Message:
    """Quote a column's name in the sheet's language, since the reader's might not be read there."""
    return quoted(HEADINGS[column].written(language)[0])


def bad_header(grid: Grid, text: Words) -> RecordError:
    return RecordError(in_row(grid.header.number, text))


def columns_of(grid: Grid) -> tuple[Columns, list[Words]]:
    """Return the columns, and a warning for each that is left out."""
    header, (language, named) = grid.header, _read_header(grid.header.cells)
    for index, cell in enumerate(header.cells):
        if (name := column_name(cell, language)) and named.setdefault(name, index) != index:
            raise bad_header(
                grid, Message("There are two {name} columns.", name=heading(name, language))
            )
    for needed in _NEEDED:
        if needed not in named:
            raise bad_header(
                grid, Message("The header has no {name} column.", name=heading(needed, language))
            )
    lines = [(read_line(row.at(named["trick"])), row) for row in grid.rows]
    width = max(len(row.cells) for row in (header, *grid.rows))
    found = {i: _contents(lines, i) for i in range(width) if i not in named.values()}
    seats = _seats({index: held for index, held in found.items() if header.at(index)})
    names = tuple(player_name(header.cells[index], language) for index in seats)
    if len(names) not in PLAYER_COUNTS:
        raise bad_header(
            grid,
            Message(
                "The game is for 3 or 4 players, and the header has {number}: "
                "{names}. Every column of bids or cards is a player.",
                number=len(names),
                names=all_of(map(quoted, names[:8])) or Message.within("no players", "none"),
            ),
        )
    try:
        check_names(names)
    except RecordError as error:
        raise bad_header(grid, error.words) from None
    # Bids or cards under no heading are not left out: each is a slip.
    others = [index for index, held in found.items() if index not in seats and not held.plays]
    warnings = [warning for index in others if (warning := _left_out(header, index, found[index]))]
    return Columns(named, tuple(seats), frozenset(others), language), warnings


class _Contents(NamedTuple):
    plays: bool  # it has a bid or a card
    places: int  # the most that one of its bids spells out
    has_cards: bool
    other: list[str]  # what is neither, in the rows of tricks


def _contents(lines: Sequence[tuple[int | None, Row]], index: int) -> _Contents:
    cells = [(line, row.at(index)) for line, row in lines if line is not None and row.at(index)]
    bids, cards, other = set(), [], []
    for line, cell in cells[:_ENOUGH]:
        if line == BID_LINE:
            bids.add(cell)
        elif not is_blank_or_zero(cell):
            try:
                cards += read_cards(cell)
            except NotationError:
                other.append(cell)
    sizes = []
    for cell in bids.difference(other):  # table 7 is no bid of 0 0 0 7
        with suppress(NotationError):
            if sum(bid := read_bid(cell, 1)) == CUBES:
                sizes.append(len(bid))
    # One card among remarks, or table B2 on every row, makes no player.
    repeats = len(cards) > 2 and len(set(cards)) == 1
    has_cards = len(cards) >= max(len(other), 1) and not repeats
    plays = has_cards or any(size >= _FEWEST or not other for size in sizes)
    return _Contents(plays, max(sizes, default=0), has_cards, other)


def _seats(headed: dict[int, _Contents]) -> list[int]:
    """Choose the players. One who has nothing written yet counts while the bids leave a seat."""
    playing = [index for index, held in headed.items() if held.plays]
    empty = [index for index, held in headed.items() if not held.plays and not held.other]
    rest = [index for index in headed if index not in playing and index not in empty]
    places = max((headed[index].places for index in playing), default=0)
    if places >= _MOST:
        wanted = _MOST
    elif places and len(playing) >= _FEWEST and any(headed[i].has_cards for i in playing):
        wanted = _FEWEST
    else:  # too early to tell, and a bid such as 322 may have lost a zero
        wanted = max(_FEWEST, min(len(playing) + len(empty), _MOST if playing else len(headed)))
    return sorted([*playing, *empty, *rest][: max(wanted, len(playing))])


def _left_out(header: Row, index: int, held: _Contents) -> Words:
    """Warn of a column, unless it is an empty one or pandas' row numbers."""
    if name := header.at(index):
        return Message(
            "The column {name} holds no bids or cards, and is left out.", name=quoted(name)
        )
    if not held.other or (index == 0 and all(map(str.isdigit, held.other))):
        return ""
    return Message(
        "The column with no heading that has {text} holds no bids or cards, and is left out.",
        text=quoted(held.other[0]),
    )
