"""The charts' specs and runtime as static files, which a phone caches and which hold up no move."""

import asyncio
import hashlib
import json
from functools import cache
from pathlib import Path

from tornado.web import StaticFileHandler

from prophecies import catalog
from prophecies.core.errors import PropheciesError
from prophecies.drawing.chart_cache import chart_assets
from prophecies.drawing.theme import DARK_CHARTS
from prophecies.records.disk import write_bytes


@cache
def _publish(folder: Path, module: str) -> None:
    specs, runtime = chart_assets(module)
    write_bytes(folder / "vega.js", runtime.encode())
    address = f"charts/vega.js?v={hashlib.sha256(runtime.encode()).hexdigest()[:16]}"
    reply = {"specs": specs, "theme": DARK_CHARTS, "runtime": address}
    write_bytes(folder / f"{module}.json", json.dumps(reply).encode())


class Charts(StaticFileHandler):
    """A game's files are written when they are first asked for."""

    async def get(self, path: str, include_body: bool = True) -> None:
        module = path.removesuffix(".json")
        if any(catalog.kit_for(game).stats.chart_module == module for game in catalog.GAMES):
            self.set_header("Cache-Control", "no-cache")
            try:
                await asyncio.to_thread(_publish, Path(self.root), module)
            except PropheciesError as error:
                self.write({"error": str(error)})
                return
        await super().get(path, include_body)
