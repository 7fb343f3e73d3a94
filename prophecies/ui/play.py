"""A game at one screen, against bots or passing the device."""

from collections.abc import Callable
from itertools import pairwise
from random import Random

from prophecies import catalog, files
from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.rules import Audience, Seat, Viewer
from prophecies.drawing.html import Content, Html, button, h
from prophecies.drawing.kit import Draft, Recap, Scene
from prophecies.drawing.layout import chart_data, chart_panel, panel, select, stage
from prophecies.records import storage
from prophecies.tables.library import PLAYED, Saved
from prophecies.tables.table import Table
from prophecies.ui.learn import QuizPage
from prophecies.ui.page import Action, Download, Frame, Go, Page, Query
from prophecies.ui.study import shareable

PAUSES_MS = {"slow": 1400, "normal": 800, "fast": 120}
_LOG_LENGTH = 7


class PlayPage(Page):
    section = "play"

    def __init__(self, saved: Saved, query: Query) -> None:
        if not saved.is_kind(PLAYED):
            raise RecordError("That game was not played here. Open it in Replay.")
        self.saved = saved
        self.pace = str(query["pace"]) if query.get("pace") in PAUSES_MS else "normal"
        self._load()
        if not self.table.steps:
            self._change(self.table.advance)

    def _load(self) -> None:
        with files.naming(self.saved.name):
            reading = files.read(self.saved.read())
        record = reading.whole(self.saved.name)
        self.kit = catalog.kit_for(record.game)
        self.names, self.people = record.names, record.people
        bots = self.kit.seated_bots(record)
        self.table = Table(catalog.rules_for(record), record, bots, Random())
        self.draft: Draft = ()
        self.holder: Seat | None = None  # who, of several people, has lifted the cover

    def _change(self, change: Callable[[], object]) -> None:
        """Change the game and save it. What cannot be saved did not happen."""
        change()
        try:
            self.saved.write(storage.dumps(self.table.record))
        except PropheciesError:
            self._load()
            raise

    @property
    def viewer(self) -> Viewer:
        if len(self.people) == 1:
            return self.people[0]
        if not self.people:
            return Audience.ALL
        return Audience.PUBLIC if self.holder is None else self.holder

    @property
    def token(self) -> str:
        # Counting only people's moves lets a person bid while the bots are still bidding.
        return f"{self.holder} {sum(map(self.table.moves_made, self.people))}"

    def _recap(self) -> Recap | None:
        return self.kit.recap(self.table.look(self.viewer), self.names)

    def on_pick(self, action: Action) -> None:
        seat = self.viewer
        if isinstance(seat, Audience) or seat not in self.table.awaited:
            return
        draft, move = self.kit.choose(self.table.look(seat), self.draft, action.arg)
        if move is not None:
            self._change(lambda: self.table.submit(seat, move))
            if seat not in self.table.awaited:
                self.holder = None
        self.draft = draft

    def on_tick(self, action: Action) -> None:
        if self._recap() or action.number != self.table.steps:
            return
        if forced := self._forced():
            self._change(lambda: self.table.submit(*forced))
        else:
            self.on_resume(action)

    def _forced(self) -> tuple[Seat, object] | None:
        """Return a person's step that has no choice and no secret, and so passes by itself."""
        seat = self._next_person()
        if seat is None:
            return None
        view = self.table.look(seat)
        move = self.kit.automatic(view, self.table.rules.moves(view))
        return None if move is None else (seat, move)

    def on_quiz(self, action: Action) -> Page | None:
        quiz = self.kit.quiz(self.table.look(self.viewer))
        return QuizPage(self, quiz, {"game": self.saved.name}) if quiz else None

    def on_resume(self, action: Action) -> None:
        if action.number == self.table.steps and self.table.can_advance:
            self._change(self.table.advance)

    def on_uncover(self, action: Action) -> None:
        if action.number == self._next_person():
            self.holder = action.number

    def on_take_back(self, action: Action) -> None:
        if self._can_take_back():
            self._change(self._take_back)
            self.draft = ()

    def _take_back(self) -> None:
        seat = self.people[0]
        self.table.take_back(seat)
        while self._forced() and self.table.moves_made(seat):  # it would only be made again
            self.table.take_back(seat)

    def on_pace(self, action: Action) -> None:
        self.pace = action.arg if action.arg in PAUSES_MS else self.pace

    def on_download(self, action: Action) -> Download:
        if not self.table.finished:
            self.notice = "The game is under way, so cards you have not seen are saved as unknown."
        return Download(self.saved.name, storage.dumps(shareable(self.table.record)))

    def on_replay(self, action: Action) -> Go:
        return Go("replay", {"game": self.saved.name})

    def _next_person(self) -> Seat | None:
        return next((seat for seat in self.table.awaited if seat in self.people), None)

    def _can_take_back(self) -> bool:
        alone = len(self.people) == 1
        return alone and not self.table.finished and self.table.moves_made(self.people[0]) > 0

    def frame(self) -> Frame:
        kit, table, viewer = self.kit, self.table, self.viewer
        view, recap = table.look(viewer), self._recap()
        active = viewer in table.awaited
        scene = Scene(self.names, active, self.draft, self._dock(recap))
        prompt, log = kit.prompt(view, scene), self._log()
        who = (
            active
            and len(self.people) > 1
            and isinstance(viewer, int)
            and f"{self.names[viewer]}. "
        )
        side = [
            chart_panel(kit.charts[0]),
            panel("", self._tools(), look=".pp-last"),
            panel(
                "What happened", h("ol.pp-log", (h("li", line) for line in log)), look=".pp-last"
            ),
        ]
        heading = [h("b", kit.moment(view).label), h("strong" if active else "span", who, prompt)]
        return Frame(
            stage(heading, kit.board(view, scene), side),
            {"game": self.saved.name, "pace": "" if self.pace == "normal" else self.pace},
            spoken=" ".join([*log[:1], prompt]),
            tick=(self._pause(view), table.steps)
            if (table.can_advance or self._forced()) and not recap
            else None,
            charts=chart_data(kit.charts[:1], view, self.names),
        )

    def _pause(self, view: object) -> int:
        """Be brisk while several decide at once, and linger where a longer stride ends."""
        pause = PAUSES_MS[self.pace]
        if len(self.table.awaited) > 1:
            return pause // 3
        return pause * 2 if self.kit.moment(view).stride else pause

    def _log(self) -> list[str]:
        steps = range(max(self.table.steps - _LOG_LENGTH, 0), self.table.steps + 1)
        views = [self.table.look(self.viewer, step) for step in steps]
        pauses = [n for n, view in enumerate(views[:-1]) if self.kit.recap(view, self.names)]
        views = views[max(pauses, default=0) :]  # an earlier round's cards would only confuse
        told = [line for pair in pairwise(views) for line in self.kit.news(*pair, self.names)]
        return told[::-1][:_LOG_LENGTH]

    def _dock(self, recap: Recap | None) -> Html | None:
        if recap:
            onward = (
                button(recap.resume, "resume", self.table.steps, ".main", data_focus=True)
                if recap.resume
                else h(
                    "div.pp-row",
                    button("Replay it", "replay", look=".main", data_focus=True),
                    bool(self.kit.quiz(self.table.look(self.viewer)))
                    and button("Take the quiz", "quiz"),
                    button("Play again", "go", "play?new=1"),
                )
            )
            return h("div.pp-recap", h("div.pp-row", h("h2", recap.title), onward), recap.body)
        if self.viewer is not Audience.PUBLIC:
            return None
        seat = self._next_person()
        if seat is None:
            return h("div.pp-cover", h("p", "Hands stay covered while the bots play."))
        name = self.names[seat]
        return h(
            "div.pp-cover",
            h("h2", f"Pass the device to {name}"),
            button(f"I am {name}: show my hand", "uncover", seat, ".main.big", data_focus=True),
        )

    def _tools(self) -> Content:
        paces = {pace: pace.title() for pace in PAUSES_MS}
        return [
            h(
                "div.pp-tools",
                len(self.people) == 1
                and button(
                    "Take back", "take_back", disabled=not self._can_take_back(), data_key="u"
                ),
                button("New game", "go", "play?new=1"),
                button("Download", "download"),
                button("Open in replay", "replay"),
            ),
            bool(self.table.bots)
            and h(
                "label.pp-field",
                "Bots' pace",
                select("Bots' pace", paces, self.pace, data_change="pace"),
            ),
        ]
