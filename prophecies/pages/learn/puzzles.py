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
from prophecies.drawing.html import Content, button, flags, h, table
from prophecies.drawing.layout import panel, select, stage
from prophecies.files import formats
from prophecies.kit import AnyKit
from prophecies.kit.board import Picks, Scene
from prophecies.kit.coach import ReviewedMove
from prophecies.pages.framework.page import Action, Frame, Go, Outcome, Page, Query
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
    def from_verdict(cls, game: Record, seat: Seat, verdict: ReviewedMove) -> "Puzzle":
        """Keep only what the seat had seen, and none of the notes, which might tell the answer."""
        bare = tuple(Event(event.seat, event.move) for event in game.events[: verdict.step])
        events = catalog.kit_for(game.game).engine.conceal(catalog.rules_for(game), bare, seat)
        data = {
            "version": VERSION,
            "seat": seat,
            "answers": list(verdict.answers),
            "grade": "your own",
            "values": dict(verdict.values),
            "reason": f"In the game, {game.names[seat]} chose {verdict.played}",
        }
        notes = Notes(annotations={TOPIC: data})
        return cls.of(replace(game, events=events, title=f"Puzzle: {verdict.label}", notes=notes))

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
        if not puzzles:
            raise PropheciesError(f"There are no puzzles for {kit.title}.")
        self.kit, self.puzzles, self.back, self.query = kit, puzzles, back, query
        self.section = back.section if back else "learn"
        self._open(number)

    def _open(self, number: int) -> None:
        self.number = min(max(number, 1), len(self.puzzles))
        self.puzzle = self.puzzles[self.number - 1]
        self.rules = catalog.rules_for(self.puzzle.record)
        self.state = states_along(self.rules, self.puzzle.record.events)[-1]
        self.picks: Picks = ()
        self.tried = ""
        self.shown = False

    @property
    def token(self) -> str:
        return str(self.number)

    @property
    def _solved(self) -> bool:
        return self.tried in self.puzzle.answers

    def on_number(self, action: Action) -> None:
        self._open(action.number)

    def on_pick(self, action: Action) -> None:
        if self._solved or self.shown:
            return
        seat = self.puzzle.seat
        picks, move = self.kit.board.choose(
            self.rules.view(self.state, seat), self.picks, action.arg
        )
        if move is not None:
            after = self.rules.apply(self.state, seat, move)
            self.tried = str(move)
            self.state = after if self._solved else self.state
        self.picks = picks

    def on_show(self, action: Action) -> None:
        self.shown = True

    def on_done(self, action: Action) -> Outcome:
        return self.back or Go("play", {"new": 1, "kind": self.kit.id})

    def frame(self) -> Frame:
        puzzle, over = self.puzzle, self._solved or self.shown
        view = self.rules.view(self.state, puzzle.seat)
        scene = Scene(puzzle.record.names, not over, self.picks)
        remark = self.tried and f"{self.tried} is not among the best. Try again."
        if over:
            best = max(puzzle.values, key=puzzle.values.__getitem__, default="")
            verdict = f"Yes, {self.tried}!" if self._solved else f"The best is {best}."
            remark = f"{verdict} {sentence(puzzle.reason)}"
        last = self.number == len(self.puzzles)
        onward = (
            button("Done", "done", look=".main" * over)
            if last
            else button(
                "Next", "number", self.number + 1, ".main" * over, data_focus=over, data_key="n"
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
                    bool(self.back) and not last and button("Stop", "done"),
                    button("Show the answer", "show", disabled=over),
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
                h("div", self.kit.board.draw(view, scene), data_id=self.number),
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
            select("Position", labels, str(self.number), data_change="number"),
            h("p", "Find the move that scores most on average. Any move close to the best counts."),
        ]

    def _values(self) -> Content:
        ranked = sorted(self.puzzle.values.items(), key=lambda item: -item[1])[:_VALUES_SHOWN]
        return table(
            ["Move", "Expected points"], ([move, f"{value:.2f}"] for move, value in ranked)
        )
