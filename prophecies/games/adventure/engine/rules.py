"""The rules, as the shared code sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from prophecies.core.errors import IllegalMove, quoted
from prophecies.core.rules import Chance, Over, Seat, Turn, Viewer, Waiting
from prophecies.games.adventure.engine import battle, chance, draft, flow, moves, position
from prophecies.games.adventure.engine.cards import Box
from prophecies.games.adventure.engine.moves import Move
from prophecies.games.adventure.engine.refusals import why_not
from prophecies.games.adventure.engine.ring import CHARACTERS, TARGET
from prophecies.games.adventure.engine.state import TURN, Draft, State, World
from prophecies.games.adventure.engine.view import View, awaited, view_of

_FACES = ("1", "2", "3", "4", "5", "6")


@dataclass(frozen=True)
class Adventure:
    box: Box
    players: int
    target: int = TARGET

    def start(self) -> State:
        return State(flow.empty_world(self.box, self.players, self.target), Draft())

    def turn(self, state: State) -> Turn:
        if state.world.winner is not None:
            return Over((state.world.winner,))
        seats = awaited(state)
        return Waiting(seats) if seats else Chance()

    def draw(self, state: State, rng: Random) -> Move:
        world = state.world
        if not world.heroes:
            if state.draft.hands:
                return Move("reveal", draft.completed(state.draft, rng))
            return Move("deal", tuple(rng.sample(list(CHARACTERS), 2 * self.players)))
        task = world.agenda[0]
        if task.kind == "dice":
            return Move("dice", (rng.choice(_FACES), rng.choice(_FACES)))
        return Move(chance.verb_for(task), (rng.choice(chance.outcomes(world, task)),))

    def fill_gaps(self, states: Sequence[State], rng: Random) -> Move | None:
        return draft.fill_gaps([state.draft for state in states], rng)

    def apply(self, state: State, seat: Seat | None, move: Move) -> State:
        world = state.world
        if world.winner is not None:
            raise IllegalMove("The game is over.")
        if seat is None and move.verb == "guess":
            return State(world, draft.filled_in(state.draft, move.words))
        seats = awaited(state)
        if seat is None and seats:
            raise IllegalMove("A player must choose now, and nothing is drawn or rolled.")
        if seat is not None and seat not in seats:
            raise IllegalMove("It is not your turn to choose.")
        if not world.heroes:
            return self._drafted(state, seat, move)
        if seat is None:
            return State(flow.advance(_by_chance(world, move)), state.draft)
        if move not in world.options:
            raise IllegalMove(why_not(world, move))
        return State(flow.advance(flow.preview(world, move)), state.draft)

    def _drafted(self, state: State, seat: Seat | None, move: Move) -> State:
        due = "pass" if seat is not None else "reveal" if state.draft.hands else "deal"
        if due == "deal" and move.verb == "position":
            return State(position.read(state.world, move.words), Draft(passes=draft.PASSES))
        if move.verb != due:
            raise IllegalMove(f'The characters are being drafted, and the next step is "{due}".')
        if seat is not None:
            return State(state.world, draft.passed(state.draft, seat, move.what))
        if due == "deal":
            return State(state.world, draft.dealt(move.words, self.players))
        over, world = draft.revealed(state.draft, move.words), state.world.copy()
        flow.set_up(world, move.words)
        world.stride = TURN
        return State(flow.advance(world), over)

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def moves(self, view: View) -> Sequence[Move]:
        return view.moves

    def parse(self, text: str) -> Move:
        return moves.parse(text)


def _by_chance(world: World, move: Move) -> World:
    after, task = flow.next_event(world)
    if move.verb != chance.verb_for(task):
        raise IllegalMove(f'The next step of chance is "{chance.verb_for(task)}".')
    if task.kind == "dice":
        if any(face not in _FACES for face in move.words):
            raise IllegalMove("A die shows a number from 1 to 6.")
        battle.roll(after, (int(move.words[0]), int(move.words[1])))
    elif move.what in chance.outcomes(world, task):
        chance.resolve(after, task, move.what)
    else:
        raise IllegalMove(f"{quoted(move.what)} is not among the cards that can be drawn now.")
    return after
