"""What is left to mend on a sheet, and the ways to settle it that take one tap."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Content, h, pick, signal_button
from prophecies.games.seven.sheet.convert import impossible_deals
from prophecies.games.seven.sheet.draft import Swap, WorkingSheet
from prophecies.games.seven.sheet.model import Slip, line_name, noted

_MOST_SWAPS = 6
_MOST_LISTED = 50


class Remedy(NamedTuple):
    label: Words
    apply: Callable[[], WorkingSheet]


def remedies(draft: WorkingSheet, slip: Slip | None) -> dict[str, Remedy]:
    """Return, by their picks, the remedies for a slip or, with none left, for a wrong sum."""
    found = {}
    if slip and slip.row:
        row = slip.row
        for number, line in () if slip.column or draft.is_placed(row) else draft.places_for(row):
            place = partial(draft.with_row_placed, row, number, line)
            found[f"place:{number}:{line}"] = Remedy(
                Message("It is round {round}, {line}", round=number, line=line_name(line)), place
            )
        return found | {
            "note": Remedy(Message("Keep it as a note"), partial(draft.with_row_as_note, row))
        }
    if slip and slip.round > len(draft.audits):
        return {"drop": Remedy(Message("Remove the last round"), draft.without_last_round)}
    if slip == next(iter(draft.slips), None):
        for swap in draft.swaps[:_MOST_SWAPS]:
            found["swap:{}:{}:{}:{}".format(*swap[:2], *swap.seats)] = _swapping(draft, swap)
    for wrong in draft.disagreements[:1]:
        label = Message(
            "The cards are right: write {right}", right=" ".join(map(str, wrong.by_cards))
        )
        found["sum"] = Remedy(label, partial(draft.with_sum, wrong))
    return found


def _swapping(draft: WorkingSheet, swap: Swap) -> Remedy:
    now, names = draft.sheet.rounds[swap.round - 1], draft.sheet.names
    label = Message(
        "Round {round}, trick {trick}: swap {name}’s {card} and {other}’s {other_card}",
        round=swap.round,
        trick=swap.trick,
        name=names[swap.seats[0]],
        card=noted(now.cards[swap.trick, swap.seats[0]]),
        other=names[swap.seats[1]],
        other_card=noted(now.cards[swap.trick, swap.seats[1]]),
    )
    return Remedy(label, partial(draft.with_round, swap.round, swap.applied(now)))


def advice(draft: WorkingSheet, slip: Slip | None) -> Content:
    """Tell the slip or the wrong sum that is next, with its remedies."""
    if not slip and not draft.disagreements:
        return None
    offered = remedies(draft, slip)
    swaps = [key for key in offered if key.startswith("swap:")]
    written = slip and slip.row and " | ".join(filter(None, draft.row(slip.row).cells))[:300]
    return h(
        "div.pp-alert.caution",
        h("p", draft.sheet.describe(slip) if slip else draft.disagreements[0].words),
        written and h("p.sv-remark", h("bdi", written)),
        bool(swaps)
        and h(
            "p.pp-soft.pp-small",
            Message(
                "Two cards in each other’s column would explain it. Only someone who was there can "
                "tell whether they are."
            ),
        ),
        bool(offered)
        and h("div.pp-row", (signal_button(r.label, "pick", key) for key, r in offered.items())),
        role="alert",
    )


def to_do(draft: WorkingSheet, current: Slip | None) -> Content:
    """List every slip, each as a way to it, and what is only odd."""
    slips = [
        pick(
            "sv-slip",
            f"slip:{index}",
            draft.sheet.describe(slip),
            aria_current=slip is current or None,
        )
        for index, slip in enumerate(draft.slips[:_MOST_LISTED])
    ]
    deals = [] if slips else impossible_deals(draft.audits)
    odd = [*(wrong.words for wrong in draft.disagreements), *deals, *draft.sheet.warnings]
    return [
        bool(slips)
        and h(
            "div.pp-alert.pp-small",
            h("b", Message("To mend: {number}", number=len(draft.slips))),
            h("ul.sv-slips", (h("li", slip) for slip in slips), data_shows=".sv-palette"),
        ),
        bool(odd)
        and h(
            "div.pp-alert.caution.pp-small",
            h("b", Message("To check")),
            h("ul", (h("li", t) for t in odd)),
        ),
    ]
