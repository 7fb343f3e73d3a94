"""Positions to solve: the built-in puzzles, saved ones, and a player's own mistakes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from prophecies import catalog
from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.events import Event, Notes, states_along
from prophecies.core.rules import Seat
from prophecies.core.words import sentence
from prophecies.drawing.html import Content, flags, h, table
from prophecies.drawing.layout import panel, stage
from prophecies.files import formats
from prophecies.kit import AnyKit
from prophecies.kit.coach import ReviewedMove
from prophecies.pages.framework.component import button, on_signal, select
from prophecies.pages.framework.page import Frame, Go, Page, Query
from prophecies.records import storage
from prophecies.records.record import Record
from prophecies.tables.library import PUZZLE, Saved, saved_names
from prophecies.tables.picker import Picked, Picker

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
        bare = tuple(Event(event.seat, event.move) for event in game.events[: reviewed.step])
        events = catalog.kit_for(game.game).engine.conceal(catalog.rules_for(game), bare, seat)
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


class PuzzlePage(Page):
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
        self.kit, self.puzzles, self.back, self.query = kit, puzzles, back, query
        self._unit = kit.coach.unit
        self.section = back.section if back else "learn"
        self.open(number)

    def open(self, number: int) -> None:
        self.number = min(max(number, 1), len(self.puzzles))
        self.puzzle = self.puzzles[self.number - 1]
        self.rules = catalog.rules_for(self.puzzle.record)
        self.state = states_along(self.rules, self.puzzle.record.events)[-1]
        self.picker = Picker(self.kit, self.rules, self.puzzle.record.names)
        self.tried: Picked | None = None
        self.shown = False

    @property
    def token(self) -> str:
        return str(self.number)

    @property
    def _solved(self) -> bool:
        return self.tried is not None and str(self.tried.move) in self.puzzle.answers

    def choose(self, number: str) -> None:
        self.open(int(number))

    def pick(self, picked: str) -> None:
        seat, over = self.puzzle.seat, self._solved or self.shown
        if not over and (tried := self.picker.pick(self.state, seat, picked)):
            self.tried = tried
            if self._solved:
                self.state = self.rules.apply(self.state, seat, tried.move)

    def show(self) -> None:
        self.shown = True

    def done(self) -> Page | Go:
        return self.back or Go("play", {"new": 1, "kind": self.kit.id})

    def frame(self) -> Frame:
        puzzle, over = self.puzzle, self._solved or self.shown
        view = self.rules.view(self.state, puzzle.seat)
        scene, tried = self.picker.scene(not over), self.tried.words if self.tried else ""
        remark = tried and f"{tried} is not among the best. Try again."
        if over:
            best = max(puzzle.values, key=puzzle.values.__getitem__, default="")
            verdict = f"Yes, {tried}!" if self._solved else f"The best is {best}."
            remark = f"{verdict} {sentence(puzzle.reason)}"
        last = self.number == len(self.puzzles)
        onward = (
            button("Done", self.done, look=flags(main=over))
            if last
            else button(
                "Next",
                self.open,
                self.number + 1,
                look=flags(main=over),
                data_focus=over,
                data_key="n",
            )
        )
        side = [
            panel(
                "Learn from your mistakes" if self.back else "Puzzles",
                self._chooser(),
                look=".pp-lesson",
            ),
            h(
                "div.pp-verdict",
                remark and h(f"p{flags(right=self._solved, wrong=not over)}", remark),
                h(
                    "div.pp-row",
                    bool(self.back) and not last and button("Stop", self.done),
                    button("Show the answer", self.show, disabled=over),
                    onward,
                ),
            ),
            over and panel("", self._values()),
        ]
        prompt = "" if over else self.kit.board.prompt(view, scene)
        heading = [h("b", self.kit.board.moment(view).label), h("strong", prompt)]
        return Frame(
            stage(
                heading,
                h(
                    "div",
                    on_signal(self.kit.board.draw(view, scene), "pick", self.pick),
                    data_id=self.number,
                ),
                side,
                look=".lesson",
            ),
            self.query or {"puzzle": self.number},
            spoken=remark or prompt,
        )

    def _chooser(self) -> Content:
        labels = {
            str(n): f"{n} of {len(self.puzzles)}{'' if self.back else f': {puzzle.grade}'}"
            for n, puzzle in enumerate(self.puzzles, 1)
        }
        return [
            select("Position", labels, str(self.number), self.choose),
            h("p", "Find the move that scores most on average. Any move close to the best counts."),
        ]

    def _values(self) -> Content:
        ranked = sorted(self.puzzle.values.items(), key=lambda item: -item[1])[:_VALUES_SHOWN]
        return table(
            ["Move", self._unit.capitalize()], ([move, f"{value:.2f}"] for move, value in ranked)
        )
