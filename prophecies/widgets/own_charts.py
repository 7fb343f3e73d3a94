"""A user's own Altair charts, with no network."""

import re
from functools import cache, wraps
from typing import Any

import altair as alt
from altair.jupyter.jupyter_chart import load_js_src
from altair.utils.mimebundle import preprocess_embed_options
from IPython.core.getipython import get_ipython

from prophecies import catalog
from prophecies.core.wishes import speaking_in_notebook
from prophecies.drawing.chart_cache import chart_assets
from prophecies.drawing.theme import web_files
from prophecies.widgets import saving
from prophecies.widgets.shared import loader

_LOCALES = {"formatLocale": "number", "timeFormatLocale": "time"}


def enable() -> None:
    _adopt_jupyter_charts()
    alt.renderers.register("prophecies", _shown)
    alt.renderers.enable("prophecies", **alt.renderers.options)
    saving.save_boxes_too()
    if (shell := get_ipython()) and shell.display_formatter:
        shell.display_formatter.mimebundle_formatter.for_type(alt.JupyterChart, _with_picture)


@cache
def _adopt_jupyter_charts() -> None:
    """All of them share one Vega. Altair's offline script would send a megabyte with each."""
    make = alt.JupyterChart.__init__

    @wraps(make)
    def adopted(chart: alt.JupyterChart, *arguments: Any, **more: Any) -> None:
        alt.JupyterChart._esm = loader(_script())
        make(chart, *arguments, **more)
        chart.embed_options = _embed_options(chart.embed_options or {})

    alt.JupyterChart.__init__ = adopted  # type: ignore[method-assign, assignment]


@cache
def _script() -> str:
    """Return Altair's own script, with our Vega in place of its imports from a CDN."""
    vega = chart_assets(catalog.kit_for(catalog.DEFAULT_GAME).stats.chart_module).runtime
    return "\n".join([vega, web_files("own_chart.js"), re.sub("(?m)^import .*", "", load_js_src())])


def _embed_options(own: dict[str, Any]) -> dict[str, Any]:
    """A locale goes into the config. As an option, it would change all the page's charts."""
    options = preprocess_embed_options(alt.renderers.options.get("embed_options", {}) | own)
    locale = {kind: options.pop(name) for name, kind in _LOCALES.items() if name in options}
    config = options.get("config", {}) | ({"locale": locale} if locale else {})
    return options | {"config": config}


@speaking_in_notebook()
def _with_picture(widget: Any) -> Any:
    if widget.comm is None:  # it is closed
        return {"text/plain": str(saving.ALTAIR_CHART)}
    data, metadata = widget._repr_mimebundle_() or ({}, {})
    return data | {"text/plain": str(saving.ALTAIR_CHART)} | saving.bundle(widget), metadata


def _shown(spec: dict[str, Any], **options: Any) -> Any:
    no_chart: Any = None  # the spec is ready, and need not be read back into one
    widget = alt.JupyterChart(no_chart, embed_options=options.get("embed_options"))
    widget.spec = spec
    return _with_picture(widget)
