import altair as alt
import pytest
import vl_convert
from altair import JupyterChart

import prophecies
from prophecies import catalog
from prophecies.drawing.chart_cache import chart_assets


@pytest.mark.slow
def test_only_a_jupyter_chart_of_ones_own_waits_for_altairs_offline_script(monkeypatch, request):
    chart_assets(catalog.kit_for("seven").stats.chart_module)
    bundled = []
    monkeypatch.setattr(vl_convert, "javascript_bundle", lambda *_, **__: bundled.append(1) or "//")
    JupyterChart.enable_offline(False)
    request.addfinalizer(lambda: JupyterChart.enable_offline(False))
    chart = alt.Chart(alt.Data(values=[{"a": 1}])).mark_bar().encode(x="a:Q")
    with alt.renderers.enable("default"):
        prophecies.offline_charts()
        assert "application/vnd.jupyter.widget-view+json" in alt.renderers.get()(chart.to_dict())[0]
        assert bundled == []
        assert [JupyterChart(chart).get_state()["_esm"] for _ in range(2)] == ["//"] * 2
        assert bundled == [1]
