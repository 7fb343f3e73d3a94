"""`prophecies classroom`: Voilà for the teacher's page, and beside it the pupils' pages."""

import socket
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psutil
from jupyter_server.auth.identity import IdentityProvider, User
from tornado.ioloop import PeriodicCallback
from tornado.web import RequestHandler

from prophecies.classroom.model.room import Room
from prophecies.classroom.model.store import Store
from prophecies.classroom.wording import Wording, wording
from prophecies.core.errors import PropheciesError, quoted
from prophecies.server.classroom import delivery, handlers
from prophecies.server.classroom.hub import POLL_MS, Hub, Setup
from prophecies.server.classroom.sockets import LiveSocket
from prophecies.server.voila_app import LOOPBACK, App, Call, bound, open_in_browser

USUAL_PORT = 8899
_MAX_REQUEST = 16_000
# Of Voilà's own routes, those that the teacher's page needs. None lists or serves the user's files.
_KEPT = (
    "/api/kernels/",
    "/voila/static/",
    "/voila/labextensions/",
    "/voila/api/shutdown/",
    "/voila/api/themes/",
)


class _TeacherOnly(IdentityProvider):
    """Guards Voilà's routes, the kernels above all."""

    def get_user(self, handler: RequestHandler) -> User | None:
        return User("teacher") if handlers.is_teacher(handler) else None

    def get_handlers(self) -> list[tuple[str, object]]:
        return []


class Classroom(App):
    usual_port, is_club, entrance, hub_class = USUAL_PORT, False, "teach", Hub

    def keeper_routes(self) -> list[Any]:
        routes = super().init_handlers()
        kept = [route for route in routes if any(part in route[0] for part in _KEPT)]
        return [(f"{self.base_url}teach", handlers.Teach, self.page("teach.ipynb")), *kept]

    def init_handlers(self) -> list[Any]:
        base = self.base_url
        return [
            (base, handlers.Join),
            (f"{base}class", handlers.Live),
            (f"{base}projector", handlers.Live),
            (f"{base}(class|projector)/socket", LiveSocket),
            *self.keeper_routes(),
            *delivery.routes(base),
            (".*", handlers.Missing),
        ]


def lan_addresses() -> list[str]:
    """List this computer's IPv4 addresses, those of real network cards first."""
    virtual = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "vethernet")
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(virtual), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up
        and entry.family == socket.AF_INET
        and not entry.address.startswith(("127.", "169.254."))
    ]
    return [address for _, address in sorted(found, key=lambda item: item[0])]


def _announcement(setup: Setup, teacher: str, code: str, others: list[str], words: Wording) -> str:
    lines = [
        f"{words.keeper.title()}'s page: {teacher}",
        "  Its key is secret, so keep this window to yourself.",
        f"{words.member.title()}s join at {setup.address} with the code {code}.",
    ]
    if setup.local_only:
        lines.append(
            "  Only this computer can reach it now. To let phones in, start again with --lan,\n"
            "  which opens the join page to everyone on your local network."
        )
    elif others:
        lines.append(f"  If phones cannot reach that, try --url with one of: {', '.join(others)}")
    return "\n".join(
        [*lines, f"The {words.group} is kept in {setup.data}. Ctrl+C stops the server."]
    )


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
    room = Room(Store(data.resolve()))
    if (room.everyone or room.settings.sitting) and room.settings.club != server.is_club:
        group = wording(room.settings.club).group
        raise PropheciesError(f"{data.name} holds a {group}. Choose another file with --data.")
    listener = bound("0.0.0.0" if lan else LOOPBACK, port, server.usual_port)
    port = listener.getsockname()[1]
    hosts = [*(lan_addresses() if lan else ()), LOOPBACK]
    address = url.rstrip("/") + "/" if url else f"http://{hosts[0]}:{port}/"
    base = urlsplit(address).path
    setup = Setup(str(room.store.path), address, not lan and not url, max_pupils, bot_pause)
    hub = server.hub_class(room, setup)

    def ready() -> None:
        PeriodicCallback(hub.poll, POLL_MS).start()
        teacher = f"http://{LOOPBACK}:{port}{base}{server.entrance}?key={room.settings.key}"
        print(
            _announcement(setup, teacher, room.settings.code, hosts[1:-1], wording(server.is_club)),
            flush=True,
        )
        if open_browser:
            open_in_browser(teacher)

    app = server(Path(__file__).parent, base_url=base, identity_provider_class=_TeacherOnly)
    arguments = (
        setup.data,
        setup.address,
        setup.local_only,
        *(str(path.resolve()) for path in lessons),
    )
    app.calls["teach.ipynb"] = Call(f"{__package__}.teacher_page", "teacher_page", arguments)
    app.tornado_settings.update(hub=hub, allow_remote_access=not setup.local_only, login_url=base)
    # Only a proxy on this computer may say where a request came from.
    app.serve(
        listener,
        ready,
        max_body_size=_MAX_REQUEST,
        xheaders=bool(url) and not lan,
        idle_connection_timeout=120,
    )
