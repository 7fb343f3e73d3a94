"""Positions to solve: the built-in puzzles, saved ones, and a player's own mistakes."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import TypeAlias

from prophecies import catalog
from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message, Words, paragraph
from prophecies.core.rules import Seat
from prophecies.drawing.html import Content, Html, flags, h
from prophecies.drawing.layout import panel
from prophecies.files import formats
from prophecies.kit import AnyKit
from prophecies.kit.board import Scene
from prophecies.kit.coach import Comparison, ReviewedMove, failure_words
from prophecies.kit.question import Lesson, Step
from prophecies.kit.rated import rating_of
from prophecies.lessons.puzzle_form import Posed, puzzle_in, with_puzzle
from prophecies.lessons.stored import moves_only, situation_of
from prophecies.library.games import Library
from prophecies.library.saved import PUZZLE
from prophecies.pages.context import Context
from prophecies.pages.framework.controls import button, select
from prophecies.pages.framework.page import Frame, Page, Query
from prophecies.pages.learn.attempt import Attempt, step_frame
from prophecies.pages.learn.lesson import LessonPage
from prophecies.pages.learn.progress import Progress
from prophecies.pages.play.comparing import FEW, figures_table
from prophecies.questions.moves import MoveQuestion
from prophecies.records.reading import Reading
from prophecies.records.record import Record
from prophecies.tables.jobs import POLL_MS, BackgroundJob

_OWN = "your own"
_GRADES = {
    "easy": Message.within("a puzzle's grade", "easy"),
    "medium": Message.within("a puzzle's grade", "medium"),
    "hard": Message.within("a puzzle's grade", "hard"),
    _OWN: Message.within("a puzzle's grade", "your own"),
}
_WORKING = Message("The coach is working out why…")
_Found: TypeAlias = Comparison | Words | None  # or why the coach failed; None while it thinks


@dataclass(frozen=True)
class Puzzle:
    record: Record  # ends just before the decision
    posed: Posed
    label: Words  # in a list

    @classmethod
    def of(cls, record: Record) -> "Puzzle":
        posed = puzzle_in(record)
        return cls(record, posed, _GRADES.get(posed.grade, posed.grade))

    @classmethod
    def from_review(cls, game: Record, seat: Seat, reviewed: ReviewedMove) -> "Puzzle":
        """Keep only what the seat had seen."""
        moves = moves_only(game, reviewed.step).events
        events = catalog.kit_for(game.game).engine.conceal(catalog.rules_for(game), moves, seat)
        title = Message("Puzzle: {when}", when=reviewed.label)
        record = replace(game, events=events, title=str(title))
        posed = Posed(seat, _OWN, reviewed.moves, reviewed.played.move)
        return cls(with_puzzle(record, posed), posed, reviewed.label)

    def step(self, title: Words) -> Step:
        at, moves = situation_of(self.record, self.posed.seat), self.posed.moves
        question = MoveQuestion(
            id=self._position,
            text=at.kit.board.prompt(at.view, Scene(at.names, active=True)),
            situation=at,
            rated=moves,
        )
        about = Message("Find the move that wins the game most often, or one that comes close.")
        if moves[0].win is None:
            about = Message("Find the move that scores most on average, or one that comes close.")
        return Step(title, about, question, game=at.kit.id)

    def save(self, library: Library) -> bool:
        """Keep it, unless this position is among the puzzles already. Say whether it was new."""
        known = collection(catalog.kit_for(self.record.game), library)
        if is_new := self._position not in (puzzle._position for puzzle in known):
            library.add(PUZZLE, Reading(replace(self.record, id="")))
        return is_new

    @property
    def _position(self) -> str:
        """A puzzle is its position, whatever the coach says of it."""
        record = self.record
        facts = [self.posed.seat, sorted(record.options.items()), [e.move for e in record.events]]
        return sha256(json.dumps(facts).encode()).hexdigest()[:16]


def collection(kit: AnyKit, library: Library) -> list[Puzzle]:
    """Return the built-in puzzles from easy to hard, then the user's own."""
    paths = sorted(kit.coach.puzzles.glob("*.json")) if kit.coach else []
    puzzles = [Puzzle.of(formats.read_file(path).require_no_slips(path.name)) for path in paths]
    puzzles.sort(key=lambda puzzle: list(_GRADES).index(puzzle.posed.grade))
    for saved in reversed(library.games(kit.id)):
        with suppress(PropheciesError):  # the list in Replay says what is wrong with it
            if saved.kind == PUZZLE:
                puzzles.append(Puzzle.of(saved.read().require_no_slips(saved.key)))
    return [puzzle for puzzle in puzzles if puzzle.record.game == kit.id]


