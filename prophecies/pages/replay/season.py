"""A season's tables and charts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from prophecies.api.season import Season, is_game_file, season_by_titles, season_of
from prophecies.core.errors import PropheciesError
from prophecies.core.messages import (
    Message,
    Words,
    any_of,
    figure,
    headed,
    in_english,
    ordinal,
    paragraph,
    place_label,
)
from prophecies.drawing.html import Content, h, table
from prophecies.drawing.layout import chart_box, panel
from prophecies.drawing.theme import SEAT_COLOURS, cube
from prophecies.files import formats
from prophecies.kit import AnyKit
from prophecies.kit.parts import Rows, Summary
from prophecies.library.games import Library
from prophecies.library.saved import PUZZLE
from prophecies.library.skimming import skimmed
from prophecies.pages.framework.controls import Upload, button, go_button
from prophecies.pages.framework.page import Download, Frame, Page
from prophecies.pages.replay import season_files
from prophecies.pages.uploads import encoding_question
from prophecies.records.grid import guarded, write_csv
from prophecies.records.record import name_key

OWN = "own"
_STANDINGS = "standings"
_HEADINGS = {
    "player": Message.within("a column of a season", "Player"),
    "games": Message.within("a column of a season", "Games"),
    "wins": Message.within("a column of a season", "Wins"),
    "points": Message.within("a column of a season", "Points"),
    "rounds": Message.within("a column of a season", "Rounds"),
    "points_per_round": Message.within("a column of a season", "Points per round"),
    "place": Message.within("a column of a season", "Place"),
    # Translators: this and the next count cubes.
    "bid": Message.within("a column of a season", "Bid"),
    "placed": Message.within("a column of a season", "Placed"),
    "accuracy": Message.within("a column of a season", "Accuracy"),
}
# Rows hold a place in English.
_PLACES = {in_english(ordinal(place)): place_label(place) for place in range(1, 5)}


class SeasonPage(Page):
    section = "replay"

    def __init__(
        self, library: Library, kit: AnyKit, uploads: Sequence[Upload], encodings: dict[str, str]
    ) -> None:
        """With no uploads, it is the season of the saved games."""
        self.kit, self._uploads, self._encodings = kit, uploads, encodings
        self._library = library
        self._read()

    @classmethod
    def at(cls, library: Library, kit: AnyKit, key: str) -> "SeasonPage":
        return (
            cls(library, kit, [], {})
            if key == OWN
            else cls(library, kit, *season_files.load(library.folder, key))
        )

    @classmethod
    def of_uploads(cls, library: Library, kit: AnyKit, uploads: Sequence[Upload]) -> "SeasonPage":
        if not any(is_game_file(upload.name) for upload in uploads):
            raise PropheciesError(
                Message(
                    "No game was found there. Games end in {endings}.",
                    endings=any_of(formats.READ_ENDINGS),
                )
            )
        return cls(library, kit, sorted(uploads), {})

    def _read(self) -> None:
        if self._uploads:
            contents = ((upload.name, upload.read) for upload in self._uploads)
            season = season_of(self.kit, contents, encodings=self._encodings)
            self._key = season_files.keep(self._library.folder, self._uploads, self._encodings)
        else:
            season = season_by_titles(self.kit, self._own_games())
            self._key = OWN
        self.season = season
        self._doubts = season._doubts if self._uploads else {}
        self.summaries = {s.name: season._summary(s.name) for s in self.kit.stats.summaries}
        self._colours = _colours(season)

    def _own_games(self) -> dict[str, Callable[[], bytes]]:
        games: dict[str, Callable[[], bytes]] = {}
        seen = Counter[str]()
        for saved in self._library.games(self.kit.id):
            if saved.kind != PUZZLE:
                found = skimmed(saved)  # with none, the season says what is wrong
                seen[title := str(found.title) if found else saved.path.name] += 1
                games[title if seen[title] == 1 else f"{title} ({seen[title]})"] = saved.contents
        return games

    @property
    def token(self) -> str:
        return str(len(self._encodings))

    def encoding(self, name: str) -> None:
        """Answer for the file asked about, and for the others that name one of its players."""

        def words(file: str) -> set[str]:
            return set(self._doubts[file].get(name, "").split(", "))

        asked = words(next(iter(self._doubts)))
        self._encodings |= {file: name for file in self._doubts if words(file) & asked}
        self._read()

    def download(self) -> Download:
        rows = self.season._rows()
        header = ["game", *self.kit.stats.columns]
        cells = ([guarded(row[column]) for column in header] for row in rows)
        return Download("season.csv", write_csv([header, *cells]))

    def frame(self) -> Frame:
        games = self.season.games
        unfinished = sum(not game.finished for game in games.values())
        title = Message.counted(
            "A season of {count} game", "A season of {count} games", count=len(games)
        )
        body = h(
            "div.pp-sheet",
            h(
                "div.pp-row.spread",
                h("h1", title),
                h(
                    "div.pp-row",
                    button(Message("Download as CSV"), self.download),
                    go_button(Message("Other games"), "replay"),
                ),
            ),
            unfinished > 0
            and h(
                "p.pp-soft",
                Message.counted(
                    "{count} of them unfinished.", "{count} of them unfinished.", count=unfinished
                ),
            ),
            self._champion(),
            self._remarks(),
            map(self._summary, self.kit.stats.summaries),
        )
        charts = {
            name: {"spec": name, "data": {"rows": rows}} for name, rows in self.summaries.items()
        }
        return Frame(body, {"season": self._key}, charts=charts)

    def _remarks(self) -> Content:
        doubts = self._doubts
        left_out = [
            headed(name, Message("It waits for its spelling to be chosen."))
            if name in doubts
            else text
            for name, text in self.season._problems.items()
        ]
        odd = [text for texts in self.season._warnings.values() for text in texts]
        return [
            [encoding_question(file, doubts[file], self.encoding) for file in list(doubts)[:1]],
            _listing(
                Message.counted("{count} left out", "{count} left out", count=len(left_out)),
                left_out,
            ),
            _listing(
                Message.counted("{count} to check", "{count} to check", count=len(odd)),
                odd,
                ".caution",
            ),
        ]

    def _summary(self, summary: Summary[Any]) -> Content:
        rows, name = self.summaries[summary.name], summary.name
        if not rows:
            nothing = paragraph(Message("Nothing to count yet."), summary.about)
            return panel(summary.title, h("p.pp-soft", nothing))
        chart, figures = chart_box(name, summary.title, ".short"), self._table(rows)
        shown = h("div.pp-two", chart, figures)
        if name != _STANDINGS:  # the chart has the shares, so the table has what they rest on
            counts = [
                column for column in rows[0] if not any(isinstance(r[column], float) for r in rows)
            ]
            figures = self._table([{column: row[column] for column in counts} for row in rows])
            shown = h(
                "div.pp-stack", chart, h("details", h("summary", Message("The counts")), figures)
            )
        return panel(summary.title, h("p.pp-soft.pp-small", summary.about), shown)

    def _player(self, name: str) -> Content:
        return h("span.pp-player", cube(self._colours[name_key(name)], name[:1]), h("bdi", name))

    def _champion(self) -> Content:
        rows = self.summaries.get(_STANDINGS)
        if not rows:
            return None
        wins, points = rows[0]["wins"], rows[0]["points"]
        best = [row["player"] for row in rows if (row["wins"], row["points"]) == (wins, points)]
        won = (
            Message("{wins} and {points}")
            if len(best) == 1
            else Message("{wins} and {points} each")
        )
        # A shared win is a fraction, which gettext cannot count.
        whole = Message.counted("{count} win", "{count} wins", count=int(wins))
        won = won.filled(
            wins=Message.within("not a whole number", "{number} wins", number=_figure(wins))
            if wins % 1
            else whole,
            points=Message.counted("{count} point", "{count} points", count=points),
        )
        return h(
            "div.pp-banner.pp-champion",
            self.kit.board.cover(),
            h(
                "div.pp-stack",
                h("h2", Message("Champion") if len(best) == 1 else Message("Joint champions")),
                h("div.pp-row", map(self._player, best)),
                h("p", won),
            ),
        )

    def _table(self, rows: Rows) -> Content:
        header = (_HEADINGS.get(column, column) for column in rows[0])
        cells = (
            [self._player(v) if column == "player" else _figure(v) for column, v in row.items()]
            for row in rows
        )
        return h("div.pp-wide", table(header, cells), tabindex=0)


def _colours(season: Season) -> dict[str, int]:
    """Give each player the colour of their usual seat, or else one that fewer have."""
    seats: dict[str, Counter[int]] = defaultdict(Counter)
    for game in season.games.values():
        for seat, name in enumerate(game.players):
            seats[name_key(name)][seat] += 1
    colours, taken = {}, Counter[int]()
    for key, sat in seats.items():
        colours[key] = min(range(len(SEAT_COLOURS)), key=lambda seat: (taken[seat], -sat[seat]))
        taken[colours[key]] += 1
    return colours


def _listing(title: Words, lines: Sequence[Words], look: str = "") -> Content:
    items = (h("li.pp-text", line) for line in lines)
    return bool(lines) and h(f"div.pp-alert{look}", h("b", title), h("ul", items, tabindex=0))


def _figure(value: object) -> Words:
    if isinstance(value, float):
        return figure(round(value, 2), "g")
    return "–" if value is None else _PLACES.get(str(value), str(value))
