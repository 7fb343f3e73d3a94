"""Copy a link: an address that holds a game, so that no server has to."""

from itertools import count
from urllib.parse import urlencode

from prophecies.core.messages import Message, Words, paragraph
from prophecies.core.rules import Audience, Viewer
from prophecies.drawing.html import Content, h
from prophecies.files import links
from prophecies.pages.framework.page import Query
from prophecies.records.record import Record

_copies = count(1)  # the page's script copies each link once
_ON_DISK = Message("This page is a file, so the link works only where that file has the same path.")


class Link:
    """The latest link that was asked for. It is on show for as long as its `place` is."""

    def __init__(self, site: str) -> None:
        self._site = site
        self._place: object = None
        self._address, self._copy = "", 0
        self._words: Words = ""

    def to_game(self, place: object, record: Record, query: Query) -> None:
        self._make(
            place, record, query, Message("The link holds the game as you see it, with its notes.")
        )

    def to_view(self, place: object, record: Record, viewer: Viewer, steps: int) -> None:
        if isinstance(viewer, Audience):
            name = viewer.value
            words = Message("The link holds the game so far, as a spectator saw it.")
        else:
            name = str(viewer)
            words = Message(
                "The link holds the game so far, and only what {name} saw.",
                name=record.names[viewer],
            )
        seen = links.seen_by(record, viewer, steps)
        self._make(place, seen, {"step": len(seen.events), "as": name}, words)

    def _make(self, place: object, record: Record, query: Query, words: Message) -> None:
        asked = {"link": links.packed(record), **query}
        address = f"{self._site}#/replay?{urlencode({k: v for k, v in asked.items() if v != ''})}"
        self._place, self._address, self._copy = place, address, next(_copies)
        self._words = paragraph(words, _ON_DISK if self._site.startswith("file:") else "")

    def draw(self, place: object) -> Content:
        if not self._address or place != self._place:
            return None
        field = h(
            "input.pp-input",
            type="text",
            value=self._address,
            readonly=True,
            aria_label=Message("Link"),
            data_copy=self._copy,
        )
        return h("div.pp-stack.pp-small", field, h("p.pp-soft", self._words))
