"""What the friends' lobby and the host's screen both show."""

from collections.abc import Callable
from functools import cache, lru_cache

from prophecies import catalog
from prophecies.core.languages import cache_by_language
from prophecies.core.messages import Message
from prophecies.drawing.html import Content, Html, flags, h
from prophecies.drawing.layout import panel
from prophecies.drawing.theme import player
from prophecies.live.model import club
from prophecies.live.model.room import Room, SharedTable
from prophecies.live.model.store import GATHERING
from prophecies.live.pages import displays

TITLE = Message("Club night")
_RESULTS_SHOWN = 3


@cache
def css() -> str:
    """Return the styles of all games, since the lobby shows them side by side."""
    return "".join(catalog.kit_for(game).board.css() for game in catalog.GAMES)


def _tile(room: Room, table: SharedTable, controls: Content, is_still: bool) -> Html:
    game = h("p.pp-game-name", catalog.SHORT_TITLES[table.kit.id])
    if table.stage != GATHERING:
        return displays.glance(
            room, table, h("div.pp-row.spread", game, controls), is_still=is_still
        )
    seats = (
        h(
            "li",
            player(seat, table.labels)
            if p.pupil or p.bot
            else h("span.pp-soft", Message("Free seat")),
        )
        for seat, p in enumerate(table.places)
    )
    heading = h(
        "div.pp-row.spread",
        h("h3", displays.TABLE.filled(number=table.number)),
        Message("Taking seats"),
    )
    foot = h("div.pp-row.spread", game, controls)
    return h("section.pp-tile.pp-glance.open", heading, h("ul", seats), foot)


def tables(room: Room, controls: Callable[[SharedTable], Content], pupil_id: int = 0) -> Content:
    """Show open tables, games under way and the last results. A left table shows to its own."""
    every = list(room.tables.values())
    gathering = [table for table in every if table.stage == GATHERING]
    dealt = [table for table in every if table.stage != GATHERING and not table.game.finished]
    playing = [table for table in dealt if table.is_attended or pupil_id in table.people]
    finished = sorted((t for t in every if t.game.finished), key=lambda table: -table.changed_at)
    shown = [*gathering, *playing, *finished[:_RESULTS_SHOWN]]
    return bool(shown) and h(
        "div.pp-tiles.pp-tables",
        (_tile(room, table, controls(table), bool(pupil_id)) for table in shown),
    )


def standings(room: Room) -> Content:
    rows = [
        h(
            f"li{flags(first=row.rank == 1 and row.wins)}",
            h("i", row.rank),
            h("bdi", row.name),
            h("b", "★" * row.wins if row.wins < 6 else f"★ {row.wins}", aria_hidden="true"),
            h("span.pp-soft", Message("{wins} of {games}", wins=row.wins, games=row.games)),
        )
        for row in club.standings(room)
    ]
    board = (
        h("ol.pp-standings", rows)
        if rows
        else h("p.pp-soft", Message("The first win is still open."))
    )
    finished = (table for table in room.tables.values() if table.game.finished)
    by_bot = any(table.has_stand_in(seat) for table in finished for seat in table.game.winners)
    rule = Message("A game that a bot finished for you is not your win.")
    return panel(Message("Tonight's wins"), board, by_bot and h("p.pp-soft.pp-small", rule))


@cache_by_language
def art(game: str) -> Html:
    return h("span.pp-art", catalog.kit_for(game).board.cover(), aria_hidden="true")


@lru_cache(1)  # every phone in the lobby shows the same
def _chips(*names: str) -> Html:
    return h("ul.pp-chips", (h("li", h("bdi", name)) for name in names))


def company(room: Room) -> Content:
    here = [pupil.name for pupil in room.here.values()]
    title = Message.counted("{count} friend here", "{count} friends here", len(here))
    return bool(here) and panel(title, _chips(*here))
