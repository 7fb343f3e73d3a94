"""Positions to solve: the built-in puzzles, saved ones, and a player's own mistakes."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from prophecies import catalog
from prophecies.api.reviews import coach_of
from prophecies.core.errors import NotationError, PropheciesError, RecordError
from prophecies.core.events import Notes
from prophecies.core.rules import Seat
from prophecies.core.words import sentence
from prophecies.drawing.html import Content, Html, flags, h, table
from prophecies.drawing.layout import panel
from prophecies.files import formats
from prophecies.kit import AnyKit
from prophecies.kit.board import Scene
from prophecies.kit.coach import Comparison, ReviewedMove, failure_words
from prophecies.kit.question import Lesson, Situation, Step
from prophecies.lessons.stored import moves_only, situation_of
from prophecies.pages.context import Context
from prophecies.pages.framework.component import button, select
from prophecies.pages.framework.page import Frame, Page, Query
from prophecies.pages.learn.attempt import Attempt, step_frame
from prophecies.pages.learn.lesson import LessonPage
from prophecies.pages.learn.progress import Progress
from prophecies.questions.moves import MoveQuestion
from prophecies.records import storage
from prophecies.records.record import Record
from prophecies.tables.jobs import POLL_MS, BackgroundJob
from prophecies.tables.library import PUZZLE, Saved, saved_names

TOPIC = "puzzle"
VERSION = 2  # version 1 has no `wins`, and its answers go by points
GRADES = ("easy", "medium", "hard")
_VALUES_SHOWN = 5
_WORKING = "The coach is working out why…"


def _chosen(game: Record, seat: Seat, move: str) -> str:
    return f"In the game, {game.names[seat]} chose {coach_of(game).say_move(move)}"


@dataclass(frozen=True)
class Puzzle:
    record: Record  # ends just before the decision
    seat: Seat
    answers: Sequence[str]
    values: Mapping[str, float]
    grade: str
    reason: str
    wins: Mapping[str, float]

    @classmethod
    def of(cls, record: Record) -> "Puzzle":
        data: Any = record.notes.annotations.get(TOPIC)
        try:
            if data["version"] > VERSION:
                raise RecordError(
                    "This puzzle is of a newer version. Upgrade prophecies to open it."
                )
            parse = catalog.rules_for(record).parse
            values = {str(parse(move)): float(value) for move, value in data["values"].items()}
            by_wins = data["wins"].items() if data["version"] > 1 else ()
            wins = {str(move): float(share) for move, share in by_wins}
            seat = range(len(record.players)).index(data["seat"])
            return cls(
                record,
                seat,
                list(map(str, data["answers"])),
                values,
                str(data["grade"]),
                str(data["reason"]),
                wins,
            )
        except (TypeError, KeyError, ValueError, AttributeError, NotationError):
            raise RecordError("This record holds no puzzle, or a damaged one.") from None

    @classmethod
    def from_review(cls, game: Record, seat: Seat, reviewed: ReviewedMove) -> "Puzzle":
        """Keep only what the seat had seen, and none of the notes, which might tell the answer."""
        moves = moves_only(game, reviewed.step).events
        events = catalog.kit_for(game.game).engine.conceal(catalog.rules_for(game), moves, seat)
        data = {
            "version": VERSION if reviewed.wins else 1,
            "seat": seat,
            "answers": list(reviewed.answers),
            "grade": "your own",
            "values": dict(reviewed.values),
            "reason": f"{reviewed.reason} {_chosen(game, seat, reviewed.played)}".strip(),
            **({"wins": dict(reviewed.wins)} if reviewed.wins else {}),
        }
        notes = Notes(annotations={TOPIC: data})
        return cls.of(replace(game, events=events, title=f"Puzzle: {reviewed.label}", notes=notes))

    @property
    def ranked(self) -> list[str]:
        """Every move, the best first."""
        return sorted(self.values, key=lambda move: (-self.wins.get(move, 0), -self.values[move]))

    @property
    def played(self) -> str | None:
        """The move that was made in the puzzle's own game. The reason ends by naming it."""
        ends = {move: _chosen(self.record, self.seat, move) for move in self.values}
        return next((move for move, end in ends.items() if self.reason.endswith(end)), None)

    def step(self, title: str) -> Step:
        at = situation_of(self.record, self.seat)
        question = MoveQuestion(
            id=self._position,
            text=at.kit.board.prompt(at.view, Scene(at.names, active=True)),
            situation=at,
            accept=sorted(
                self.answers, key=lambda m: (-self.wins.get(m, 0), -self.values.get(m, 0))
            ),
            explanation=sentence(self.reason),
        )
        aim = "wins the game most often" if self.wins else "scores most on average"
        about = f"Find the move that {aim}, or one that comes close."
        return Step(title, h("p", about), question, game=at.kit.id)

    def save(self) -> bool:
        """Keep it, unless this position is among the puzzles already. Say whether it was new."""
        known = collection(catalog.kit_for(self.record.game))
        if is_new := self._position not in (puzzle._position for puzzle in known):
            Saved.new(PUZZLE).write(storage.dumps(self.record))
        return is_new

    @property
    def _position(self) -> str:
        """A puzzle is its position, whatever the coach says of it."""
        record = self.record
        facts = [self.seat, sorted(record.options.items()), [e.move for e in record.events]]
        return sha256(json.dumps(facts).encode()).hexdigest()[:16]


