"""What a page is: actions in, a frame out. Pages know no widgets, so tests need no browser."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.words import parse_count
from prophecies.drawing.html import Html
from prophecies.drawing.layout import top_bar
from prophecies.kit import AnyKit
from prophecies.records.limits import check_size

Query: TypeAlias = Mapping[str, object]


class Upload(NamedTuple):
    name: str
    size: int
    content: bytes  # empty if the browser kept it back for its size

    def read(self) -> bytes:
        check_size(self.size)
        return self.content


@dataclass(frozen=True)
class Action:
    """Something the user did. All of it comes from the browser, and none of it is trusted."""

    name: str
    arg: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    uploads: Sequence[Upload] = ()

    @property
    def number(self) -> int:
        return parse_count(self.arg)


@dataclass(frozen=True)
class Frame:
    """All that the browser is sent."""

    body: Html
    query: Query = field(default_factory=dict)  # with the section, this leads back here
    spoken: str = ""  # for a screen reader
    tick: tuple[int, int] | None = None  # after so many milliseconds, send "tick" with this number
    charts: Mapping[str, Any] = field(default_factory=dict)
    place: object = ""  # when it changes, the browser scrolls up and adds to its history


class Go(NamedTuple):
    """Open whatever an address leads to."""

    section: str
    query: Query


class Download(NamedTuple):
    name: str
    content: bytes


class Page:
    """A page answers the action "x" with its method `on_x`."""

    section: str
    kit: AnyKit
    notice = ""  # shown once

    @property
    def token(self) -> str:
        """Actions made under another token are late, such as a second click, and are dropped."""
        return ""

    def bar(self) -> Html:
        return top_bar(self.section, live=True)

    def frame(self) -> Frame:
        raise NotImplementedError

    def leave(self, action: Action) -> None:
        """Keep anything half done, since another page is about to be opened."""

    def handle(self, action: Action) -> "Outcome":
        handler: Callable[[Action], Outcome] | None = getattr(self, f"on_{action.name}", None)
        if handler is None:
            raise PropheciesError(f"This page has no action {quoted(action.name)}.")
        return handler(action)


Outcome: TypeAlias = Page | Go | Download | None
