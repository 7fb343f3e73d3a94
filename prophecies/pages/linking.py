"""Copy a link: an address that holds a game, so that no server has to."""

from itertools import count
from urllib.parse import urlencode

from prophecies.core.rules import Audience, Viewer
from prophecies.drawing.html import Content, h
from prophecies.files import links
from prophecies.pages.framework.page import Query
from prophecies.records.record import Record

_copies = count(1)  # the page's script copies each link once


class Link:
    """The latest link that was asked for. It is on show for as long as its `place` is."""

    def __init__(self, site: str) -> None:
        self._site = site
        self._place: object = None
        self._drawn: Content = None

    def to_game(self, place: object, record: Record, query: Query) -> None:
        self._make(place, record, query, "The link holds the game as you see it, with its notes.")

    def to_view(self, place: object, record: Record, viewer: Viewer, steps: int) -> None:
        if isinstance(viewer, Audience):
            name, words = viewer.value, "The link holds the game so far, as a spectator saw it."
        else:
            name = str(viewer)
            words = f"The link holds the game so far, and only what {record.names[viewer]} saw."
        seen = links.seen_by(record, viewer, steps)
        self._make(place, seen, {"step": len(seen.events), "as": name}, words)

    def _make(self, place: object, record: Record, query: Query, words: str) -> None:
        asked = {"link": links.packed(record), **query}
        address = f"{self._site}#/replay?{urlencode({k: v for k, v in asked.items() if v != ''})}"
        on_disk = self._site.startswith("file:") and (
            " This page is a file, so the link works only where that file has the same path."
        )
        field = h(
            "input.pp-input",
            type="text",
            value=address,
            readonly=True,
            aria_label="Link",
            data_copy=next(_copies),
        )
        self._place = place
        self._drawn = h("div.pp-stack.pp-small", field, h("p.pp-soft", words, on_disk))

    def draw(self, place: object) -> Content:
        return self._drawn if place == self._place else None
