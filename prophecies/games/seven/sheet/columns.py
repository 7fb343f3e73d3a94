"""A sheet's header: which columns are named, which are players, and which are neither."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from prophecies.core.errors import NotationError, RecordError, quoted
from prophecies.core.words import listed
from prophecies.games.seven.engine.cards import CUBES, PLAYER_COUNTS
from prophecies.games.seven.sheet.cells import is_blank_or_zero, read_bid, read_cards, read_line
from prophecies.games.seven.sheet.model import BID_LINE, NAMED_COLUMNS, Columns
from prophecies.records.grid import Grid, Row, unguarded
from prophecies.records.record import check_names, name_key

_FEWEST, _MOST = min(PLAYER_COUNTS), max(PLAYER_COUNTS)
_ENOUGH = 48  # cells to judge a column by: those of a whole game
# These count only where the full name is missing, since a player may be called RD.
_SHORT = {
    **dict.fromkeys(("round", "rd", "rnd", "round no", "round nr", "round number"), "round"),
    **dict.fromkeys(("trick", "tr", "trk", "trick no", "trick nr", "trick number"), "trick"),
    **dict.fromkeys(("future", "fut", "future card", "future suit"), "future"),
    **dict.fromkeys(("lead", "leader", "led", "led by"), "lead"),
}
_LONGEST_NAME = 15


def column_name(cell: str) -> str | None:
    """Return the named column that a header cell stands for, or None for a player."""
    key = name_key(cell).removesuffix("s")
    return key if key in NAMED_COLUMNS else None


def named_columns(cells: Sequence[str]) -> dict[str, int]:
    """Return where each named column stands in a header."""
    full: dict[str, int] = {}
    short: dict[str, int] = {}
    for index, cell in enumerate(cells):
        if cell and len(cell) <= _LONGEST_NAME:
            if name := column_name(cell):
                full.setdefault(name, index)
            elif name := _SHORT.get(name_key(cell).strip(".:# ")):
                short.setdefault(name, index)
    return short | full


def is_header(cells: Sequence[str]) -> bool:
    return len(named_columns(cells)) >= 3


def player_name(cell: str) -> str:
    """A player who shares a named column's name is written with an apostrophe before it."""
    return cell[1:] if cell.startswith("'") and column_name(cell.lstrip("'")) else unguarded(cell)


def bad_header(grid: Grid, text: str) -> RecordError:
    return RecordError(f"row {grid.header.number}: {text}")


def columns_of(grid: Grid) -> tuple[Columns, list[str]]:
    """Return the columns, and a warning for each that is left out."""
    header, named = grid.header, named_columns(grid.header.cells)
    for index, cell in enumerate(header.cells):
        if (name := column_name(cell)) and named.setdefault(name, index) != index:
            raise bad_header(grid, f"There are two {quoted(name)} columns.")
    for needed in ("round", "trick", "future"):
        if needed not in named:
            raise bad_header(grid, f"The header has no {quoted(needed)} column.")
    lines = [(read_line(row.at(named["trick"])), row) for row in grid.rows]
    width = max(len(row.cells) for row in (header, *grid.rows))
    found = {i: _contents(lines, i) for i in range(width) if i not in named.values()}
    seats = _seats({index: held for index, held in found.items() if header.at(index)})
    names = tuple(player_name(header.cells[index]) for index in seats)
    if len(names) not in PLAYER_COUNTS:
        raise bad_header(
            grid,
            f"The game is for 3 or 4 players, and the header has {len(names)}: "
            f"{listed(map(quoted, names[:8])) or 'none'}. Every column of bids or cards is a "
            "player.",
        )
    try:
        check_names(names)
    except RecordError as error:
        raise bad_header(grid, str(error)) from None
    # Bids or cards under no heading are not left out: each is a slip.
    others = [index for index, held in found.items() if index not in seats and not held.plays]
    warnings = [
        f"The column {what} holds no bids or cards, and is left out."
        for index in others
        if (what := _called(header, index, found[index]))
    ]
    return Columns(named, tuple(seats), frozenset(others)), warnings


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


def _called(header: Row, index: int, held: _Contents) -> str:
    """Name a column that is worth a warning: not an empty one, nor pandas' row numbers."""
    if header.at(index):
        return str(quoted(header.at(index)))
    if not held.other or (index == 0 and all(map(str.isdigit, held.other))):
        return ""
    return f"with no heading that has {quoted(held.other[0])}"
