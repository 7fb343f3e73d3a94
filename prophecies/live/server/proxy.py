"""The server as the outside sees it: its public address, and a proxy that stands in front."""

import ipaddress
import os
import re
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlsplit

from tornado.httputil import HTTPServerRequest
from tornado.routing import Matcher

from prophecies.core.errors import PropheciesError, quoted


def public_address(url: str) -> str:
    """Spell --url as a browser would send it, with a slash at its end."""
    try:
        parts = urlsplit(url)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole or re.search("[?#;]", unquote(url)):
        raise PropheciesError(
            "--url needs a whole address with no ?, # or ; in it, such as http://laptop:8899/, "
            f"not {quoted(url)}."
        )
    path = quote(unquote(parts.path).rstrip("/"), safe="/!$&'()*+,=:@")
    return f"{parts.scheme}://{parts.netloc}{path}/"


class Under(Matcher):
    """Matches a pattern below the address's path, however a browser has spelled that path."""

    def __init__(self, address: str, pattern: str, slash: str = "/") -> None:
        prefix = unquote(urlsplit(address).path).removesuffix("/")
        self._pattern = re.compile(re.escape(prefix) + slash + pattern)

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        found = self._pattern.fullmatch(unquote(request.path))
        return found and {"path_args": list(found.groups()), "path_kwargs": {}}


class Proxy(NamedTuple):
    """A proxy passes on whatever headers it does not set itself, so only one can be believed."""

    address: str
    header: str

    @classmethod
    def chosen(cls, address: str, header: str | None) -> "Proxy":
        try:
            ipaddress.IPv4Address(address)
        except ValueError:
            raise PropheciesError(
                f"--proxy needs an IPv4 address, such as 127.0.0.1, not {quoted(address)}."
            ) from None
        is_jupyterhub = "JUPYTERHUB_SERVICE_PREFIX" in os.environ
        return cls(address, header or ("X-Forwarded-For" if is_jupyterhub else "X-Real-IP"))

    def sender(self, request: HTTPServerRequest) -> str:
        """Return the network that a request comes from. A proxy adds it at the end of a list."""
        if request.remote_ip != self.address:
            return str(request.remote_ip)
        try:
            said = ipaddress.ip_address(request.headers.get(self.header, "").split(",")[-1].strip())
        except ValueError:
            return self.address
        if isinstance(said, ipaddress.IPv6Address):  # one home has 2**64 of those
            return str(said.ipv4_mapped or ipaddress.IPv6Network((int(said), 64), strict=False))
        return str(said)
