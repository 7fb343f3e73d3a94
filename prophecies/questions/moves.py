"""Questions that are answered by playing: one move, or a stretch of a game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from prophecies.core.errors import IllegalMove, NotationError, PropheciesError, quoted
from prophecies.core.messages import Message, Words, in_english, paragraph, strung
from prophecies.core.rules import Seat, Waiting
from prophecies.core.words import spelled
from prophecies.kit.board import Scene
from prophecies.kit.question import GO_ON, Mode, Question, Situation, Slide, Taken, Work
from prophecies.kit.rated import Ratings, rating_of
from prophecies.records.record import name_key
from prophecies.tables.picker import Picked, Picker

_THEN = Message.within("two moves in a row", "{first}; {second}")


def _notation(at: Situation, state: Any, answer: object) -> str:
    """Read a move, its notation, or the players' words for it."""
    view, given = at.rules.view(state, at.seat), name_key(spelled(answer)).replace(" ", "")
    for move in at.rules.moves(view):
        if name_key(in_english(at.kit.board.say(view, move, at.names))).replace(" ", "") == given:
            return str(move)
    return str(at.rules.parse(spelled(answer)))


def _picked(at: Situation, state: Any, work: Work, picked: str) -> tuple[Work, Picked | None]:
    picker = Picker(at.kit, at.rules, at.names)
    picker.picks = work.picks
    made = picker.pick(state, at.seat, picked)
    return work._replace(picks=picker.picks), made


@dataclass(frozen=True, kw_only=True, repr=False)
class MoveQuestion(Question):
    situation: Situation
    rated: Ratings  # every move, by a coach; or the right ones, by an author

    @property
    def solutions(self) -> Sequence[str]:
        return [each.move for each in self.rated if each.right]

    @property
    def solution(self) -> Words:
        at = self.situation
        is_free = len(self.solutions) == len(at.rules.moves(at.view)) > 1
        return Message("Any move that the rules allow") if is_free else super().solution

    def read(self, answer: object) -> str:
        at = self.situation
        if isinstance(answer, str) and answer in map(str, at.rules.moves(at.view)):
            return answer
        return _notation(at, at.state, answer)

    def value(self, notation: str) -> object:
        return self.situation.rules.parse(notation)

    def after(self, notation: str) -> Any:
        at = self.situation
        return at.rules.apply(at.state, at.seat, self.value(notation))

    def say(self, notation: str) -> Words:
        at = self.situation
        return at.kit.board.say(at.view, self.value(notation), at.names)

    def _feedback_on(self, notation: str) -> Words:
        rating = rating_of(self.rated, notation)
        return super()._feedback_on(notation) or (rating.reason if rating and rating.right else "")

    def _fault(self, notation: str) -> Words:
        self.after(notation)  # or give the rule
        rating = rating_of(self.rated, notation)
        return "" if rating and rating.right else self.against(notation)

    def against(self, notation: str) -> Words:
        """Say what is wrong with a legal move. If nobody has given a reason, facts stand in."""
        at, rating = self.situation, rating_of(self.rated, notation)
        if rating is None:
            verdict = Message("{move} is allowed, but it is not the answer.")
        elif rating.reason:
            verdict = Message("Not {move}.")
        elif rating.win is None or (best := self.rated[0].win) is None:
            verdict = Message("{move} is allowed, but there is a better move.")
        else:
            verdict = Message(
                "{move} wins the game {own:.0%} of the time, and the best move {best:.0%}.",
                own=rating.win,
                best=best,
            )
        verdict, reason = verdict.filled(move=self.say(notation)), rating.reason if rating else ""
        facts = at.kit.tutorial.reason
        return paragraph(verdict, reason or facts(at.view, self.value(notation), at.names))

    def take(self, work: Work, picked: str, mode: Mode) -> Taken:
        work, made = _picked(self.situation, self.situation.state, work, picked)
        if not made:
            return Taken(work)
        return Taken(Work((str(made.move),), made.picks), str(made.move))

    def move_of(self, work: Work) -> str | None:
        """Return the move that the board shows, such as a whole bid that has yet to be sealed."""
        at = self.situation
        if work.picks:
            return at.kit.board.picked_move(at.view, work.picks)
        return next(iter(work.parts), None)

    def draw(self, work: Work, mode: Mode, settled: str | None = None) -> Slide:
        at, is_open = self.situation, mode is not Mode.SHUT
        if settled is not None:
            view = at.rules.view(self.after(settled), at.seat)
            return Slide(at.kit.board.draw(view, Scene(at.names)))
        marks = dict.fromkeys(work.parts, "✓")
        scene = Scene(at.names, is_open, work.picks if is_open else (), marks=marks)
        return Slide(at.kit.board.draw(at.view, scene))


