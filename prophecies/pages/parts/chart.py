"""One of a game's charts. It holds no hand."""

from typing import Any

from prophecies.api.game import named
from prophecies.core.messages import Message, Words
from prophecies.core.rules import Audience
from prophecies.drawing.chart_cache import chart_assets
from prophecies.drawing.chart_words import worded
from prophecies.kit import AnyKit
from prophecies.kit.parts import Chart, chart_data
from prophecies.pages.framework.controls import on_numbers
from prophecies.pages.framework.page import Frame
from prophecies.pages.parts.on_game import Stepped
from prophecies.tables.replay_line import step_at
from prophecies.tables.runner import Runner


class ChartPart(Stepped):
    _name = "progress"

    @property
    def name(self) -> str:
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        _chart_of(self.kit, name)
        self._name = name

    def _check_fit(self, runner: Runner) -> None:
        _chart_of(runner.kit, self._name)

    def jump(self, key: int) -> None:
        """A click on what is still to come follows the game again."""
        table, moment = self.table, self.kit.board.moment
        keys = [moment(table.look(Audience.PUBLIC, n)).key for n in range(table.steps + 1)]
        self.step = -1 if key > keys[-1] and not table.finished else step_at(keys, key)

    def frame(self) -> Frame:
        chart, view = _chart_of(self.kit, self._name), self.table.look(Audience.PUBLIC, self.at)
        body = on_numbers(chart.panel(data_jump=True), {"jump": self.jump})
        return Frame(body, charts=chart_data([chart], view, self.table.names))

    def about(self) -> Words:
        return Message("Chart: {title}.", title=_chart_of(self.kit, self._name).title)

    def spec(self) -> dict[str, Any]:
        """Return the chart as Vega-Lite, with its rows."""
        chart = _chart_of(self.kit, self._name)
        spec = worded(chart_assets(self.kit.stats.chart_module).specs[chart.name])
        return {
            **spec,
            "title": str(chart.title),
            "datasets": self.frame().charts[chart.name]["data"],
        }


def _chart_of(kit: AnyKit, name: str) -> Chart[Any]:
    known = {"progress": kit.stats.charts[0], **{chart.name: chart for chart in kit.stats.charts}}
    chart: Chart[Any] = named(known, name, "chart")
    return chart
