"""The charts' specs and runtime over HTTP, which a phone caches and which holds up no move."""

import asyncio
import gzip
import hashlib
import json
from functools import cache

from tornado.web import HTTPError, RequestHandler

from prophecies import catalog
from prophecies.core.errors import PropheciesError
from prophecies.drawing.chart_cache import chart_assets
from prophecies.drawing.theme import DARK_CHARTS

_RUNTIME = "vega.js"


@cache
def packed(name: str) -> bytes:
    """Compress a file once, and not for each phone. The first time on a machine takes seconds."""
    usual = catalog.kit_for(catalog.DEFAULT_GAME).stats.chart_module
    specs, runtime = chart_assets(usual if name == _RUNTIME else name.removesuffix(".json"))
    address = f"charts/{_RUNTIME}?v={hashlib.sha256(runtime.encode()).hexdigest()[:16]}"
    reply = json.dumps({"specs": specs, "theme": DARK_CHARTS, "runtime": address})
    return gzip.compress((runtime if name == _RUNTIME else reply).encode(), 6, mtime=0)


class Charts(RequestHandler):
    async def get(self, name: str) -> None:
        modules = (catalog.kit_for(game).stats.chart_module for game in catalog.GAMES)
        if name != _RUNTIME and name not in (f"{module}.json" for module in modules):
            raise HTTPError(404)
        self.set_header("Cache-Control", "no-cache")
        try:
            data = await asyncio.to_thread(packed, name)
        except PropheciesError as error:
            self.write({"error": str(error)})
            return
        if name == _RUNTIME:
            self.set_header("Cache-Control", "max-age=31536000, immutable")
        self.set_header(
            "Content-Type", "text/javascript" if name == _RUNTIME else "application/json"
        )
        self.set_header("Content-Encoding", "gzip")
        self.write(data)
