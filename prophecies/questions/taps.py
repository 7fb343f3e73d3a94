"""A question that is answered by tapping several things, such as a trick's cards in order."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from prophecies.core.errors import IllegalMove, NotationError, quoted
from prophecies.core.messages import Message, Words, all_of, in_english, place_label, series
from prophecies.core.words import listed
from prophecies.drawing.html import Content, h, signal_button
from prophecies.kit.board import Picks, Scene
from prophecies.kit.question import Mode, Question, Situation, Slide, Taken, Work
from prophecies.records.record import name_key

DONE, _AGAIN = "done", "again"


@dataclass(frozen=True, kw_only=True, repr=False)
class TapQuestion(Question):
    situation: Situation
    before: Any  # the view that is asked about, which must not tell the answer
    after: Any  # the view once it is settled
    targets: Mapping[str, Words]  # by pick, its words
    right: Picks
    in_order: bool
    why: Callable[[Picks, str], Words]  # a pick is wrong after these right ones
    parse: Callable[[str], str] = str  # another spelling to a pick

    @property
    def solutions(self) -> Sequence[str]:
        return (self._notation(self.right),)

    def _notation(self, taps: Sequence[str]) -> str:
        return " ".join(taps if self.in_order else (t for t in self.targets if t in taps))

    def _target(self, item: object) -> str:
        text = str(item).strip()
        named = (
            pick
            for pick, words in self.targets.items()
            if name_key(in_english(words)) == name_key(text)
        )
        found = text if text in self.targets else next(named, None) or self.parse(text)
        if found not in self.targets:
            among = listed(map(in_english, self.targets.values()))
            raise NotationError(f"{quoted(text)} is not among {among}.")
        return found

    def read(self, answer: object) -> str:
        try:
            items: Iterable[object] = [self._target(answer)]
        except NotationError:
            if isinstance(answer, str):
                items = re.split(
                    ",| and " if re.search(",| and ", answer) else r"\s+", answer.strip()
                )
            elif isinstance(answer, Iterable):
                items = answer
            else:
                raise
        return self._notation(list(map(self._target, items)))

    def say(self, notation: str) -> Words:
        words = [self.targets[pick] for pick in notation.split()]
        said = series(words) if self.in_order else all_of(words)
        return said or Message.within("an answer in which nothing was tapped", "none")

    def value(self, notation: str) -> object:
        return tuple(in_english(self.targets[pick]) for pick in notation.split())

    def _slip(self, before: Picks, pick: str) -> Words:
        due = self.right[len(before) : len(before) + 1] if self.in_order else self.right
        return "" if pick in due else self.why(before, pick)

    def _fault(self, notation: str) -> Words:
        taps = tuple(notation.split())
        if self.in_order and len(taps) != len(self.right):
            return Message.counted(
                "That takes {count} answer, not {given}.",
                "That takes {count} answers, not {given}.",
                count=len(self.right),
                given=len(taps),
            )
        slips = filter(None, (self._slip(taps[:n], pick) for n, pick in enumerate(taps)))
        missing = len(self.right) - len(taps)
        more = Message.counted(
            "So far, so good, but {count} more must be found.",
            "So far, so good, but {count} more must be found.",
            count=missing,
        )
        return next(slips, more if missing else "")

    def _is_repeat(self, taps: Picks, picked: str) -> bool:
        return picked in taps

    def take(self, work: Work, picked: str, mode: Mode) -> Taken:
        taps, sealed = work.parts, mode is Mode.SEALED
        if picked == _AGAIN:
            return Taken(Work())
        if picked == DONE and sealed and not self.in_order:
            return Taken(work, self._notation(taps))
        if picked not in self.targets:
            return Taken(work)
        if self.in_order and len(taps) == len(self.right):
            taps = ()  # a sealed answer is being changed
        if self._is_repeat(taps, picked):
            return Taken(Work(tuple(tap for tap in taps if tap != picked)) if sealed else work)
        if not sealed and (slip := self._slip(taps, picked)):
            raise IllegalMove(slip)
        taps = (*taps, picked)
        is_whole = len(taps) == len(self.right) and (self.in_order or not sealed)
        return Taken(Work(taps), self._notation(taps) if is_whole else None)

    def _figure(self, taps: Picks, is_open: bool) -> Content:
        ranks = self.in_order and len(self.right) > 1
        badges = {tap: str(place_label(n)) if ranks else "✓" for n, tap in enumerate(taps, 1)}
        marks = dict.fromkeys(self.targets if is_open else (), "") | badges
        return self.situation.kit.board.draw(self.before, Scene(self.situation.names, marks=marks))

    def draw(self, work: Work, mode: Mode, settled: str | None = None) -> Slide:
        at, taps, is_open = self.situation, work.parts, mode is not Mode.SHUT
        if settled is not None and self.after is self.before:
            return Slide(self._figure(self.right, False))
        if settled is not None:
            return Slide(at.kit.board.draw(self.after, Scene(at.names)))
        figure = self._figure(taps, is_open)
        if not is_open or not taps:
            return Slide(figure)
        if mode is Mode.PRACTICE:
            more = Message.counted("Yes. {count} more to go.", "Yes. {count} more to go.")
            return Slide(figure, remark=more.filled(count=len(self.right) - len(taps)))
        done = not self.in_order and signal_button(
            Message("That is my answer"), "pick", DONE, ".main"
        )
        clear = signal_button(Message.within("take back every tap", "Clear"), "pick", _AGAIN)
        return Slide(figure, h("div.pp-row.centre", clear, done))

    def picture(self) -> str:
        return self.situation.kit.board.picture(
            self.before, Scene(self.situation.names, asked=True)
        )
