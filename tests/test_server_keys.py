"""What another account on the computer can reach: nothing, without the key."""

import json
import shutil
import stat
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import psutil
import pytest

from prophecies.library.home import Home
from prophecies.server.keys import own_key
from tests.browser.notebooks import write
from tests.classroom.phone import ClassServer, request
from tests.harness import Server, until

FIXTURE = Path(__file__).with_name("fixtures") / "key-1.json"
KERNEL = "/api/kernels/00000000-0000-0000-0000-000000000000"
PATHS = (
    *("/", "/rules", "/sheet", "/play", "/replay?sample=joint-finish", "/nothing", "/login"),
    *("/voila/render/play.ipynb", "/voila/files/a.png", "/voila/api/contents", "/voila/tree"),
    *("/voila/static/voila.js", "/voila/api/shutdown/0", KERNEL, f"{KERNEL}/channels"),
)
TELLING_WHAT_IT_OPENS = (
    "import runpy, webbrowser; webbrowser.open = lambda to: print('Opens', to, flush=True); "
    "runpy.run_module('prophecies', run_name='__main__')"
)


def serving(home):
    return Server("serve", "--port", "0", "--no-browser", home=home)


def assert_private(*paths):
    if sys.platform != "win32":  # where a user's folders are private by inheritance
        assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


def test_only_the_key_opens_a_server_and_its_cookie_outlasts_a_restart(tmp_path):
    with serving(tmp_path / "a") as first, serving(tmp_path / "b") as other:
        wrong = (other.cookie, f"{first.cookie.partition('=')[0]}={other.key}")
        for path in PATHS:
            replies = [request(first.port, path, cookie=cookie) for cookie in ("", *wrong)]
            replies.append(request(first.port, path, {"key": first.key}))
            replies.append(request(first.port, f"{path.partition('?')[0]}?key=%ff{other.key}"))
            assert {(r.status, r.getheader("Set-Cookie")) for r in replies} == {(403, None)}
            assert "?key=" in replies[0].text and first.key not in replies[0].text
        assert first.kernels() == []

        entered = request(first.port, f"/rules?key={first.key}&kind=biblical")
        assert (entered.status, entered.getheader("Location")) == (302, "./rules?kind=biblical")
        assert all(flag in entered.getheader("Set-Cookie") for flag in ("HttpOnly", "expires"))
        stale = request(first.port, "/rules?key=old", cookie=first.cookie)
        assert stale.getheader("Location") == "./rules"
        jar = dict(server.cookie.split("=") for server in (first, other))
        both = "; ".join(f"{name}={value}" for name, value in jar.items())
        assert [request(s.port, "/", cookie=both).status for s in (first, other)] == [200, 200]
    with serving(tmp_path / "a") as again:
        assert request(again.port, "/", cookie=first.cookie).status == 200
    assert_private(tmp_path / "a", tmp_path / "a" / "key.json")


@pytest.mark.parametrize("command", ["serve", "classroom"])
def test_the_browser_is_opened_with_no_key_in_a_command_line(command, home, tmp_path, browser):
    book = [str(write(tmp_path / "mine.ipynb", "import prophecies\nprophecies.play()"))]
    program = (sys.executable, "-c", TELLING_WHAT_IT_OPENS)
    arguments = (command, *(book if command == "serve" else ()), "--port", "0")
    with Server(*arguments, home=home, command=program) as server:
        opened = until(lambda: server.log.read_text().partition("Opens ")[2].strip())
        page = browser.new_page()
        page.goto(opened, wait_until="commit")
        page.wait_for_selector(".pp-page[data-serial]", timeout=120_000)
        shown = [opened, page.url, page.content()]
        for child in psutil.Process(server.process.pid).children():
            with suppress(psutil.Error):  # a short one may be over
                shown += [*child.cmdline(), *child.environ().values()]
        assert not any(server.key in text for text in shown)
        assert_private(Path(url2pathname(urlsplit(opened).path)).parent)
        if command == "serve":
            (kernel,) = server.kernels()
            connection = Path(kernel.cmdline()[-1])
            assert "curve_secretkey" in json.loads(connection.read_bytes())
            assert_private(connection, connection.parent)
        page.close()


@pytest.mark.parametrize("command", ["classroom", "club"])
def test_a_database_that_others_could_read_becomes_private(command, home, tmp_path):
    for name in ("7b.sqlite", "7b.sqlite.lock"):
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o666)
    with ClassServer(home, "--data", str(tmp_path / "7b.sqlite"), command=command):
        assert_private(*(tmp_path / f"7b.sqlite{end}" for end in ("", "-wal", "-shm", ".lock")))


def test_a_stored_key_is_kept_and_a_damaged_one_is_replaced(home):
    home.mkdir()
    shutil.copy(FIXTURE, home / "key.json")
    assert own_key(Home()) == json.loads(FIXTURE.read_bytes())["key"]
    assert_private(home / "key.json")
    (home / "key.json").write_text('{"version": 1, "key": ""}')
    key = own_key(folder := Home())
    assert len(key) >= 32 and key == own_key(Home()) and len(folder.notices) == 1


def test_a_folder_that_cannot_keep_a_key_gives_one_for_this_run(tmp_path):
    (tmp_path / "file").touch()
    home = Home(tmp_path / "file" / "home")
    assert own_key(home) != own_key(home) and "key.json" in str(home.notices[0])