@dataclass(frozen=True, kw_only=True, repr=False)
class Exercise(Question):
    """Several moves, with replies between them. An answer is the learner's, with ";" between."""

    situation: Situation

    def _is_over(self, state: Any, events: int) -> bool:
        raise NotImplementedError

    def _model_move(self, state: Any, seat: Seat | None, events: int) -> str:
        """Return what chance or another player does now, or what the learner might."""
        raise NotImplementedError

    def _objection(self, notation: str, events: int) -> Words:
        """Say why a legal move will not do, if so."""
        return ""

    def _remark(self, view: Any, scene: Scene, events: int) -> Words:
        return self.situation.kit.board.prompt(view, scene) if events else ""

    @property
    def is_exercise(self) -> bool:
        return True

    def _mover(self, state: Any) -> Seat | None:
        turn, own = self.situation.rules.turn(state), self.situation.seat
        seats = turn.seats if isinstance(turn, Waiting) else (None,)
        return own if own in seats else seats[0]

    def _after(self, state: Any, *events: str) -> Any:
        rules = self.situation.rules
        for event in events:
            state = rules.apply(state, self._mover(state), rules.parse(event))
        return state

    def _played_out(self, own: Sequence[str] | None) -> tuple[Any, list[str]]:
        """Play these moves, or model ones. Return the end and the learner's moves, or refuse."""
        at, state, events = self.situation, self.situation.state, 0
        made: list[str] = []
        while not self._is_over(state, events):
            seat = self._mover(state)
            if seat != at.seat or own is None:
                move = self._model_move(state, seat, events)
            elif len(made) == len(own):
                raise IllegalMove(Message("So far, so good. There are more moves to make."))
            else:
                move = _notation(at, state, own[len(made)])
            state = self._after(state, move)
            if seat == at.seat:
                if objection := self._objection(move, events):
                    raise IllegalMove(objection)
                made.append(move)
            events += 1
        if own is not None and len(own) > len(made):
            raise IllegalMove(Message("It was over after {made} of your moves.", made=len(made)))
        return state, made

    @property
    def solutions(self) -> Sequence[str]:
        return ("; ".join(self._played_out(None)[1]),)

    def read(self, answer: object) -> str:
        return "; ".join(map(spelled, answer)) if type(answer) is list else spelled(answer)

    def _fault(self, notation: str) -> str:
        self._played_out([move.strip() for move in notation.split(";")])
        return ""

    def take(self, work: Work, picked: str, mode: Mode) -> Taken:
        at, events = self.situation, len(work.parts)
        state = self._after(at.state, *work.parts)
        seat = self._mover(state)
        if self._is_over(state, events) or (picked == GO_ON) == (seat == at.seat):
            return Taken(work)
        if picked == GO_ON:
            move = self._model_move(state, seat, events)
        else:
            try:
                work, made = _picked(at, state, work, picked)
            except NotationError:  # a part of the board that is only there to be looked at
                return Taken(work)
            if not made:
                return Taken(work)
            if objection := self._objection(move := str(made.move), events):
                raise IllegalMove(objection)
        work = Work((*work.parts, move))
        if not self._is_over(self._after(state, move), events + 1):
            return Taken(work)
        return Taken(work, "; ".join(self._own_moves(work.parts)))

    def _own_moves(self, events: Sequence[str]) -> Iterable[str]:
        state = self.situation.state
        for event in events:
            if self._mover(state) == self.situation.seat:
                yield event
            state = self._after(state, event)

    def draw(self, work: Work, mode: Mode, settled: str | None = None) -> Slide:
        at, board = self.situation, self.situation.kit.board
        if settled is not None:
            view = at.rules.view(self._played_out(settled.split("; "))[0], at.seat)
            recap = board.recap(view, at.names)
            return Slide(board.draw(view, Scene(at.names, dock=recap and recap.drawn())))
        state, is_open = self._after(at.state, *work.parts), mode is not Mode.SHUT
        view, is_own = at.rules.view(state, at.seat), self._mover(state) == at.seat
        scene = Scene(at.names, is_open and is_own, work.picks)
        remark = self._remark(view, scene, len(work.parts)) if is_open else ""
        return Slide(board.draw(view, scene), remark=remark, goes_on=is_open and not is_own)


@dataclass(frozen=True, kw_only=True, repr=False)
class Script(Exercise):
    """Every event is laid down. The learner's move need only begin with the words of its line."""

    lines: Sequence[str]

    def _is_over(self, state: Any, events: int) -> bool:
        return events == len(self.lines)

    def _model_move(self, state: Any, seat: Seat | None, events: int) -> str:
        at, line = self.situation, self.lines[events]
        moves = at.rules.moves(at.rules.view(state, at.seat)) if seat == at.seat else ()
        return next((move for move in map(str, moves) if not self._objection(move, events)), line)

    @cached_property
    def solution(self) -> Words:
        """Raise IllegalMove if the script cannot be played through, whatever the learner picks."""
        at, state, said, is_free = self.situation, self.situation.state, [], False
        for events, line in enumerate(self.lines):
            seat = self._mover(state)
            move, view = self._model_move(state, seat, events), at.rules.view(state, at.seat)
            try:
                state = self._after(state, move)
                if is_free and (seat != at.seat or move == line):
                    raise IllegalMove("Only the last moves of a script can be cut short.")
                if seat == at.seat and self._objection(spelt := str(at.rules.parse(move)), events):
                    raise IllegalMove(f"Write it as {quoted(spelt)}.")
            except PropheciesError as rule:
                raise IllegalMove(
                    f"Move {events + 1} of the script, {quoted(line)}: {rule}"
                ) from None
            is_free = move != line
            if seat == at.seat:
                said.append(at.kit.board.say(view, at.rules.parse(move), at.names))
        return strung(_THEN, said)

    def _feedback_on(self, notation: str) -> str:
        return ""  # it is given move by move

    def _objection(self, notation: str, events: int) -> Words:
        if f"{notation} ".startswith(f"{self.lines[events]} "):
            return ""
        usual = self.otherwise or Message(
            "That is allowed, but it is not the move that is asked for."
        )
        return self.feedback.get(notation, usual)
