"""A game under way: it takes moves, and makes those of chance and the bots."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from random import Random
from typing import Any, NamedTuple

from prophecies.core.errors import PropheciesError
from prophecies.core.events import Event, Notes
from prophecies.core.rules import AnyBot, AnyRules, Chance, Over, Seat, Viewer, Waiting
from prophecies.records.record import Record


class _Mark(NamedTuple):
    """Where chance's and the bots' random streams stood after some events."""

    steps: int
    words: tuple[tuple[int, ...], ...]  # they change only every 624 draws, so marks share them
    places: tuple[int, ...]


def _twin(rng: Random) -> Random:
    twin = Random.__new__(Random)  # seeding it first would take as long again
    twin.setstate(rng.getstate())
    return twin


class Table:
    """Holds the secrets. People and bots are handed views."""

    def __init__(
        self,
        rules: AnyRules,
        record: Record,
        bots: Mapping[Seat, AnyBot],
        rng: Random,
        bot_rng: Random | None = None,
    ) -> None:
        """`bot_rng` lets the bots choose differently on the same cards."""
        self.rules = rules
        self.bots = bots
        self._head, self.names = record, record.names
        self._rewinds = 0
        self.lock = threading.RLock()  # for a table that several threads share
        # Most simulated games are never saved or looked back on, so moves are spelled out, and
        # past states worked out, only on demand.
        self._moves = [(event.seat, rules.parse(event.move)) for event in record.events]
        self._written = list(record.events)
        self._worked_out = [rules.start()]
        self._reach(self._states[-1])
        # Chance has its own stream, so that one seed deals the same cards whoever plays.
        self._chance_rng = Random(rng.getrandbits(64))
        self.bot_rng = bot_rng or Random(rng.getrandbits(64))
        self._marks: tuple[_Mark, ...] = ()
        # What chance and the bots did in lines that were taken back, by a digest of all before it.
        # The streams cannot tell that once a game has been saved and loaded.
        self.taken_back: dict[str, str] = {}
        self._digests = [""]

    def __reduce__(self) -> tuple[object, ...]:
        with self.lock:
            streams = {"_chance_rng": _twin(self._chance_rng), "bot_rng": _twin(self.bot_rng)}
            made = self.rules, self.record, self.bots, Random(0)
            return (
                Table,
                made,
                {**streams, "_marks": self._marks, "taken_back": {**self.taken_back}},
            )

    def copy(self, bots: Mapping[Seat, AnyBot], game_id: str = "") -> "Table":
        """Return a table that goes on alike. States and moves are immutable, and so are shared."""
        twin = object.__new__(Table)
        with self.lock:
            vars(twin).update(vars(self), lock=threading.RLock(), bots=bots)
            twin._moves, twin._written = list(self._moves), list(self._written)
            twin._head = replace(self._head, id=game_id or self._head.id)
            twin._worked_out, twin._digests = list(self._worked_out), list(self._digests)
            twin.taken_back = dict(self.taken_back)
            twin._chance_rng, twin.bot_rng = _twin(self._chance_rng), _twin(self.bot_rng)
        return twin

    def _reach(self, state: Any) -> None:
        self.state = state
        self.turn = turn = self.rules.turn(state)
        self.awaited: tuple[Seat, ...] = turn.seats if type(turn) is Waiting else ()
        self.finished = type(turn) is Over

    @property
    def _events(self) -> list[Event]:
        with self.lock:
            self._written += [Event(seat, str(m)) for seat, m in self._moves[len(self._written) :]]
        return self._written

    @property
    def _states(self) -> list[Any]:
        states = self._worked_out
        with self.lock:
            for seat, move in self._moves[len(states) - 1 :]:
                states.append(self.rules.apply(states[-1], seat, move))
        return states

    def _place(self, step: int, seat: Seat | None) -> str:
        """Name the move that a seat, or chance, makes after some events."""
        digests = self._digests
        with self.lock:
            for event in self._events[len(digests) - 1 : step]:
                so_far = ascii((digests[-1], event.seat, event.move))
                digests.append(sha256(so_far.encode()).hexdigest()[:16])
        return f"{digests[step]} {'chance' if seat is None else seat}"

    @property
    def record(self) -> Record:
        return replace(self._head, events=tuple(self._events))

    @property
    def steps(self) -> int:
        return len(self._moves)

    @property
    def history(self) -> list[tuple[Seat | None, Any]]:
        return list(self._moves)

    @property
    def winners(self) -> tuple[Seat, ...]:
        turn = self.turn
        return turn.winners if isinstance(turn, Over) else ()

    @property
    def can_advance(self) -> bool:
        """Whether chance or a bot has something to do."""
        return isinstance(self.turn, Chance) or self.next_bot() is not None

    @property
    def marked_bots(self) -> frozenset[Seat]:
        """The bots' seats, if several people play, who could take a bot for one of them."""
        return frozenset(self.bots if len(self.names) - len(self.bots) > 1 else ())

    def look(self, viewer: Viewer, step: int = -1) -> Any:
        """Return a viewer's view, now or after a number of events."""
        return self.rules.view(self.state if step == -1 else self._states[step], viewer)

    def notes(self, step: int) -> Notes:
        return self._events[step - 1].notes if step else self._head.notes

    def moves_made(self, seat: Seat | None) -> int:
        return sum(by == seat for by, _ in self._moves)

    def decision(self, seat: Seat) -> object:
        """Name the choice that a seat faces next. Others' moves do not change it."""
        return seat, self.moves_made(seat), self._rewinds

    def draw(self) -> Any:
        """Return a move for chance, without making it."""
        return self.as_before(None, self.rules.draw(self.state, self._chance_rng))

    def as_before(self, seat: Seat | None, move: Any) -> Any:
        """Return what chance or a bot did here before it was taken back, or else this move."""
        if self.taken_back and (was := self.taken_back.get(self._place(self.steps, seat))):
            with suppress(PropheciesError):  # it may come from a file
                self.rules.apply(self.state, seat, earlier := self.rules.parse(was))
                return earlier
        return move

    def next_bot(self) -> tuple[Seat, Any, Sequence[Any]] | None:
        """Return the seat, view and moves of the first bot that can move."""
        for seat in self.awaited:
            if seat in self.bots:
                view = self.rules.view(self.state, seat)
                if moves := self.rules.moves(view):  # none where nobody noted the seat's cards
                    return seat, view, moves
        return None

    def submit(self, seat: Seat | None, move: Any) -> None:
        """Make a move, or raise IllegalMove and change nothing."""
        self._reach(self.rules.apply(self.state, seat, move))
        self._moves.append((seat, move))

    def skip_to(self, state: Any, moves: Iterable[tuple[Seat | None, Any]]) -> None:
        """Make legal moves at once, given the state to which they lead."""
        self._moves += moves
        self._reach(state)

    @property
    def _streams(self) -> tuple[Random, ...]:
        return (self._chance_rng, self.bot_rng) if self.bots else (self._chance_rng,)

    def mark(self) -> None:
        """Note the random streams, so that after a `rewind` a seed still deals as it would have."""
        states = [rng.getstate()[1] for rng in self._streams]
        words = tuple(state[:-1] for state in states)
        if self._marks and self._marks[-1].words == words:
            words = self._marks[-1].words
        self._marks += (_Mark(self.steps, words, tuple(state[-1] for state in states)),)

    def advance(self) -> bool:
        """Make one move for chance or a bot. Return False if there is none to make."""
        if due := self.next_bot():
            seat, view, moves = due
            self.submit(seat, self.as_before(seat, self.bots[seat](view, moves, self.bot_rng)))
        elif isinstance(self.turn, Chance):
            self.submit(None, self.draw())
        else:
            return False
        return True

    def run(self, max_steps: int) -> None:
        """Advance until a person must move or the game is over. Some games need not end."""
        while len(self._moves) < max_steps and self.advance():
            pass

    def restore(self, record: Record) -> None:
        """Return to what `record` gave earlier."""
        self.rewind(min(len(record.events), self.steps))
        for event in record.events[self.steps :]:
            self.submit(event.seat, self.rules.parse(event.move))
        self.adopt_notes(record)

    def adopt_notes(self, record: Record) -> None:
        """Take the comments and side lines of a record of these same moves."""
        with self.lock:
            self._head, self._written = record, list(record.events)

    def rewind(self, steps: int) -> None:
        """Keep only the first events."""
        for step, event in enumerate(self._events[steps:], steps):
            if event.seat is None or event.seat in self.bots:
                self.taken_back[self._place(step, event.seat)] = event.move
        del self._moves[steps:], self._written[steps:]
        del self._worked_out[steps + 1 :], self._digests[steps + 1 :]
        if undone := [mark for mark in self._marks if mark.steps > steps]:
            self._marks, (_, words, places) = self._marks[: -len(undone)], undone[0]
            for rng, own, place in zip(self._streams, words, places, strict=False):
                rng.setstate((rng.VERSION, (*own, place), None))
        self._rewinds += 1
        self._reach(self._states[-1])
