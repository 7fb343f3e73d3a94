"""Questions that are answered beside the board: a choice, or a number."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from prophecies.core.errors import NotationError, quoted
from prophecies.core.messages import Message, Words
from prophecies.core.words import listed, spelled
from prophecies.drawing.html import Content, flags, h, signal_button
from prophecies.kit.board import Scene
from prophecies.kit.question import Mode, Question, Slide, Taken, Work
from prophecies.records.record import name_key

_DECIMAL = r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,3})?"
_NUMBER = re.compile(rf"({_DECIMAL})(?: ?(%)| ?(?:/| in ) ?({_DECIMAL}))?", re.IGNORECASE)
_IN_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([,\s]\d{3})+")
_FITS_A_BAR = 60  # letters of choices; more would cover the table on a phone
_ROUNDING = 1e-9  # so that 0.1 + 0.2 is 0.3, and an answer at the very edge counts


def _board(question: Question, marks: Mapping[str, str]) -> Content:
    at = question.situation
    return at.kit.board.draw(at.view, Scene(at.names, marks=marks)) if at else None


@dataclass(frozen=True, kw_only=True, repr=False)
class ChoiceQuestion(Question):
    options: Sequence[str]
    accept: Sequence[str]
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
        alike = (option for option in self.options if name_key(option) == name_key(text))
        if (found := text if text in self.options else next(alike, None)) is None:
            raise NotationError(
                f"{quoted(text)} is no choice. Choose {listed(self.options, 'or')}."
            )
        return found

    def _fault(self, notation: str) -> Words:
        wrong = Message("{choice} is not right.", choice=quoted(notation))
        return "" if notation in self.accept else wrong

    def _by_pick(self) -> dict[str, str]:
        """A choice that names a player can also be tapped on the board."""
        names = enumerate(self.situation.names if self.situation else ())
        seats = {f"seat:{seat}": name for seat, name in names if name in self.options}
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
                [h("b", option), option in self.details and h("span", self.details[option])],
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
        is_long = bool(self.details) or sum(map(len, self.options)) > _FITS_A_BAR
        row = h(f"div.pp-choices{flags(long=is_long)}", buttons, data_group=True)
        return Slide([figure, row]) if is_long else Slide(figure, row)


def parse_number(answer: object) -> float:
    """Read 0.25, 0,25, 25%, 1/4 or 1 in 4."""
    text = " ".join(str(answer).replace("−", "-").split())
    if found := len(text) < 100 and _NUMBER.fullmatch(text):
        top, bottom = (float((part or "1").replace(",", ".")) for part in found.group(1, 3))
        if bottom and math.isfinite(number := top / (100 if found[2] else bottom)):
            return number
    raise NotationError(f"{quoted(text)} is no number. Write it like 3, 0.25, 25% or 1/4.")


@dataclass(frozen=True, kw_only=True, repr=False)
class NumberQuestion(Question):
    accept: Sequence[str]
    within: float = 0.0

    @property
    def solutions(self) -> Sequence[str]:
        return self.accept

    @property
    def solution(self) -> str:
        return super().solution + (f", give or take {self.within:g}" if self.within else "")

    def read(self, answer: object) -> str:
        is_large = any(abs(float(right)) >= 1000 for right in self.accept)  # or 1,250 is 1.25
        if is_large and _IN_THOUSANDS.fullmatch(text := str(answer).strip()):
            answer = re.sub(r"[,\s]", "", text)
        return repr(parse_number(answer))

    def say(self, notation: str) -> str:
        number = float(notation)
        return f"{number:.4g}" if abs(number) < 1000 else f"{number:.10g}"

    def value(self, notation: str) -> object:
        return float(notation)

    def _is_near(self, one: str, other: str) -> bool:
        return abs(float(one) - float(other)) <= self.within + _ROUNDING

    def _feedback_on(self, notation: str) -> str:
        return next(
            (said for key, said in self.feedback.items() if self._is_near(key, notation)), ""
        )

    def _fault(self, notation: str) -> Words:
        if any(self._is_near(notation, right) for right in self.accept):
            return ""
        number, say = float(notation), partial(Message, given=self.say(notation))
        nearest = min(map(float, self.accept), key=lambda right: abs(right - number))
        if not self.within and nearest % 1 and abs(number - nearest) < abs(nearest) / 100:
            return say("{given} is close, but this needs the exact value. Try a fraction.")
        if 0 < nearest < 1 < number:
            return say("{given} is too high. For a percentage, add the % sign.")
        return say("{given} is too high." if number > nearest else "{given} is too low.")

    def take(self, work: Work, picked: str, mode: Mode) -> Taken:
        return Taken(work, self.read(picked))

    def draw(self, work: Work, mode: Mode, settled: str | None = None) -> Slide:
        return Slide(_board(self, {}), takes_text=mode is not Mode.SHUT)
