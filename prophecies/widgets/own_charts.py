"""A user's own Altair charts, with no network."""

from functools import cache, wraps
from typing import Any

import altair as alt
import traitlets
from IPython.core.getipython import get_ipython

from prophecies import catalog
from prophecies.drawing.chart_cache import chart_assets
from prophecies.drawing.theme import web_files
from prophecies.widgets import saving
from prophecies.widgets.shared import loader


class _Chart(alt.JupyterChart):
    """These share one Vega. Altair's own script would send it, a megabyte, with every chart."""

    _esm: Any = traitlets.Unicode().tag(sync=True)


@cache
def _go_offline_on_first_use() -> None:
    """Altair takes seconds to bundle the script that only a user's own JupyterChart needs."""
    make = alt.JupyterChart.__init__

    @wraps(make)
    def offline(chart: alt.JupyterChart, *arguments: Any, **more: Any) -> None:
        if not isinstance(chart, _Chart):
            alt.JupyterChart.enable_offline()
        make(chart, *arguments, **more)

    alt.JupyterChart.__init__ = offline  # type: ignore[method-assign, assignment]


def enable() -> None:
    _go_offline_on_first_use()
    alt.renderers.register("prophecies", _shown)
    alt.renderers.enable("prophecies")
    saving.save_boxes_too()
    if (shell := get_ipython()) and shell.display_formatter:
        shell.display_formatter.mimebundle_formatter.for_type(alt.JupyterChart, _with_picture)


def _with_picture(widget: Any) -> Any:
    data, metadata = widget._repr_mimebundle_() or ({}, {})
    return data | {"text/plain": "An Altair chart."} | saving.bundle(widget), metadata


def _shown(spec: dict[str, Any], **options: Any) -> Any:
    vega = chart_assets(catalog.kit_for(catalog.DEFAULT_GAME).stats.chart_module).runtime
    chart, script = alt.Chart.from_dict(spec), loader(f"{vega}\n{web_files('own_chart.js')}")
    return _with_picture(_Chart(chart, embed_options=options.get("embed_options"), _esm=script))