class PuzzlePage(LessonPage):
    noun = "puzzle"

    def __init__(
        self,
        kit: AnyKit,
        puzzles: Sequence[Puzzle],
        number: int,
        context: Context,
        back: Page | None = None,
        query: Query | None = None,
    ) -> None:
        """With `back`, these are a game's mistakes, and `query` is that game's address."""
        if not puzzles or not kit.coach:
            raise PropheciesError(Message("There are no puzzles for {game}.", game=kit.title))
        self.puzzles, self._back, self._address = puzzles, back, query
        self._coach = kit.coach
        self._job: BackgroundJob[Comparison] = BackgroundJob(context.workers)
        self.section = back.section if back else "learn"
        title = Message("Learn from your mistakes") if back else Message("Puzzles")
        lesson = Lesson(str(title), [puzzle.step(title) for puzzle in puzzles])
        progress = Progress(context.home, "mistakes" if back else f"puzzles {kit.id}")
        super().__init__(kit, lesson, progress, number)

    def step(self, number: int) -> None:
        super().step(number)
        self._wrong: str | None = None  # the latest legal answer that was not right
        self._watching = False

    def _note(self) -> None:
        super()._note()
        assert self.attempt
        rating = rating_of(self.puzzles[self.number - 1].posed.moves, self.attempt.answer)
        self._wrong = rating.move if rating and not rating.right else self._wrong
        self._watching = False

    def watch(self) -> None:
        self._watching = not self._watching

    def choose(self, number: str) -> None:
        self.step(int(number))

    def done(self) -> Page | None:
        return self._back

    def _query(self) -> Query:
        return (
            {**self._address, "mistake": self.number} if self._address else {"puzzle": self.number}
        )

    def _above(self) -> Content:
        passed, labels = self.passed, {}
        for number, puzzle in enumerate(self.puzzles, 1):
            labels[str(number)] = f"{number}: {puzzle.label}{' ✓' if number in passed else ''}"
        chooser = select(
            Message.within("of a game, in a list of puzzles", "Position"),
            labels,
            str(self.number),
            self.choose,
        )
        stop = self._back is not None and button(
            Message.within("solving puzzles", "Stop"), self.done
        )
        # Translators: puzzles.
        solved = Message.counted("{count} solved", "{count} solved", len(passed))
        return h("div.pp-row.spread", chooser, h("span.pp-soft", solved), stop)

    def _pair(self, attempt: Attempt, posed: Posed) -> tuple[str, str | None] | None:
        """Choose a right move and another, the same in the words and in what is watched.

        The other is the learner's last wrong answer, or else the game's mistake, or with None the
        coach's pick.
        """
        best, answer = posed.moves[0].move, attempt.answer or ""
        if not attempt.is_over:  # a refused tap since that answer has its own verdict
            is_judged = attempt.verdict == attempt.question.check(answer)
            return (best, answer) if is_judged and answer == self._wrong else None
        mistake = None if posed.played in attempt.question.solutions else posed.played
        return answer if attempt.solved else best, self._wrong or mistake

    def _step_frame(self, step: Step) -> Frame:
        attempt, posed = self.attempt, self.puzzles[self.number - 1].posed
        assert attempt
        is_over, pair, found = attempt.is_over, self._pair(attempt, posed), None
        is_watched = self._watching and is_over
        is_stored = is_over and pair == (posed.moves[0].move, posed.played)
        is_asked = is_watched or not is_stored or len(posed.moves) > FEW  # a bid has a picture
        if pair and is_asked and (at := attempt.question.situation):
            key = (self.number, pair)
            self._job.ask(key, self._coach.compare, at.view, at.names, *pair)
            found = self._job.found(key, failure_words)  # the puzzle can do without the coach
        if pair and is_over:
            text = self._title(attempt, pair[0])
            step = replace(step, question=replace(attempt.question, text=text))
            board, verdict, frame = self._settled(attempt, posed, "" if is_stored else found)
            board = self._watched(found) if is_watched else board
            frame = replace(frame, spoken=str(paragraph(text, frame.spoken)))
        else:
            board, verdict, frame = attempt.parts(self._why_not(found) if pair else "")
        parts = (self._above(), [verdict, self._buttons()], is_over and self._table(posed, found))
        look = flags(puzzle=True, settled=is_over, watching=is_watched)
        body = step_frame(step, self.number, board, *parts, look=look).body
        tick = (POLL_MS, -1) if pair and is_asked and found is None else None
        return replace(frame, body=body, place=self.number, tick=tick)

    def _why_not(self, found: _Found) -> Words:
        """Give the coach's reason against a legal answer. If it failed, the plain verdict stays."""
        if isinstance(found, Words):
            return ""
        move, why = self._coach.say_move(self._wrong or ""), found.why_not if found else _WORKING
        return Message("Not {move}. {why}", move=move, why=why)

    def _title(self, attempt: Attempt, right: str) -> Message:
        title = Message("Solved: {move}.") if attempt.solved else Message("The answer: {move}.")
        return title.filled(move=self._coach.say_move(right))

    def _settled(self, attempt: Attempt, posed: Posed, found: _Found) -> tuple[Html, Html, Frame]:
        stored = posed.moves[0].reason
        why = stored if isinstance(found, Words) else found.why if found else _WORKING
        if posed.played and found is not None:
            name = self.puzzles[self.number - 1].record.names[posed.seat]
            move = self._coach.say_move(posed.played)
            why = paragraph(why, Message("In the game, {name} chose {move}.", name=name, move=move))
        label = Message("Back to the table") if self._watching else Message("Watch how it goes on")
        watch = button(label, self.watch, look=".link")
        return attempt.parts(Message("Yes! {why}", why=why) if attempt.solved else why, watch)

    def _watched(self, found: _Found) -> Html:
        if isinstance(found, Comparison):
            return found.watch.drawn()
        wait = self._coach.waiting_words()
        return h("p.pp-soft", found or wait, role="status")

    def _table(self, posed: Posed, found: _Found) -> Content:
        return panel(
            "",
            found.picture.drawn() if isinstance(found, Comparison) and found.picture else None,
            figures_table(self._coach, posed.moves, (self._wrong, posed.played)),
            h("p.pp-soft.pp-small", Message("The coach's averages, if you play on well.")),
        )

    def _onward(self) -> Content:
        if self._back:
            return button(Message("Done"), self.done, look=".main.big", data_focus=True)
        return super()._onward()
