"""A record being studied: the place in it, who is watching, and saving what is added."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from typing import Any

from prophecies import catalog
from prophecies.api.game import Game, live_table, record_of
from prophecies.core.events import Notes, states_along
from prophecies.core.rules import Audience, Over, Viewer
from prophecies.core.words import parse_count
from prophecies.files import formats
from prophecies.kit.board import Scene
from prophecies.pages.framework.page import Page, Query
from prophecies.records import storage
from prophecies.records.reading import Reading
from prophecies.records.record import Branches, Record
from prophecies.tables.library import PLAYED, STUDIED, ChangedElsewhere, Saved
from prophecies.tables.replay_line import ReplayLine, step_at


def is_finished(record: Record) -> bool:
    rules = catalog.rules_for(record)
    return isinstance(rules.turn(states_along(rules, record.events)[-1]), Over)


def shareable(record: Record) -> Record:
    """Return a game that is being played here without what its people may not see yet."""
    people = record.people
    if not people or is_finished(record):
        return record
    viewer = people[0] if len(people) == 1 else Audience.PUBLIC
    conceal = catalog.kit_for(record.game).engine.conceal
    return replace(record, events=conceal(catalog.rules_for(record), record.events, viewer))


class Study:
    def __init__(self, reading: Reading, source: Query, saved: Saved | None = None) -> None:
        """`source` is the address that opens it again. With no `saved`, edits go to a copy."""
        self.record, self.slips, self.warnings = reading.record, reading.slips, reading.warnings
        self.source, self.is_copy = source, saved is None
        # The copy is named by the game's contents, so that every way back finds the same notes.
        self.saved = saved or Saved(
            f"{STUDIED}-{sha256(storage.dumps(self.record)).hexdigest()[:12]}.json"
        )
        if self.is_copy and self.saved.path.exists():
            self.record = formats.read(self.saved.read()).require_no_slips(self.saved.name)
        self.kit = catalog.kit_for(self.record.game)
        self.rules = catalog.rules_for(self.record)
        self.viewer: Viewer = Audience.ALL
        self._game: Game | None = None
        self.follow((), 1)
        if not isinstance(self.rules.turn(self.line.states[-1]), Over):
            self.seek(self.line.last)  # where it stops, at a slip or a bot's fault, is the point

    @classmethod
    def of_game(cls, game: Game) -> "Study":
        study = cls(Reading(record_of(game)), {})
        study._game = game
        study._share_notes()
        return study

    @property
    def game(self) -> Game:
        """The main line as a Game. The two share their notes."""
        self._game = self._game or Game(self.record)
        return self._game

    def _share_notes(self) -> None:
        if self._game and record_of(self._game) != self.record:
            with (live := live_table(self._game)).changing():
                live.table.adopt_notes(self.record)

    def follow_game(self) -> None:
        if self._game and (record := record_of(self._game)) != self.record:
            place, at_end = self.query, self.step == self.line.last and not self.branches
            self.record = record
            self.follow((), 1)
            self.restore({**place, "step": self.line.last} if at_end else place)

    @classmethod
    def of_saved(cls, saved: Saved) -> "Study":
        with formats.naming(saved.name):
            reading = formats.read(saved.read())
        under_way = saved.is_kind(PLAYED) and not is_finished(reading.record)
        if under_way:
            reading = replace(reading, record=shareable(reading.record))
        # Writing to any of these would lose something: hidden cards, or what follows a slip.
        keep_apart = under_way or reading.slips or saved.path.suffix != ".json"
        return cls(reading, {"game": saved.name}, None if keep_apart else saved)

    def follow(self, branches: Branches, step: int) -> None:
        self.branches = branches
        self.line = ReplayLine(self.kit, self.rules, self.record, self.record.line(branches))
        self.seek(step)

    def seek(self, step: int) -> None:
        self.step = min(max(step, 1), self.line.last)

    def stride(self, length: int, way: int = 1) -> None:
        self.seek(self.line.stop(self.step, length, way, self.viewer))

    def jump(self, key: int) -> None:
        keys = [self.line.moment(step, self.viewer).key for step in range(self.line.last + 1)]
        self.seek(step_at(keys, key))

    def watch_as(self, choice: str) -> None:
        seats: dict[str, Viewer] = {str(seat): seat for seat in range(len(self.record.players))}
        self.viewer = {**seats, Audience.PUBLIC.value: Audience.PUBLIC}.get(choice, Audience.ALL)
        if self.branches and not self.may_see_line(self.branches[0]):
            self.follow((), min(self.step, self.branches[0][0]))

    def may_see_line(self, fork: tuple[int, int]) -> bool:
        """A side line that another seat begins would show a card or a bid that is still secret."""
        step, choice = fork
        line = self.line.notes(step).lines[choice]
        first = next((event.seat for event in line if event.seat is not None), None)
        return self.viewer in (Audience.ALL, first)

    @property
    def viewer_name(self) -> str:
        return self.viewer.value if isinstance(self.viewer, Audience) else str(self.viewer)

    @property
    def view(self) -> Any:
        return self.line.view(self.step, self.viewer)

    @property
    def query(self) -> Query:
        forks = "-".join(f"{step}.{choice}" for step, choice in self.branches)
        viewer = "" if self.viewer is Audience.ALL else self.viewer_name
        return {**self.source, "line": forks, "step": self.step, "as": viewer}

    def restore(self, query: Query) -> None:
        """Undo `query`, as far as the record still allows."""
        step = parse_count(query.get("step"), self.step)
        for fork in filter(None, str(query.get("line", "")).split("-")):
            at, which = map(parse_count, fork.partition(".")[::2])
            after_last = not self.branches or at > self.branches[-1][0]
            if after_last and at <= self.line.last and which < len(self.line.notes(at).lines):
                self.follow((*self.branches, (at, which)), 1)
        self.seek(step)
        self.watch_as(str(query.get("as", "")))

    def annotate(self, edit: Callable[[Notes], Notes], step: int | None = None) -> None:
        at = self.step if step is None else step
        self.save(self.record.annotated(self.branches, at, edit), self.branches, self.step)

    def save(self, record: Record, branches: Branches, step: int) -> None:
        """Store an edited record, and go to a place in it."""
        saved = self.saved
        try:
            saved.write(storage.dumps(record))
        except ChangedElsewhere:
            place = self.query
            self.record = formats.read(saved.read()).require_no_slips(saved.name)
            self.follow((), 1)
            self.restore(place)
            self._share_notes()
            raise
        self.record, self.source = record, {"game": saved.name}
        self.follow(branches, step)
        self._share_notes()


class StudyPage(Page):
    """A page of the replay section that shows one game."""

    section = "replay"
    study: Study

    @property
    def game(self) -> Game:
        return self.study.game

    def follow(self) -> None:
        self.study.follow_game()

    def about(self) -> str:
        label = self.kit.board.moment(self.study.view).label
        return f"Replay of {', '.join(self.study.record.names)}: {label}."

    def picture(self) -> str:
        return self.kit.board.picture(self.study.view, Scene(self.study.record.names))
