"""The debrief's picture: skill against luck, for pupils who held the same cards."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from prophecies.core.messages import Message, paragraph
from prophecies.core.rules import Seat
from prophecies.drawing.html import Content, flags, h
from prophecies.drawing.layout import chart_box, panel
from prophecies.kit.coach import Shares

SAME_CARDS = Message("Seat {number}: the same cards")
HELPED = Message("* A bot made some of these moves.")
OTHER_CARDS = Message("† This table had other cards.")
_PANELS = 4
_PUPILS_IN_A_PANEL = 8  # with different cards, unless the panels are too few


class Dot(NamedTuple):
    name: str
    seed: str  # their table's
    seat: Seat
    points: str | int
    shares: Shares
    helped: bool


def _groups(dots: Sequence[Dot], seed: str | None) -> list[tuple[Message, list[Dot]]]:
    """Group by seat. With different cards, just share the pupils out, in order of skill."""
    ranked = sorted(dots, key=lambda dot: -dot.shares.skill)
    if seed is not None:
        seats = sorted({dot.seat for dot in dots})
        return [
            (SAME_CARDS.filled(number=s + 1), [d for d in ranked if d.seat == s]) for s in seats
        ]
    panels = min(_PANELS, math.ceil(len(dots) / _PUPILS_IN_A_PANEL))
    size = math.ceil(len(dots) / panels)
    parts = {first: ranked[first : first + size] for first in range(0, len(dots), size)}
    if panels == 1:
        return [(Message("Skill and luck"), ranked)]
    places = Message("Places {first} to {last} by skill")
    return [(places.filled(first=n + 1, last=n + len(part)), part) for n, part in parts.items()]


def _levels(skills: Sequence[float], floor: float) -> list[float]:
    """Put each name at its dot's height, moved only as far as keeps it off its neighbours."""
    gap, levels = -floor / max(len(skills), _PUPILS_IN_A_PANEL - 1), list[float]()
    for rank, skill in enumerate(skills):
        highest = levels[-1] - gap if levels else -gap / 2
        lowest = floor + gap * (len(skills) - rank - 0.5)
        levels.append(max(min(skill, highest), lowest))
    return levels


def usual_seed(seeds: Sequence[str]) -> str | None:
    """Return the seed that most tables have, if any two share one."""
    return next((seed for seed, tables in Counter(seeds).most_common(1) if tables > 1), None)


def picture(dots: Sequence[Dot], seeds: Sequence[str]) -> tuple[Content, dict[str, Any]]:
    """Return the panels and their charts' data. `seeds` has one for each table."""
    seed = usual_seed(seeds)
    groups = _groups(dots, seed)
    # All panels have the same axes.
    lucks = [dot.shares.luck for dot in dots]
    left, edge = 1.15 * min(-1, *lucks), 1.15 * max(1, *lucks)
    floor = 1.08 * min(-1, *(dot.shares.skill for dot in dots))

    def has_other_cards(dot: Dot) -> bool:
        return seed not in (None, dot.seed)

    def rows(group: Sequence[Dot]) -> list[dict[str, Any]]:
        levels = _levels([dot.shares.skill for dot in group], floor)
        shared = {"among": len(group), "left": left, "edge": edge, "floor": floor}
        return [
            {**about(dot), **shared, "rank": rank, "level": level}
            for rank, (dot, level) in enumerate(zip(group, levels, strict=True))
        ]

    def about(dot: Dot) -> dict[str, Any]:
        marks = ("*" if dot.helped else "") + ("†" if has_other_cards(dot) else "")
        return {"pupil": dot.name + marks, "points": dot.points, **dot.shares._asdict()}

    spec = "debrief" if len(groups) > 2 else "debrief_tall"
    charts = {
        f"{spec}{number}": {"spec": spec, "data": {"rows": rows(group)}}
        for number, (_, group) in enumerate(groups)
    }
    panels = (
        panel(title, chart_box(slot, Message("Skill against luck. {group}", group=title)))
        for (title, _), slot in zip(groups, charts, strict=True)
    )
    key = paragraph(
        Message(
            "Higher is better play, and further right is luckier. After each name: the points "
            "scored."
        ),
        HELPED if any(dot.helped for dot in dots) else "",
        OTHER_CARDS if any(map(has_other_cards, dots)) else "",
    )
    return [h(f"div.pp-plots{flags(one=len(groups) == 1)}", panels), h("p.pp-soft", key)], charts
