"""A game's Altair chart, kept up to date."""

from typing import Any

import traitlets

from prophecies.api.game import Game, named, runner_of
from prophecies.core.rules import Audience
from prophecies.drawing.chart_cache import chart_assets
from prophecies.kit.parts import Chart, chart_data
from prophecies.pages.framework.component import on_numbers
from prophecies.pages.framework.page import Frame
from prophecies.tables.replay_line import step_at
from prophecies.widgets.part import Stepped
from prophecies.widgets.saving import Still, still_chart


class GameChart(Stepped):
    """One of `game.chart`'s charts, live. It holds no hand.

    Traits:
        step: the number of events shown. -1 follows the game. A click on a trick sets it.
        name: for Seven Prophecies, "progress", "bids" or "scores".
        game: the game on show.

    >>> from ipywidgets import HBox, link
    >>> game = prophecies.sample("joint-finish")
    >>> board, chart = Board(game), GameChart(game)
    >>> _ = link((chart, "step"), (board, "step"))
    >>> both = HBox([board, chart])
    """

    name: Any = traitlets.Unicode("progress")

    def __init__(
        self, game: Game, name: str = "progress", *, step: int = -1, **traits: Any
    ) -> None:
        super().__init__(game, {"name": name, "step": step}, traits)

    @traitlets.validate("name")
    def _checked_name(self, proposal: Any) -> str:
        _chart_of(self.game, proposal.value)
        return str(proposal.value)

    @traitlets.observe("name")
    def _new_name(self, _: object) -> None:
        self._changed()

    def _check_fit(self, game: Game) -> None:
        _chart_of(game, self.name)

    def _jump(self, key: int) -> None:
        """A click on what is still to come follows the game again."""
        table, moment = self._table, self._kit.board.moment
        keys = [moment(table.look(Audience.PUBLIC, n)).key for n in range(table.steps + 1)]
        self.step = -1 if key > keys[-1] and not table.finished else step_at(keys, key)

    def _data(self) -> tuple[Chart[Any], dict[str, Any]]:
        chart, view = _chart_of(self.game, self.name), self._table.look(Audience.PUBLIC, self._at)
        return chart, chart_data([chart], view, self._table.names)

    def _draw(self) -> Frame:
        chart, data = self._data()
        return Frame(on_numbers(chart.panel(data_jump=True), {"jump": self._jump}), charts=data)

    def _about(self) -> str:
        return f"Chart: {self._data()[0].title}."

    def _for_saving(self) -> Still | None:
        if not self._session:
            return None
        chart, data = self._data()
        spec = chart_assets(self._kit.stats.chart_module).specs[chart.name]
        rows = data[chart.name]["data"]
        return still_chart(self._about(), {**spec, "title": chart.title, "datasets": rows})


def _chart_of(game: Game, name: str) -> Chart[Any]:
    charts = runner_of(game).kit.stats.charts
    known = {"progress": charts[0], **{chart.name: chart for chart in charts}}
    chart: Chart[Any] = named(known, name, "chart")
    return chart
