"""A server's key: kept in the data folder, shown once in an address, and then held in a cookie."""

import hashlib
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode, urlsplit

from tornado.httputil import HTTPServerRequest
from tornado.routing import Matcher, Rule
from tornado.web import RequestHandler
from voluptuous import Match

from prophecies.library.home import Home, SmallFile
from prophecies.pages.documents import onward_page
from prophecies.records.shapes import shape
from prophecies.server.viewers import speaking_to

_FILE, _VERSION = "key.json", 1
_SHAPE = shape({"key": Match(r"[\w-]{32,}\Z", msg="must be a key")})
_DAYS = 30


def own_key(home: Home) -> str:
    """Where the data folder cannot keep a key, one lasts for this run, and `home` has a notice."""
    file, new = SmallFile(home, _FILE, _VERSION, _SHAPE), {"key": secrets.token_urlsafe(24)}
    file.change(lambda old: old or new)
    with suppress(OSError):
        (home.path / _FILE).chmod(0o600)
    return str((file.read() or new)["key"])


def same(given: str | None, secret: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), secret.encode())


def cookie_name(kind: str, secret: str) -> str:
    """A browser shares its cookies between all ports, so each server's has a name of its own."""
    return f"prophecies-{kind}-{hashlib.sha256(secret.encode()).hexdigest()[:10]}"


def is_cross_site(request: HTTPServerRequest) -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")  # "same-site" may be any port of this computer
    source = request.headers.get("Origin") or request.headers.get("Referer")
    try:
        return bool(source) and urlsplit(source).netloc != request.host
    except ValueError:
        return True


def remember(handler: RequestHandler, name: str, secret: str, **where: Any) -> None:
    """Keep a secret where neither a script nor the address bar shows it."""
    handler.set_cookie(name, secret, expires_days=_DAYS, httponly=True, samesite="Lax", **where)


class Lock(Matcher):
    """Catches the requests that lack the key's cookie, or that bring the key."""

    def __init__(self, key: str, refuse: Callable[[RequestHandler], object]) -> None:
        self.key, self.cookie, self.refuse = key, cookie_name("owner", key), refuse

    @property
    def route(self) -> Rule:
        """It must come before the routes that it guards."""
        return Rule(self, _Door, {"lock": self})

    def is_open(self, request: HTTPServerRequest) -> bool:
        held = request.cookies.get(self.cookie)
        return held is not None and same(held.value, self.key)

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        is_caught = "key" in request.query_arguments or not self.is_open(request)
        return {} if is_caught else None


class _Door(RequestHandler):
    def initialize(self, lock: Lock) -> None:
        self._lock = lock

    def prepare(self) -> None:
        lock, request = self._lock, self.request
        rest = dict(request.query_arguments)
        is_right = same(rest.pop("key", [b""])[-1].decode(errors="replace"), lock.key)
        onward = f"./{request.path.rpartition('/')[2]}?{urlencode(rest, doseq=True)}".rstrip("?")
        self.set_header("Cache-Control", "no-store")
        if is_right:
            remember(self, lock.cookie, lock.key)
        if is_right and is_cross_site(request):
            # After a redirect the request would still count as another site's, and start nothing.
            self.set_header("Refresh", f"0; url={onward}")
            with speaking_to(self):
                self.finish(onward_page(onward))
        elif is_right or lock.is_open(request):
            self.redirect(onward)
        else:
            self.set_status(403)
            with speaking_to(self):
                lock.refuse(self)
