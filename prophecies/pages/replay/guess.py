"""Guess the move: a replay that stops at one seat's real choices. Guesses go into the record."""

from dataclasses import replace

from prophecies.core.events import Notes
from prophecies.core.rules import Audience, Seat
from prophecies.drawing.html import Content, Html, button, h
from prophecies.drawing.layout import comment_box, panel, stage
from prophecies.drawing.theme import player
from prophecies.kit.board import Picks, Scene
from prophecies.pages.framework.page import Action, Frame, Page
from prophecies.pages.replay.study import Study

# The annotation on an event that holds the user's guess at its move.
TOPIC = "guess"


def guess_remarks(study: Study) -> list[str]:
    """Recall the guess at the move just made, to a viewer who could see that seat's hand."""
    guess = study.course.notes(study.step).annotations.get(TOPIC)
    if not study.step or not isinstance(guess, str):
        return []
    event = study.course.events[study.step - 1]
    if event.seat is None or study.viewer not in (Audience.ALL, event.seat):
        return []
    said = study.course.said(study.step - 1, event.seat, guess)
    return ["You guessed this move." if guess == event.move else f"Your guess here was {said}."]


class GuessPage(Page):
    section = "replay"

    def __init__(self, study: Study, back: Page) -> None:
        self.study, self.kit, self.back = study, study.kit, back
        self.names = study.record.names
        self.seat: Seat | None = None
        self.picks: Picks = ()
        self.answers: list[bool] = []
        self.verdict = ""  # on the move just guessed
        self.over = False
        if not isinstance(study.viewer, Audience):
            self._begin(study.viewer)

    @property
    def token(self) -> str:
        return f"{self.seat} {self.study.step} {bool(self.verdict)}"

    def _begin(self, seat: Seat) -> None:
        self.seat = seat
        self.study.watch_as(str(seat))
        if self.study.step == self.study.course.last:
            self.study.seek(1)
        self._to_next_choice()

    def _to_next_choice(self) -> None:
        """A forced move is no choice."""
        study, self.verdict = self.study, ""
        course = study.course
        for step in range(study.step, course.last):
            if (
                course.events[step].seat == self.seat
                and len(study.rules.moves(course.view(step, study.viewer))) > 1
            ):
                study.seek(step)
                return
        study.seek(course.last)
        self.over = True

    def on_seat(self, action: Action) -> None:
        if action.number < len(self.names):
            self._begin(action.number)

    def on_pick(self, action: Action) -> None:
        study = self.study
        if self.seat is None or self.verdict or self.over:
            return
        picks, move = self.kit.board.choose(study.view, self.picks, action.arg)
        if move is not None:
            study.rules.apply(study.course.states[study.step], self.seat, move)  # or say why not
            real = study.course.events[study.step].move

            def noted(notes: Notes) -> Notes:
                return replace(notes, annotations={**notes.annotations, TOPIC: str(move)})

            study.annotate(noted, study.step + 1)
            study.seek(study.step + 1)
            self.answers.append(move == study.rules.parse(real))
            name = self.names[self.seat]
            mine, real = (
                study.course.said(study.step - 1, self.seat, m) for m in (str(move), real)
            )
            self.verdict = (
                f"Yes: {name} chose {real}."
                if self.answers[-1]
                else f"You chose {mine}, and {name} chose {real}."
            )
        self.picks = picks

    def on_next(self, action: Action) -> None:
        self._to_next_choice()

    def on_done(self, action: Action) -> Page:
        return self.back

    def frame(self) -> Frame:
        study, kit = self.study, self.kit
        view = study.course.view(study.step, Audience.PUBLIC if self.seat is None else self.seat)
        asking = self.seat is not None and not self.verdict and not self.over
        scene = Scene(self.names, asking, self.picks, self._seats() if self.seat is None else None)
        prompt = self.verdict or kit.board.prompt(view, scene)
        score = f"{sum(self.answers)} of {len(self.answers)} the same as in the game."
        remark: Content = None
        if self.verdict:
            remark = h("p.right" if self.answers[-1] else "p", self.verdict)
        elif self.over:
            remark = h("p", f"No more choices. {score}")
        side = [
            panel(
                "Guess the move",
                h("p", score if self.answers else "Make the move that you think was really made."),
                bool(self.verdict) and comment_box(study.course.notes(study.step).comment),
            ),
            h(
                "div.pp-verdict",
                remark,
                h(
                    "div.pp-row",
                    button("Done", "done", look=".main" * self.over, data_key="Escape"),
                    bool(self.verdict)
                    and button("Next choice", "next", look=".main", data_focus=True, data_key="n"),
                ),
            ),
        ]
        heading = [h("b", kit.board.moment(view).label), h("strong", prompt)]
        return Frame(stage(heading, kit.board.draw(view, scene), side), study.query, spoken=prompt)

    def _seats(self) -> Html:
        seats = (
            button(player(seat, self.names), "seat", seat, ".big")
            for seat in range(len(self.names))
        )
        return h(
            "div.pp-cover", h("h2", "Whose moves will you guess?"), h("div.pp-row.centre", seats)
        )
