"""Getting the coach ready while a server starts, so that the first question need not wait."""

import atexit
import os
import subprocess
import sys

from prophecies import catalog
from prophecies.records.parent import end_with


def warm_up_in_background() -> subprocess.Popen[bytes]:
    """Compile into the cache that every page reads. The server itself stays small."""
    quiet = subprocess.DEVNULL  # if it fails, so will a page's own try, which then says why
    command = [sys.executable, "-m", __name__, str(os.getpid())]
    child = subprocess.Popen(command, stdin=quiet, stderr=quiet)
    atexit.register(child.kill)
    return child


if __name__ == "__main__":
    end_with(int(sys.argv[1]))
    if hasattr(os, "nice"):  # pages that are opening come first
        os.nice(10)
    if coach := catalog.kit_for(catalog.DEFAULT_GAME).coach:
        coach.warm_up()
