"""Every live page's websocket: a pupil's, the teacher's, the projector's and the list of classes.

No page has a kernel. One would cost 40 MB and a second to start, could not be rejoined after a
restart, and could run code.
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

from prophecies.core.messages import Words
from prophecies.live.model.classes import MAX_BACKUP_BYTES, id_of
from prophecies.live.pages.classes import ClassesPage
from prophecies.live.server.hub import Hub
from prophecies.live.server.school import Visit
from prophecies.pages.framework.page import Download
from prophecies.pages.framework.session import LIMITS, Packet, Session
from prophecies.pages.learn.attempt import TYPED
from prophecies.records.limits import MAX_FILES
from prophecies.server.viewers import language_of

DISMISSED = 4000  # tells the page not to reconnect
REFUSED = 4001  # tells it to load its address again, which says why
MAX_MESSAGE = 4_000
MAX_TEACHERS_MESSAGE = 256_000  # a piece of an upload
_SECONDS_TO_FETCH = 60  # a download
MAX_MESSAGES_A_SECOND = 60
SECONDS_TO_READ = 20  # once the network will take no more
_SHOWN = ("html", "token", "tick", "charts")
_IN_TRANSIT = 32_000  # bytes; with more, a slow phone would be sent frames that are out of date


class LiveSocket(WebSocketHandler, Visit):
    pupil_id: int | None = None
    session: Session | None = None
    hub: Hub | None = None  # the list of classes has none
    page = _token = ""
    ping_interval = ping_timeout = 15  # so that a sleeping phone soon shows as away
    _stalled: asyncio.TimerHandle | None = None

    @property
    def max_message_size(self) -> int:
        is_teacher = self.path_args == ["teach"] and (self.taught or self.is_host)
        return MAX_TEACHERS_MESSAGE if is_teacher else MAX_MESSAGE

    def get_compression_options(self) -> dict[str, Any]:
        return {"mem_level": 5}  # a frame is much like the one before

    @property
    def _stream(self) -> IOStream:
        connection: Any = self.ws_connection
        stream: IOStream = connection.stream
        return stream

    def _admit(self) -> Session | None:
        school, classes = self.school, self.school.classes
        if self.page == "class":
            for room, pupil in self.seats[:1]:
                self.hub, self.pupil_id, self._token = school.hub(room), pupil.id, pupil.token
                return Session(self.hub.page_for(pupil.id))
        elif self.page == "teach" and self.wants_the_list:
            page = ClassesPage(classes, school.setup.address, school.chores)
            return Session(page, None, classes.notices[""])
        elif taught := self.taught:
            self.hub = school.hub(taught)
            if self.page == "projector":
                return Session(self.hub.page_for(None))
            desk = self.hub.teachers_page(classes, self.is_host)
            return Session(desk, None, classes.notices[id_of(taught)])
        return None

    def open(self, *arguments: str, **_: str) -> None:
        self.page = arguments[0]
        self.session = self._admit()
        if not self.session:
            self.close(REFUSED)
            return
        self._files: list[tuple[Packet, bytearray]] = []  # the upload that is coming in
        self._sent: Packet = {}
        self._css = self._language = ""  # as last sent
        self.session.language = language_of(self.request)
        self._heard: deque[float] = deque(maxlen=MAX_MESSAGES_A_SECOND)
        self.set_nodelay(True)
        self._stream.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _IN_TRANSIT)
        if self.page == "teach":
            self._send({"_limits": LIMITS})
            self._tell_the_wall(self.session)
        if self.hub:
            self.hub.connect(self)
        else:
            self.show()

    def _tell_the_wall(self, session: Session) -> None:
        if self.hub and self.pupil_id is None:
            self.hub.speak_on_wall(session.language)

    def on_close(self) -> None:
        self.session, self._files = None, []
        if self.hub:
            self.hub.disconnect(self)

    def dismiss(self, reason: str = "") -> None:
        """The reason is a key of `script_words`. With none, the page loads its address again."""
        self.close(DISMISSED if reason else REFUSED, reason)
        self.on_close()

    def _welcome(self) -> Session | None:
        """Return the session, unless its pupil has been removed or has moved to another phone."""
        if self.session and self.hub and self.pupil_id:
            now = self.hub.room.pupils.get(self.pupil_id)
            if not (now and now.token == self._token):
                self.dismiss()
        return self.session

    def tell(self, notice: Words) -> None:
        if self.session:
            self.session.component.notice = notice
            self.show()

    def show(self) -> None:
        if not (session := self._welcome()) or self._stalled:
            return
        if self.hub and self.page == "projector":
            session.language = self.hub.wall_language or session.language
        frame = session.frame()
        same = all(frame[key] == self._sent.get(key) for key in _SHOWN)
        if frame["notice"] or not same:
            css, self._sent = session.component.css(), frame
            if frame["language"] == self._language:
                del frame["words"]
            self._send({"frame": frame} | ({} if css == self._css else {"game_css": css}))
            self._css, self._language = css, frame["language"]

    def _send(self, message: Packet) -> None:
        """Nothing piles up for a slow reader. It gets the latest frame later, or is dropped."""
        if self._stalled and "download" not in message:
            return
        with suppress(WebSocketClosedError):
            sending = self.write_message(json.dumps(message))
            sending.add_done_callback(lambda done: done.cancelled() or done.exception())
            if self._stream.writing() and not self._stalled:
                loop = asyncio.get_running_loop()
                self._stalled = loop.call_later(SECONDS_TO_READ, self._stream.close)
                sending.add_done_callback(lambda _: self._catch_up())

    def _catch_up(self) -> None:
        if self._stalled:
            self._stalled.cancel()
        self._stalled = None
        self.show()

    def on_message(self, data: str | bytes) -> None:
        if not (session := self._welcome()):
            return
        is_teacher, now = self.page == "teach", time.monotonic()
        message = _action(data if isinstance(data, str) else "", is_teacher)
        if is_teacher and (isinstance(data, bytes) or message["name"] == "file"):
            self._collect(message, data)
            return
        if len(self._heard) == self._heard.maxlen and now - self._heard[0] < 1:
            self.dismiss("many messages")
            return
        self._heard.append(now)
        if message["name"] == "ping":
            self._send({})
            return
        if message.get("files"):
            self._hand_over(session)
        if download := session.act(message):
            self._offer(download)
        if message["name"] == "speak":
            self._tell_the_wall(session)
        self._sent = {}  # every action gets an answer
        if self.hub:
            self.hub.pass_on(self)
        else:
            self.show()

    def _collect(self, message: Packet, data: str | bytes) -> None:
        """A file comes as a message with its name and size, and then in pieces."""
        if isinstance(data, bytes):
            for _, content in self._files[-1:]:
                content += data
            self._send({})
        elif not message["goes_on"]:
            self._files[message["index"] :] = [(message, bytearray())]
        size = sum(len(content) for _, content in self._files)
        if len(self._files) > MAX_FILES or size > MAX_BACKUP_BYTES:
            self.dismiss("large upload")

    def _hand_over(self, session: Session) -> None:
        files, self._files = self._files, []
        for index, (about, content) in enumerate(files):
            size = max(about["size"], len(content))
            session.collect({"index": index, "file": about["file"], "size": size}, [bytes(content)])

    def _offer(self, download: Download) -> None:
        """It goes over HTTP, which a browser saves as it comes, however slow the line."""
        ticket = self.school.ticket_for(download)
        forget = self.school.downloads.pop
        asyncio.get_running_loop().call_later(_SECONDS_TO_FETCH, forget, ticket, None)
        self._send({"download": {"href": f"files/{ticket}", "download": download.name}})


def _action(text: str, is_teacher: bool) -> Packet:
    """Keep only the plain fields of a message. Pupils' pages have one field, and no uploads."""
    message: Any = None
    with suppress(ValueError, RecursionError):
        message = json.loads(text)
    message = message if isinstance(message, dict) else {}
    plain = {key: str(message.get(key, "")) for key in ("name", "arg", "token", "from")}
    fields = message["fields"] if isinstance(message.get("fields"), dict) else {}
    if not is_teacher:
        return {**plain, "fields": {TYPED: str(fields.get(TYPED, ""))}}
    counts = {key: message.get(key) for key in ("files", "index", "size", "goes_on")}
    upload = {key: count if isinstance(count, int) else 0 for key, count in counts.items()}
    return {**plain, **upload, "file": str(message.get("file", "")), "fields": fields}
