"""The class's addresses, and who may pass each."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TypeVar

from tornado.web import RequestHandler

from prophecies.core.errors import PropheciesError, quoted
from prophecies.drawing.html import Content, Html, document, h
from prophecies.drawing.theme import page_css, page_script
from prophecies.live.model import door, roster
from prophecies.live.model.settings import Settings
from prophecies.live.model.store import CODE_LENGTH, Knock, Pupil
from prophecies.live.server.hub import Hub
from prophecies.live.wording import Wording, wording
from prophecies.server.kernels import KernelPage, notice_page
from prophecies.server.keys import cookie_name, remember, same

Holder = TypeVar("Holder", Pupil, Knock)


def hub_of(handler: RequestHandler) -> Hub:
    hub: Hub = handler.settings["hub"]
    return hub


def seat_cookie(settings: Settings) -> str:
    """Deleting a class keeps its key and changes its code, and a copied file may start that way."""
    return cookie_name("seat", settings.key + settings.code)


def _holder(handler: RequestHandler, among: Iterable[Holder]) -> Holder | None:
    token = handler.get_cookie(seat_cookie(hub_of(handler).room.settings))
    return next((holder for holder in among if same(token, holder.token)), None)


def pupil_of(handler: RequestHandler) -> Pupil | None:
    room = hub_of(handler).room
    room.refresh()
    return _holder(handler, room.pupils.values())


def _words(handler: RequestHandler) -> Wording:
    return wording(hub_of(handler).room.settings.club)


def _page(handler: RequestHandler, status: int, title: str, *content: Content) -> None:
    handler.set_status(status)
    handler.set_header("Cache-Control", "no-store")
    handler.finish(notice_page(title, content, game=hub_of(handler).room.kit.id))


def teachers_only(handler: RequestHandler) -> None:
    _page(
        handler,
        403,
        f"This is the {_words(handler).keeper}'s page",
        h("p", f"Open it with the link in the window that started the {_words(handler).group}."),
        h("a", f"Join as a {_words(handler).member}", href="./"),
    )


class Join(RequestHandler):
    _has_left = False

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

    def on_connection_close(self) -> None:
        self._has_left = True

    async def post(self) -> None:
        hub, address = hub_of(self), str(self.request.remote_ip)
        room = hub.room
        if pupil_of(self):  # a second tap on Join
            self.redirect("class", status=303)
        elif _holder(self, room.everyone.values()):
            self._removed()
        elif not await hub.guesses.wait_turn(address):
            _page(
                self,
                429,
                "Please wait a minute",
                h("p", "That was too many wrong codes. Check the code, and try again."),
            )
        elif not same("".join(self.get_argument("code", "").upper().split()), room.settings.code):
            hub.guesses.count_wrong(address)
            words = _words(self)
            self._form(403, f"That is not this {words.group}'s code. Look at the {words.screen}.")
        elif not self._has_left:  # or the nickname would be taken, with nobody to get the cookie
            try:
                self._enter(self.get_argument("name", ""), address)
            except PropheciesError as error:
                self._form(400, str(error))

    def _enter(self, name: str, address: str) -> None:
        hub = hub_of(self)
        room, namesake = hub.room, door.namesake(hub.room, name)
        again = h("a", "Try again", href=f"./?code={room.settings.code}")
        ask = [h("p", f"Please ask your {_words(self).keeper} to let you in."), again]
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
        remember(self, seat_cookie(hub_of(self).room.settings), token)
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

    def get(self, page: str) -> None:
        self.set_header("Cache-Control", "no-store")
        if page == "class" and not pupil_of(self):
            self.redirect("./")
        else:
            self.finish(_live_page())


class Alive(RequestHandler):
    """A page asks here before it opens its socket again."""

    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_status(204)


class Teach(KernelPage):
    """The only address that starts a kernel."""

    max_kernels = 4


class Missing(RequestHandler):
    def prepare(self) -> None:
        _page(self, 404, "No such page", h("a", "Join", href=self.settings["base_url"]))