def collection(kit: AnyKit) -> list[Puzzle]:
    """Return the built-in puzzles from easy to hard, then the user's own."""
    paths = sorted(kit.coach.puzzles.glob("*.json")) if kit.coach else []
    puzzles = [Puzzle.of(formats.read_file(path).require_no_slips(path.name)) for path in paths]
    puzzles.sort(key=lambda puzzle: GRADES.index(puzzle.grade))
    for saved in map(Saved, sorted(saved_names())):
        with suppress(PropheciesError):  # the list in Replay says what is wrong with it
            if saved.is_kind(PUZZLE):
                puzzles.append(Puzzle.of(formats.read(saved.read()).require_no_slips(saved.name)))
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
            raise PropheciesError(f"There are no puzzles for {kit.title}.")
        self.puzzles, self._back, self._address = puzzles, back, query
        self._coach = kit.coach
        self._job: BackgroundJob[Comparison | str] = BackgroundJob(context.workers)
        self.section = back.section if back else "learn"
        title = "Learn from your mistakes" if back else "Puzzles"
        lesson = Lesson(title, [puzzle.step(title) for puzzle in puzzles])
        progress = Progress(context.home, "mistakes" if back else f"puzzles {kit.id}")
        super().__init__(kit, lesson, progress, number)

    def step(self, number: int) -> None:
        super().step(number)
        self._wrong: str | None = None  # the latest legal answer that was not right
        self._watching = False
        self._is_waiting = False  # for the coach, since the frame began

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
            about = puzzle.record.title.removeprefix("Puzzle: ") if self._back else puzzle.grade
            labels[str(number)] = f"{number}: {about}{' ✓' if number in passed else ''}"
        chooser = select("Position", labels, str(self.number), self.choose)
        stop = self._back is not None and button("Stop", self.done)
        return h("div.pp-row.spread", chooser, h("span.pp-soft", f"{len(passed)} solved"), stop)

    def _compare(self, at: Situation, right: str, wrong: str | None) -> Comparison | str:
        try:
            return self._coach.compare(at.view, at.names, right, wrong)
        except Exception as error:  # the puzzle has its answers, and can do without
            return failure_words(error)

    def _comparison(self, right: str, other: str | None) -> Comparison | str | None:
        """Set a right answer beside another move. None while the coach thinks."""
        key, at = (self.number, right, other), self.lesson.questions[self.number - 1].situation
        self._job.ask(key, self._compare, at, right, other)
        self._is_waiting = not self._job.ready(key)
        return None if self._is_waiting else self._job.answer()

    def _step_frame(self, step: Step) -> Frame:
        attempt, puzzle = self.attempt, self.puzzles[self.number - 1]
        assert attempt
        self._is_waiting, self._watching = False, self._watching and attempt.is_over
        if attempt.is_over:
            step, board, verdict, frame = self._settled(step, attempt, puzzle)
        else:
            board, verdict, frame = attempt.parts(self._why_not(attempt, puzzle))
        parts = (self._above(), [verdict, self._buttons()], attempt.is_over and self._table(puzzle))
        look = flags(puzzle=True, settled=attempt.is_over, watching=self._watching)
        body = step_frame(step, self.number, board, *parts, look=look).body
        tick = (POLL_MS, -1) if self._is_waiting else None
        return replace(frame, body=body, place=self.number, tick=tick)

    def _why_not(self, attempt: Attempt, puzzle: Puzzle) -> str:
        """Give the coach's reason against a legal answer, to stand in for the plain verdict."""
        answer = attempt.answer or ""
        if answer not in puzzle.values or attempt.verdict != attempt.question.check(answer):
            return ""
        self._wrong, no = answer, f"Not {self._coach.say_move(answer)}."
        found = self._comparison(attempt.question.solutions[0], answer)
        if isinstance(found, Comparison):
            return f"{no} {found.why_not}"
        return "" if found else f"{no} {_WORKING}"

    def _settled(
        self, step: Step, attempt: Attempt, puzzle: Puzzle
    ) -> tuple[Step, Html, Html, Frame]:
        """Set the answer against one other move, the same in the words and in what is watched.

        That is the learner's last wrong answer, or else the game's mistake, or the coach's pick.
        """
        best, played = attempt.question.solutions[0], puzzle.played
        right = attempt.answer if attempt.solved and attempt.answer else best
        other = self._wrong or (None if played in puzzle.answers else played)
        is_stored = (right, other) == (best, played)  # so there is no need to wait for the coach
        found = self._comparison(right, other) if self._watching or not is_stored else ""
        why = attempt.question.explanation
        if not is_stored and isinstance(found, Comparison):
            chosen = played and sentence(_chosen(puzzle.record, puzzle.seat, played))
            why = f"{found.why} {chosen or ''}".strip()
        elif not is_stored and found is None:
            why = _WORKING
        label = "Back to the table" if self._watching else "Watch how it goes on"
        watch = button(label, self.watch, look=".link")
        board, verdict, frame = attempt.parts(f"Yes! {why}" if attempt.solved else why, watch)
        if self._watching:
            wait = self._coach.waiting_words("The coach is thinking…")
            if isinstance(found, Comparison):
                board = found.watch
            else:
                board = h("p.pp-soft", found or wait, role="status")
        text = f"{'Solved' if attempt.solved else 'The answer'}: {self._coach.say_move(right)}."
        step = replace(step, question=replace(attempt.question, text=text))
        return step, board, verdict, replace(frame, spoken=f"{text} {frame.spoken}")

    def _table(self, puzzle: Puzzle) -> Content:
        header = ["Move", "Wins the game", "Points this round"]
        tried = filter(None, [self._wrong, puzzle.played])
        shown = dict.fromkeys([*puzzle.ranked[:_VALUES_SHOWN], *tried])

        def row(move: str) -> list[Content]:
            wins = (
                [f"{puzzle.wins[move]:.0%}"] if move in puzzle.wins else [""] if puzzle.wins else []
            )
            return [self._coach.draw_move(move), *wins, f"{puzzle.values[move]:.1f}"]

        return panel(
            "",
            table(header if puzzle.wins else header[::2], map(row, shown)),
            h("p.pp-soft.pp-small", "The coach's averages, if all play on as experts would."),
        )

    def _onward(self) -> Content:
        if self._back:
            return button("Done", self.done, look=".main.big", data_focus=True)
        return super()._onward()
