"""Right answers to the tutorial, and a game as the taps that enter it."""

import csv
import io

TUTORIAL = [
    "choice:4",
    "cube:1 " * 7 + "seal",
    "R2 R8 R11",
    "G5",
    "G9 G5 G2 Y11",
    "B7",
    "seat:2",
    "R8 G1 G8 G10 B3 B9",
    "Y6 Y3 B8 G8",
    "seat:1 seat:3",
    "3 1 0 1",
    "1 0 0 0",
    "seat:2",
    "seat:0",
    "B9 R6 G4",
    "cube:1 cube:1 cube:1 cube:2 cube:3 cube:3 cube:4 seal",
]


def taps(sheet):
    """Yield the picks that enter a clean sheet, without its unplayed cards."""
    header, *rows = csv.reader(io.StringIO(sheet))
    names = header[4:]
    for number in dict.fromkeys(row[0] for row in rows):
        bids, *tricks = (row for row in rows if row[0] == number and row[1] != "unplayed")
        yield "add" if number != "1" else f"put:{names.index(tricks[0][3])}"
        yield from (f"put:{trick[2]}" for trick in tricks)
        for bid in bids[4:]:
            cubes = list(map(int, bid.split()))
            yield from (f"put:{n}" for place, n in enumerate(cubes[:-1]) if sum(cubes[:place]) < 7)
        for trick in (trick for trick in tricks if trick[3]):
            first = names.index(trick[3])
            yield from (f"put:{card}" for card in trick[4 + first :] + trick[4 : 4 + first])
