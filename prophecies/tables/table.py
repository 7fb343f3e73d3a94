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
        self, rules: AnyRules, record: Record, bots: Mapping[Seat, Bot], rng: Random
    ) -> None:
        self.rules = rules
        self.bots = bots
        self._head = record
        self._events = list(record.events)
        self._states = states_along(rules, record.events)
        # Chance has its own stream, so that one seed deals the same cards whoever plays.
        self._chance_rng = Random(rng.getrandbits(64))
        self._bot_rng = Random(rng.getrandbits(64))

    @property
    def record(self) -> Record:
        return replace(self._head, events=tuple(self._events))

    @property
    def steps(self) -> int:
        return len(self._events)

    @property
    def awaited(self) -> tuple[Seat, ...]:
        turn = self.rules.turn(self._states[-1])
        return turn.seats if isinstance(turn, Waiting) else ()

    @property
    def finished(self) -> bool:
        return isinstance(self.rules.turn(self._states[-1]), Over)

    @property
    def winners(self) -> tuple[Seat, ...]:
        turn = self.rules.turn(self._states[-1])
        return turn.winners if isinstance(turn, Over) else ()

    @property
    def can_advance(self) -> bool:
        """Whether chance or a bot has something to do."""
        by_chance = isinstance(self.rules.turn(self._states[-1]), Chance)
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
        self._states.append(self.rules.apply(self._states[-1], seat, move))
        self._events.append(Event(seat, str(move)))

    def advance(self) -> bool:
        """Make one move for chance or a bot. Return False if there is none to make."""
        state = self._states[-1]
        if isinstance(self.rules.turn(state), Chance):
            self.submit(None, self.rules.draw(state, self._chance_rng))
            return True
        for seat in self.awaited:
            if seat in self.bots:
                view = self.look(seat)
                if moves := self.rules.moves(view):  # none where nobody noted the seat's cards
                    self.submit(seat, self.bots[seat](view, moves, self._bot_rng))
                    return True
        return False

    def run(self, max_steps: int) -> None:
        """Advance until a person must move or the game is over. Some games need not end."""
        while self.steps < max_steps and self.advance():
            pass

    def take_back(self, seat: Seat) -> None:
        """Return to just before a seat's latest move."""
        own = [index for index, event in enumerate(self._events) if event.seat == seat]
        if own:
            del self._events[own[-1] :]
            del self._states[own[-1] + 1 :]
