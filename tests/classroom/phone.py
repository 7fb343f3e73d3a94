"""A pupil's phone without the browser: the real join form, page and websocket."""

import html
import http.client
import json
import re
import sys
import threading
import time
from contextlib import ExitStack, suppress
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.harness import Server, until

PROGRAM = (sys.executable, "-m", "prophecies")


class ClassServer(Server):
    def __init__(self, home, *more, port="0", command="classroom", program=PROGRAM):
        super().__init__(command, "--port", port, "--no-browser", *more, home=home, command=program)
        self.code = until(lambda: re.search(r"the code (\w+)", self.log.read_text()))[1]
        self.root = f"http://127.0.0.1:{self.port}/"


def request(port, path, form=None, cookie="", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", int(port), timeout=300)
    headers |= {"Cookie": cookie, "Content-Type": "application/x-www-form-urlencoded"}
    connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
    response = connection.getresponse()
    response.text = response.read().decode(errors="replace")
    connection.close()
    return response


class Phone:
    def __init__(self, port, name, cookie):
        self.port, self.name, self.cookie = port, name, cookie
        self.traffic = []  # (when, raw message), for everything that the socket was sent
        self.changed = threading.Condition()
        self.frame, self.closed = None, False
        assert request(port, "/class", cookie=cookie).status == 200
        self._open = ExitStack()
        socket = connect(
            f"ws://127.0.0.1:{port}/class/socket",
            additional_headers={"Cookie": cookie},
            max_size=None,
            proxy=None,
            open_timeout=120,
        )
        self.socket = self._open.enter_context(socket)
        threading.Thread(target=self._listen, daemon=True).start()
        self.wait(lambda: self.frame)

    @classmethod
    def join(cls, server, name):
        assert request(server.port, f"/?code={server.code}").status == 200
        response = request(server.port, "/", {"code": server.code, "name": name})
        assert response.status == 303, response.status
        return cls(server.port, name, response.getheader("Set-Cookie").partition(";")[0])

    def again(self):
        """Open another tab, or reload."""
        return Phone(self.port, self.name, self.cookie)

    def _listen(self):
        with suppress(ConnectionClosed):
            for raw in self.socket:
                with self.changed:
                    self.traffic.append((time.perf_counter(), raw))
                    self.frame = json.loads(raw).get("frame", self.frame)
                    self.changed.notify_all()
        with self.changed:
            self.closed = True
            self.changed.notify_all()

    def wait(self, condition, seconds=90):
        with self.changed:
            found = self.changed.wait_for(condition, seconds)
            assert found, self.frame and self.text
            return found

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.frame["html"])).split())

    def sees(self, words):
        self.wait(lambda: words in self.text)

    def send(self, name, arg="", token=None):
        self.socket.send(
            json.dumps({"name": name, "arg": str(arg), "token": token or self.frame["token"]})
        )

    def act(self, name, arg=""):
        answered = self.frame["answered"]
        self.send(name, arg)
        self.wait(lambda: self.frame["answered"] > answered)
        assert "went wrong inside" not in self.frame["notice"], self.frame["notice"]

    def due(self):
        """Return what the page asks of a Seven Prophecies player now, as actions."""
        page = self.frame["html"]
        if "sv-drop" in page:
            return [("pick", f"cube:{place}") for place in "1122333"] + [("pick", "seal")]
        if card := re.search(r'legal"[^>]*data-arg="(\w+)"', page):
            return [("pick", card[1])]
        return [("resume", step) for step in re.findall(r'"resume" data-arg="(\d+)"', page)]

    @property
    def finished(self):
        return "sv-final" in self.frame["html"]

    def close(self):
        self._open.close()
