"""Where one game ends and the next begins, in a table that holds several."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from prophecies.games.seven.sheet.cells import is_blank_or_zero, is_sum, read_line, whole_number
from prophecies.games.seven.sheet.columns import is_header, named_columns
from prophecies.games.seven.sheet.house import names_rules
from prophecies.games.seven.sheet.model import BID_LINE
from prophecies.records.grid import Grid, Row


class _Placed(NamedTuple):
    """A row of play."""

    at: int  # its index among the grid's rows
    header: Row
    round: int
    line: int


def games_in(tables: list[Grid]) -> list[Grid]:
    """Return each game. A form that nobody filled in counts only if there is nothing else."""
    games = [game for table in tables for game in _split(table)]
    played = list(filter(_is_played, games)) or games[:1]
    return [replace(played[0], warnings=games[0].warnings), *played[1:]]


def _split(grid: Grid) -> list[Grid]:
    """Cut a table wherever round 1 begins again, with or without a header above it."""
    placed = list(_placed(grid))
    games, first = [grid], 0
    start = 0  # the index of the last game's first row
    for index in range(1, len(placed)):
        last, new = placed[index - 1], placed[index]
        if new.round != 1 or new.line > 1:
            continue
        if not _begins_a_game(placed[first:index], placed[index:]):
            continue
        cut = _cut(grid.rows, last.at + 1, new.at)
        games[-1] = replace(games[-1], rows=grid.rows[start:cut])
        top = cut + sum(row.number <= new.header.number for row in grid.rows[cut : new.at])
        above, header = grid.rows[cut : top - 1], new.header
        if top == cut:  # with no header, the title is what stands above the first row of play
            top, above = new.at, grid.rows[cut : new.at]
            header = Row(grid.rows[top].number - 1, header.cells)
        games.append(Grid(above, header, grid.rows[top:], grid.worksheet))
        first, start = index, top
    return games


def _is_played(grid: Grid) -> bool:
    named = named_columns(grid.header.cells).values()
    return any(
        not is_blank_or_zero(cell)
        for row in grid.rows
        if not is_header(row.cells) and not names_rules(row.cells)
        for index, cell in enumerate(row.cells)
        if index not in named
    )


def _placed(grid: Grid) -> Iterator[_Placed]:
    header, number, fresh = grid.header, 1, True
    columns = named_columns(header.cells)
    for at, row in enumerate(grid.rows):
        if is_header(row.cells):
            header, columns, fresh = row, named_columns(row.cells), True
            continue
        if _is_names(row, columns):
            cells = {index: name for name, index in columns.items()}
            width = max(len(row.cells), len(header.cells))
            header = Row(row.number, [cells.get(i, row.at(i)) for i in range(width)])
            continue
        given = whole_number(row.at(columns.get("round")), "round")
        line = read_line(row.at(columns.get("trick")))
        # Under a header of its own, a game's first round may go without its number.
        number = given or (1 if fresh and line == BID_LINE else number)
        # With no round column, every bid would seem to begin a game.
        if line is not None and (fresh or "round" in columns):
            yield _Placed(at, header, number, line)
        fresh = fresh and not given and line is None


def _is_names(row: Row, columns: dict[str, int]) -> bool:
    """Tell a header that gives only the players."""
    names = [cell for cell in row.cells if any(map(str.isalpha, cell))]
    is_alone = not any(row.at(index) for index in columns.values())
    return len(names) >= 3 and is_alone and not names_rules(row.cells)


def _begins_a_game(above: list[_Placed], below: list[_Placed]) -> bool:
    new = below[0]
    if all(old[2:] != new[2:] for old in above):
        return False
    if new.header != above[-1].header:
        return True
    # With no header to go by, a doubled row or a mistyped round must stay a slip in one game.
    if above[-1][2:] <= (1, 1) or len(below) == 1:
        return new.line == BID_LINE and above[-1][2:] > (1, 1)
    later = next((row for row in below[1:] if row.round != 1 or row.line == new.line), None)
    opening = {row[2:] for row in below[:2]} == {(1, BID_LINE), (1, 1)}
    return opening and (later is None or later.round <= 2)


def _cut(rows: list[Row], start: int, stop: int) -> int:
    """Share out the rows between two games: sums and remarks go above, and titles below."""
    stop = next((at for at in range(start, stop) if is_header(rows[at].cells)), stop)
    for at in range(start, stop):
        if any(map(is_sum, rows[at].cells)):
            start = at + 1
    after_a_gap = (at for at in range(start, stop + 1) if rows[at].number > rows[at - 1].number + 1)
    return next(after_a_gap, start)
