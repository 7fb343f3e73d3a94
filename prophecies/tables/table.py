"""A game under way: it takes moves, and makes those of chance and the bots."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from prophecies.core.rules import AnyRules, Bot, Chance, Over, Seat, Viewer, Waiting
from prophecies.records.record import Event, Record
from prophecies.records.timeline import states_along


class Table:
    """Holds the secrets. People and bots are handed views."""

    def __init__(
        self,
        rules: AnyRules,
        record: Record,
        bots: Mapping[Seat, Bot],
        rng: Random,
        bot_rng: Random | None = None,
    ) -> None:
        """`bot_rng` lets the bots choose differently on the same cards."""
        self.rules = rules
        self.bots = bots
        self._head = record
        self._written = list(record.events)
        self._unwritten: list[tuple[Seat | None, Any]] = []
        self._states = states_along(rules, record.events)
        self._turn = rules.turn(self._states[-1])
        # Chance has its own stream, so that one seed deals the same cards whoever plays.
        self._chance_rng = Random(rng.getrandbits(64))
        self._bot_rng = bot_rng or Random(rng.getrandbits(64))

    @property
    def _events(self) -> list[Event]:
        """Spell the moves out only on demand, since most simulated games are never saved."""
        self._written += [Event(seat, str(move)) for seat, move in self._unwritten]
        self._unwritten.clear()
        return self._written

    @property
    def record(self) -> Record:
        return replace(self._head, events=tuple(self._events))

    @property
    def steps(self) -> int:
        return len(self._states) - 1

    @property
    def awaited(self) -> tuple[Seat, ...]:
        turn = self._turn
        return turn.seats if isinstance(turn, Waiting) else ()

    @property
    def finished(self) -> bool:
        return isinstance(self._turn, Over)

    @property
    def winners(self) -> tuple[Seat, ...]:
        turn = self._turn
        return turn.winners if isinstance(turn, Over) else ()

    @property
    def can_advance(self) -> bool:
        """Whether chance or a bot has something to do."""
        by_chance = isinstance(self._turn, Chance)
        return by_chance or any(seat in self.bots for seat in self.awaited)

    def look(self, viewer: Viewer, step: int = -1) -> Any:
        """Return a viewer's view, now or after a number of events."""
        return self.rules.view(self._states[step], viewer)

    def moves_made(self, seat: Seat | None) -> int:
        return sum(event.seat == seat for event in self._events)

    def drawn(self, rng: Random) -> Any:
        """Return a move for chance, without making it."""
        return self.rules.draw(self._states[-1], rng)

    def submit(self, seat: Seat | None, move: Any) -> None:
        """Make a move, or raise IllegalMove and change nothing."""
        state = self.rules.apply(self._states[-1], seat, move)
        self._turn = self.rules.turn(state)
        self._states.append(state)
        self._unwritten.append((seat, move))

    def advance(self) -> bool:
        """Make one move for chance or a bot. Return False if there is none to make."""
        rules, state, turn = self.rules, self._states[-1], self._turn
        if isinstance(turn, Waiting):
            for seat in turn.seats:
                if seat in self.bots:
                    view = rules.view(state, seat)
                    if moves := rules.moves(view):  # none where nobody noted the seat's cards
                        self.submit(seat, self.bots[seat](view, moves, self._bot_rng))
                        return True
        elif isinstance(turn, Chance):
            self.submit(None, rules.draw(state, self._chance_rng))
            return True
        return False

    def run(self, max_steps: int) -> None:
        """Advance until a person must move or the game is over. Some games need not end."""
        while len(self._states) <= max_steps and self.advance():
            pass

    def take_back(self, seat: Seat) -> None:
        """Return to just before a seat's latest move."""
        own = [index for index, event in enumerate(self._events) if event.seat == seat]
        if own:
            del self._events[own[-1] :]
            del self._states[own[-1] + 1 :]
            self._turn = self.rules.turn(self._states[-1])
