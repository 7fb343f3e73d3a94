"""A user's own Altair charts, with no network."""

from typing import Any

import altair as alt
from IPython.core.getipython import get_ipython

from prophecies.widgets import saving
from prophecies.widgets.shared import loader


def enable() -> None:
    # Altair's offline mode would send its whole runtime, a megabyte, with every chart.
    alt.JupyterChart.enable_offline(False)
    alt.JupyterChart.enable_offline()
    alt.JupyterChart._esm = loader(str(alt.JupyterChart._esm))
    alt.renderers.register("prophecies", _shown)
    alt.renderers.enable("prophecies")
    saving.save_boxes_too()
    if (shell := get_ipython()) and shell.display_formatter:
        shell.display_formatter.mimebundle_formatter.for_type(alt.JupyterChart, _with_picture)


def _with_picture(widget: Any) -> Any:
    data, metadata = widget._repr_mimebundle_() or ({}, {})
    return data | {"text/plain": "An Altair chart."} | saving.bundle(widget), metadata


def _shown(spec: dict[str, Any], **options: Any) -> Any:
    chart = alt.Chart.from_dict(spec)
    return _with_picture(alt.JupyterChart(chart, embed_options=options.get("embed_options")))
