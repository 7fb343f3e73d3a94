"""Set up a private environment in .venv, then run prophecies from it. Needs only Python 3.11+.

python3 run.py               open the dashboards
python3 run.py test          run all tests on two workers; further arguments go to pytest
python3 run.py test --quick  leave out the slow ones, and need no browser
python3 run.py lint          run ruff, mypy and the import check
python3 run.py COMMAND ...   any other prophecies command, such as lab or replay
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / ("python.exe" if os.name == "nt" else "python"))


def succeeds(*command: str, quiet: bool = False) -> bool:
    return subprocess.run(command, cwd=ROOT, capture_output=quiet).returncode == 0


def set_up(extra: str) -> None:
    """Install what is missing. Once that is done, no network is needed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'base'}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. This takes a minute or two, the first time only.", file=sys.stderr)
    pip = [PYTHON, "-m", "pip"]
    has_pip = Path(PYTHON).exists() and succeeds(*pip, "--version", quiet=True)
    if not has_pip and not succeeds(sys.executable, "-m", "venv", str(VENV)):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    if not succeeds(*pip, "install", "--quiet", "--editable", f".[{extra}]" if extra else "."):
        sys.exit("The packages could not be installed. The first run needs a network.")
    stamp.write_text(wanted)


def obtain_browser() -> None:
    """Use a browser that is there; else try Playwright's own, then the system's package."""
    probe = (PYTHON, "-c", "from tests.harness import chromium\nwith chromium(): pass")
    attempts = [[[PYTHON, "-m", "playwright", "install", "chromium"]]]
    if shutil.which("apt-get"):
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        apt = ["apt-get"] if is_root else ["sudo", "apt-get"]
        if shutil.which(apt[0]):
            package = [[*apt, "update", "-qq"], [*apt, "install", "-y", "-qq", "chromium"]]
            # Ask for a password only as a last resort.
            attempts.insert(0 if is_root else 1, package)
    while not succeeds(*probe, quiet=True):
        if not attempts:
            sys.exit("The tests need Chromium, Chrome or Edge. Set PROPHECIES_BROWSER to its path.")
        for command in attempts.pop(0):
            print("Getting a browser:", *command, file=sys.stderr)
            succeeds(*command)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything checks the version)
        sys.exit("prophecies needs Python 3.11 or newer.")
    if arguments[:1] == ["lint"]:
        set_up("test,lint")
        checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
        return sum(1 for tool, *rest in checks if not succeeds(str(SCRIPTS / tool), *rest))
    if arguments[:1] == ["test"]:
        set_up("test")
        os.chdir(ROOT)
        command = [PYTHON, "-m", "pytest", "-n", "2"]
        if "--quick" in arguments:
            command += ["-m", "not slow"]
        else:
            obtain_browser()
        command += [argument for argument in arguments[1:] if argument != "--quick"]
    else:
        set_up("")
        if not arguments or arguments[0] in ("--port", "--no-browser"):
            arguments = ["serve", *arguments]
        command = [PYTHON, "-m", "prophecies", *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)  # so that Ctrl+C and kill reach the server itself
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
