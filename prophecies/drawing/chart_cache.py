"""Chart specs and the Vega runtime, made once in a child process and kept on disk.

Altair and vl-convert would cost each kernel about two seconds and 180 MB, and Altair's own
renderer needs a CDN. So kernels only read the two files that this module writes.
"""

import hashlib
import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from prophecies.core.errors import PropheciesError, RecordError
from prophecies.core.languages import speaking
from prophecies.drawing.chart_words import WORDLESS
from prophecies.records.disk import cache_folder, write_bytes
from prophecies.records.locks import locked
from prophecies.records.parent import end_with

_PATIENCE = 120  # seconds, for another process that is making charts
_turns: dict[str, threading.Lock] = {}  # by module


class ChartAssets(NamedTuple):
    specs: dict[str, Any]  # Vega-Lite by chart name, with gaps for the words
    runtime: str  # a JavaScript module that sets window.vegaEmbed, and what a JupyterChart needs


def chart_assets(module: str) -> ChartAssets:
    """Return the assets for the charts that a module lists in its CHARTS."""
    with _turns.setdefault(module, threading.Lock()):
        return _assets(module)


@cache
def _assets(module: str) -> ChartAssets:
    if built := os.environ.get("PROPHECIES_CHARTS"):  # a site's, whose Python cannot make them
        specs = json.loads(Path(built, f"{module}.json").read_bytes())
        return ChartAssets(specs, Path(built, "runtime.js").read_text("utf-8"))
    folder = cache_folder()
    path = folder / f"charts-{_fingerprint(module)}.json"
    if kept := _kept(path):
        return kept
    with locked(folder / "charts.lock", _PATIENCE):
        return _kept(path) or _made(module, path)


def _kept(path: Path) -> ChartAssets | None:
    with suppress(OSError, ValueError, TypeError):  # missing or damaged: make it again
        return ChartAssets(**json.loads(path.read_bytes()))
    return None


def _made(module: str, path: Path) -> ChartAssets:
    made = subprocess.run(
        [sys.executable, "-m", __name__, module, str(os.getpid())],
        capture_output=True,
        cwd=Path(__file__).parents[2],  # so that the child imports this very copy
    )
    if made.returncode:
        reason = made.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise PropheciesError(f"The charts could not be prepared: {reason}")
    with suppress(OSError, RecordError):  # a read-only home only costs time
        write_bytes(path, made.stdout)
    return ChartAssets(**json.loads(made.stdout))


def _fingerprint(module: str) -> str:
    digest = hashlib.sha256(f"{version('altair')} {version('vl-convert-python')}".encode())
    shared = (f"prophecies.drawing.{name}" for name in ("altair_base", "chart_words", "theme"))
    for name in (module, __name__, *shared):
        spec = find_spec(name)
        assert spec and spec.origin
        digest.update(Path(spec.origin).read_bytes())
    return digest.hexdigest()[:16]


def _make(module: str) -> ChartAssets:
    import vl_convert

    from prophecies.drawing.altair_base import CLASS_CHARTS

    charts = {**import_module(module).CHARTS, **CLASS_CHARTS}
    with speaking(WORDLESS):
        made = {name: chart() for name, chart in charts.items()}
    specs = {name: chart.to_dict() for name, chart in made.items()}
    exports = "Object.assign(window, { vegaEmbed, lodashDebounce });"
    return ChartAssets(specs, vl_convert.javascript_bundle(exports))


if __name__ == "__main__":
    end_with(int(sys.argv[2]))
    json.dump(_make(sys.argv[1])._asdict(), sys.stdout)
