"""Positions to solve: the built-in puzzles, saved ones, and a player's own mistakes."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from prophecies import catalog
from prophecies.api.reviews import coach_of
from prophecies.core.errors import NotationError, PropheciesError, RecordError
from prophecies.core.events import Notes
from prophecies.core.rules import Seat
from prophecies.core.words import sentence
from prophecies.drawing.html import Content, h, table
from prophecies.drawing.layout import panel
from prophecies.files import formats
from prophecies.kit import AnyKit
from prophecies.kit.board import Scene
from prophecies.kit.coach import Comparison, ReviewedMove, failure_words
from prophecies.kit.question import Lesson, Situation, Step, Verdict
from prophecies.lessons.stored import moves_only, situation_of
from prophecies.pages.framework.component import button, select
from prophecies.pages.framework.page import Frame, Page, Query
from prophecies.pages.learn.attempt import Attempt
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
_PATIENCE_S = 0.4  # a coach that is loaded answers sooner, and then the verdict comes whole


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
        said = coach_of(game).say_move(reviewed.played)
        data = {
            "version": VERSION if reviewed.wins else 1,
            "seat": seat,
            "answers": list(reviewed.answers),
            "grade": "your own",
            "values": dict(reviewed.values),
            "reason": f"{reviewed.reason} In the game, {game.names[seat]} chose {said}".strip(),
            **({"wins": dict(reviewed.wins)} if reviewed.wins else {}),
        }
        notes = Notes(annotations={TOPIC: data})
        return cls.of(replace(game, events=events, title=f"Puzzle: {reviewed.label}", notes=notes))

    @property
    def ranked(self) -> list[str]:
        """Every move, the best first."""
        return sorted(self.values, key=lambda move: (-self.wins.get(move, 0), -self.values[move]))

    def step(self, title: str) -> Step:
        at = situation_of(self.record, self.seat)
        question = MoveQuestion(
            text=at.kit.board.prompt(at.view, Scene(at.names, active=True)),
            situation=at,
            accept=sorted(
                self.answers, key=lambda m: (-self.wins.get(m, 0), -self.values.get(m, 0))
            ),
            explanation=sentence(self.reason),
        )
        aim = "gives the best chance of winning the game" if self.wins else "scores most on average"
        about = f"Find the move that {aim}. Any move close to the best counts."
        return Step(title, h("p", about), question, game=at.kit.id)

    def save(self) -> None:
        Saved.new(PUZZLE).write(storage.dumps(self.record))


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
        workers: Executor,
        back: Page | None = None,
        query: Query | None = None,
    ) -> None:
        """With `back`, these are a game's mistakes, and `query` is that game's address."""
        if not puzzles or not kit.coach:
            raise PropheciesError(f"There are no puzzles for {kit.title}.")
        self.puzzles, self._back, self._address = puzzles, back, query
        self._coach = kit.coach
        self._job: BackgroundJob[Comparison | str] = BackgroundJob(workers)
        self.section = back.section if back else "learn"
        title = "Learn from your mistakes" if back else "Puzzles"
        lesson = Lesson(title, [puzzle.step(title) for puzzle in puzzles])
        super().__init__(kit, lesson, Progress("mistakes" if back else f"puzzles {kit.id}"), number)

    def step(self, number: int) -> None:
        super().step(number)
        self._wrong: str | None = None  # the latest legal answer that was not right
        self._watching = False

    def watch(self) -> None:
        self._watching = not self._watching

    def choose(self, number: str) -> None:
        self.step(int(number))

    def done(self) -> Page | None:
        return self._back

    def _query(self) -> Query:
        return self._address or {"puzzle": self.number}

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

    def _comparison(self) -> Comparison | str | None:
        """Set the right answer beside the learner's wrong one. None while the coach thinks."""
        attempt = self.attempt
        assert attempt and attempt.question.situation
        question = attempt.question
        right = attempt.answer if attempt.solved and attempt.answer else question.solutions[0]
        key = (self.number, right, self._wrong)
        patience = _PATIENCE_S if key != self._job.key else 0
        self._job.ask(key, self._compare, question.situation, right, self._wrong, patience=patience)
        return self._job.answer() if self._job.ready(key) else None

    def _explain(self, attempt: Attempt, answer: str) -> bool:
        """Put the coach's reason in place of the plain verdict. Return whether it is to come."""
        plain, no = attempt.question.check(answer), f"Not {self._coach.say_move(answer)}."
        waiting = Verdict(False, f"{no} The coach is working out why…")
        if attempt.verdict not in (plain, waiting):
            return False
        self._wrong = answer
        found = self._comparison()
        if isinstance(found, Comparison):
            attempt.verdict = Verdict(False, f"{no} {found.why_not}")
        else:
            attempt.verdict = waiting if found is None else plain
        return found is None

    def frame(self) -> Frame:
        attempt, is_waiting = self.attempt, False
        if attempt and attempt.verdict is not None and not attempt.solved:
            answer, puzzle = attempt.answer, self.puzzles[self.number - 1]
            if answer and answer in puzzle.values:
                is_waiting = self._explain(attempt, answer)
        is_waiting = is_waiting or (self._shows_watch and self._comparison() is None)
        frame = super().frame()
        return replace(frame, tick=(POLL_MS, -1)) if is_waiting else frame

    @property
    def _shows_watch(self) -> bool:
        return bool(self._watching and self.attempt and self.attempt.is_over)

    def _watched(self) -> Content:
        found = self._comparison()
        if isinstance(found, Comparison):
            is_new = self._wrong and found.why not in self.puzzles[self.number - 1].reason
            return [is_new and h("p.pp-small", found.why), found.watch]
        wait = self._coach.waiting_words("The coach is thinking…")
        return h("p.pp-soft.pp-small", found or wait, role="status")

    def _beside(self) -> Content:
        if not (self.attempt and self.attempt.is_over):
            return None
        puzzle, header = (
            self.puzzles[self.number - 1],
            ["Move", "Wins the game", "Points this round"],
        )
        shown = dict.fromkeys([*puzzle.ranked[:_VALUES_SHOWN], *filter(None, [self._wrong])])

        def row(move: str) -> list[Content]:
            wins = (
                [f"{puzzle.wins[move]:.0%}"] if move in puzzle.wins else [""] if puzzle.wins else []
            )
            return [self._coach.draw_move(move), *wins, f"{puzzle.values[move]:.1f}"]

        return panel(
            "",
            button("Watch how it goes on", self.watch, aria_expanded=self._watching),
            self._watching and self._watched(),
            table(header if puzzle.wins else header[::2], map(row, shown)),
            h("p.pp-soft.pp-small", "The coach's averages, if all play on as experts would."),
        )

    def _onward(self) -> Content:
        if self._back:
            return button("Done", self.done, look=".main.big", data_focus=True)
        return super()._onward()
