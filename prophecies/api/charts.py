"""A game's or a season's chart as an Altair object."""

from importlib import import_module
from typing import TYPE_CHECKING

from prophecies.core.messages import Words
from prophecies.core.wishes import speaking_in_notebook
from prophecies.kit import AnyKit
from prophecies.kit.parts import Rows

if TYPE_CHECKING:
    import altair

    from prophecies.drawing.altair_base import OfflineChart


def altair_chart(
    kit: AnyKit, name: str, title: Words, data: dict[str, Rows]
) -> "altair.LayerChart":
    with speaking_in_notebook(kit.is_translated):
        chart: OfflineChart = import_module(kit.stats.chart_module).CHARTS[name]()
        return chart.holding(data).titled(str(title))
