"""Standalone Voilà as we run it: our template, our kernel, and no outside host."""

import logging
import mimetypes
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import ChoiceLoader, DictLoader
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.auth.identity import IdentityProvider, User
from jupyter_server.base.handlers import Template404
from nbformat.v4 import new_code_cell
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.web import RequestHandler
from traitlets import default
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from prophecies import bundled, catalog
from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message
from prophecies.drawing.chart_cache import chart_assets
from prophecies.drawing.html import h, marked_up
from prophecies.library.home import Home
from prophecies.pages.documents import message_page, notice_page
from prophecies.server.kernels import START_SECONDS, KernelSocket, PatientKernels
from prophecies.server.keys import Lock, own_key
from prophecies.server.listening import LOOPBACK, bound, open_in_browser
from prophecies.server.viewers import SpokenErrors
from prophecies.server.warming import warm_up_in_background

USUAL_PORT = 8877
# Of Voilà's own routes, those that a page needs. The others list a folder, or run any of it.
FOR_PAGES = (
    "api/kernels/",
    "voila/static/",
    "voila/labextensions/",
    "voila/api/shutdown/",
    "voila/api/themes/",
)
# Jupyter's own ping settings draw the first warning, and shortening them would drop live pages.
# The second comes again and again from any tab that an earlier run of the server left open.
_NEEDLESS = ("websocket_ping_timeout", "Kernel does not exist")
_WEB_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _OwnPython(KernelSpecManager):
    """Ignores installed kernels, whose Python might not have this package."""

    @default("kernel_dirs")
    def _none(self) -> list[str]:
        return []


class _KeyHolder(IdentityProvider):
    """In place of Jupyter's login page and its cookie."""

    def get_user(self, handler: RequestHandler) -> User | None:
        return User("owner") if handler.settings["lock"].is_open(handler.request) else None

    def get_handlers(self) -> list[tuple[str, object]]:
        return []


class _Missing(SpokenErrors, Template404):
    pass


def _error_page(status: int, reason: str) -> str:
    if status == 404:
        return message_page(Message("No such page"), Message("Nothing lives at this address."))
    answer = Message("The server answers {status}: {reason}.", status=status, reason=reason)
    return message_page(Message("This page cannot be shown"), answer)


def _ask_for_the_key(handler: RequestHandler) -> None:
    command, part = h("code", bundled.command("serve")), h("code", "?key=…")
    steps = (
        Message("Go to the window in which you ran {command}.", command=command),
        Message("Copy the whole address there, with its {key} part.", key=part),
        Message("Open it in this browser, which will then remember the key."),
    )
    why = Message("Your games are private, so only a browser that has the key may see them.")
    how = h("ol", (h("li", marked_up(step)) for step in steps), style="padding-left: 1.6em")
    handler.finish(notice_page(Message("This page needs its key"), h("p", why), how))


def _is_worth_telling(entry: logging.LogRecord) -> bool:
    return not any(words in entry.getMessage() for words in _NEEDLESS)


class Call(NamedTuple):
    """A function for a page's kernel to call, with arguments that `repr` spells out."""

    module: str
    function: str
    arguments: tuple[object, ...]

    def __str__(self) -> str:
        return f"from {self.module} import {self.function}\n{self.function}(*{self.arguments!r})"


def _prepare_charts() -> None:
    with suppress(PropheciesError):  # a page that needs them will show the error
        chart_assets(catalog.kit_for(catalog.DEFAULT_GAME).stats.chart_module)


