"""Windows' own Python and wheels under Wine: run.py, the dashboards, a class and a tournament."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import psutil
import pytest
from playwright.sync_api import expect

from run import ROOT
from tests.browser.conftest import visit  # noqa: F401 (a fixture)
from tests.classroom.phone import Phone
from tests.classroom.test_server import play
from tests.harness import Server, program, until

KEPT = ROOT / ".tests_cache" / "wine"  # so that only the first run installs anything
CHECKOUT = KEPT / "Zoë 予言"
PYTHON = KEPT / "python" / "python.exe"
RUN = ("wine", str(PYTHON), "run.py")
# In a process group for Ctrl+C, and through a pipe, since under Wine Python cannot write to a log.
PIPED = ("setsid", "bash", "-c", 'exec "$@" &> >(trap "" INT; cat)', "-")
WINE = {
    "WINEPREFIX": str(KEPT / "prefix"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree=;mshtml=;ucrtbase=n,b",  # Wine's own C library is too small
    "LC_ALL": "C.UTF-8",
}


def done(*command, status=0):
    ran = subprocess.run(command, input="", capture_output=True, text=True, errors="replace")
    assert ran.returncode == status, ran.stdout + ran.stderr
    return ran.stdout + ran.stderr if status else ran.stdout


def mend_wine():
    """Wheels written in Rust need one function that Wine 8 has only under its older name."""
    library = KEPT / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        exports = KEPT / "random.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        done(program("x86_64-w64-mingw32-ld"), "--shared", "-e", "0", exports, "-o", library)


@pytest.fixture(scope="module", autouse=True)
def windows():
    program("wine")
    if not PYTHON.exists():
        where = ("-p", PYTHON.parent, "--platform", "win-64", "-c", "conda-forge")
        done(program("micromamba"), "create", "-y", *where, "python=3.11")
    shutil.rmtree(CHECKOUT / "prophecies", ignore_errors=True)
    left_out = shutil.ignore_patterns(".*", "__pycache__")
    shutil.copytree(ROOT, CHECKOUT, ignore=left_out, dirs_exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(CHECKOUT)
        patch.delenv("PYTHONPATH", raising=False)
        for name, value in WINE.items():
            patch.setenv(name, value)
        done("wine", "winecfg", "-v", "win10")
        mend_wine()
        done("wine", "reg", "add", r"HKCR\.js", "/v", "Content Type", "/d", "text/plain", "/f")
        done(*RUN, "--version")
        yield


def pythons():
    """Wine gives each process to init, so the server's own are found by their home."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            is_ours = process.environ().get("PROPHECIES_HOME") == os.environ["PROPHECIES_HOME"]
            if is_ours and process.name() == "python.exe":
                found.append(process)
    return found


@pytest.fixture(autouse=True)
def nothing_left(home):
    yield
    for process in pythons():
        process.kill()


@contextmanager
def serving(home, *arguments):
    """Start a server, and expect Ctrl+C to end it cleanly."""
    server = Server(*arguments, "--port", "0", "--no-browser", home=home, command=PIPED + RUN)
    try:
        yield server
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(60) == 0
        until(lambda: not pythons())
        assert "Traceback" not in server.log.read_text("utf-8", "replace")
    finally:
        print(server.log.read_text("utf-8", "replace"))


def opened(visit, url):  # noqa: F811
    visitor = visit("data:,")
    visitor.page.set_default_timeout(200_000)  # a kernel starts slowly here
    visitor.page.goto(url)
    return visitor


def test_ctrl_c_stops_a_server_that_nobody_has_visited_and_its_port_is_its_own(home):
    with serving(home, "serve") as server:
        assert "it is in use" in done(*RUN, "club", "--port", server.port, "--no-browser", status=1)


def test_the_dashboards_play_reload_and_replay(home, visit):  # noqa: F811
    with serving(home, "serve") as server:
        you = opened(visit, server.url + "play")
        you.button("Start")
        you.pick(*["cube:2"] * 7, "seal")
        you.press(".legal")
        you.page.wait_for_selector(".legal")
        you.page.reload()
        expect(you.page.locator(".sv-hand .sv-card")).to_have_count(9, timeout=120_000)
        you.page.goto(server.url + "replay?sample=joint-finish")
        expect(you.page.locator(".pp-chart svg")).to_have_count(3, timeout=120_000)


def test_a_class_is_seated_by_its_teacher_and_plays_a_game(home, visit):  # noqa: F811
    with serving(home, "classroom", "--bot-pause", "0") as server:
        server.code = until(lambda: re.search(rb"the code (\w+)", server.log.read_bytes()))[
            1
        ].decode()
        teacher = opened(visit, server.url)
        teacher.page.get_by_role("link", name="Open").click()
        phones = [Phone.join(server, name) for name in ("North", "East", "Söuth 南")]
        teacher.press("[data-arg=tables]")
        teacher.button("Seat everyone and deal")
        with ThreadPoolExecutor() as pool:
            list(pool.map(play, phones))
        teacher.press("[data-act=tab][data-arg=results]")
        teacher.sees("Söuth 南")


def test_a_tournament_ends_as_it_does_here_and_its_games_replay(tmp_path):
    bots = ("tournament", "examples/bots/*.py", "expert", "--games", "4", "--time-limit", "20")
    there = done(
        *RUN, *bots, "--json", "--jobs", "2", "--save", tmp_path, "--report", tmp_path / "r"
    )
    here = done(sys.executable, "-m", "prophecies", *bots, "--json", "--jobs", "1")
    assert json.loads(there) == json.loads(here)
    assert "<svg" in (tmp_path / "r" / "leaderboard.svg").read_text("utf-8")
    assert len(done(*RUN, "replay", "--json", tmp_path / "*.json").splitlines()) == 4


def test_a_file_that_is_held_open_is_named_and_kept(tmp_path):
    target = tmp_path / "game.json"
    target.write_text("before")
    holding = (
        "import subprocess, sys; held = open(sys.argv[-1]); exit(subprocess.call(sys.argv[1:]))"
    )
    convert = (PYTHON, "run.py", "convert", "data/sample_games/joint-finish.json", target)
    assert "open in another program" in done("wine", PYTHON, "-c", holding, *convert, status=1)
    assert [path.read_text() for path in tmp_path.glob("*.*")] == ["before"]
