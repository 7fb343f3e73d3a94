"""A request's language: its viewer's choice, which a cookie remembers, or else their browser's."""

from contextlib import AbstractContextManager
from typing import Any

from tornado.httputil import HTTPServerRequest
from tornado.web import RequestHandler

from prophecies.core import wishes
from prophecies.core.languages import ENGLISH, speaking

COOKIE = "prophecies-language"  # languages.js sets it too. All servers of a computer share it.


def choice_of(request: HTTPServerRequest) -> str:
    kept = request.cookies.get(COOKIE)
    return wishes.in_address(request.query) or wishes.best([kept.value] if kept else [], "")


def language_of(request: HTTPServerRequest) -> str:
    browsers = request.headers.get("Accept-Language", "")
    return choice_of(request) or wishes.of_browser(browsers) or ENGLISH


def remember_choice(handler: RequestHandler) -> None:
    if code := wishes.in_address(handler.request.query):
        handler.set_cookie(COOKIE, code, expires_days=365, samesite="Lax")


def speaking_to(handler: RequestHandler) -> AbstractContextManager[None]:
    """Draw a page within this. Schedule nothing there, as a callback would keep the language."""
    remember_choice(handler)
    return speaking(language_of(handler.request))


class SpokenErrors(RequestHandler):
    def write_error(self, status_code: int, **more: Any) -> None:
        with speaking_to(self):
            super().write_error(status_code, **more)
