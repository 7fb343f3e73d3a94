"""Guess the move: a replay that stops at one seat's real choices. Guesses go into the record."""

from prophecies.core.messages import Message, paragraph
from prophecies.core.rules import Audience, Seat
from prophecies.drawing.html import Content, Html, flags, h
from prophecies.drawing.layout import comment_box, panel, stage
from prophecies.drawing.theme import player
from prophecies.kit.rated import RatedMove
from prophecies.pages.framework.controls import Action, button, on_signal, picking
from prophecies.pages.framework.page import Frame, Page
from prophecies.pages.replay.study import Study, StudyPage
from prophecies.records.notes import with_topic
from prophecies.tables.picker import Picker
from prophecies.tables.replay_line import ReplayLine

# The annotation on an event that holds the user's guess at its move.
TOPIC = "guess"


def _rated(line: ReplayLine, step: int, seat: Seat, guess: str) -> RatedMove[str]:
    """A guess is right if it is the move that was made after `step` events."""
    real = line.events[step].move
    is_right = guess == str(line.rules.parse(real))
    said = Message("You chose {guess}, and {name} chose {real}.")
    if is_right:
        said = Message("Yes: {name} chose {real}.")
    reason = said.filled(
        guess=line.said(step, seat, guess),
        name=line.record.names[seat],
        real=line.said(step, seat, real),
    )
    return RatedMove(guess, reason, is_right)


def guess_remarks(study: Study) -> list[Message]:
    """Recall the guess at the move just made, to a viewer who could see that seat's hand."""
    guess = study.line.notes(study.step).annotations.get(TOPIC)
    if not study.step or not isinstance(guess, str):
        return []
    event = study.line.events[study.step - 1]
    if event.seat is None or study.viewer not in (Audience.ALL, event.seat):
        return []
    if guess == event.move:
        return [Message("You guessed this move.")]
    said = study.line.said(study.step - 1, event.seat, guess)
    return [Message("Your guess here was {guess}.", guess=said)]


class GuessPage(StudyPage):
    def __init__(self, study: Study, back: Page) -> None:
        self.study, self.kit, self.back = study, study.kit, back
        self.names = study.record.names
        self.seat: Seat | None = None
        self.picker = Picker(self.kit, study.rules, self.names)
        self.guesses: list[RatedMove[str]] = []
        self.shown: RatedMove[str] | None = None  # the guess just made
        self.over = False
        if not isinstance(study.viewer, Audience):
            self.begin(study.viewer)

    @property
    def token(self) -> str:
        return f"{self.seat} {self.study.step} {bool(self.shown)}"

    def begin(self, seat: Seat) -> None:
        self.seat = seat
        self.study.watch_as(str(seat))
        if self.study.step == self.study.line.last:
            self.study.seek(1)
        self.next()

    def next(self) -> None:
        study, line, self.shown = self.study, self.study.line, None
        for step in range(study.step, line.last):
            seat = line.events[step].seat
            if seat is not None and seat == self.seat and line.has_choice(step, seat):
                study.seek(step)
                return
        study.seek(line.last)
        self.over = True

    def pick(self, picked: str) -> None:
        study, seat, step = self.study, self.seat, self.study.step
        if seat is None or self.shown or self.over:
            return
        if guess := self.picker.pick(study.line.states[step], seat, picked):
            move = str(guess.move)
            study.annotate(lambda notes: with_topic(notes, TOPIC, move), step + 1)
            study.seek(step + 1)
            self.shown = _rated(study.line, step, seat, move)
            self.guesses.append(self.shown)

    def trail(self) -> list[Action]:
        return [Action("guess"), *picking(self.picker.taps)] if self.picker.picks else []

    def done(self) -> Page:
        return self.back

    def frame(self) -> Frame:
        study, kit = self.study, self.kit
        view = study.line.view(study.step, Audience.PUBLIC if self.seat is None else self.seat)
        asking = self.seat is not None and not self.shown and not self.over
        scene = self.picker.scene(asking, self._seats() if self.seat is None else None)
        prompt = str(self.shown.reason if self.shown else kit.board.prompt(view, scene))
        right, made = sum(guess.right for guess in self.guesses), len(self.guesses)
        # Translators: both are counts of guesses.
        score = Message("{right} of {made} the same as in the game.", right=right, made=made)
        remark: Content = self.over and h("p", paragraph(Message("No more choices."), score))
        if self.shown:
            remark = h(f"p{flags(right=self.shown.right)}", self.shown.reason)
        side = [
            panel(
                Message("Guess the move"),
                h("p", score if made else Message("Make the move that you think was really made.")),
                bool(self.shown) and comment_box(study.line.notes(study.step).comment),
            ),
            h(
                "div.pp-verdict",
                remark,
                h(
                    "div.pp-row",
                    button(
                        Message("Done"), self.done, look=flags(main=self.over), data_key="Escape"
                    ),
                    bool(self.shown)
                    and button(
                        Message("Next choice"),
                        self.next,
                        look=".main",
                        data_focus=True,
                        data_key="n",
                    ),
                ),
            ),
        ]
        heading = [h("b", kit.board.moment(view).label), h("strong", prompt)]
        board = on_signal(kit.board.draw(view, scene), "pick", self.pick)
        return Frame(stage(heading, board, side), study.query, spoken=prompt)

    def _seats(self) -> Html:
        seats = (
            button(player(seat, self.names), self.begin, seat, look=".big")
            for seat in range(len(self.names))
        )
        return h(
            "div.pp-cover",
            h("h2", Message("Whose moves will you guess?")),
            h("div.pp-row.centre", seats),
        )
