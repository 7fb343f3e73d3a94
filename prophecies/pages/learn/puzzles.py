"""Positions to solve: the built-in puzzles, saved ones, and a player's own mistakes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from prophecies import catalog
from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.events import Notes
from prophecies.core.rules import Seat
from prophecies.core.words import sentence
from prophecies.drawing.html import Content, h, table
from prophecies.drawing.layout import panel
from prophecies.files import formats
from prophecies.kit import AnyKit
from prophecies.kit.board import Scene
from prophecies.kit.coach import ReviewedMove
from prophecies.kit.question import Lesson, Step
from prophecies.lessons.stored import moves_only, situation_of
from prophecies.pages.framework.component import button, select
from prophecies.pages.framework.page import Page, Query
from prophecies.pages.learn.lesson import LessonPage
from prophecies.pages.learn.progress import Progress
from prophecies.questions.moves import MoveQuestion
from prophecies.records import storage
from prophecies.records.record import Record
from prophecies.tables.library import PUZZLE, Saved, saved_names

TOPIC = "puzzle"
VERSION = 1
GRADES = ("easy", "medium", "hard")
_VALUES_SHOWN = 5


@dataclass(frozen=True)
class Puzzle:
    record: Record  # ends just before the decision
    seat: Seat
    answers: Sequence[str]
    values: Mapping[str, float]
    grade: str
    reason: str

    @classmethod
    def of(cls, record: Record) -> "Puzzle":
        data: Any = record.notes.annotations.get(TOPIC)
        try:
            if data["version"] > VERSION:
                raise RecordError(
                    "This puzzle is of a newer version. Upgrade prophecies to open it."
                )
            values = {str(move): float(value) for move, value in data["values"].items()}
            seat = range(len(record.players)).index(data["seat"])
            return cls(
                record,
                seat,
                list(map(str, data["answers"])),
                values,
                str(data["grade"]),
                str(data["reason"]),
            )
        except (TypeError, KeyError, ValueError, AttributeError):
            raise RecordError("This record holds no puzzle, or a damaged one.") from None

    @classmethod
    def from_review(cls, game: Record, seat: Seat, reviewed: ReviewedMove) -> "Puzzle":
        """Keep only what the seat had seen, and none of the notes, which might tell the answer."""
        moves = moves_only(game, reviewed.step).events
        events = catalog.kit_for(game.game).engine.conceal(catalog.rules_for(game), moves, seat)
        data = {
            "version": VERSION,
            "seat": seat,
            "answers": list(reviewed.answers),
            "grade": "your own",
            "values": dict(reviewed.values),
            "reason": f"In the game, {game.names[seat]} chose {reviewed.played}",
        }
        notes = Notes(annotations={TOPIC: data})
        return cls.of(replace(game, events=events, title=f"Puzzle: {reviewed.label}", notes=notes))

    def step(self, title: str) -> Step:
        at = situation_of(self.record, self.seat)
        question = MoveQuestion(
            text=at.kit.board.prompt(at.view, Scene(at.names, active=True)),
            situation=at,
            accept=sorted(self.answers, key=lambda move: -self.values.get(move, 0)),
            explanation=sentence(self.reason),
        )
        about = "Find the move that scores most on average. Any move close to the best counts."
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
        back: Page | None = None,
        query: Query | None = None,
    ) -> None:
        """With `back`, these are a game's mistakes, and `query` is that game's address."""
        if not puzzles or not kit.coach:
            raise PropheciesError(f"There are no puzzles for {kit.title}.")
        self.puzzles, self._back, self._address = puzzles, back, query
        self._unit = kit.coach.unit
        self.section = back.section if back else "learn"
        title = "Learn from your mistakes" if back else "Puzzles"
        lesson = Lesson(title, [puzzle.step(title) for puzzle in puzzles])
        super().__init__(kit, lesson, Progress("mistakes" if back else f"puzzles {kit.id}"), number)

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

    def _beside(self) -> Content:
        if not (self.attempt and self.attempt.is_over):
            return None
        values, say = self.puzzles[self.number - 1].values, self.attempt.question.say
        ranked = sorted(values, key=values.__getitem__, reverse=True)[:_VALUES_SHOWN]
        rows = ([say(move), f"{values[move]:.2f}"] for move in ranked)
        return panel("", table(["Move", self._unit.capitalize()], rows))

    def _onward(self) -> Content:
        if self._back:
            return button("Done", self.done, look=".main.big", data_focus=True)
        return super()._onward()
