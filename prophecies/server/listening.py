"""What every server does to begin: it takes a port, and opens the browser."""

import errno
import socket
import threading
import webbrowser
from pathlib import Path

from prophecies.core.errors import PropheciesError
from prophecies.drawing.html import h
from prophecies.pages.documents import onward_page

LOOPBACK = "127.0.0.1"


def _is_served(port: int) -> bool:
    """Windows and macOS let one server bind 127.0.0.1 and another 0.0.0.0, on the same port."""
    with socket.socket() as probe:
        probe.settimeout(0.2)  # Windows takes seconds to refuse
        return probe.connect_ex((LOOPBACK, port)) == 0


def bound(host: str, port: int | None, usual: int) -> socket.socket:
    """Listen on the port asked for. Without one, prefer the usual port, so old tabs find it."""
    for candidate in [*range(usual, usual + 10), 0] if port is None else [port]:
        reason: str | None = "it is in use"
        if candidate and _is_served(candidate):
            continue
        try:
            listener = socket.create_server((host, candidate), backlog=512)
        except OSError as error:
            reason = reason if error.errno == errno.EADDRINUSE else error.strerror
        else:
            listener.setblocking(False)
            return listener
    raise PropheciesError(f"Port {port} cannot be used: {reason}. Choose another with --port.")


def open_in_browser(address: str, private: Path) -> None:
    """Go by way of a private folder, as Jupyter does: every account can read a command line."""
    file, onward = (
        private / "open.html",
        h("meta", http_equiv="refresh", content=f"0; url={address}"),
    )
    file.write_text(onward_page(address, onward), "utf-8")
    threading.Thread(target=webbrowser.open, args=(file.as_uri(),), daemon=True).start()
