"""A record being studied: the place in it, who is watching, and saving what is added."""

from collections.abc import Callable
from typing import Any

from prophecies import catalog
from prophecies.api.game import Game, record_of, runner_of
from prophecies.core.events import Line, Notes
from prophecies.core.rules import Audience, Over, Viewer
from prophecies.core.words import parse_count
from prophecies.files import old_copies, own_games
from prophecies.files.saved_game import SavedGame, with_changes
from prophecies.kit.board import Scene
from prophecies.pages.framework.page import Page, Query
from prophecies.pages.game_file import GameFile
from prophecies.records import storage
from prophecies.records.reading import Reading
from prophecies.records.record import Branches, Record, bare
from prophecies.tables.note_changes import changes, is_earlier
from prophecies.tables.replay_line import ReplayLine, step_at

TRIED_AS = "tried_as"  # on the first event of a side line: who was watched when it was tried


class Study:
    def __init__(
        self, reading: Reading, source: Query, saved: SavedGame | GameFile | None = None
    ) -> None:
        """`source` may name a sample. Any other game with no `saved` is kept at its first note."""
        if saved is None and "sample" in source:
            old_copies.owners()
            saved = SavedGame.of_sample(str(source["sample"]))
            reading = saved.read()
        self.record, self.slips, self.warnings = reading.record, reading.slips, reading.warnings
        self.saved = saved
        self.kit = catalog.kit_for(self.record.game)
        self.rules = catalog.rules_for(self.record)
        self.viewer: Viewer = Audience.ALL
        self._game: Game | None = None
        self.follow((), 1)
        if not isinstance(self.rules.turn(self.line.states[-1]), Over):
            self.seek(self.line.last)  # where it stops, at a slip or a bot's fault, is the point

    @classmethod
    def of_saved(cls, saved: SavedGame) -> "Study":
        return cls(saved.read(), {}, saved)

    @classmethod
    def of_game(cls, game: Game) -> "Study":
        study = cls(Reading(record_of(game)), {}, GameFile.of(game))
        study._game = game
        return study

    @property
    def source(self) -> Query:
        """The address that opens it again."""
        return self.saved.source if self.saved else {}

    @property
    def title(self) -> str:
        label = self.saved.file.label if self.saved else ""
        return self.record.title or label or ", ".join(self.record.names)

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
        if self._game and (record := record_of(self._game)) != self.record:
            if bare(record.events) != bare(self.record.events):
                self.saved = GameFile.of(self._game)  # a cell has played on, in a game of its own
            place, at_end = self.query, self.step == self.line.last and not self.branches
            self.record = record
            self.follow((), 1)
            self.restore({**place, "step": self.line.last} if at_end else place)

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
        forks = "-".join(f"{step}.{choice}" for step, choice in self.branches)
        viewer = "" if self.viewer is Audience.ALL else self.viewer_name
        mark = _mark(self.line.events[self.branches[-1][0] :]) if self.branches else ""
        return {**self.source, "line": forks, "of": mark, "step": self.step, "as": viewer}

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

    def annotate(self, edit: Callable[[Notes], Notes], step: int | None = None) -> None:
        at = self.step if step is None else step
        self.save(self.record.annotated(self.branches, at, edit), self.branches, self.step)

    def save(self, record: Record, branches: Branches, step: int) -> None:
        """Store edited notes beside whatever another tab has saved, and go to a place in them."""
        if self.saved is None:
            kept = own_games.keep("", ".json", storage.dumps(self.record))
            self.saved = SavedGame(kept.game.name)  # unread, since it may have notes that we lack
        if isinstance(self.saved, SavedGame):
            self.saved.bring_back()
        if self.saved.is_stale:
            latest = self.saved.read()
            edited, record = record, with_changes(latest.record, changes(self.record, record))
            self.slips, self.warnings = latest.slips, latest.warnings
            branches, step = _found_again(edited, branches, step, record)
        self.saved.save(record)
        self.record = record
        self.follow(branches, step)
        self._share_notes()


def _mark(line: Line) -> str:
    """Tell a side line by its first move, since its place changes and its end may grow."""
    first = next((n for n, event in enumerate(line, 1) if event.seat is not None), 1)
    return storage.digest(bare(line[:first]))[:4]


def _way_to(record: Record, asked: Branches, mark: str) -> Branches | None:
    """Find an address's side line. If the game has changed, it hangs on the game as it was."""
    ways = [
        way
        for way, line in record.side_lines()
        if way[-1][0] == asked[-1][0] and mark in ("", _mark(line))
    ]
    if not mark:  # the first release's addresses have only the place
        earlier = {way for way, line in record.side_lines() if is_earlier(line)}
        ways = [way for way in ways if asked in (way, way[1:] if way[:1] in earlier else way)]
    return min(ways, key=lambda way: (way != asked, way[-1] != asked[-1]), default=None)


def _found_again(old: Record, branches: Branches, step: int, new: Record) -> tuple[Branches, int]:
    """Find a place in a side line, once other lines may stand before it."""
    if not branches:
        return (), step
    fork = branches[-1][0]
    moves = bare(old.line(branches)[fork:])
    ways = [way for way, line in new.side_lines() if bare(line) == moves]
    if not ways:
        return (), branches[0][0]
    way = min(ways, key=lambda way: abs(way[-1][0] - fork))
    return way, step - fork + way[-1][0]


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
