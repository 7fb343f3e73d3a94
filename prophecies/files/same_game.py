"""When two files are one game, and when they only look so. Uploads and seasons both ask here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from operator import eq
from typing import NamedTuple

from prophecies import catalog
from prophecies.core.events import states_along
from prophecies.core.messages import Message, Words
from prophecies.core.rules import Audience
from prophecies.files.moving_notes import tells
from prophecies.records.record import READ_ID, Record, name_key

APART = "apart_from"  # the annotation that holds the id of a game that a person said this is not
_TELLING = 16  # so many equal moves do not come about by chance
_ALIKE = 0.8
_IN_YOURS = Message(
    "They first differ at {moment}, where {name} has {move} in your game and {other_move} in the "
    "file."
)
_IN_FILES = Message(
    "They first differ at {moment}, where {name} has {move} in {file} and {other_move} in "
    "{other_file}."
)


def _agree(a: str, b: str) -> bool:
    return tells(a, b) or tells(b, a)


class Play(NamedTuple):
    """What tells a game from others: not its notes, its spellings, or whose column comes first."""

    id: str
    rules: object
    moves: Mapping[str, Sequence[str]]  # by player
    chance: Sequence[str]
    length: int  # the players' moves
    apart_from: object

    @classmethod
    def of(cls, record: Record) -> "Play":
        *moves, chance = by_seat = [list[str]() for _ in range(len(record.players) + 1)]
        for event in record.events:
            by_seat[-1 if event.seat is None else event.seat].append(event.move)
        options = catalog.kit_for(record.game).engine.options
        values = [record.options.get(o.name, o.default_for(len(moves))) for o in options]
        by_name = dict(zip(map(name_key, record.names), moves, strict=True))
        apart = record.notes.annotations.get(APART)
        rules = record.game, values, record.content
        return cls(record.id, rules, by_name, chance, sum(map(len, moves)), apart)

    def leads_to(self, other: "Play") -> bool:
        """Say whether the other has the same players and moves, and at most goes further."""
        if self.moves.keys() != other.moves.keys() or self.rules != other.rules:
            return False
        for name, mine in self.moves.items():
            if len(mine) > len(other.moves[name]) or not all(map(_agree, mine, other.moves[name])):
                return False
        if not self.length and self.id != other.id:  # a blank sheet would begin every game
            return not other.length and self.chance == other.chance
        return self.length >= _TELLING or all(map(_agree, self.chance, other.chance))

    def is_same_game(self, other: "Play") -> bool:
        """Say whether the two are one game, whichever of them goes further."""
        return self.leads_to(other) or other.leads_to(self)

    def holds(self, other: "Play") -> bool:
        """Say whether this has every move and known card of another, in the same seats."""
        if list(self.moves) != list(other.moves):
            return False
        mine, theirs = (*self.moves.values(), self.chance), (*other.moves.values(), other.chance)
        pairs = zip(mine, theirs, strict=True)
        return all(len(a) >= len(b) and all(map(tells, a, b)) for a, b in pairs)

    def resembles(self, other: "Play") -> bool:
        """The one rule for what looks like two versions of a game. It never decides."""
        if self.id == other.id:
            return True
        were_dealt_apart = not self.id.startswith(READ_ID) and not other.id.startswith(READ_ID)
        if were_dealt_apart or self.id == other.apart_from or other.id == self.apart_from:
            return False
        if self.moves.keys() != other.moves.keys():
            return False
        pairs = [(mine, other.moves[name]) for name, mine in self.moves.items()]
        equal = sum(sum(map(eq, *pair)) for pair in pairs)
        return equal >= max(_TELLING, _ALIKE * sum(min(map(len, pair)) for pair in pairs))


def first_difference(
    record: Record, other: Record, files: tuple[Words, Words] | None = None
) -> Words:
    """Say where the games of two `files` part, or else a saved game and a file."""
    mine, theirs = Play.of(record), Play.of(other)
    if mine.moves.keys() != theirs.moves.keys():
        return Message("They differ in the players' names.")
    if mine.rules != theirs.rules:
        return Message("They differ in their options or cards.")
    board, rules = catalog.kit_for(record.game).board, catalog.rules_for(record)
    made = Counter[int]()
    for event, state in zip(record.events, states_along(rules, record.events), strict=False):
        if event.seat is None:
            continue
        player, number = record.names[event.seat], made[event.seat]
        made[event.seat] += 1
        for move in theirs.moves[name_key(player)][number : number + 1]:
            if not _agree(event.move, move):
                moment = board.moment(rules.view(state, Audience.PUBLIC)).label
                said = _IN_FILES.filled(file=files[0], other_file=files[1]) if files else _IN_YOURS
                return said.filled(moment=moment, name=player, move=event.move, other_move=move)
    return Message("Their players' moves agree, but not the cards that were dealt or noted.")
