"""Cookies that are named for their class, since a browser shares them between all ports."""

import hashlib
import secrets

from tornado.web import RequestHandler

SEAT, TEACHER = "prophecies-seat", "prophecies-teacher"
_DAYS = 30


def same(given: str | None, secret: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), secret.encode())


def _named(handler: RequestHandler, kind: str) -> str:
    settings = handler.settings["hub"].room.settings
    # Deleting a class keeps its key and changes its code, and a copied file may start that way.
    own = settings.key + settings.code if kind == SEAT else settings.key
    return f"{kind}-{hashlib.sha256(own.encode()).hexdigest()[:10]}"


def recall(handler: RequestHandler, kind: str) -> str | None:
    """Browsers that joined under the first release hold the bare name."""
    return handler.get_cookie(_named(handler, kind)) or handler.get_cookie(kind)


def remember(handler: RequestHandler, kind: str, secret: str) -> None:
    """Keep a secret where neither a script nor the address bar shows it."""
    handler.set_cookie(
        _named(handler, kind),
        secret,
        path=handler.settings["base_url"],
        expires_days=_DAYS,
        httponly=True,
        samesite="Lax",
        secure=handler.request.protocol == "https",
    )
