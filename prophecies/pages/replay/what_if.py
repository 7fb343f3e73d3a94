"""Trying another move from any step. The moves are saved as a side line as they are made."""

from dataclasses import replace
from random import Random

from prophecies.core.errors import PropheciesError
from prophecies.core.rules import Audience, Seat, Waiting
from prophecies.drawing.html import button, h
from prophecies.drawing.layout import GUESSED, panel, stage
from prophecies.kit.board import Picks, Scene
from prophecies.kit.parts import chart_data
from prophecies.pages.framework.page import Action, Frame, Outcome, Page
from prophecies.pages.replay.study import Study
from prophecies.records.limits import MAX_SIDE_LINE_DEPTH
from prophecies.tables.library import ChangedElsewhere
from prophecies.tables.table import Table

_BOT_PAUSE_MS = 600


class WhatIfPage(Page):
    section = "replay"

    def __init__(self, study: Study, back: Page) -> None:
        self.study, self.kit, self.back = study, study.kit, back
        self.names = study.record.names
        rules, rng = study.rules, Random()
        study.follow(tuple(fork for fork in study.branches if fork[0] < study.step), study.step)
        course, step = study.course, study.step
        if not isinstance(rules.turn(course.states[step]), Waiting):
            raise PropheciesError("Nobody has a choice here. Step to a player's turn first.")
        # At the end of a side line, play carries that line on.
        self.line = study.branches
        if not study.branches or step < course.last:
            self.line = (*study.branches, (step, len(course.notes(step).lines)))
        if len(self.line) > MAX_SIDE_LINE_DEPTH:
            raise PropheciesError(f"Side lines can be nested {MAX_SIDE_LINE_DEPTH} deep at most.")
        bots = dict.fromkeys(range(len(self.names)), self.kit.bots.by_name[self.kit.bots.default])
        self.table = Table(rules, replace(study.record, events=course.events[:step]), bots, rng)
        if (guess := rules.fill_gaps(course.states[step:], rng)) is not None:
            self.table.submit(None, guess)
        self.start = self.table.steps
        # Moves made at the same time as the changed one, such as other bids, stay as they were.
        together = course.events[step : step + len(self.table.awaited)]
        self.together = [event for event in together if event.seat in self.table.awaited]
        self.seat = None if isinstance(study.viewer, Audience) else study.viewer
        self.picks: Picks = ()
        self.picked = 0
        self.bots_on = False

    @property
    def token(self) -> str:
        return str(self.picked)

    def _by_hand(self) -> Seat | None:
        """Return the seat that the user moves for now. Watching as one seat, bots play the rest."""
        awaited = () if self.bots_on else self.table.awaited
        if self.seat is not None:
            return self.seat if self.seat in awaited else None
        really_next = [event.seat for event in self.together if event.seat in awaited]
        return next(iter([*really_next, *awaited]), None)

    def _keep(self) -> None:
        events = self.table.record.events
        self.study.save(self.study.record.with_line(self.line, events), self.line, len(events))

    def on_pick(self, action: Action) -> None:
        seat = self._by_hand()
        if seat is None:
            return
        picks, move = self.kit.board.choose(self.table.look(seat), self.picks, action.arg)
        if move is not None:
            first = self.table.steps == self.start
            self.table.submit(seat, move)
            for event in self.together if first else ():
                if event.seat != seat:
                    self.table.submit(event.seat, self.study.rules.parse(event.move))
            self.picked += 1
            self._keep()
        self.picks = picks

    def on_bots(self, action: Action) -> None:
        self.bots_on = not self.bots_on
        self.picks = ()
        if self.bots_on:
            self._advance()

    def on_tick(self, action: Action) -> None:
        if action.number == self.table.steps and self._by_hand() is None:
            self._advance()

    def _advance(self) -> None:
        if self.table.advance():
            self._keep()
        if self.kit.board.recap(self.table.look(Audience.PUBLIC), self.names):
            self.bots_on = False

    def on_done(self, action: Action) -> Page:
        return self.back

    def handle(self, action: Action) -> Outcome:
        try:
            return super().handle(action)
        except ChangedElsewhere as error:
            self.back.notice = str(error)
            return self.back

    def frame(self) -> Frame:
        kit, table, seat = self.kit, self.table, self._by_hand()
        view = table.look(self.study.viewer if seat is None else seat)
        recap = kit.board.recap(view, self.names)
        dock = recap and recap.drawn(
            recap.resume and button(recap.resume, "tick", table.steps, ".main")
        )
        scene = Scene(self.names, seat is not None, self.picks, dock)
        prompt = f"{'' if seat is None else self.names[seat] + '. '}{kit.board.prompt(view, scene)}"
        how = (
            "Move for each player in turn, or let the bots play on."
            if self.seat is None
            else f"You move for {self.names[self.seat]}, and bots for the others."
        )
        side = [
            panel(
                "What if…",
                kit.engine.is_filled_in(view) and h("p.pp-guessed", GUESSED),
                h(
                    "p",
                    f"{how} It is all kept as a side line, and the game itself stays as it was.",
                ),
                h(
                    "div.pp-tools",
                    button(
                        "Stop the bots" if self.bots_on else "Bots play on",
                        "bots",
                        disabled=table.finished,
                    ),
                    button("Done", "done", look=".main", data_key="Escape"),
                ),
            ),
            kit.stats.charts[0].panel(),
        ]
        waiting = seat is None and not recap and table.can_advance
        return Frame(
            stage([h("b", "What if"), h("strong", prompt)], kit.board.draw(view, scene), side),
            self.study.query,
            spoken=prompt,
            tick=(_BOT_PAUSE_MS, table.steps) if waiting else None,
            charts=chart_data(kit.stats.charts[:1], view, self.names),
        )
