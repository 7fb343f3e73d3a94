"""A pupil's or the projector's live page, over a websocket.

These pages have no kernel. One would cost 40 MB and a second to start, could not be rejoined after
a restart, and is the only thing here that can run code.
"""

import asyncio
import json
import socket
import time
from collections import deque
from contextlib import suppress
from typing import Any

from tornado.iostream import IOStream
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from prophecies.live.server.handlers import hub_of, pupil_of
from prophecies.pages.framework.session import Message, Session
from prophecies.pages.learn.attempt import TYPED

DISMISSED = 4000  # tells the page not to reconnect
REFUSED = 4001  # tells it to load its address again, which says why
MAX_MESSAGE = 4_000
MAX_MESSAGES_A_SECOND = 60
SECONDS_TO_READ = 20  # once the network will take no more
_SHOWN = ("html", "token", "tick", "charts")
_IN_TRANSIT = 32_000  # bytes; with more, a slow phone would be sent frames that are out of date


class LiveSocket(WebSocketHandler):
    pupil_id: int | None = None
    session: Session | None = None
    max_message_size = MAX_MESSAGE
    ping_interval = ping_timeout = 15  # so that a sleeping phone soon shows as away
    _stalled: asyncio.TimerHandle | None = None

    def get_compression_options(self) -> dict[str, Any]:
        return {"mem_level": 5}  # a frame is much like the one before

    @property
    def _stream(self) -> IOStream:
        connection: Any = self.ws_connection
        stream: IOStream = connection.stream
        return stream

    def open(self, *arguments: str, **_: str) -> None:
        hub, pupil = hub_of(self), pupil_of(self)
        if arguments[0] == "projector" and self.settings["lock"].is_open(self.request):
            self.session = Session(hub.page_for(None), None)
        elif arguments[0] == "class" and pupil:
            self.pupil_id, self.session = pupil.id, Session(hub.page_for(pupil.id), None)
        else:
            self.close(REFUSED)
            return
        self._token = pupil.token if pupil else ""
        self._sent: Message = {}
        self._css = ""
        self._heard: deque[float] = deque(maxlen=MAX_MESSAGES_A_SECOND)
        self.set_nodelay(True)
        self._stream.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _IN_TRANSIT)
        hub.connect(self)
        self.show()

    def on_close(self) -> None:
        self.session = None
        hub_of(self).disconnect(self)

    def dismiss(self, reason: str, code: int = DISMISSED) -> None:
        self.close(code, reason)
        self.on_close()

    def _welcome(self) -> Session | None:
        """Return the session, unless its pupil has been removed or has moved to another phone."""
        now = hub_of(self).room.pupils.get(self.pupil_id or 0)
        if self.session and self.pupil_id and not (now and now.token == self._token):
            self.dismiss("", REFUSED)
        return self.session

    def tell(self, notice: str) -> None:
        if self.session:
            self.session.component.notice = notice
            self.show()

    def show(self) -> None:
        if not (session := self._welcome()) or self._stalled:
            return
        frame = session.frame()
        same = all(frame[key] == self._sent.get(key) for key in _SHOWN)
        if frame["notice"] or not same:
            css, self._sent = session.component.css(), frame
            self._send({"frame": frame} | ({} if css == self._css else {"game_css": css}))
            self._css = css

    def _send(self, message: Message) -> None:
        """Nothing piles up for a slow reader. It gets the latest frame later, or is dropped."""
        if self._stalled:
            return
        with suppress(WebSocketClosedError):
            sending = self.write_message(json.dumps(message))
            sending.add_done_callback(lambda done: done.cancelled() or done.exception())
            if self._stream.writing():
                loop = asyncio.get_running_loop()
                self._stalled = loop.call_later(SECONDS_TO_READ, self._stream.close)
                sending.add_done_callback(lambda _: self._catch_up())

    def _catch_up(self) -> None:
        if self._stalled:
            self._stalled.cancel()
        self._stalled = None
        self.show()

    def on_message(self, text: str | bytes) -> None:
        hub, now = hub_of(self), time.monotonic()
        hub.room.refresh()
        if not (session := self._welcome()):
            return
        if len(self._heard) == self._heard.maxlen and now - self._heard[0] < 1:
            self.dismiss("This page sent too many messages.")
            return
        self._heard.append(now)
        message = _action(text)
        if message["name"] == "ping":
            self._send({})
        else:
            seated = hub.room.seat_of(self.pupil_id) if self.pupil_id else None
            steps = seated and seated[0].game.steps
            session.act(message)
            self._sent = {}  # every action gets an answer
            self.show()
            if seated and seated[0].game.steps != steps:
                hub.show_table(seated[0])


def _action(text: str | bytes) -> Message:
    """Keep only the plain fields of a message. Pupils' pages have one field, and no uploads."""
    message: Any = None
    with suppress(ValueError, RecursionError):
        message = json.loads(text)
    message = message if isinstance(message, dict) else {}
    plain = {key: str(message.get(key, "")) for key in ("name", "arg", "token", "from")}
    fields = message.get("fields")
    typed = {TYPED: str(fields.get(TYPED, ""))} if isinstance(fields, dict) else {}
    return {**plain, "fields": typed}
