"""Standalone Voilà on loopback, with a front page and short addresses."""

import errno
import logging
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.base.handlers import JupyterHandler
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from traitlets import default
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from prophecies import bundled, catalog
from prophecies.core.errors import PropheciesError
from prophecies.drawing import documents
from prophecies.drawing.chart_cache import chart_assets
from prophecies.drawing.kit import Kit

HOST = "127.0.0.1"
USUAL_PORT = 8877
PAGES = {"learn": "tutorial.ipynb", "play": "play.ipynb", "replay": "replay.ipynb"}


class _OwnPython(KernelSpecManager):
    """Ignores installed kernels, whose Python might not have this package."""

    @default("kernel_dirs")
    def _none(self) -> list[str]:
        return []


class _Document(JupyterHandler):
    def initialize(self, draw: Callable[[Kit], str], status: int = 200) -> None:
        self._draw, self._status = draw, status

    def get(self) -> None:
        self.set_status(self._status)
        self.finish(self._draw(catalog.kit_or_default(self.get_argument("kind", ""))))


def _page_cell_only(request: object, notebook: Any, cwd: str) -> None:
    """A notebook's other cells are for its readers in JupyterLab, and would slow the page."""
    tagged = [cell for cell in notebook.cells if "page" in cell.metadata.get("tags", ())]
    notebook.cells = tagged or notebook.cells


class _Dashboards(Voila):  # type: ignore[misc]
    listener: socket.socket
    on_ready: Callable[[], None]

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(Path(__file__).with_name("template")))

    def init_handlers(self) -> list[Any]:
        kits = list(map(catalog.kit_for, catalog.GAMES))
        shared = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        missing = documents.message_page("No such page", "Nothing lives at this address.")
        return [
            ("/", _Document, {"draw": lambda _: documents.front_page(kits)}),
            ("/rules", _Document, {"draw": documents.rules_page}),
            ("/sheet", _Document, {"draw": documents.printable}),
            *(
                (f"/{name}/?", TornadoVoilaHandler, {**shared, "notebook_path": notebook})
                for name, notebook in PAGES.items()
            ),
            *super().init_handlers(),
            (".*", _Document, {"draw": lambda _: missing, "status": 404}),
        ]

    def listen(self) -> None:
        HTTPServer(self.app).add_socket(self.listener)
        self.ioloop = IOLoop.current()
        self.ioloop.add_callback(self.on_ready)
        try:
            with suppress(KeyboardInterrupt):
                self.ioloop.start()
        finally:
            self.stop()


def _bound(port: int | None) -> socket.socket:
    """Listen on the port asked for. Without one, prefer the usual port, so old tabs find it."""
    for candidate in [*range(USUAL_PORT, USUAL_PORT + 10), 0] if port is None else [port]:
        try:
            listener = socket.create_server((HOST, candidate))
        except OSError as error:
            if port is not None or not candidate:
                reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
                raise PropheciesError(
                    f"Port {port} cannot be used: {reason}. Choose another with --port."
                ) from None
        else:
            break
    listener.setblocking(False)
    return listener


def _prepare_charts() -> None:
    for game in catalog.GAMES:
        with suppress(PropheciesError):  # a page that needs them will show the error
            chart_assets(catalog.kit_for(game).chart_module)


def run(port: int | None, open_browser: bool, notebooks: Path | str = bundled.NOTEBOOKS) -> None:
    """Serve until interrupted."""
    listener = _bound(port)
    address = f"http://{HOST}:{listener.getsockname()[1]}/"

    def ready() -> None:
        print(f"Open {address} to learn, play and replay. Ctrl+C stops the server.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    config = Config()
    config.VoilaConfiguration.update(
        kernel_spec_manager_class=_OwnPython,
        prelaunch_hook=_page_cell_only,
        allow_template_override="NO",
        allow_theme_override="NO",
        extension_allowlist=[
            "@jupyter-widgets/jupyterlab-manager",
            "@voila-dashboards/widgets-manager8",
            "anywidget",
        ],
    )
    config.VoilaExecutor.cell_error_instruction = (
        "The page could not start. The window in which you ran prophecies shows why."
    )
    # The backstop for a page that vanished with no goodbye. Open pages are never culled.
    config.MappingKernelManager.update(cull_idle_timeout=45, cull_interval=5)
    config.MappingKernelManager.transport_encryption = "auto"  # or each kernel prints a warning
    app = _Dashboards(config=config, root_dir=str(notebooks), log_level=logging.ERROR)
    app.config_file_paths = []  # a stray voila.json must not open the server to the network
    app.tornado_settings = {
        "allow_remote_access": False,  # check the Host header
        "ws_ping_timeout": 30_000,  # Tornado warns about anything longer than the interval
    }
    app.listener, app.on_ready = listener, ready
    app.initialize([])
    logging.getLogger("tornado.access").setLevel(logging.ERROR)
    threading.Thread(target=_prepare_charts, daemon=True).start()
    app.start()
