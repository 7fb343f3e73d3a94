"""A step of the tutorial: a real position, and a short script that the learner must carry out."""

from dataclasses import dataclass

from prophecies.core.errors import IllegalMove, NotationError
from prophecies.drawing.html import h
from prophecies.games.biblical.board.controls import choose
from prophecies.games.biblical.board.narration import prompt
from prophecies.games.biblical.board.recap import recap
from prophecies.games.biblical.board.table import board
from prophecies.games.biblical.engine.rules import Prophecy
from prophecies.games.biblical.engine.view import State
from prophecies.kit.board import Picks, Scene
from prophecies.kit.parts import Slide

YOU = 0
NAMES = ("North", "East")


def played(rules: Prophecy, state: State, *moves: str) -> State:
    for move in moves:
        state = rules.apply(state, state.table.awaited, rules.parse(move))
    return state


@dataclass(frozen=True)
class Exercise:
    """The picks hold the moves made so far and then, perhaps, the card that is open."""

    title: str
    text: str
    task: str
    rules: Prophecy
    start: State
    script: tuple[str, ...]  # the learner's move need only begin like its line
    nudge: str  # for a move that is legal, but not the one asked for
    praise: str

    def _progress(self, picks: Picks) -> tuple[Picks, Picks, State]:
        is_open = bool(picks) and ":" in picks[-1].partition(" ")[0]
        moves = picks[:-1] if is_open else picks
        return moves, picks[len(moves) :], played(self.rules, self.start, *moves)

    def show(self, picks: Picks) -> Slide:
        moves, opened, state = self._progress(picks)
        view = self.rules.view(state, YOU)
        if len(moves) == len(self.script):
            pause = recap(view, NAMES)
            dock = pause and h("div.pp-recap", h("h2", pause.title), pause.body)
            return Slide(board(view, Scene(NAMES, dock=dock)), True, self.praise)
        scene = Scene(NAMES, state.table.awaited == YOU, opened)
        auto = "" if scene.active else self.script[len(moves)]
        return Slide(board(view, scene), False, prompt(view, scene) if moves else "", auto)

    def answer(self, picks: Picks, pick: str) -> Picks:
        moves, opened, state = self._progress(picks)
        if len(moves) == len(self.script):
            return picks
        wanted = self.script[len(moves)]
        if state.table.awaited != YOU:
            return (*moves, pick) if pick == wanted else picks
        try:
            opened, move = choose(self.rules.view(state, YOU), opened, pick)
        except NotationError:
            return picks
        if move is None:
            return (*moves, *opened)
        self.rules.apply(state, YOU, move)  # or give the rule
        if not str(move).startswith(wanted):
            raise IllegalMove(self.nudge)
        return (*moves, str(move))
