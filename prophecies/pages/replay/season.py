"""A season's tables and charts."""

from typing import Any

from prophecies.api.season import Season
from prophecies.core.words import counted
from prophecies.drawing.html import Content, h, table
from prophecies.drawing.layout import chart_box, panel
from prophecies.kit import AnyKit
from prophecies.kit.parts import Rows, Summary
from prophecies.pages.framework.component import button, go_button
from prophecies.pages.framework.page import Download, Frame, Page
from prophecies.records.grid import guarded, write_csv


class SeasonPage(Page):
    section = "replay"

    def __init__(self, kit: AnyKit, season: Season) -> None:
        self.kit, self.season = kit, season
        self.summaries = {
            summary.name: season._summary(summary.name) for summary in kit.stats.summaries
        }

    def download(self) -> Download:
        rows = self.season._rows()
        header = ["game", *self.kit.stats.columns]
        cells = ([guarded(row[column]) for column in header] for row in rows)
        return Download("season.csv", write_csv([header, *cells]))

    def frame(self) -> Frame:
        games, problems = self.season.games, self.season.problems
        finished = sum(game.finished for game in games.values())
        left_out = (h("li.pp-text", message) for message in problems.values())
        body = h(
            "div.pp-sheet",
            h(
                "div.pp-row.spread",
                h("h1", f"A season of {counted(len(games), 'game')}"),
                h(
                    "div.pp-row",
                    button("Download as CSV", self.download),
                    go_button("Other games", "replay"),
                ),
            ),
            finished < len(games)
            and h("p.pp-soft", f"{len(games) - finished} of them unfinished."),
            bool(problems)
            and h(
                "div.pp-alert",
                h("b", f"{counted(len(problems), 'file')} left out"),
                h("ul", left_out),
            ),
            map(self._summary, self.kit.stats.summaries),
        )
        charts = {
            name: {"spec": name, "data": {"rows": rows}} for name, rows in self.summaries.items()
        }
        return Frame(body, charts=charts)

    def _summary(self, summary: Summary[Any]) -> Content:
        rows, name = self.summaries[summary.name], summary.name
        if not rows:
            return panel(summary.title, h("p.pp-soft", f"Nothing to count yet. {summary.about}"))
        chart = chart_box(name, summary.title, ".short")
        return panel(
            summary.title,
            h("p.pp-soft.pp-small", summary.about),
            h("div.pp-two", chart, h("div.pp-wide", _table(rows), tabindex=0)),
        )


def _table(rows: Rows) -> Content:
    def shown(value: object) -> str:
        if isinstance(value, float):
            return f"{round(value, 2):g}"
        return "–" if value is None else str(value)

    header = (column.replace("_", " ").capitalize() for column in rows[0])
    return table(header, (map(shown, row.values()) for row in rows))
