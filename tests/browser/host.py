"""The dashboards at the addresses of `prophecies serve`, with no Voilà and no kernel.

Each page is the real widget, with its own script and styles, in the test's process and so in the
test's home. Only the way between Python and the browser is ours. A visit to Voilà costs seconds
more, so use `server` only for what a kernel, Voilà's page or its socket can get wrong.
"""

import asyncio
import json
import threading
from base64 import b64decode, b64encode
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl

from ipywidgets import widget_serialization
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from prophecies import catalog
from prophecies.pages import documents
from prophecies.widgets import pages

_PAGE = f"""<!doctype html><html lang="en" data-prophecies><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<body data-voila="voila" style="margin: 0; background: #14112b">
<script type="module">{Path(__file__).with_suffix(".js").read_text("utf-8")}</script>"""


class _Answer(RequestHandler):
    def initialize(self, answer):
        self._answer = answer

    def get(self, *parts):
        self.finish(self._answer(*parts))


class _Socket(WebSocketHandler):
    widget = None

    def open(self, section):
        self.set_nodelay(True)
        self._loop = asyncio.get_running_loop()
        self.widget = pages.section(section, {}, dict(parse_qsl(self.request.query)))
        self.widget.comm.send = self._from_any_thread
        self.settings["sockets"].add(self)
        self.widget.send_state()

    def _from_any_thread(self, data, buffers=None):
        buffers = [b64encode(each).decode() for each in buffers or ()]
        text = json.dumps({**data, "buffers": buffers, "hurries": self.settings["host"].hurries})
        with suppress(RuntimeError):  # a thread's answer may come after the test has ended
            self._loop.call_soon_threadsafe(self._write, text)

    def _write(self, text):
        with suppress(WebSocketClosedError):
            self.write_message(text)

    def on_message(self, text):
        message = json.loads(text)
        data = {"method": "custom", "content": message["content"]}
        buffers = [memoryview(b64decode(each)) for each in message["buffers"]]
        self.widget.comm.handle_msg({"content": {"data": data}, "buffers": buffers})

    def on_close(self):
        if self.widget:
            self.widget.close()


def _state_of(model_id):
    return widget_serialization["from_json"](f"IPY_MODEL_{model_id}", None).get_state()


def _front_page():
    return documents.front_page(list(map(catalog.kit_for, catalog.GAMES)))


async def _serve(host, listeners, has_ended):
    routes = [
        ("/", _Answer, {"answer": _front_page}),
        ("/(?:learn|play|replay)", _Answer, {"answer": lambda: _PAGE}),
        ("/widget/(.*)", _Answer, {"answer": _state_of}),
        ("/socket/(.*)", _Socket),
    ]
    server = HTTPServer(Application(routes, host=host, sockets=(sockets := set())))
    server.add_sockets(listeners)
    await asyncio.to_thread(has_ended.wait)
    server.stop()
    for socket in sockets:
        socket.close()
        socket.on_close()
    await server.close_all_connections()


@contextmanager
def hosted():
    """Yield the host, which has a `url`. Set its `hurries` to skip the pauses between moves."""
    listeners, has_ended = bind_sockets(0, "127.0.0.1"), threading.Event()
    host = SimpleNamespace(url=f"http://127.0.0.1:{listeners[0].getsockname()[1]}/", hurries=False)
    thread = threading.Thread(target=asyncio.run, args=[_serve(host, listeners, has_ended)])
    thread.start()
    try:
        yield host
    finally:
        has_ended.set()
        thread.join()
