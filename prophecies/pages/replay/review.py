"""The coach's review within the replay page."""

from typing import Any

from prophecies.api import reviews
from prophecies.core.errors import PropheciesError
from prophecies.core.rules import Audience, Seat
from prophecies.drawing.html import Content, button, h
from prophecies.drawing.layout import panel
from prophecies.drawing.theme import player
from prophecies.kit.coach import Report
from prophecies.pages.learn.puzzles import Puzzle
from prophecies.pages.replay.study import Study
from prophecies.tables.jobs import BackgroundJob


class Reviewing:
    """Asks for reviews, saves them in the record, and turns their decisions into puzzles."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self.thought: BackgroundJob[dict[str, object]] = BackgroundJob()
        self.seat: Seat | None = None  # whose review is under way

    def start(self, seat: Seat) -> None:
        if seat < len(self.study.record.players):
            self.seat = seat
            self.thought.ask(seat, reviews.review, self.study.record, seat)

    def collect(self) -> None:
        study, seat = self.study, self.seat
        if seat is not None and self.thought.ready(seat):
            self.seat = None
            try:
                found = self.thought.answer()
            finally:
                self.thought.drop()
            study.save(reviews.with_review(study.record, seat, found), study.branches, study.step)
            study.watch_as(str(seat))

    def _reports(self) -> dict[Seat, Report[Any]]:
        found = self.study.course.reports(self.study.viewer)
        return {report.seat: report for report in found if isinstance(report, Report)}

    def mistakes(self, seat: Seat) -> list[Puzzle]:
        report = self._reports().get(seat)
        if not report or not report.mistakes:
            raise PropheciesError("There is no mistake to learn from.")
        return [Puzzle.from_verdict(self.study.record, seat, v) for v in report.mistakes]

    def puzzle_here(self) -> Puzzle | None:
        study = self.study
        for seat, verdict in study.course.reviewed(study.step, study.viewer):
            return Puzzle.from_verdict(study.record, seat, verdict)
        return None

    def controls(self) -> Content:
        study, names = self.study, self.study.record.names
        if not study.kit.coach or study.branches or study.viewer is Audience.PUBLIC:
            return None
        if self.seat is not None:
            wait = f"Reviewing {names[self.seat]}. The first time, this can take a minute."
            return panel("Coach", h("p", wait, role="status"))
        reports = self._reports()
        seats = [seat for seat in range(len(names)) if study.viewer in (seat, Audience.ALL)]
        ask = [
            button(player(seat, names), "review", seat, aria_label=f"Review {names[seat]}")
            for seat in seats
            if seat not in reports
        ]
        learn = [
            button(
                "Learn from your mistakes"
                if len(seats) == 1
                else f"Retry {names[seat]}’s mistakes",
                "mistakes",
                seat,
                ".main",
            )
            for seat, report in reports.items()
            if report.mistakes
        ]
        return bool(ask or learn) and panel(
            "Coach", learn, bool(ask) and h("div.pp-row.pp-small", "Review", ask)
        )
