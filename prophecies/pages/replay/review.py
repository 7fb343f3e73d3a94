"""The coach's review within the replay page."""

from typing import Any

from prophecies.api import reviews
from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message
from prophecies.core.rules import Audience, Seat
from prophecies.drawing.html import Content, h
from prophecies.drawing.layout import panel, stage
from prophecies.drawing.theme import player
from prophecies.kit.board import Scene
from prophecies.kit.coach import Report, ReviewedMove, failure_words
from prophecies.pages.context import Context
from prophecies.pages.framework.controls import button
from prophecies.pages.framework.page import Frame, Page
from prophecies.pages.learn.puzzles import Puzzle, PuzzlePage
from prophecies.pages.play.comparing import Comparing
from prophecies.pages.replay.study import Study, StudyPage
from prophecies.tables.jobs import POLL_MS, BackgroundJob, InSteps


class Reviewing:
    """Asks for reviews, saves them in the record, and turns their decisions into puzzles."""

    def __init__(self, study: Study, page: Page, context: Context) -> None:
        self.study, self._page, self._context = study, page, context
        self._job: BackgroundJob[dict[str, object]] = BackgroundJob(context.workers)
        self.seat: Seat | None = None  # whose review is under way

    def review(self, seat: Seat) -> None:
        self.seat = seat
        self._job.ask(seat, InSteps(reviews.review_in_steps), self.study.record, seat)

    def collect(self) -> None:
        study, seat = self.study, self.seat
        if seat is not None and self._job.ready(seat):
            self.seat = None
            try:
                found = self._job.answer()
            except Exception as error:
                raise PropheciesError(failure_words(error)) from error
            finally:
                self._job.drop()
            with study.editing():
                record = reviews.with_review(study.record, seat, found)
                study.save(record, study.branches, study.step)
            study.watch_as(str(seat))

    def _reports(self) -> dict[Seat, Report[Any]]:
        return {report.seat: report for report in self.study.line.reports(self.study.viewer)}

    def mistakes(self, seat: Seat, number: int = 1) -> Page:
        """An address can ask for mistakes that are gone, and then gets the game."""
        study, report = self.study, self._reports().get(seat)
        if not (report and report.mistakes):
            return self._page
        puzzles = [Puzzle.from_review(study.record, seat, move) for move in report.mistakes]
        query = {**study.query, "retry": seat}
        return PuzzlePage(study.kit, puzzles, number, self._context, self._page, query)

    def compare_moves(self) -> Page:
        study = self.study
        seat, reviewed = study.line.reviewed(study.step, study.viewer)[0]
        return ComparePage(study, seat, reviewed, self._page, self._context)

    def save_puzzle(self) -> None:
        study = self.study
        reviewed = study.line.reviewed(study.step, study.viewer)[0]
        if Puzzle.from_review(study.record, *reviewed).save(study.library):
            self._page.notice = Message("Saved. It comes last among the puzzles, under Learn.")
        else:
            self._page.notice = Message("This position is among the puzzles already, under Learn.")

    def draw(self) -> Content:
        study, names = self.study, self.study.record.names
        if not study.kit.coach or study.branches or study.viewer is Audience.PUBLIC:
            return None
        if self.seat is not None:
            wait = study.kit.coach.waiting_words(
                Message("Reviewing {name}…", name=names[self.seat])
            )
            return panel(Message("Coach"), h("p", wait, role="status"))
        reports = self._reports()
        seats = [seat for seat in range(len(names)) if study.viewer in (seat, Audience.ALL)]
        ask = [
            button(
                player(seat, names),
                self.review,
                seat,
                aria_label=Message("Review {name}", name=names[seat]),
            )
            for seat in seats
            if seat not in reports or reports[seat].steps < study.line.last
        ]
        learn = [
            button(
                Message("Learn from your mistakes")
                if len(seats) == 1
                else Message("Retry {name}’s mistakes", name=names[seat]),
                self.mistakes,
                seat,
                look=".main",
            )
            for seat, report in reports.items()
            if report.mistakes
        ]
        unshown = study.line.unshown_reviews(study.viewer)
        return bool(ask or learn) and panel(
            Message("Coach"),
            (h("p.pp-alert.caution.pp-small", words) for words in unshown),
            learn,
            bool(ask)
            and h(
                "div.pp-row.pp-small",
                Message.within("before buttons with the players to review", "Review"),
                ask,
            ),
        )


class ComparePage(StudyPage):
    """A reviewed decision, as its player saw it, with any two of its moves side by side."""

    def __init__(
        self, study: Study, seat: Seat, reviewed: ReviewedMove, back: Page, context: Context
    ) -> None:
        self.study, self.kit, self._reviewed, self._back = study, study.kit, reviewed, back
        self._view, self._names = study.line.view(reviewed.step, seat), study.record.names
        self._name = self._names[seat]
        self._coach = reviews.coach_of(study.record)
        self._comparing = Comparing(self._coach, context.workers)
        played = reviewed.played.move
        other = next(each.move for each in reviewed.moves if each.move != played)
        self._comparing.compare(played, other)

    def done(self) -> Page:
        return self._back

    def frame(self) -> Frame:
        comparing, reviewed, view = self._comparing, self._reviewed, self._view
        comparing.follow(None, view, self._names)
        # Before drawing, or an answer that came in between would never be fetched.
        tick = (POLL_MS, -1) if comparing.is_thinking else None
        played = self._coach.say_move(reviewed.played.move)
        prompt = Message("{name} chose {played}.", name=self._name, played=played)
        asked = h(
            "div.pp-hints", comparing.draw(reviewed.moves, reviewed.played.move), comparing.picture
        )
        back = button(Message("Back to the game"), self.done, look=".main", data_key="Escape")
        side = [h("div.pp-verdict", back), panel(Message("Compare moves"), asked)]
        heading = [h("b", reviewed.label), h("span", prompt)]
        body = stage(
            heading, self.kit.board.draw(view, Scene(self._names)), side, look=".comparing"
        )
        return Frame(body, self.study.query, spoken=str(prompt), tick=tick)
