"""The class's addresses, and who may pass each."""

import secrets
from functools import cache
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.web import RequestHandler
from voila.tornado.handler import TornadoVoilaHandler

from prophecies.classroom.model import roster
from prophecies.classroom.model.store import CODE_LENGTH, Pupil
from prophecies.core.errors import PropheciesError
from prophecies.drawing.html import Content, Html, document, h
from prophecies.drawing.theme import framed, page_css, page_script
from prophecies.server.classroom.hub import Hub

MAX_KERNELS = 4  # all of them the teacher's
_SEAT, _TEACHER = "prophecies-seat", "prophecies-teacher"
_COOKIE_DAYS = 30


def hub_of(handler: RequestHandler) -> Hub:
    hub: Hub = handler.settings["hub"]
    return hub


def _same(given: str | None, secret: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), secret.encode())


def is_teacher(handler: RequestHandler) -> bool:
    return _same(handler.get_cookie(_TEACHER), hub_of(handler).room.settings.key)


def pupil_of(handler: RequestHandler) -> Pupil | None:
    room, token = hub_of(handler).room, handler.get_cookie(_SEAT)
    room.refresh()
    return next((pupil for pupil in room.pupils.values() if _same(token, pupil.token)), None)


def _remember(handler: RequestHandler, name: str, secret: str) -> None:
    """Keep a secret where neither a script nor the address bar shows it."""
    handler.set_cookie(
        name,
        secret,
        path=handler.settings["base_url"],
        expires_days=_COOKIE_DAYS,
        httponly=True,
        samesite="Lax",
        secure=handler.request.protocol == "https",
    )


def _page(handler: RequestHandler, status: int, title: str, *content: Content) -> None:
    kit = hub_of(handler).room.kit
    body = h("main.pp-sheet.narrow", kit.board.cover(), h("div.pp-panel", h("h1", title), content))
    handler.set_status(status)
    handler.set_header("Cache-Control", "no-store")
    handler.finish(document(title, page_css() + kit.board.css(), framed(body)))


def _teachers_only(handler: RequestHandler) -> None:
    _page(
        handler,
        403,
        "This is the teacher's page",
        h("p", "Open it with the link in the window that started the class."),
        h("a", "Join as a pupil", href="./"),
    )


class Join(RequestHandler):
    def get(self) -> None:
        if pupil_of(self):
            self.redirect("class")
        else:
            self._form(200, "")

    def post(self) -> None:
        hub, address = hub_of(self), str(self.request.remote_ip)
        room = hub.room
        if pupil_of(self):  # a second tap on Join
            self.redirect("class", status=303)
        elif hub.is_locked_out(address):
            _page(
                self,
                429,
                "Please wait a minute",
                h("p", "That was too many wrong codes. Then look at the projector, and try again."),
            )
        elif not _same("".join(self.get_argument("code", "").upper().split()), room.settings.code):
            hub.count_wrong_code(address)
            self._form(403, "That is not this class's code. Look at the projector.")
        elif room.settings.closed or len(room.pupils) >= hub.setup.max_pupils:
            _page(
                self,
                503,
                "Sorry, the class is full",
                h("p", "Please ask your teacher to let you in."),
            )
        else:
            try:
                _remember(self, _SEAT, roster.join(room, self.get_argument("name", "")))
            except PropheciesError as error:
                self._form(400, str(error))
            else:
                self.redirect("class", status=303)

    def _form(self, status: int, problem: str) -> None:
        def field(label: str, name: str, length: int, **more: object) -> Html:
            value = self.get_argument(name, "")[:length]
            box = h(
                "input.pp-input",
                type="text",
                name=name,
                value=value,
                maxlength=length,
                required=True,
                autocomplete="off",
                **more,
            )
            return h("label.pp-stack", label, box)

        scanned = bool(self.get_argument("code", ""))
        form = h(
            "form.pp-stack",
            problem and h("p.pp-alert", problem, role="alert"),
            field(
                "Code on the projector",
                "code",
                CODE_LENGTH + 2,
                autocapitalize="characters",
                autofocus=not scanned,
            ),
            field("Your nickname", "name", roster.MAX_NICKNAME, autofocus=scanned),
            h("button.pp-btn.main.big", "Join"),
            method="post",
            action="./",
        )
        _page(self, status, "Join the class", form)


@cache
def _live_page() -> Html:
    script = page_script() + Path(__file__).with_name("socket.js").read_text("utf-8")
    return document(
        "Class", page_css(), h("div", id="screen"), h("script", Html(script), type="module")
    )


class Live(RequestHandler):
    """A pupil's page or the projector's. It holds nothing until its socket is let in."""

    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        if self.request.path.endswith("/projector"):
            if not is_teacher(self):
                _teachers_only(self)
                return
        elif not pupil_of(self):
            self.redirect("./")
            return
        self.finish(_live_page())


class Teach(TornadoVoilaHandler):  # type: ignore[misc]
    """The only address that starts a kernel."""

    @allow_unauthenticated  # the check is below, so that the key can be traded for a cookie
    async def get(self, *arguments: Any) -> None:
        if _same(key := self.get_argument("key", ""), hub_of(self).room.settings.key):
            _remember(self, _TEACHER, key)
            self.redirect("teach")  # so that the key is not left in the address bar
        elif not is_teacher(self):
            _teachers_only(self)
        elif len(self.kernel_manager.list_kernel_ids()) >= MAX_KERNELS:
            _page(
                self,
                503,
                "Too many teacher's pages",
                h("p", "Close another tab, or wait a minute, and reload."),
            )
        else:
            await super().get()


class Missing(RequestHandler):
    def prepare(self) -> None:
        _page(self, 404, "No such page", h("a", "Join the class", href=self.settings["base_url"]))
