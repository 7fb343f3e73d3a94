"""A game told in plain text, for a terminal."""

from itertools import pairwise

from prophecies import catalog
from prophecies.core.events import Notes, states_along
from prophecies.core.rules import Audience, Over
from prophecies.core.words import printable
from prophecies.kit import AnyKit
from prophecies.kit.board import Scene
from prophecies.records.record import Record


def account(record: Record, name: str) -> str:
    kit, rules = catalog.kit_for(record.game), catalog.rules_for(record)
    states = states_along(rules, record.events)
    views = [rules.view(state, Audience.ALL) for state in states]
    players = ", ".join(f"{p.name} ({p.bot} bot)" if p.bot else p.name for p in record.players)
    lines = [
        f"{name}: {record.title or kit.title}",
        f"Players: {players}",
        *_remarks(record.notes, kit),
    ]
    waiting: list[str] = []  # a comment on a card stands below its trick
    for event, (before, after) in zip(record.events, pairwise(views), strict=True):
        waiting += _remarks(event.notes, kit)
        if told := kit.board.account(before, after, record.names):
            lines += told + waiting
            waiting = []
    lines += waiting
    if not isinstance(rules.turn(states[-1]), Over):
        where = ", ".join(map(str, kit.board.moment(views[-1]).parts))
        lines += ["", f"Unfinished. {where}: {kit.board.prompt(views[-1], Scene(record.names))}"]
    return "\n".join(map(printable, lines)) + "\n"


def _remarks(notes: Notes, kit: AnyKit) -> list[str]:
    lines = [f"    > {line}" for line in notes.comment.splitlines()]
    for line in notes.lines:
        say = kit.coach.say_move if kit.coach else str
        moves = "; ".join(str(say(event.move)) for event in line[:8] if event.seat is not None)
        lines.append(f"    Side line: {moves}{'; …' if len(line) > 8 else ''}")
    return lines
