"""Set up a private environment in .venv, then run prophecies from it. Needs only Python 3.11+.

python3 run.py               open the dashboards
python3 run.py test          run all tests on three workers; further arguments go to pytest
python3 run.py test --quick  leave out the slow ones, and need no browser
python3 run.py lint          run ruff, mypy and the import check
python3 run.py COMMAND ...   any other prophecies command, such as lab or replay
"""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / ("python.exe" if os.name == "nt" else "python"))
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
# The newest release may have no wheel for this computer, and these three take a compiler and more.
WHEELS = ("--prefer-binary", "--only-binary", "numba,llvmlite,vl-convert-python")


def succeeds(*command: str, quiet: bool = False) -> bool:
    return subprocess.run(command, cwd=ROOT, capture_output=quiet).returncode == 0


def link_checkout() -> None:
    """Name the checkout by a relative path, which is ASCII wherever the checkout lies.

    The editable install writes UTF-8, which Python 3.11 reads in the locale's encoding.
    """
    for pattern in ("Lib/site-packages", "lib/*/site-packages"):
        for link in VENV.glob(f"{pattern}/*prophecies.pth"):
            relative = os.path.relpath(ROOT, link.parent).encode()
            if link.read_bytes() != relative:
                link.write_bytes(relative)


def why_not_installed(complaint: str, platform: str) -> str:
    """Say what to do about pip's complaint. Offline, pip too ends by finding no release."""
    if "CERTIFICATE_VERIFY_FAILED" in complaint:
        return "This network's certificate is not trusted. Try another network, or set PIP_CERT."
    if re.search("Connection(Reset)?Error|ProxyError|Timeout|connection broken", complaint):
        return "The packages could not be fetched. The first run needs a network."
    if not re.search("No matching distribution|ResolutionImpossible|build.* wheel", complaint):
        return "The packages could not be installed. The lines above say why."
    if platform in ("win-arm64", "win32"):
        python = 'the "Windows installer (64-bit)" of Python, which also runs on ARM'
    else:
        python = "a 64-bit Python from 3.11 to 3.13"
    return (
        f"A package named above has no release for this Python ({platform}).\n"
        f"Install {python}, delete the folder .venv, and run this with that Python.\n"
        "See docs/install.md."
    )


def set_up(extra: str) -> None:
    """Install what is missing. Once that is done, no network is needed."""
    link_checkout()
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{part}" for part in ("base", *filter(None, extra.split(",")))]
    if all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Setting up .venv. This takes a minute or two, the first time only.", file=sys.stderr)
    pip = [PYTHON, "-m", "pip"]
    has_pip = Path(PYTHON).exists() and succeeds(*pip, "--version", quiet=True)
    if not has_pip and not succeeds(sys.executable, "-m", "venv", str(VENV)):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    install = [*pip, "install", "--quiet", *WHEELS, "--editable", f".[{extra}]" if extra else "."]
    done = subprocess.run(install, cwd=ROOT, stderr=subprocess.PIPE, text=True, errors="replace")
    link_checkout()
    if done.returncode:
        sys.exit(f"{done.stderr}\n{why_not_installed(done.stderr, sysconfig.get_platform())}")
    for stamp in stamps:
        stamp.write_text(wanted)


def system_install(*packages: str) -> list[list[str]]:
    """Return the commands that install Debian's packages, or none on another system."""
    apt = ["apt-get"] if IS_ROOT else ["sudo", "apt-get"]
    if not (shutil.which("apt-get") and shutil.which(apt[0])):
        return []
    return [[*apt, "update", "-qq"], [*apt, "install", "-y", "-qq", *packages]]


def obtain_runtime() -> None:
    """Fetch Python for the browser now. In their empty home, the tests see no mirror's settings."""
    for command in [] if shutil.which("npm") else system_install("nodejs", "npm"):
        print("Getting Node.js:", *command, file=sys.stderr)
        succeeds(*command)
    os.environ["PROPHECIES_CACHE"] = str(ROOT / ".tests_cache")
    if not all(succeeds(PYTHON, "-m", m) for m in ("prophecies.site.runtime", "tests.site.lms")):
        sys.exit(1)


def obtain_browser() -> None:
    """Use a browser that is there; else try Playwright's own, then the system's package."""
    probe = (PYTHON, "-c", "from tests.harness import chromium\nwith chromium(): pass")
    attempts = [[[PYTHON, "-m", "playwright", "install", "chromium"]]]
    if package := system_install("chromium"):
        attempts.insert(0 if IS_ROOT else 1, package)  # ask for a password only as a last resort
    while not succeeds(*probe, quiet=True):
        if not attempts:
            sys.exit("The tests need Chromium, Chrome or Edge. Set PROPHECIES_BROWSER to its path.")
        for command in attempts.pop(0):
            print("Getting a browser:", *command, file=sys.stderr)
            succeeds(*command)


def obtain_proxy() -> None:
    """The tests put nginx with TLS in front of a class, on loopback."""
    os.environ["PATH"] += f"{os.pathsep}/usr/sbin"  # where Debian keeps nginx
    missing = [program for program in ("nginx", "openssl") if not shutil.which(program)]
    for command in system_install(*missing) if missing else []:
        print("Getting a proxy:", *command, file=sys.stderr)
        succeeds(*command)
    if not all(map(shutil.which, missing)):
        sys.exit("The tests need nginx and openssl on the PATH.")
    if "nginx" in missing and shutil.which("systemctl"):  # Debian has started it as a web server
        sudo = [] if IS_ROOT else ["sudo"]
        succeeds(*sudo, "systemctl", "disable", "--now", "nginx", quiet=True)


def hand_over(command: list[str]) -> int:
    """Leave Ctrl+C to the command, so that a server can stop its kernels."""
    if os.name == "posix":
        os.execv(command[0], command)  # so that kill reaches it too
    signal.signal(signal.SIGINT, lambda *_: None)  # the command would inherit SIG_IGN
    return subprocess.call(command)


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
        command = [PYTHON, "-m", "pytest", "-n", "3"]  # for two cores, as many tests wait
        if "--quick" in arguments:
            command += ["-m", "not slow"]
        else:
            obtain_browser()
            obtain_proxy()
            obtain_runtime()
        command += [argument for argument in arguments[1:] if argument != "--quick"]
    else:
        set_up("")
        if not arguments or arguments[0] in ("--port", "--no-browser", "--bot"):
            arguments = ["serve", *arguments]
        command = [PYTHON, "-m", "prophecies", *arguments]
    return hand_over(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
