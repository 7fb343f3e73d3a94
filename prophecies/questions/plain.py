"""Questions that are answered beside the board: a choice, or a number."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import chain

from prophecies.core.errors import NotationError, quoted
from prophecies.core.messages import Message, Words
from prophecies.core.words import listed, spelled
from prophecies.drawing.html import Content, flags, h, signal_button
from prophecies.drawing.markdown import phrase
from prophecies.kit.board import Scene
from prophecies.kit.question import Mode, Question, Slide, Taken, Work
from prophecies.questions.numbers import (
    LONGEST,
    exact,
    noise,
    said,
    stored_number,
    typed,
    unmistakable,
    written,
)
from prophecies.records.record import name_key

_FITS_A_BAR = 60  # letters of choices; more would cover the table on a phone


def _board(question: Question, marks: Mapping[str, str]) -> Content:
    at = question.situation
    return at.kit.board.draw(at.view, Scene(at.names, marks=marks)) if at else None


@dataclass(frozen=True, kw_only=True, repr=False)
class ChoiceQuestion(Question):
    options: Sequence[str]
    accept: Sequence[str]
    labels: Mapping[str, Words] = field(default_factory=dict)  # shown in place of an option
    figure: Content = None  # in place of a board
    details: Mapping[str, str] = field(default_factory=dict)  # more to read on a choice's button

    @property
    def solutions(self) -> Sequence[str]:
        return self.accept

    @property
    def choices(self) -> Sequence[str]:
        return self.options

    def read(self, answer: object) -> str:
        text = spelled(answer)
        spellings = ((option, option) for option in self.options), self.labels.items()
        alike = (
            option for option, said in chain(*spellings) if name_key(str(said)) == name_key(text)
        )
        if (found := text if text in self.options else next(alike, None)) is None:
            raise NotationError(
                f"{quoted(text)} is no choice. Choose {listed(self.options, 'or')}."
            )
        return found

    def say(self, notation: str) -> Words:
        return self.labels.get(notation, notation)

    def _fault(self, notation: str) -> Words:
        wrong = Message('"{choice}" is not right.', choice=self.say(notation))
        return "" if notation in self.accept else wrong

    def _by_pick(self) -> dict[str, str]:
        """A choice that names a player can also be tapped on the board."""
        names = enumerate(self.situation.names if self.situation else ())
        seats = {
            f"seat:{seat}": option
            for seat, name in names
            for option in self.options
            if self.say(option) == name
        }
        return {f"choice:{n}": option for n, option in enumerate(self.options, 1)} | seats

    def take(self, work: Work, picked: str, mode: Mode) -> Taken:
        chosen = self._by_pick().get(picked)
        return Taken(work) if chosen is None else Taken(Work((chosen,)), chosen)

    def draw(self, work: Work, mode: Mode, settled: str | None = None) -> Slide:
        is_open = mode is not Mode.SHUT
        chosen = work.parts if settled is None else (settled,)
        marks = {
            pick: "✓" if option in chosen else ""
            for pick, option in self._by_pick().items()
            if is_open or option in chosen
        }
        buttons = (
            signal_button(
                [
                    h("b", phrase(self.say(option))),
                    option in self.details and h("span", self.details[option]),
                ],
                "pick",
                f"choice:{n}",
                ".pp-choice" + flags(right=settled is not None and option in self.accept),
                aria_pressed=option in chosen,
                disabled=not is_open,
                data_key=n,
                data_focus=n == 1,
                dir="auto",
            )
            for n, option in enumerate(self.options, 1)
        )
        figure = self.figure or _board(self, marks)
        is_long = (
            bool(self.details)
            or sum(len(str(self.say(option))) for option in self.options) > _FITS_A_BAR
        )
        row = h(f"div.pp-choices{flags(long=is_long)}", buttons, data_group=True)
        return Slide([figure, row]) if is_long else Slide(figure, row)


@dataclass(frozen=True, kw_only=True, repr=False)
class NumberQuestion(Question):
    """An answer's notation is the number in the form that was typed, spelled as in Python."""

    accept: Sequence[str]
    within: float = 0.0

    @cached_property
    def _leeway(self) -> Fraction:
        return exact(self.read(self.within))

    def _shown(self, right: str) -> str:
        """Only a leeway lets a rounded decimal stand for the number."""
        text = written(exact(right), self._leeway / 100 + noise(right), fractions=not self.within)
        return text if len(text) <= LONGEST else right

    @cached_property
    def solutions(self) -> Sequence[str]:
        return list(dict.fromkeys(map(self._shown, self.accept)))

    @property
    def solution(self) -> Words:
        if not self.within:
            return super().solution
        leeway = self.say(self.read(self.within))
        return Message("{number}, give or take {leeway}", number=super().solution, leeway=leeway)

    def read(self, answer: object) -> str:
        if not isinstance(answer, str):
            own = stored_number(answer)  # a float stands for any number that rounds to it
            text = next((r for r in self.accept if abs(exact(r) - exact(own)) <= noise(own)), own)
            return written(exact(text), noise(text))
        return typed(" ".join(answer.split()))

    def read_stored(self, answer: str) -> str:
        return unmistakable(answer)

    def say(self, notation: str) -> Words:
        return said(notation)

    def value(self, notation: str) -> object:
        number = exact(notation)
        return int(number) if number.denominator == 1 else float(number)

    def _is_near(self, authors: str, notation: str) -> bool:
        return abs(exact(authors) - exact(notation)) <= self._leeway + noise(authors)

    def _is_right(self, notation: str) -> bool:
        return any(self._is_near(right, notation) for right in self.accept)

    def _feedback_on(self, notation: str) -> Words:
        """Words on a wrong number never go with a right one nearby, nor the other way round."""
        is_right = self._is_right(notation)
        near = (key for key in self.feedback if self._is_near(key, notation))
        return next((self.feedback[key] for key in near if self._is_right(key) == is_right), "")

    def _fault(self, notation: str) -> Words:
        if self._is_right(notation):
            return ""
        number, given = exact(notation), self.say(notation)
        nearest = min(map(exact, self.accept), key=lambda right: abs(right - number))
        if not self.within and nearest % 1 and abs(number - nearest) < abs(nearest) / 100:
            return Message(
                "{given} is close, but this needs the exact value. Try a fraction.", given=given
            )
        if 0 < nearest < 1 < number:
            return Message("{given} is too high. For a percentage, add the % sign.", given=given)
        if number > nearest:
            return Message("{given} is too high.", given=given)
        return Message("{given} is too low.", given=given)

    def take(self, work: Work, picked: str, mode: Mode) -> Taken:
        return Taken(work, self.read(picked))

    def draw(self, work: Work, mode: Mode, settled: str | None = None) -> Slide:
        return Slide(_board(self, {}), takes_text=mode is not Mode.SHUT)
