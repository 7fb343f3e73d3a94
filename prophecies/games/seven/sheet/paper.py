"""The score sheet as it looks on paper: filled in on the entry page, or blank for printing."""

from collections.abc import Container, Iterable, Iterator

from prophecies.core.messages import Message, Words, any_of, headed, series
from prophecies.drawing.html import Content, Html, flags, h, joined, pick, table
from prophecies.drawing.theme import player
from prophecies.games.seven.engine.cards import PLAYER_COUNTS, TRICKS, Card, Suit
from prophecies.games.seven.engine.spelling import SUITS
from prophecies.games.seven.sheet import house, terms
from prophecies.games.seven.sheet.audit import RoundAudit
from prophecies.games.seven.sheet.draft import WorkingSheet
from prophecies.games.seven.sheet.editing import Spot, spot_of
from prophecies.games.seven.sheet.model import BID_LINE, UNPLAYED_LINE, line_name, noted

# Translators: the rows and columns of a small table, with room for about seven letters.
_BID = Message.within("on a score sheet", "Bid")
_HAND = Message.within("on a score sheet", "Hand")
_FUTURE = Message.within("on a score sheet", "Future")
_LEAD = Message.within("on a score sheet", "Lead")
_LEADER = Message.within("a cell of a score sheet", "leader")
_EMPTY = Message.within("a cell of a score sheet", "empty")
# Translators: it is read aloud, as in "trick 3, North: R7".
_CELL = Message("{line}, {column}: {value}")


def editable(draft: WorkingSheet, found: RoundAudit, current: Spot | None) -> Html:
    """Draw one round with all that was written about it, what cannot be read included."""
    sheet, now = draft.sheet, found.cells
    names, seats = sheet.names, range(len(sheet.names))
    slips = {spot_of(slip) for slip in draft.slips if slip.round == found.number}
    letters = {ord(letter): str(term) for letter, term in SUITS.items()}
    lines = [str(line_name(n)) for n in range(UNPLAYED_LINE + 1)]
    said, nothing = _CELL.translated(), str(_EMPTY)  # once, for some seventy cells

    def cell(spot: Spot, whose: Words, usable: bool = True, empty: str = "") -> Content:
        value = spot.value_in(now)
        suit = f".{value[0]}" if value and spot.kind in ("card", "future") else ""
        if spot.kind == "bid":
            value = value.replace(" ", "")
        elif spot.kind == "lead" and value:
            value = names[int(value)]
        else:
            value = value.translate(letters)
        value = value or (draft.written(found.number, spot)[:40] if spot in slips else "")
        marks = flags(current=spot == current, slip=spot in slips, implied=not value)
        return (usable or bool(value)) and pick(
            f"sv-cell.sv-{spot.kind}-cell{suit}{marks}",
            f"cell:{spot}",
            value or empty,
            aria_label=said.format(
                line=lines[spot.line], column=whose, value=value or empty or nothing
            ),
            title=value or None,
        )

    def line(n: int) -> list[Content]:
        is_trick = 1 <= n <= TRICKS
        reached = is_trick and n <= now.last_trick
        leader = names[found.leaders[n]] if n in found.leaders and (reached or n == 1) else ""
        named = [
            cell(Spot("future", n), _FUTURE, is_trick),
            cell(Spot("lead", n), _LEADER, is_trick and (reached or n == 1), leader),
        ]
        if n == BID_LINE:
            return [_BID, *named, *(cell(Spot("bid", n, s), names[s]) for s in seats)]
        if n == UNPLAYED_LINE:
            return [_HAND, *named, *(cell(Spot("hand", n, s), names[s], empty="?") for s in seats)]
        usable = reached and n in now.future
        return [n, *named, *(cell(Spot("card", n, s), names[s], usable) for s in seats)]

    header: list[Content] = ["", _FUTURE, _LEAD, *(player(seat, names) for seat in seats)]
    notes: list[Words] = [sheet.title, sheet.comment] if found.number == 1 else []
    for n, note in sorted(now.notes.items()):
        title = {BID_LINE: _BID, UNPLAYED_LINE: _HAND}.get(n) or Message("Trick {trick}", trick=n)
        notes.append(headed(title, note))
    return h(
        "div.sv-paper",
        table(header, [*map(line, range(UNPLAYED_LINE + 1)), *_sums(draft, found)]),
        [h("p.sv-remark.pp-text.pp-small", note) for note in notes if note],
        data_shows=".sv-palette",
    )


def _sums(draft: WorkingSheet, found: RoundAudit) -> Iterator[list[Content]]:
    """Give the round's points, then the sheet's own sums with the cards' under a wrong one."""

    def row(label: Words, values: Iterable[object], doubted: Container[int] = ()) -> list[Content]:
        cells = (
            h("b.sv-doubted" if seat in doubted else "b", str(value)[:12])
            for seat, value in enumerate(values)
        )
        return [h("span.sv-sum", label), "", "", *cells]

    if found.points:
        yield row(Message("Points this round"), found.points)
    sums, wrong = draft.sheet.sums, {each.row.number: each for each in draft.disagreements}
    for own in sums:
        if any(own.cells) and (own.round in (0, found.number) or own is sums[-1]):
            right = wrong[own.number].by_cards if own.number in wrong else ()
            doubted = [seat for seat, n in enumerate(right) if own.numbers[seat] not in (None, n)]
            # Translators: {label} is the sheet's own word, such as Total.
            label = Message("{label} as written", label=own.label.rstrip(":：").capitalize())
            yield row(label, own.cells, doubted)
            if right:
                yield row(Message("By the cards"), right)


def blank() -> Html:
    """Draw a sheet for a whole game, with the columns that the readers expect."""
    seats = max(PLAYER_COUNTS)
    lines: list[Content] = [terms.BID, *range(1, TRICKS + 1), terms.UNPLAYED, terms.SCORE]
    headings = [terms.HEADINGS[column] for column in ("round", "trick", "future", "lead")]

    def one_round(number: int) -> Html:
        rows = ([str(number), line, *[""] * (seats + 2)] for line in lines)
        return table([*headings, *[""] * seats], rows)

    how = Message(
        "Write the players' names above the empty columns, clockwise. A bid is its cubes on "
        "1st to 4th place, such as 2 1 1 3. A card is {letters} and its number, such as {card}. "
        "Only the game's first trick needs its leader. Note the unplayed cards that you know. "
        "House rules go on a row of their own: {rules}.",
        letters=any_of(SUITS.values()),
        card=noted(Card(Suit.RED, 7)),
        rules=series([terms.HOUSE_RULES, *house.EXAMPLES]),
    )
    return joined(h("p", how), h("div.sv-blank", map(one_round, range(1, seats + 1))))
