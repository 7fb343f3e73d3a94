"""What a phone fetches beside its socket, made small for a slow network."""

import asyncio
import gzip
import hashlib
import json
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from tornado.iostream import StreamClosedError
from tornado.web import HTTPError, RequestHandler

from prophecies import catalog
from prophecies.core.errors import PropheciesError
from prophecies.drawing.chart_cache import chart_assets
from prophecies.drawing.theme import DARK_CHARTS

_SECONDS_TO_READ = 300


class _File(NamedTuple):
    plain: bytes
    packed: bytes
    digest: str


def _file(text: str) -> _File:
    plain = text.encode()
    return _File(plain, gzip.compress(plain, 6, mtime=0), hashlib.sha256(plain).hexdigest()[:16])


def _write(handler: RequestHandler, file: _File) -> None:
    handler.set_header("Vary", "Accept-Encoding")
    if "gzip" in handler.request.headers.get("Accept-Encoding", ""):
        handler.set_header("Content-Encoding", "gzip")
        handler.write(file.packed)
    else:
        handler.write(file.plain)


def finish_compressed(handler: RequestHandler, text: str) -> None:
    _write(handler, _file(text))
    handler.finish()


_runtimes: dict[str, _File] = {}  # by digest; games share one, so a phone fetches it once


@cache
def _specs(module: str) -> _File:
    specs, script = chart_assets(module)
    runtime = _file(script)
    _runtimes[runtime.digest] = runtime
    address = f"charts/{runtime.digest}.js"
    return _file(json.dumps({"specs": specs, "theme": DARK_CHARTS, "runtime": address}))


class _Specs(RequestHandler):
    async def get(self, module: str) -> None:
        if not any(catalog.kit_for(game).stats.chart_module == module for game in catalog.GAMES):
            raise HTTPError(404)
        try:
            file = await asyncio.to_thread(_specs, module)
        except (PropheciesError, OSError) as error:
            file = _file(json.dumps({"error": str(error)}))
        self.set_header("Content-Type", "application/json")
        self.set_header("Cache-Control", "no-cache")
        _write(self, file)


class _Runtime(RequestHandler):
    async def get(self, digest: str) -> None:
        if digest not in _runtimes:
            raise HTTPError(404)
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        _write(self, _runtimes[digest])
        connection: Any = self.request.connection
        with suppress(StreamClosedError):
            try:
                await asyncio.wait_for(self.finish(), _SECONDS_TO_READ)
            except TimeoutError:
                connection.close()


class _Alive(RequestHandler):
    """A page asks here before it opens its socket again."""

    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_status(204)


def routes(base: str) -> list[Any]:
    return [
        (rf"{base}charts/([\w.]+)\.json", _Specs),
        (rf"{base}charts/(\w+)\.js", _Runtime),
        (f"{base}alive", _Alive),
    ]
