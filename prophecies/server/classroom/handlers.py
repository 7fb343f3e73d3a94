"""The class's addresses, and who may pass each."""

import secrets
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.web import RequestHandler
from voila.tornado.handler import TornadoVoilaHandler

from prophecies.classroom.model import door, roster
from prophecies.classroom.model.store import CODE_LENGTH, Knock, Pupil
from prophecies.classroom.wording import Wording, wording
from prophecies.core.errors import PropheciesError, quoted
from prophecies.drawing.html import Content, Html, document, h
from prophecies.drawing.theme import framed, page_css, page_script
from prophecies.server.classroom.hub import Hub

MAX_KERNELS = 4  # all of them the teacher's
_SEAT, _TEACHER = "prophecies-seat", "prophecies-teacher"
_COOKIE_DAYS = 30
Holder = TypeVar("Holder", Pupil, Knock)


def hub_of(handler: RequestHandler) -> Hub:
    hub: Hub = handler.settings["hub"]
    return hub


def _same(given: str | None, secret: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), secret.encode())


def is_teacher(handler: RequestHandler) -> bool:
    return _same(handler.get_cookie(_TEACHER), hub_of(handler).room.settings.key)


def _holder(handler: RequestHandler, among: Iterable[Holder]) -> Holder | None:
    token = handler.get_cookie(_SEAT)
    return next((holder for holder in among if _same(token, holder.token)), None)


def pupil_of(handler: RequestHandler) -> Pupil | None:
    room = hub_of(handler).room
    room.refresh()
    return _holder(handler, room.pupils.values())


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


def take_key(handler: RequestHandler) -> bool:
    """Trade the key in the address for a cookie, if it is the right one."""
    if is_right := _same(key := handler.get_argument("key", ""), hub_of(handler).room.settings.key):
        _remember(handler, _TEACHER, key)
    return is_right


def _words(handler: RequestHandler) -> Wording:
    return wording(hub_of(handler).room.settings.club)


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
        f"This is the {_words(handler).keeper}'s page",
        h("p", f"Open it with the link in the window that started the {_words(handler).group}."),
        h("a", f"Join as a {_words(handler).member}", href="./"),
    )


class Join(RequestHandler):
    def get(self) -> None:
        room = hub_of(self).room
        if pupil_of(self):
            self.redirect("class")
        elif _holder(self, room.everyone.values()):
            self._removed()
        elif (knock := _holder(self, room.knocks.values())) and "code" not in self.request.query:
            self.set_header("Refresh", "2")
            _page(
                self,
                200,
                f"Show this to your {_words(self).keeper}",
                h("b.pp-code", knock.number),
                h("p", "Once they let you in, this page goes on by itself."),
                h("a", "Start again", href="./?code="),
            )
        else:
            closed = f"The {_words(self).group} is closed to newcomers."
            self._form(200, closed if room.settings.closed else "")

    def _removed(self) -> None:
        self.set_header("Refresh", "10; url=./")
        words = h(
            "p", f"Your results are kept. Only your {_words(self).keeper} can let you back in."
        )
        _page(self, 403, f"You were removed from the {_words(self).group}", words)

    def post(self) -> None:
        hub, address = hub_of(self), str(self.request.remote_ip)
        room = hub.room
        if pupil_of(self):  # a second tap on Join
            self.redirect("class", status=303)
        elif _holder(self, room.everyone.values()):
            self._removed()
        elif hub.is_locked_out(address):
            _page(
                self,
                429,
                "Please wait a minute",
                h("p", "That was too many wrong codes. Check the code, and try again."),
            )
        elif not _same("".join(self.get_argument("code", "").upper().split()), room.settings.code):
            hub.count_wrong_code(address)
            words = _words(self)
            self._form(403, f"That is not this {words.group}'s code. Look at the {words.screen}.")
        else:
            try:
                self._enter(self.get_argument("name", ""), address)
            except PropheciesError as error:
                self._form(400, str(error))

    def _enter(self, name: str, address: str) -> None:
        hub = hub_of(self)
        room, namesake = hub.room, door.namesake(hub.room, name)
        ask = h("p", f"Please ask your {_words(self).keeper} to let you in.")
        if earlier := _holder(self, room.knocks.values()):
            room.store.remove_knock(earlier.number)
        if namesake and not namesake.removed:
            if self.get_argument("returning", ""):
                self._hand(door.knock(room, name, address, namesake), "./")
            else:
                taken = f"The nickname {quoted(namesake.name)} is taken. Choose another."
                self._form(400, taken, may_return=True)
        elif room.settings.closed:
            _page(self, 403, f"The {_words(self).group} is closed", ask)
        elif len(room.pupils) >= hub.setup.max_pupils:
            _page(self, 503, f"Sorry, the {_words(self).group} is full", ask)
        elif door.is_doubted(room, address):
            self._hand(door.knock(room, name, address), "./")
        else:
            self._hand(roster.join(room, name, address), "class")

    def _hand(self, token: str, onward: str) -> None:
        _remember(self, _SEAT, token)
        self.redirect(onward, status=303)

    def _form(self, status: int, problem: str, may_return: bool = False) -> None:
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
                f"Code on the {_words(self).screen}",
                "code",
                CODE_LENGTH + 2,
                autocapitalize="characters",
                autofocus=not scanned,
            ),
            field("Your nickname", "name", roster.MAX_NICKNAME, autofocus=scanned),
            h("button.pp-btn.main.big", "Join"),
            h("button.pp-btn", "That is me, on a new phone", name="returning", value="1")
            if may_return
            else h("p.pp-soft.pp-small", "On a new phone? Type the nickname that you had."),
            method="post",
            action="./",
        )
        _page(self, status, f"Join the {_words(self).group}", form)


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
        if take_key(self):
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
        _page(self, 404, "No such page", h("a", "Join", href=self.settings["base_url"]))
