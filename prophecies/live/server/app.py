"""`prophecies classroom`: Voilà for the teacher's page, and beside it the pupils' pages."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock, Timeout
from tornado.ioloop import PeriodicCallback

from prophecies.core.errors import PropheciesError, quoted
from prophecies.live.model import network
from prophecies.live.model.room import Room
from prophecies.live.model.store import Store
from prophecies.live.model.trouble import explaining
from prophecies.live.server import handlers
from prophecies.live.server.charts import Charts
from prophecies.live.server.hub import POLL_MS, Hub, Setup
from prophecies.live.server.sockets import LiveSocket
from prophecies.live.wording import wording
from prophecies.server.keys import Lock
from prophecies.server.voila_app import FOR_PAGES, LOOPBACK, App, Call, bound

USUAL_PORT = 8899
_MAX_REQUEST = 16_000


class Classroom(App):
    usual_port, is_club, entrance, hub_class = USUAL_PORT, False, "teach", Hub
    guarded = f"teach|projector|(?:{'|'.join(FOR_PAGES)}).*"  # the paths that need the key

    def init_settings(self) -> dict[str, Any]:
        return super().init_settings() | {"compress_response": True}

    def keeper_route(self) -> Any:
        return f"{self.base_url}teach", handlers.Teach, self.page("teach.ipynb")

    def routes(self) -> list[Any]:
        base, self._charts = self.base_url, TemporaryDirectory(prefix="prophecies-charts-")
        return [
            (base, handlers.Join),
            (f"{base}(class|projector)", handlers.Live),
            (f"{base}(class|projector)/socket", LiveSocket),
            (f"{base}alive", handlers.Alive),
            (rf"{base}charts/([\w.]+)", Charts, {"path": self._charts.name}),
            self.keeper_route(),
            (".*", handlers.Missing),
        ]


def _announcement(room: Room, setup: Setup, teacher: str) -> str:
    words, address = wording(room.settings.club), network.join_address(room, setup.address)
    lines = [
        f"{words.keeper.title()}'s page: {teacher}",
        "  Its key is secret, so keep this window to yourself.",
        f"{words.member.title()}s join at {address} with the code {room.settings.code}.",
    ]
    if setup.local_only:
        lines.append(
            "  Only this computer can reach it now. To let phones in, start again with --lan,\n"
            "  which opens the join page to everyone on your local network."
        )
    elif len(room.settings.adapters or ()) > 1:
        lines.append(f"  If phones cannot reach that, choose another on the {words.keeper}'s page.")
    return "\n".join(
        [*lines, f"The {words.group} is kept in {room.store.path}. Ctrl+C stops the server."]
    )


@contextmanager
def only_server(data: Path) -> Iterator[None]:
    """Two servers of one file would each move for the bots. A killed one lets go too."""
    lock = FileLock(path := data.with_name(f"{data.name}.lock"), mode=0o600)
    with explaining(path):
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise PropheciesError(
                f"{data} is in use by another server. Stop that one first, or give this one a "
                "file of its own with --data."
            ) from None
    try:
        yield
    finally:
        lock.release()


def run(
    data: Path,
    port: int | None,
    lan: bool,
    url: str | None,
    max_pupils: int,
    bot_pause: float,
    open_browser: bool,
    lessons: Sequence[Path] = (),
    server: type[Classroom] = Classroom,
) -> None:
    if url and (urlsplit(url).scheme not in ("http", "https") or not urlsplit(url).netloc):
        raise PropheciesError(
            f"--url needs a whole address, such as http://laptop:8899/, not {quoted(url)}."
        )
    with closing(Store(data.resolve())) as store, only_server(store.path):
        room = Room(store)
        if (room.everyone or room.settings.sitting) and room.settings.club != server.is_club:
            group = wording(room.settings.club).group
            raise PropheciesError(f"{data.name} holds a {group}. Choose another file with --data.")
        listener = bound("0.0.0.0" if lan else LOOPBACK, port, server.usual_port)
        port = listener.getsockname()[1]
        address = url.rstrip("/") + "/" if url else f"http://{LOOPBACK}:{port}/"
        base = urlsplit(address).path
        setup = Setup(address, not lan and not url, max_pupils, bot_pause)
        hub = server.hub_class(room, setup)
        adapters = network.adapters() if lan and not url else None
        room.change(replace(room.settings, adapters=adapters))

        def ready() -> None:
            PeriodicCallback(hub.poll, POLL_MS).start()
            teacher = f"http://{LOOPBACK}:{port}{base}{server.entrance}?key={room.settings.key}"
            print(_announcement(room, setup, teacher), flush=True)
            if open_browser:
                app.open_in_browser(teacher)

        app = server(Path(__file__).parent, base_url=base)
        named = (str(path.resolve()) for path in lessons)
        arguments = (str(store.path), setup.address, setup.local_only, *named)
        app.calls["teach.ipynb"] = Call(f"{__package__}.teacher_page", "teacher_page", arguments)
        app.tornado_settings.update(hub=hub, allow_remote_access=not setup.local_only)
        guarded = f"{base}(?:{server.guarded})"
        lock = Lock(guarded, "teacher", room.settings.key, handlers.teachers_only)
        # Only a proxy on this computer may say where a request came from.
        app.serve(
            listener,
            lock,
            ready,
            max_body_size=_MAX_REQUEST,
            xheaders=bool(url) and not lan,
            idle_connection_timeout=120,
        )
