"""How a game is shown and told: plain functions of a view, and no widgets."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeAlias

from prophecies.core.errors import IllegalMove
from prophecies.core.messages import Words, dotted
from prophecies.core.rules import M, Seat, V
from prophecies.drawing.html import Content, Html, h

Names: TypeAlias = Sequence[str]
Picks: TypeAlias = tuple[str, ...]
"""The taps made so far towards one move, such as the cubes placed before a bid is sealed."""


@dataclass(frozen=True)
class Scene:
    """How a view is to be shown."""

    names: Names
    active: bool = False  # the viewer may pick
    picks: Picks = ()
    dock: Html | None = None  # stands where the hand would
    marks: Mapping[str, Words] = field(default_factory=dict)  # pick -> badge; makes it a button
    asked: bool = False  # a picture then has no caption, which might tell the answer
    bots: Collection[Seat] = ()  # the seats to mark as bots


class Choice(NamedTuple, Generic[M]):
    """What a pick leads to: more or fewer picks, or a whole move."""

    picks: Picks = ()
    move: M | None = None


class Moment(NamedTuple):
    """Where in the game a view stands."""

    name: Words
    key: int  # never falls as the game goes on; a chart's `jump` field holds one
    stride: int  # the longest of the kit's strides that stops here
    detail: Words = ""

    @property
    def parts(self) -> tuple[Words, ...]:
        return (self.name, self.detail) if self.detail else (self.name,)

    @property
    def label(self) -> Words:
        return dotted(*self.parts)


class Stride(NamedTuple):
    """A length of step in a replay, and what its two buttons say."""

    unit: Words
    onward: Words
    back: Words

    @classmethod
    def in_english(cls, unit: str) -> "Stride":
        return cls(unit, f"Next {unit}", f"Previous {unit}")


class Recap(NamedTuple):
    """A pause at which the score is explained."""

    title: Words
    body: Html
    resume: Words  # the label of the button that goes on; empty when the game is over

    def drawn(self, onward: Content = None) -> Html:
        return h("div.pp-recap", h("div.pp-row", h("h2", self.title), onward), self.body)


@dataclass(frozen=True)
class ControlKit(Generic[V, M]):
    """One kind of move, for a widget of its own. Its picks go through the board's `choose`."""

    is_due: Callable[[V], bool]
    draw: Callable[[V, Scene], Html]
    picture: Callable[[V, Scene], str]
    status: Callable[[V, Scene], Words]
    value: Callable[[V, Picks], object]  # the widget's, for the picks so far
    picks: Callable[[V, object], Picks]  # the other way; raises IllegalMove
    move: Callable[[V, Picks], M]  # raises IllegalMove if they make none yet


@dataclass(frozen=True)
class BoardKit(Generic[V, M]):
    css: Callable[[], str]  # with a prefix of the game's own on each class
    cover: Callable[[], Html]
    rulebook: Callable[[], Html]
    draw: Callable[[V, Scene], Html]
    picture: Callable[[V, Scene], str]  # the same table as SVG
    choose: Callable[[V, Picks, str], Choice[M]]
    prompt: Callable[[V, Scene], Words]  # what to do now
    news: Callable[[V, V, Names], Sequence[Words]]  # what one event showed, from views around it
    account: Callable[[V, V, Names], list[str]]  # the same for a terminal
    recap: Callable[[V, Names], Recap | None]
    moment: Callable[[V], Moment]
    strides: Sequence[Stride]  # the three lengths of step in a replay, shortest first
    # The seats that have just had a result, such as a battle's, which the next event wipes away.
    result: Callable[[V], Collection[Seat]] = lambda view: ()
    say: Callable[[V, M, Names], Words] = lambda view, move, names: str(move)  # a legal one
    piece: Callable[[str], Html | None] = lambda notation: None  # a move, drawn on its own
    on_paper: Callable[[str], str] = lambda picture: picture  # a picture in less ink
    # What a printed question offers to tick. It must not tell which cards of a hand are legal.
    tick_boxes: Callable[[V, Sequence[M]], Sequence[M]] = lambda view, legal: ()
    controls: Mapping[str, ControlKit[V, M]] = field(default_factory=dict)

    def picked_move(self, view: V, picks: Picks) -> str | None:
        """Return the move that the picks amount to, such as a bid that has yet to be sealed."""
        for control in self.controls.values():
            if picks and control.is_due(view):
                with suppress(IllegalMove):
                    return str(control.move(view, picks))
        return None
