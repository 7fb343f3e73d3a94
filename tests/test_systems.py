"""What Windows and macOS do differently, played out on any system. See also tests/elsewhere."""

import asyncio
import json
import os
import runpy
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tomllib
import venv
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from packaging.requirements import Requirement

import run
from prophecies import bundled, cli
from prophecies.core.errors import PropheciesError
from prophecies.records import disk
from tests.made import EXPECTED, SHEETS

PROJECT = tomllib.loads((run.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
IMITATES_WINDOWS = pytest.mark.skipif(os.name == "nt", reason="imitates Windows with POSIX calls")
NO_RELEASE = "ERROR: No matching distribution found for vl-convert-python<2,>=1.8"


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """Point run.py at an environment with no pip, and return its site-packages."""
    root = tmp_path / "Zoë 予言"
    venv.create(root / ".venv")
    (root / "pyproject.toml").touch()
    monkeypatch.setattr(run, "PYTHON", str(root / Path(run.PYTHON).relative_to(run.ROOT)))
    monkeypatch.setattr(run, "ROOT", root)
    monkeypatch.setattr(run, "VENV", root / ".venv")
    return next(root.rglob("site-packages"))


def give_pip(packages, install):
    (packages / "pip.py").write_text(f"import sys\nif 'install' in sys.argv: {install}")


def test_a_checkout_under_any_path_imports_in_any_locale(checkout):
    (run.ROOT / "in_checkout.py").touch()
    link = checkout / "_prophecies.pth"
    give_pip(checkout, f"open({str(link)!a}, 'wb').write({bytes(run.ROOT)})")  # as hatchling does
    legacy = {**os.environ, "LC_ALL": "C"}
    imports = partial(subprocess.call, [run.PYTHON, "-c", "import in_checkout"], env=legacy)
    for _ in ("by run.py", "by hand, afterwards"):
        run.set_up("")
        assert link.read_bytes().isascii() and imports() == 0
        link.write_bytes(bytes(run.ROOT))


def test_what_is_installed_is_not_installed_again(checkout, tmp_path):
    give_pip(checkout, f"print(sys.argv[-1], file=open({str(tmp_path / 'asked')!a}, 'a'))")
    for extra in ("", "test,lint", "test", ""):
        run.set_up(extra)
    (run.ROOT / "pyproject.toml").write_text("changed")
    for extra in ("test", "test,lint"):
        run.set_up(extra)
    assert (tmp_path / "asked").read_text().split() == [
        ".",
        ".[test,lint]",
        ".[test]",
        ".[test,lint]",
    ]


@pytest.mark.parametrize(
    ("complaint", "platform", "advice"),
    [
        (NO_RELEASE, "win-arm64", "Windows installer (64-bit)"),
        (NO_RELEASE, "macosx-10.15-x86_64", "from 3.11 to 3.13"),
        (f"connection broken by 'NewConnectionError'\n{NO_RELEASE}", "win-arm64", "a network"),
        (f"connection broken by CERTIFICATE_VERIFY_FAILED\n{NO_RELEASE}", "win32", "certificate"),
        ("OSError: [Errno 28] No space left on device", "win-amd64", "lines above"),
    ],
)
def test_set_up_prefers_wheels_and_says_why_it_failed(
    checkout, monkeypatch, complaint, platform, advice
):
    give_pip(checkout, f"sys.exit({complaint!r} + str(sys.argv))")
    monkeypatch.setattr(run.sysconfig, "get_platform", lambda: platform)
    with pytest.raises(SystemExit) as stopped:
        run.set_up("")
    assert all(part in str(stopped.value) for part in (complaint, advice, "--prefer-binary"))
    assert not list(run.VENV.glob("installed-*"))


@pytest.mark.parametrize(
    ("name", "release", "system", "machine", "is_allowed"),
    [
        ("numba", "0.62.1", "darwin", "x86_64", True),
        ("numba", "0.63.0", "darwin", "x86_64", False),
        ("numba", "0.63.0", "darwin", "arm64", True),
        ("jupyter-server", "2.12.5", "linux", "x86_64", False),
    ],
)
def test_releases_that_cannot_work_are_ruled_out(name, release, system, machine, is_allowed):
    here = {"sys_platform": system, "platform_machine": machine}
    named = [need for need in map(Requirement, PROJECT["dependencies"]) if need.name == name]
    needs = [need for need in named if not need.marker or need.marker.evaluate(here)]
    assert all(release in need.specifier for need in needs) == is_allowed


def test_a_missing_extra_is_installed_by_its_own_name_into_this_python(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.setattr(sys, "executable", "/my games/python")
    monkeypatch.setattr(os, "environ", os.environ.copy())  # a tournament sets its thread counts
    assert cli.main(["tournament", *["easy"] * 3, "--scheduler", "unused"]) == 1
    *command, package = shlex.split(capsys.readouterr().err.partition("needs Dask: ")[2])
    assert command == ["/my games/python", "-m", "pip", "install"]
    assert PROJECT["optional-dependencies"]["dask"][0].startswith(package)


def test_a_command_is_spelled_as_it_can_be_typed(monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(run.VENV))
    assert bundled.command("club").endswith(" run.py club")
    monkeypatch.setattr(sys, "prefix", str(run.ROOT / "another"))
    assert bundled.command("club") == "prophecies club"


def test_pettingzoo_is_installed_by_its_own_name_too(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ImportError, match=r'-m pip install "pettingzoo"$'):
        runpy.run_path(run.ROOT / "prophecies" / "rl.py")


@IMITATES_WINDOWS
def test_ctrl_c_lets_the_command_clean_up_where_run_py_has_to_wait():
    server = (
        "import time\ntry: print(flush=True); time.sleep(60)\n"
        "except KeyboardInterrupt: time.sleep(0.5); print('cleaned up'); exit(7)"
    )
    waiting = (
        f"import run; run.os.name = 'nt'; exit(run.hand_over({[sys.executable, '-c', server]}))"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    command = [sys.executable, "-c", waiting]
    with subprocess.Popen(command, cwd=run.ROOT, start_new_session=True, **pipes) as started:
        started.stdout.readline()
        os.killpg(started.pid, signal.SIGINT)
        assert (started.stdout.read(), started.wait()) == ("cleaned up\n", 7)


def test_patterns_are_expanded_where_the_shell_left_them(tmp_path, capsys):
    folder, sheet = tmp_path / "club [old]", "clean/three-players.csv"
    folder.mkdir()
    for name in ("a.csv", "b.csv"):
        shutil.copy(SHEETS / sheet, folder / name)
    assert cli.main(["replay", "--json", str(folder / "*.csv"), str(folder / "*.json")]) == 1
    lines = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert lines == [*[EXPECTED[sheet]] * 2, {"error": "*.json: There is no such file."}]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "name"),
    [(["classroom"], "bad.ipynb"), (["serve", "--bot"], "bad.py"), (["tournament"], "bad.txt")],
)
def test_every_list_of_files_takes_a_pattern(command, name, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(os, "environ", os.environ.copy())
    (tmp_path / name).write_text("(")
    monkeypatch.chdir(tmp_path)
    assert cli.main([*command, "b?d.*"]) == 1
    assert "bad" in capsys.readouterr().err


@pytest.mark.parametrize("method", ["replace", "open"])
def test_a_file_that_is_open_elsewhere_is_waited_for_and_then_named(method, tmp_path, monkeypatch):
    def refusing(self, *arguments):
        if path in (self, *arguments) and next(refusals, False):
            raise PermissionError(13, "Access is denied")
        return plain(self, *arguments)

    def save_and_read(data):
        disk.write_bytes(path, data)
        return disk.read_bytes(path)

    path, plain = tmp_path / "game.json", getattr(Path, method)
    monkeypatch.setattr(disk, "_OPEN_FILES_BLOCK", True)
    monkeypatch.setattr(disk, "_PAUSES", (0, 0, 0))
    monkeypatch.setattr(Path, method, refusing)
    refusals = iter([True] * 2)
    assert save_and_read(b"first") == b"first"
    refusals = iter([True] * 3)
    with pytest.raises(PropheciesError, match="open in another program"):
        save_and_read(b"second")
    assert list(tmp_path.iterdir()) == [path]
    monkeypatch.undo()
    assert path.read_bytes() == (b"first" if method == "replace" else b"second")


@IMITATES_WINDOWS
def test_a_served_port_is_refused_even_where_it_could_be_bound(monkeypatch):
    from prophecies.server.voila_app import LOOPBACK, bound

    monkeypatch.setattr(socket, "create_server", partial(socket.create_server, reuse_port=True))
    with bound(LOOPBACK, 0, 0) as first:
        port = first.getsockname()[1]
        with pytest.raises(PropheciesError, match="it is in use"):
            bound(LOOPBACK, port, 0)
    bound(LOOPBACK, port, 0).close()


@pytest.mark.parametrize(
    ("state", "seconds", "is_culled"), [("starting", 60, 0), ("starting", 200, 1), ("idle", 60, 1)]
)
def test_a_kernel_that_is_slow_to_start_is_not_culled_as_idle(state, seconds, is_culled):
    from prophecies.server.kernels import PatientKernels

    kernels = PatientKernels(cull_idle_timeout=45)
    kernels.shutdown_kernel = AsyncMock()
    kernels._kernels["slow"] = SimpleNamespace(
        execution_state=state,
        last_activity=datetime.now(UTC) - timedelta(seconds=seconds),
        kernel_name="python3",
        kernel_spec=SimpleNamespace(metadata={}),
    )
    asyncio.run(kernels.cull_kernel_if_idle("slow"))
    assert kernels.shutdown_kernel.await_count == is_culled
