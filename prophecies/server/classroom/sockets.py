"""A pupil's or the projector's live page, over a websocket.

These pages have no kernel. One would cost 40 MB and a second to start, could not be rejoined after
a restart, and is the only thing here that can run code.
"""

import json
import time
from collections import deque
from contextlib import suppress
from typing import Any

from tornado.ioloop import IOLoop
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from prophecies.pages.framework.session import Message, Session, charts_reply
from prophecies.pages.learn.attempt import TYPED
from prophecies.server.classroom.handlers import hub_of, is_teacher, pupil_of

DISMISSED = 4000  # tells the page not to reconnect
REFUSED = 4001  # tells it to load its address again, which says why
MAX_MESSAGE = 4_000
MAX_MESSAGES_A_SECOND = 60


class LiveSocket(WebSocketHandler):
    pupil_id: int | None = None
    session: Session | None = None
    max_message_size = MAX_MESSAGE
    ping_interval = ping_timeout = 15  # so that a sleeping phone soon shows as away

    def open(self, *arguments: str, **_: str) -> None:
        hub, pupil = hub_of(self), pupil_of(self)
        if arguments[0] == "projector" and is_teacher(self):
            self.session = Session(hub.page_for(None), None)
        elif arguments[0] == "class" and pupil:
            self.pupil_id, self.session = pupil.id, Session(hub.page_for(pupil.id), None)
        else:
            self.close(REFUSED)
            return
        self._token = pupil.token if pupil else ""
        self._sent: Message = {}
        self._css = ""
        self._charts: set[str] = set()
        self._heard: deque[float] = deque(maxlen=MAX_MESSAGES_A_SECOND)
        self.set_nodelay(True)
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

    def show(self, always: bool = False) -> None:
        if not (session := self._welcome()):
            return
        frame = session.frame()
        same = all(frame[key] == self._sent.get(key) for key in ("html", "token", "tick", "charts"))
        if always or frame["notice"] or not same:
            css, self._sent = session.page.kit.board.css(), frame
            self._send({"frame": frame} | ({} if css == self._css else {"game_css": css}))
            self._css = css

    def _send(self, message: Message) -> None:
        with suppress(WebSocketClosedError):
            sending = self.write_message(json.dumps(message))
            sending.add_done_callback(lambda done: done.exception())  # a lost phone is no error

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
        elif message["name"] == "charts":
            IOLoop.current().add_callback(
                self._send_charts, session.page.kit.stats.chart_module, message
            )
        else:
            seated = hub.room.seat_of(self.pupil_id) if self.pupil_id else None
            steps = seated and seated[0].game.steps
            session.act(message)
            self.show(always=True)
            if seated and seated[0].game.steps != steps:
                hub.show_table(seated[0])

    async def _send_charts(self, module: str, request: Message) -> None:
        if module not in self._charts:  # it is a megabyte, so once is enough
            self._charts.add(module)
            reply, buffers = await IOLoop.current().run_in_executor(
                None, charts_reply, module, request
            )
            self._send({"custom": reply, "buffers": [buffer.decode() for buffer in buffers]})


def _action(text: str | bytes) -> Message:
    """Keep only the plain fields of a message. Pupils' pages have one field, and no uploads."""
    message: Any = None
    with suppress(ValueError, RecursionError):
        message = json.loads(text)
    message = message if isinstance(message, dict) else {}
    plain = {key: str(message.get(key, "")) for key in ("name", "arg", "token", "from")}
    fields = message.get("fields")
    typed = {TYPED: str(fields.get(TYPED, ""))} if isinstance(fields, dict) else {}
    return {**plain, "fields": typed, "runtime": bool(message.get("runtime"))}
