"""How often the first slip that is named is the cell that is wrong.

python -m benchmarks.slips [--sheets 150] [--seed 1000]

One cell of a true sheet gets another value of its own kind. Half of the wrong cards differ from the
true one in only the letter or the number, and a wrong bid has two of its digits swapped or one
changed. A sheet that still breaks no rule cannot be told from a true one, and is counted apart.
"""

import argparse
import csv
import io
from collections import Counter
from random import Random

import prophecies
from prophecies.api.game import record_of
from prophecies.files import formats, saving
from prophecies.games.seven.engine.cards import TRICKS, Card, Suit, deck
from prophecies.games.seven.sheet.draft import WorkingSheet
from prophecies.games.seven.sheet.editing import spot_of

KINDS = ("round", "trick", "future", "lead", "bid", "card", "hand")
_SEATS = len(KINDS[:4])  # the first player's column

Rows = list[list[str]]


def true_sheet(rng: Random) -> Rows:
    """A third of the sheets note no hands and only the first leader."""
    players = rng.choice([3, 4])
    bots = dict.fromkeys(range(players), "easy")
    game = prophecies.new_game(players, bots=bots, seed=rng.getrandbits(32))
    rows = list(csv.reader(io.StringIO(saving.written(record_of(game), ".csv").decode())))
    if rng.random() < 1 / 3:
        rows = [row for row in rows if row[1] != "unplayed"]
        for row in rows[3:]:
            row[3] = ""
    return rows


def _kind(row: list[str], column: int) -> str:
    if column < _SEATS:
        return KINDS[column]
    return {"bid": "bid", "unplayed": "hand"}.get(row[1], "card")


def _mistyped(kind: str, cell: str, rows: Rows, rng: Random) -> str:
    names, words = rows[0][_SEATS:], cell.split()
    at = rng.randrange(len(words))
    if kind == "bid" and rng.random() < 0.5:
        words[at], words[at - 1] = words[at - 1], words[at]
    elif kind in ("card", "hand"):
        true, cards = Card.parse(words[at]), deck(len(names))
        near = [card for card in cards if card.suit is true.suit or card.number == true.number]
        words[at] = str(rng.choice(rng.choice([near, list(cards)])))
    else:
        values = {
            "round": range(1, len(names) + 1),
            "trick": range(1, TRICKS + 1),
            "future": list(Suit),
            "lead": names,
            "bid": range(5),
        }
        words[at] = str(rng.choice(values[kind]))
    return " ".join(words)


def trial(rows: Rows, kind: str, rng: Random) -> tuple[int, bool] | None:
    """Plant a wrong cell. Return how many slips are named, and whether the first is that cell."""
    cells = [
        (n, column)
        for n, row in enumerate(rows[1:], 1)
        for column, cell in enumerate(row)
        if cell and _kind(row, column) == kind
    ]
    if not cells:
        return None
    n, column = rng.choice(cells)
    wrong = [list(row) for row in rows]
    while wrong == rows:
        wrong[n][column] = _mistyped(kind, rows[n][column], rows, rng)
    draft = WorkingSheet(formats.sheet_in("\n".join(map(",".join, wrong)).encode())[2])
    if not draft.slips:
        return 0, False
    slip, spot = draft.slips[0], spot_of(draft.slips[0])
    is_row = (slip.row or draft.sheet.rows.get(slip[:2])) == n + 1
    if kind in ("round", "trick"):
        return len(draft.slips), is_row and (bool(slip.row) or not spot)
    is_cell = spot is not None and spot.kind == kind and spot.seat == max(column - _SEATS, 0)
    return len(draft.slips), is_row and is_cell


def measured(sheets: int, seed: int) -> dict[str, Counter[str]]:
    counts = {kind: Counter[str]() for kind in KINDS}
    for rng in map(Random, range(seed, seed + sheets)):
        rows = true_sheet(rng)
        for kind in KINDS:
            if found := trial(rows, kind, rng):
                slips, is_named = found
                counts[kind].update(planted=1, noticed=slips > 0, named=is_named, slips=slips)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheets", type=int, default=150)
    parser.add_argument("--seed", type=int, default=1000)
    counts = measured(**vars(parser.parse_args()))
    print("cell    planted  noticed  named first  slips listed")
    for kind, n in {**counts, "all": sum(counts.values(), Counter[str]())}.items():
        named, listed = n["named"] / n["noticed"], n["slips"] / n["noticed"]
        print(f"{kind:8}{n['planted']:7}{n['noticed']:9}{named:13.0%}{listed:14.1f}")


if __name__ == "__main__":
    main()
