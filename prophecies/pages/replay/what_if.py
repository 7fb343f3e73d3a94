"""Trying another move from any step. The moves are saved as a side line as they are made."""

from concurrent.futures import Executor
from dataclasses import replace
from random import Random
from typing import Any

from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message, Words, paragraph
from prophecies.core.rules import Audience, Seat, Waiting
from prophecies.drawing.html import h
from prophecies.drawing.layout import GUESSED, panel, stage
from prophecies.kit.parts import chart_data
from prophecies.pages.framework.controls import Action, button, on_signal, picking
from prophecies.pages.framework.page import Frame, Page
from prophecies.pages.replay.study import TRIED_AS, Study, StudyPage
from prophecies.records.limits import MAX_SIDE_LINE_DEPTH
from prophecies.records.notes import is_earlier, marked
from prophecies.tables.picker import Picker
from prophecies.tables.runner import Pace, Runner
from prophecies.tables.table import Table

_PACE = Pace(0.6, 0.6, 0.6)
_KEPT = Message("It is all kept as a side line, and the game itself stays as it was.")


class WhatIfPage(StudyPage):
    def __init__(self, study: Study, back: Page, workers: Executor) -> None:
        self.study, self.kit, self.back = study, study.kit, back
        self.names = study.record.names
        rules, rng = study.rules, Random()
        study.follow(tuple(fork for fork in study.branches if fork[0] < study.step), study.step)
        line = study.line
        # A deal or a throw of the dice is no choice, so the line begins after it.
        later = range(study.step, line.last)
        step = next((n for n in later if line.events[n].seat is not None), line.last)
        if not isinstance(rules.turn(line.states[step]), Waiting):
            raise PropheciesError(
                Message("No choice follows this step. Step back to a player's turn.")
            )
        study.seek(step)
        # At the end of a side line, play carries that line on.
        self._forked = bool(study.branches) and step == line.last
        self._forked = self._forked and not is_earlier(line.events[study.branches[-1][0] :])
        self._kept = step  # the table's events that the study has
        self._note_place()
        if not self._forked and len(study.branches) >= MAX_SIDE_LINE_DEPTH:
            raise PropheciesError(
                Message("Side lines can be nested {most} deep at most.", most=MAX_SIDE_LINE_DEPTH)
            )
        bots = dict.fromkeys(range(len(self.names)), self.kit.bots.by_name[self.kit.bots.default])
        bots |= self.kit.seated_bots(study.record)
        self.table = Table(rules, replace(study.record, events=line.events[:step]), bots, rng)
        if (filled := rules.fill_gaps(line.states[step:], rng)) is not None:
            self.table.submit(None, filled)
        self.start = self.table.steps
        # Moves made at the same time as the changed one, such as other bids, stay as they were.
        together = line.events[step : step + len(self.table.awaited)]
        self.together = [event for event in together if event.seat in self.table.awaited]
        self.seat = None if isinstance(study.viewer, Audience) else study.viewer
        self.picker = Picker(self.kit, rules, self.names)
        self._runner = Runner(self.kit, self.table, moves_for_people=False)
        self._workers = workers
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

    def _note_place(self) -> None:
        study = self.study
        self._place = study.branches, study.line.events[: study.step]

    def _keep(self) -> None:
        study, new = self.study, self.table.record.events[self._kept :]
        with study.editing():
            branches, moves = self._place
            # Another tab or a notebook's cell may have changed the game or moved the replay.
            way = study.record.way_to(moves, branches)
            if way is None:
                raise PropheciesError(
                    Message("The game has changed, so this line is not kept any further.")
                )
            study.follow(tuple(fork for fork in way if fork[0] < len(moves)), len(moves))
            branches, events = study.branches, study.line.events
            if not (self._forked and branches and len(events) == len(moves)):
                branches = (*branches, (study.step, len(study.line.notes(study.step).lines)))
                events = events[: study.step]
                if study.viewer is not Audience.ALL:
                    new = marked(new, TRIED_AS, study.viewer_name)
            events += new
            study.save(study.record.with_line(branches, events), branches, len(events))
        self._forked, self._kept = True, self.table.steps
        self._note_place()

    def pick(self, picked: str) -> None:
        seat, table = self._by_hand(), self.table
        if seat is not None and (made := self.picker.pick(table.state, seat, picked)):
            first = table.steps == self.start
            table.submit(seat, made.move)
            for event in self.together if first else ():
                if event.seat != seat:
                    table.submit(event.seat, table.rules.parse(event.move))
            self.picked += 1
            self._keep()

    def trail(self) -> list[Action]:
        return [Action("what_if"), *picking(self.picker.taps)] if self.picker.picks else []

    def toggle_bots(self) -> None:
        self.bots_on, self.picker.picks = not self.bots_on, ()
        if self.bots_on:
            self.resume(self.table.steps)

    def tick(self, number: int) -> None:
        if self._by_hand() is None:
            self._runner.on_tick(number, self.study.viewer, self._move_for)

    def resume(self, steps: int) -> None:
        self._runner.go_on(steps, self._move_for)

    def _move_for(self, seat: Seat | None, move: Any) -> None:
        self.table.submit(seat, move)
        self._keep()
        if self.kit.board.recap(self.table.look(Audience.PUBLIC), self.names):
            self.bots_on = False

    def done(self) -> Page:
        return self.back

    def frame(self) -> Frame:
        kit, table, seat = self.kit, self.table, self._by_hand()
        view = table.look(self.study.viewer if seat is None else seat)
        recap = kit.board.recap(view, self.names)
        dock = recap and recap.drawn(
            recap.resume and button(recap.resume, self.resume, table.steps, look=".main")
        )
        scene = self.picker.scene(seat is not None, dock)
        prompt: Words = kit.board.prompt(view, scene)
        if seat is not None:
            prompt = Message("{name}. {prompt}", name=self.names[seat], prompt=prompt)
        how = (
            Message("Move for each player in turn, or let the bots play on.")
            if self.seat is None
            else Message(
                "You move for {name}, and bots for the others.", name=self.names[self.seat]
            )
        )
        words = Message("Stop the bots") if self.bots_on else Message("Bots play on")
        bots = button(words, self.toggle_bots, disabled=table.finished)
        done = button(Message("Done"), self.done, look=".main", data_key="Escape")
        side = [
            panel(
                Message("What if…"),
                kit.engine.is_filled_in(view) and h("p.pp-guessed", GUESSED),
                h("p", paragraph(how, _KEPT)),
            ),
            h("div.pp-verdict", h("div.pp-tools", bots, done)),
            kit.stats.charts[0].panel(),
        ]
        board = on_signal(kit.board.draw(view, scene), "pick", self.pick)
        tick = self._runner.tick(self.study.viewer, _PACE, self._workers) if seat is None else None
        return Frame(
            stage([h("b", Message("What if")), h("strong", prompt)], board, side),
            self.study.query,
            spoken=prompt,
            tick=tick,
            charts=chart_data(kit.stats.charts[:1], view, self.names),
        )
