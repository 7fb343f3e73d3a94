"""Games and positions for the tests."""

from functools import cache
from random import Random

from prophecies import catalog
from prophecies.core.events import states_along
from prophecies.games.biblical.engine.cards import HAND
from prophecies.games.biblical.engine.content import deck_of
from prophecies.games.biblical.engine.rules import Prophecy
from prophecies.games.biblical.kit import KIT
from prophecies.records.record import DEFAULT_NAMES, Player
from prophecies.tables.table import Table

DECK = deck_of(KIT.engine.content())
NAMES = DEFAULT_NAMES[:4]


def played(rules, state, *moves):
    for move in moves:
        state = rules.apply(state, state.table.awaited, rules.parse(move))
    return state


class Position:
    """North has Isaiah and Micah, East has Moses and David. Draws that are not named are idle."""

    def __init__(self, north="", east="", target=4):
        self.rules = Prophecy(DECK, 2, target)
        self.idle = [c for p in ("Hosea", "Daniel", "Malachi") for c in DECK.passages[p]]
        hands = [list(filter(None, hand.split(", "))) for hand in (north, east)]
        cards = [
            c for hand in hands for c in hand + [self.idle.pop() for _ in range(HAND - len(hand))]
        ]
        picks = (f"pick {name}" for name in ("Isaiah", "Micah", "Moses", "David"))
        self.state = played(self.rules, self.rules.start(), *picks, f"deal {' | '.join(cards)}")

    def play(self, *moves):
        for move in moves:
            if self.table.awaited is None and not move.startswith("draw"):
                self.state = played(self.rules, self.state, f"draw {self.idle.pop()}")
            self.state = played(self.rules, self.state, move)
        return self

    @property
    def table(self):
        return self.state.table

    def view(self, viewer):
        return self.rules.view(self.state, viewer)

    def moves(self):
        return [str(move) for move in self.rules.moves(self.view(self.table.awaited))]


def bot_game(bots, seed, target=4, content=None):
    players = [Player(name, bot) for name, bot in zip(NAMES, bots, strict=False)]
    record = catalog.new_record(KIT, players, {"target": target}, content)
    table = Table(catalog.rules_for(record), record, KIT.seated_bots(record), Random(seed))
    table.run(KIT.engine.max_steps)
    return table


@cache
def course(players, seed, target=4):
    """Random players meet odd positions, and run the pile out."""
    table = bot_game(["random", "expert", "random", "random"][:players], seed, target)
    return table.rules, table.record, states_along(table.rules, table.record.events)
