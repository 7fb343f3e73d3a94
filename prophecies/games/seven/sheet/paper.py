"""The score sheet as it looks on paper: filled in on the entry page, or blank for printing."""

from collections.abc import Container, Iterable, Iterator

from prophecies.drawing.html import Content, Html, flags, h, joined, pick, table
from prophecies.drawing.theme import player
from prophecies.games.seven.engine.cards import PLAYER_COUNTS, TRICKS
from prophecies.games.seven.sheet.audit import RoundAudit
from prophecies.games.seven.sheet.draft import WorkingSheet
from prophecies.games.seven.sheet.editing import Spot, spot_of
from prophecies.games.seven.sheet.model import BID_LINE, UNPLAYED_LINE, line_name


def editable(draft: WorkingSheet, found: RoundAudit, current: Spot | None) -> Html:
    """Draw one round with all that was written about it, what cannot be read included."""
    sheet, now = draft.sheet, found.cells
    names, seats = sheet.names, range(len(sheet.names))
    slips = {spot_of(slip) for slip in draft.slips if slip.round == found.number}

    def cell(spot: Spot, whose: str, usable: bool = True, empty: str = "") -> Content:
        value = spot.value_in(now)
        suit = f".{value[0]}" if value and spot.kind in ("card", "future") else ""
        if spot.kind == "bid":
            value = value.replace(" ", "")
        elif spot.kind == "lead" and value:
            value = names[int(value)]
        value = value or (draft.written(found.number, spot)[:40] if spot in slips else "")
        marks = flags(current=spot == current, slip=spot in slips, implied=not value)
        return (usable or bool(value)) and pick(
            f"sv-cell.sv-{spot.kind}-cell{suit}{marks}",
            f"cell:{spot}",
            value or empty,
            aria_label=f"{line_name(spot.line)}, {whose}: {value or empty or 'empty'}",
            title=value or None,
        )

    def line(n: int) -> list[Content]:
        is_trick = 1 <= n <= TRICKS
        reached = is_trick and n <= now.last_trick
        leader = names[found.leaders[n]] if n in found.leaders and (reached or n == 1) else ""
        named = [
            cell(Spot("future", n), "Future", is_trick),
            cell(Spot("lead", n), "leader", is_trick and (reached or n == 1), leader),
        ]
        if n == BID_LINE:
            return ["Bid", *named, *(cell(Spot("bid", n, s), names[s]) for s in seats)]
        if n == UNPLAYED_LINE:
            return ["Hand", *named, *(cell(Spot("hand", n, s), names[s], empty="?") for s in seats)]
        usable = reached and n in now.future
        return [n, *named, *(cell(Spot("card", n, s), names[s], usable) for s in seats)]

    header = ["", "Future", "Lead", *(player(seat, names) for seat in seats)]
    notes = [sheet.title, sheet.comment] if found.number == 1 else []
    notes += [f"{line_name(n).capitalize()}: {note}" for n, note in sorted(now.notes.items())]
    return h(
        "div.sv-paper",
        table(header, [*map(line, range(UNPLAYED_LINE + 1)), *_sums(draft, found)]),
        [h("p.sv-remark.pp-text.pp-small", note) for note in notes if note],
        data_shows=".sv-palette",
    )


def _sums(draft: WorkingSheet, found: RoundAudit) -> Iterator[list[Content]]:
    """Give the round's points, then the sheet's own sums with the cards' under a wrong one."""

    def row(label: str, values: Iterable[object], doubted: Container[int] = ()) -> list[Content]:
        cells = (
            h("b.sv-doubted" if seat in doubted else "b", str(value)[:12])
            for seat, value in enumerate(values)
        )
        return [h("span.sv-sum", label), "", "", *cells]

    if found.points:
        yield row("Points this round", found.points)
    sums, wrong = draft.sheet.sums, {each.row.number: each for each in draft.disagreements}
    for own in sums:
        if any(own.cells) and (own.round in (0, found.number) or own is sums[-1]):
            right = wrong[own.number].by_cards if own.number in wrong else ()
            doubted = [seat for seat, n in enumerate(right) if own.numbers[seat] not in (None, n)]
            yield row(f"{own.label.rstrip(':').capitalize()} as written", own.cells, doubted)
            if right:
                yield row("By the cards", right)


def blank() -> Html:
    """Draw a sheet for a whole game, with the columns that the readers expect."""
    seats = max(PLAYER_COUNTS)
    lines = ["bid", *map(str, range(1, TRICKS + 1)), "unplayed", "score"]

    def one_round(number: int) -> Html:
        rows = ([str(number), line, *[""] * (seats + 2)] for line in lines)
        return table(["round", "trick", "future", "lead", *[""] * seats], rows)

    return joined(
        h(
            "p",
            "Write the players' names above the empty columns, clockwise. A bid is its cubes on "
            "1st to 4th place, such as 2 1 1 3. A card is R, Y, G or B and its number, such as R7. "
            "Only the game's first trick needs its leader. Note the unplayed cards that you know. "
            "House rules go on a row of their own: house rules, target 10, rounds 1, open hands.",
        ),
        h("div.sv-blank", map(one_round, range(1, seats + 1))),
    )
