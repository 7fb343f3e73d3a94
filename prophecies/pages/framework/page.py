"""Components and pages: actions in, a frame out. They know no widget, socket or browser."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from prophecies.api.game import Game
from prophecies.core.messages import Message, Words
from prophecies.drawing import svg
from prophecies.drawing.html import Content, Html, joined
from prophecies.drawing.layout import SECTIONS, top_bar
from prophecies.kit import AnyKit
from prophecies.pages.framework.controls import Action

Query: TypeAlias = Mapping[str, object]

_TITLES = {
    **SECTIONS,
    "class": Message("Class"),
    "classes": Message("Classes"),
    "teacher": Message("Teacher"),
    "projector": Message("Projector"),
    "club": Message("Club"),
    "homework": Message("Homework"),
}


@dataclass(frozen=True)
class Frame:
    """All that the browser is sent."""

    body: Html
    query: Query = field(default_factory=dict)  # with the section, this leads back here
    spoken: Words = ""  # for a screen reader
    tick: tuple[int, int] | None = None  # after so many milliseconds, send "tick" with this number
    charts: Mapping[str, Any] = field(default_factory=dict)
    # Whose "hand" or "comment" it shows. A board leaves those to another widget of its cell.
    shares: Mapping[str, str] = field(default_factory=dict)
    place: object = ""  # when it changes, the browser scrolls up and adds to its history


class Go(NamedTuple):
    """Open whatever an address leads to."""

    section: str
    query: Query


class Download(NamedTuple):
    name: str
    content: bytes


class Component:
    """Something to show, with its own state and handlers. It stands within another, or alone.

    It has a `draw`, or a `frame` if markup is not all. A handler may return a Page, a Go or a
    Download.
    """

    kit: AnyKit | None = None  # whose styles and charts it needs
    notice: Words = ""  # shown once

    @property
    def token(self) -> str:
        """Actions made under another token are late, such as a second click, and are dropped."""
        return ""

    @property
    def game(self) -> Game | None:
        """The game on show, for a notebook to take."""
        return None

    def follow(self) -> None:
        """Catch up with a change to that game, which a cell or another widget may have made."""

    def trail(self) -> Sequence[Action] | None:
        """List the actions that bring a new component to where this one is, as after a reload.

        A page lists what its address does not hold, and nothing that would make a move. None says
        that such work is out of sight, as behind a cover, and that the tab is to keep what it has.
        """
        return ()

    def css(self) -> str:
        """Return the styles that it needs beyond those of every page."""
        return self.kit.board.css() if self.kit else ""

    def draw(self) -> Content:
        raise NotImplementedError

    def frame(self) -> Frame:
        return Frame(joined(self.draw()))

    def about(self) -> Words:
        """Say what is on show, for a notebook that is read with no kernel."""
        return ""

    def picture(self) -> str:
        """Draw the same as SVG."""
        return ""

    def tick(self, number: int) -> object:
        """Do what the last frame's `tick` was set for."""
        return None

    def handle(self, action: Action, handler: Callable[[Action], object]) -> object:
        """Override this for what must happen around each handler."""
        return handler(action)


class Page(Component):
    """A component that fills the screen, and has a bar and an address."""

    section: str
    kit: AnyKit

    def bar(self) -> Html:
        return top_bar(self.section, live=True, game=self.kit.id)

    @property
    def section_title(self) -> Words:
        return _TITLES[self.section]

    def about(self) -> Words:
        return Message("{section}: {game}.", section=self.section_title, game=self.kit.title)

    def picture(self) -> str:
        return svg.note(str(self.about()), [str(self.kit.blurb)])

    def kept_as(self) -> tuple[str, str]:
        """Name what the trail belongs to, and the moment at which it holds if not its address."""
        return f"{self.section} {type(self).__name__} {self.kit.id}", ""

    def leave(self, action: Action) -> None:
        """Keep anything half done, since another page is about to be opened."""
