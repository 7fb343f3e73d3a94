"""`prophecies classroom` and `prophecies club`: one process, with no kernel."""

import asyncio
import gc
import logging
import signal
import socket
import sys
import threading
from collections.abc import Sequence
from contextlib import closing, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from tornado.httpserver import HTTPServer
from tornado.routing import Rule
from tornado.web import Application

from prophecies import catalog
from prophecies.core.errors import PropheciesError
from prophecies.library import migration
from prophecies.library.home import Home
from prophecies.live.model import network
from prophecies.live.model.classes import FOLDER, Classes, name_of
from prophecies.live.server import charts, coaching, handlers
from prophecies.live.server.coach_process import SWITCH_SECONDS, CoachProcess
from prophecies.live.server.coach_queue import Coach, CoachQueue
from prophecies.live.server.hub import Setup
from prophecies.live.server.joining import Join
from prophecies.live.server.proxy import Proxy, Under, public_address
from prophecies.live.server.school import School
from prophecies.live.server.sockets import LiveSocket
from prophecies.server.keys import own_key
from prophecies.server.listening import LOOPBACK, bound, open_in_browser

CLASS_PORT, CLUB_PORT = 8899, 8909
_MAX_REQUEST = 16_000


class Options(NamedTuple):
    """The command's flags."""

    data: Path | None
    port: int | None
    lan: bool
    url: str | None
    proxy: str
    proxy_header: str | None
    max_pupils: int
    bot_pause: float
    no_browser: bool


def application(school: School, **settings: Any) -> Application:
    address = school.setup.address
    keyed, live = ("host", "") if school.is_club else ("teach", "|teach")
    routes = {
        "": Join,
        "class": handlers.Phone,
        f"({keyed}|projector)": handlers.Keyed,
        f"(class|projector{live})/socket": LiveSocket,
        r"files/([\w-]+)": handlers.File,
        r"charts/([\w.]+)": charts.Charts,
        "alive": handlers.Alive,
    }
    rules = [Rule(Under(address, pattern), handler) for pattern, handler in routes.items()]
    return Application(
        [*rules, Rule(Under(address, "", slash=""), handlers.AddSlash)],
        default_handler_class=handlers.Missing,
        compress_response=True,
        base_url=urlsplit(address).path,
        school=school,
        **settings,
    )


def _announce(school: School, here: str) -> str:
    """Say where everything is, and return the host's own link."""
    classes, setup = school.classes, school.setup
    group, keeper, member = (
        ("club", "host", "friend") if school.is_club else ("class", "teacher", "pupil")
    )
    rooms, entrance = list(classes.rooms.values()), "host" if school.is_club else "teach"
    key = school.host_key if classes.folder else rooms[0].settings.key
    link = f"{here}{entrance}?key="
    lines = [f"{keeper.title()}'s page: {link}{key}"]
    if school.proxy:
        lines.append(f"  From another computer: {network.keyed_link(setup.address, key, entrance)}")
    if school.host_key not in ("", key):
        lines.append(f"  For you alone, with your own games and lessons: {link}{school.host_key}")
    lines.append("  Its key is secret, so keep this window to yourself.")
    for room in rooms:
        address = unquote(network.join_address(room, setup.address))
        whose = f" ({name_of(room)})" if rooms[1:] else ""
        code = room.settings.code
        lines.append(f"{member.title()}s join at {address} with the code {code}{whose}.")
    if setup.local_only:
        lines.append(
            "  Only this computer can reach it now. To let phones in, start again with --lan,\n"
            "  which opens the join page to everyone on your local network."
        )
    elif any(len(room.settings.adapters or ()) > 1 for room in rooms):
        lines.append(f"  If phones cannot reach that, choose another on the {keeper}'s page.")
    kept = f"The {group} is kept in {rooms and rooms[0].store.path}."
    if classes.folder:
        kept = f"The classes are kept in {classes.folder.parent}."
    print(
        *lines, *classes.unread.values(), f"{kept} Ctrl+C stops the server.", sep="\n", flush=True
    )
    return link + (school.host_key or key)


def _prepare_charts() -> None:
    with suppress(PropheciesError):  # a page that needs them will show the error
        charts.packed(f"{catalog.kit_for(catalog.DEFAULT_GAME).stats.chart_module}.json")


async def _serve(school: School, listener: socket.socket, no_browser: bool) -> None:
    own_host = f"{LOOPBACK}:{listener.getsockname()[1]}"
    app = application(school, own_host=own_host)
    server = HTTPServer(app, max_body_size=_MAX_REQUEST, idle_connection_timeout=120)
    server.add_socket(listener)
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
    logging.getLogger("tornado.access").disabled = True  # an address may hold a key
    sys.setswitchinterval(SWITCH_SECONDS)
    threading.Thread(target=_prepare_charts, daemon=True).start()
    CoachQueue(school.coach).when_idle(lambda: school.coach.call(coaching.load))
    gc.freeze()  # searching the libraries and past games for garbage would stop every class
    link = _announce(school, f"http://{own_host}{app.settings['base_url']}")
    with TemporaryDirectory(prefix="prophecies-") if not no_browser else nullcontext() as private:
        if private:
            open_in_browser(link, Path(private))
        await stopped.wait()
    server.stop()


def run(options: Options, lessons: Sequence[Path] = (), is_club: bool = False) -> None:
    """With no `data`, serve all the classes in the data folder."""
    url, data = options.url and public_address(options.url), options.data
    proxy = Proxy.chosen(options.proxy, options.proxy_header) if url else None
    # With one file and no proxy there is no other teacher, so one key is enough.
    home = Home(Home().path / FOLDER) if not is_club and (url or not data) else None
    with closing(Classes(home.path if home and not data else None)) as classes:
        if data:
            classes.open(data.resolve(), is_club)
        else:
            classes.open_folder()
        migration.opened(Home())  # now, so that no class waits for it
        usual = CLUB_PORT if is_club else CLASS_PORT
        listener = bound("0.0.0.0" if options.lan else LOOPBACK, options.port, usual)
        address = url or f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        named, local_only = [path.resolve() for path in lessons], not options.lan and not url
        setup = Setup(address, local_only, options.max_pupils, options.bot_pause, named)

        async def serve() -> None:
            coach, host_key = Coach(CoachProcess().call), own_key(home) if home else ""
            with closing(School(classes, setup, coach, host_key, proxy, is_club)) as school:
                await _serve(school, listener, options.no_browser)

        with listener:
            asyncio.run(serve())
