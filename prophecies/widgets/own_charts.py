"""A user's own Altair charts, with no network."""

from typing import Any

import altair as alt

from prophecies.widgets.page_widget import is_served
from prophecies.widgets.shared import loader


def enable() -> None:
    # Altair's offline mode would send its whole runtime, a megabyte, with every chart.
    alt.JupyterChart.enable_offline(False)
    alt.JupyterChart.enable_offline()
    alt.JupyterChart._esm = loader(str(alt.JupyterChart._esm))
    alt.renderers.register("prophecies", _shown)
    alt.renderers.enable("prophecies")


def _shown(spec: dict[str, Any], **options: Any) -> Any:
    widget = alt.JupyterChart(alt.Chart.from_dict(spec), embed_options=options.get("embed_options"))
    data, metadata = widget._repr_mimebundle_() or ({}, {})
    data["text/plain"] = "An Altair chart. Run this cell to see it."
    if not is_served():
        import vl_convert

        data["image/svg+xml"] = vl_convert.vegalite_to_svg(spec)
    return data, metadata