class App(Voila):  # type: ignore[misc]
    look = "dashboard"  # a folder in template/
    kept: tuple[str, ...] = FOR_PAGES

    def __init__(self, root_dir: Path | str, **traits: Any) -> None:
        config = Config()
        config.VoilaConfiguration.update(
            kernel_spec_manager_class=_OwnPython,
            multi_kernel_manager_class=PatientKernels,
            prelaunch_hook=lambda page, notebook, cwd: self._prepare(page.notebook_path, notebook),
            allow_template_override="NO",
            allow_theme_override="NO",
            extension_allowlist=[
                "@jupyter-widgets/jupyterlab-manager",
                "@voila-dashboards/widgets-manager8",
                "anywidget",
            ],
        )
        config.VoilaExecutor.startup_timeout = START_SECONDS
        # The backstop for a page that vanished with no goodbye. Open pages are never culled.
        config.MappingKernelManager.update(cull_idle_timeout=45, cull_interval=5)
        config.MappingKernelManager.transport_encryption = "auto"  # or any account could listen in
        config.Voila.identity_provider_class = _KeyHolder
        super().__init__(config=config, root_dir=str(root_dir), log_level=logging.ERROR, **traits)
        self.calls: dict[str, Call] = {}  # by notebook: what to run in place of its cells
        self.config_file_paths: list[str] = []  # a stray voila.json must not open the server up
        self.tornado_settings: dict[str, Any] = {"allow_remote_access": False}  # check Host

    def _prepare(self, name: str, notebook: Any) -> None:
        if name in self.calls:
            notebook.cells = [new_code_cell(str(self.calls[name]))]

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        ours = Path(__file__).with_name("template")
        self.template_paths[:0] = [str(ours / self.look), str(ours)]

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        # Jupyter's own error pages fail under Voilà.
        ours = "{{ error_page(status_code, status_message) | safe }}"
        errors = DictLoader({"error.html": ours, "404.html": ours})
        for templates in {settings["voila_jinja2_env"], settings["jinja2_env"]}:
            templates.loader = ChoiceLoader([errors, templates.loader])
            templates.globals["error_page"] = _error_page
        return settings

    def init_handlers(self) -> list[Any]:
        stock = [
            (path, KernelSocket if handler is VoilaKernelWebsocketHandler else handler, *rest)
            for path, handler, *rest in super().init_handlers()
            if path.removeprefix(self.base_url).startswith(self.kept)
        ]
        return [self.tornado_settings["lock"].route, *stock, *self.routes(), (".*", _Missing)]

    def routes(self) -> list[Any]:
        raise NotImplementedError

    def page(self, notebook: str) -> dict[str, Any]:
        """Return the arguments of the handler that runs one notebook."""
        return {
            "notebook_path": notebook,
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }

    def serve_here(self, port: int | None, open_browser: bool, purpose: str) -> None:
        """Serve on this computer only until interrupted, and print the address."""
        listener, home = bound(LOOPBACK, port, USUAL_PORT), Home()
        self.tornado_settings["lock"] = lock = Lock(own_key(home), _ask_for_the_key)
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/?key={lock.key}"

        def ready() -> None:
            opening = f"Open {address} {purpose}. Ctrl+C stops the server."
            print(*home.notices, opening, sep="\n", flush=True)
            if open_browser:
                open_in_browser(address, Path(self.connection_dir))

        self._serving = listener, ready
        self.initialize([])
        # Windows' registry may call these plain text, and a browser would then refuse them.
        for ending, kind in _WEB_TYPES.items():
            mimetypes.add_type(kind, ending)
        logging.getLogger("tornado.access").setLevel(logging.ERROR)
        for name in ("tornado.general", "tornado.application"):
            logging.getLogger(name).addFilter(_is_worth_telling)
        threading.Thread(target=_prepare_charts, daemon=True).start()
        warm_up_in_background()
        self.start()

    def listen(self) -> None:
        listener, ready = self._serving
        HTTPServer(self.app).add_socket(listener)
        self.ioloop = IOLoop.current()
        self.ioloop.add_callback(ready)
        PeriodicCallback(lambda: None, 500).start()  # on Windows, Ctrl+C wakes no idle loop
        try:
            with suppress(KeyboardInterrupt):
                self.ioloop.start()
        finally:
            self.stop()
