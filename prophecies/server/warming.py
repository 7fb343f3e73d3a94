"""Getting the coach ready while a server starts, so that the first question need not wait."""

import atexit
import os
import subprocess
import sys

from prophecies import catalog


def warm_up_in_background() -> subprocess.Popen[bytes]:
    """Compile into the cache that every page reads. The server itself stays small."""
    quiet = subprocess.DEVNULL  # if it fails, so will a page's own try, which then says why
    child = subprocess.Popen([sys.executable, "-m", __name__], stdin=quiet, stderr=quiet)
    atexit.register(child.kill)
    return child


if __name__ == "__main__":
    if hasattr(os, "nice"):  # pages that are opening come first
        os.nice(10)
    if coach := catalog.kit_for(catalog.DEFAULT_GAME).coach:
        coach.warm_up()
