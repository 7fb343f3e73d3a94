"""A record being studied: the place in it, who is watching, and saving what is added."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from typing import Any

from prophecies import catalog
from prophecies.api.game import Game, record_of, runner_of
from prophecies.core.errors import PropheciesError
from prophecies.core.events import Line, Notes
from prophecies.core.messages import Message, Words, series
from prophecies.core.rules import Audience, Over, Viewer
from prophecies.core.words import parse_count
from prophecies.files.moving_notes import matching_steps, with_notes_of
from prophecies.kit.board import Scene
from prophecies.library.game_file import GameFile
from prophecies.library.games import Library
from prophecies.library.importing import NotesOnFile
from prophecies.library.saved import SavedGame, title_of
from prophecies.pages.framework.page import Page, Query
from prophecies.records.notes import is_earlier
from prophecies.records.reading import Reading
from prophecies.records.record import Branches, Record, bare
from prophecies.tables.replay_line import ReplayLine, step_at

TRIED_AS = "tried_as"  # on the first event of a side line: who was watched when it was tried


class Study:
    def __init__(self, library: Library, keeper: SavedGame | GameFile | NotesOnFile) -> None:
        self.library, self._keeper = library, keeper
        self.record = self._latest().record
        self.kit = catalog.kit_for(self.record.game)
        self.rules = catalog.rules_for(self.record)
        self.viewer: Viewer = Audience.ALL
        self.origin: Query = {}  # the address of a game that is not saved yet
        self._game: Game | None = None
        self.follow((), 1)
        if not isinstance(self.rules.turn(self.line.states[-1]), Over):
            self.seek(self.line.last)  # where it stops, at a slip or a bot's fault, is the point

    def _latest(self) -> Reading:
        reading = self._keeper.read()
        self.slips, self.warnings, self.written = reading.slips, reading.warnings, reading.written
        self.under_way = isinstance(self._keeper, SavedGame) and self._keeper.under_way
        return reading

    @classmethod
    def of_game(cls, library: Library, game: Game) -> "Study":
        study = cls(library, GameFile.of(library, runner_of(game)))
        study._game = game
        return study

    @property
    def saved(self) -> SavedGame | None:
        """A notebook's game or file is saved at its first note."""
        return self._keeper if isinstance(self._keeper, SavedGame) else self._keeper.saved

    @property
    def source(self) -> Query:
        """The address that opens it again."""
        return self.saved.source if self.saved else self.origin

    @property
    def title(self) -> Words:
        return title_of(self.record)

    @property
    def game(self) -> Game:
        """The main line as a Game. The two share their notes."""
        self._game = self._game or Game(self.record)
        return self._game

    def _share_notes(self) -> None:
        if self._game and bare(record_of(self._game).events) != bare(self.record.events):
            self._game = None  # another tab has changed the moves
        if self._game and record_of(self._game) != self.record:
            with (runner := runner_of(self._game)).changing():
                runner.table.adopt_notes(self.record)

    def follow_game(self) -> None:
        if not self._game or (record := record_of(self._game)) == self.record:
            return
        if bare(record.events) != bare(self.record.events):  # a cell has played on
            self._keeper = GameFile.of(self.library, runner_of(self._game))
        if isinstance(self._keeper, GameFile):
            at_end = self.step == self.line.last and not self.branches
            if self._keeper.saved:
                self._keeper.follow()
            self._catch_up(self._keeper.read().record)
            self.seek(self.line.last if at_end else self.step)
            return
        before = self.record
        with self.editing():  # a cell has made a note
            is_latest = self.record == before
            record = record if is_latest else with_notes_of(self.record, self.record, record)
            self.save(record, self.branches, self.step)

    def follow(self, branches: Branches, step: int) -> None:
        self.branches = branches
        self.line = ReplayLine(self.kit, self.rules, self.record, self.record.line(branches))
        self.seek(step)

    def seek(self, step: int) -> None:
        self.step = min(max(step, 1), self.line.last)

    def jump(self, key: int) -> None:
        keys = [self.line.moment(step, self.viewer).key for step in range(self.line.last + 1)]
        self.seek(step_at(keys, key))

    def watch_as(self, choice: str) -> None:
        seats: dict[str, Viewer] = {str(seat): seat for seat in range(len(self.record.players))}
        self.viewer = {**seats, Audience.PUBLIC.value: Audience.PUBLIC}.get(choice, Audience.ALL)
        if self.branches and not self.may_see_line(self.branches[0]):
            self.follow((), min(self.step, self.branches[0][0]))

    def may_see_line(self, fork: tuple[int, int]) -> bool:
        """A side line that another seat begins would show a card or a bid that is still secret.

        Whoever tried the line has seen it, and an earlier line is the game as it was.
        """
        step, choice = fork
        line = self.line.notes(step).lines[choice]
        first = next((event.seat for event in line if event.seat is not None), None)
        tried_it = line[0].notes.annotations.get(TRIED_AS) == self.viewer_name
        return self.viewer in (Audience.ALL, first) or tried_it or is_earlier(line)

    @property
    def viewer_name(self) -> str:
        return self.viewer.value if isinstance(self.viewer, Audience) else str(self.viewer)

    @property
    def view(self) -> Any:
        return self.line.view(self.step, self.viewer)

    @property
    def query(self) -> Query:
        return {**self.source, **self.place}

    @property
    def place(self) -> Query:
        forks = "-".join(f"{step}.{choice}" for step, choice in self.branches)
        viewer = "" if self.viewer is Audience.ALL else self.viewer_name
        mark = _mark(self.line.events[self.branches[-1][0] :]) if self.branches else ""
        return {"line": forks, "of": mark, "step": self.step, "as": viewer}

    def restore(self, query: Query) -> bool:
        """Undo `query`, as far as the record still allows. Return False if its line is gone."""
        step, way = parse_count(query.get("step"), self.step), None
        forks = (fork.partition(".") for fork in str(query.get("line", "")).split("-") if fork)
        if asked := tuple((parse_count(at), parse_count(which)) for at, _, which in forks):
            way = _way_to(self.record, asked, str(query.get("of", "")))
            self.follow(way or (), step if way else asked[0][0])
        else:
            self.seek(step)
        self.watch_as(str(query.get("as", "")))
        return bool(way) or not asked

    def _catch_up(self, record: Record) -> None:
        """Go to the same moves in another state of the game, or else to where they were."""
        moves, step = self.line.events[: self.step], self.step
        if (way := record.way_to(moves, self.branches)) is None and self.branches:
            step = self.branches[0][0]
        elif way is None:
            step = matching_steps(record, moves, is_corrected=True).get(step, step)
        self.record, self.rules = record, catalog.rules_for(record)
        self.follow(way or (), step)

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Change `record` and `save` it within this. It is the latest, and other tabs wait."""
        with self._keeper.editing():
            if (record := self._latest().record) != self.record:
                self._catch_up(record)
            yield

    def save(self, record: Record, branches: Branches, step: int) -> None:
        """Store edited notes, and go to a place in them."""
        self._keeper.save(record)
        self.record = record
        self.follow(branches, step)
        if (kept := self._keeper.read().record) != record:  # a Game's file had notes already
            self._catch_up(kept)
        self._share_notes()

    def annotate(self, edit: Callable[[Notes], Notes], step: int | None = None) -> None:
        """Edit the notes at a step of this line. If its move is gone, they show it as it was."""
        seen, branches, at = self.record, self.branches, self.step if step is None else step
        moves = self.line.events[:at]
        with self.editing():
            if (way := self.record.way_to(moves, branches)) is not None:
                record = self.record.annotated(way, at, edit)
            else:
                alone = replace(seen, events=bare(moves), notes=Notes()).annotated((), at, edit)
                record = with_notes_of(self.record, self.record, alone, is_corrected=True)
            self.save(record, self.branches, self.step)


def _mark(line: Line) -> str:
    """Tell a side line by its first move, since its place changes and its end may grow."""
    first = next((n for n, event in enumerate(line, 1) if event.seat is not None), 1)
    moves = [{"move": event.move, "seat": event.seat} for event in line[:first]]
    return sha256(json.dumps(moves).encode()).hexdigest()[:4]


def _way_to(record: Record, asked: Branches, mark: str) -> Branches | None:
    """Find an address's side line. If the game has changed, it hangs on the game as it was."""
    ways = [
        way
        for way, line in record.side_lines()
        if (way[-1][0] == asked[-1][0] and mark == _mark(line)) or (not mark and way == asked)
    ]
    return min(ways, key=lambda way: (way != asked, way[-1] != asked[-1]), default=None)


class StudyPage(Page):
    """A page of the replay section that shows one game."""

    section = "replay"
    study: Study

    @property
    def game(self) -> Game:
        return self.study.game

    def kept_as(self) -> tuple[str, str]:
        """These pages share an address, which opens the replay. Their trails go on from there."""
        return f"replay {self.study.record.id}", ""

    def follow(self) -> None:
        try:
            self.study.follow_game()
        except PropheciesError as error:
            self.notice = error.words

    def about(self) -> Words:
        label = self.study.kit.board.moment(self.study.view).label
        names = series(self.study.record.names)
        return Message("Replay of {names}: {moment}.", names=names, moment=label)

    def picture(self) -> str:
        return self.study.kit.board.picture(self.study.view, Scene(self.study.record.names))
