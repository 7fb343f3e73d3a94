"""A real server and a real browser, for the browser tests and the benchmarks."""

import http.client
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import ClassVar

import psutil
from playwright.sync_api import sync_playwright

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
)
# Every name but this machine's fails to resolve, so nothing can leave it.
OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"]
# Every window would spend a second on the pages behind its address bar, which nobody sees. This
# flag replaces Playwright's own, so the rest repeats what Playwright relies on.
LEAN = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding,"
    "LensOverlay,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch"
)


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} s"
        time.sleep(0.05)
    return found


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"This check needs {names[0]} on the PATH. See docs/install.md."
    return found


@contextmanager
def chromium():
    found = os.environ.get("PROPHECIES_BROWSER") or next(
        filter(None, map(shutil.which, BROWSERS)), None
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=[*OFFLINE, LEAN])
        yield browser
        browser.close()


def let_in(context):
    """Give a browser's context the cookies of the running `serve` commands."""
    for server in Server.running:
        if server.cookie:
            name, _, value = server.cookie.partition("=")
            context.add_cookies([{"name": name, "value": value, "url": server.url}])


class Server:
    """A child process that prints its address.

    For `serve`, `url` lacks the key, so that a path can follow. Open `at(path)`, or use `let_in`.
    """

    running: ClassVar[list["Server"]] = []

    def __init__(self, *arguments, home, command=(sys.executable, "-m", "prophecies"), cwd=None):
        self.log = Path(tempfile.mkdtemp()) / "server.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, *arguments],
                env={
                    **os.environ,
                    "PROPHECIES_HOME": str(home),
                    "JUPYTERLAB_WORKSPACES_DIR": str(home),
                    "PROPHECIES_TEST_SERVER": os.urandom(8).hex(),  # its seed; see chance.py
                },
                stdout=log,
                stderr=log,
                cwd=cwd,
            )
        self.url = until(self._address, 90)
        self.port = re.search(r":(\d+)/", self.url)[1]
        self.key, self.cookie = self.url.partition("?key=")[2], ""
        if self.url.endswith(f"/?key={self.key}"):
            self.url = self.url.partition("?")[0]
            with closing(http.client.HTTPConnection("127.0.0.1", int(self.port))) as connection:
                connection.request("GET", f"/?key={self.key}")
                self.cookie = connection.getresponse().getheader("Set-Cookie").partition(";")[0]
        self.running.append(self)

    def at(self, path=""):
        return f"{self.url}{path}{'&' if '?' in path else '?'}key={self.key}"

    def _address(self):
        assert self.process.poll() is None, self.log.read_text(errors="replace")
        found = re.search(r"http://127\.0\.0\.1:\d+/\S*", self.log.read_text(errors="replace"))
        return found and found[0]

    def kernels(self):
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if "ipykernel_launcher" in child.cmdline():
                    found.append(child)
        return found

    def stop(self, kill=False):
        if self.process.poll() is not None:
            return
        children = psutil.Process(self.process.pid).children(recursive=True)
        if not kill:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(20)
        self.process.kill()
        self.process.wait()
        for child in children:
            with suppress(psutil.Error):
                child.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.running.remove(self)
        self.stop()
        shutil.rmtree(self.log.parent, ignore_errors=True)
