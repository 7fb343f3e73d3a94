"""The join page. A code finds its class."""

import unicodedata

from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.messages import Message
from prophecies.drawing.html import Content, Html, h
from prophecies.live.model import door, roster
from prophecies.live.model.classes import name_of
from prophecies.live.model.room import Room
from prophecies.live.server.handlers import Notices
from prophecies.live.server.school import seat_cookie
from prophecies.server.keys import same


class Join(Notices):
    _has_left = False

    @property
    def _code(self) -> str:
        """A Japanese keyboard types wide letters and digits."""
        typed = unicodedata.normalize("NFKC", self.get_argument("code", ""))
        return "".join(typed.upper().replace("-", "").split())

    def _meant(self) -> Room | None:
        """Return the class that is meant, without telling a stranger whether a code is right."""
        rooms = self.named
        if len(rooms) == 1:
            return rooms[0]
        return next((room for room in rooms if same(self._code, room.settings.code)), None)

    def _is_known(self, room: Room | None, status: int) -> bool:
        """Answer someone who has joined this class before."""
        if not (room and (pupil := self.holder(room, room.everyone.values()))):
            return False
        if pupil.removed:
            self.set_header("Refresh", f"10; url={self.school.address_of('', room)}")
            kept = f"Your results are kept. Only your {self.words.keeper} can let you back in."
            self.page(403, f"You were removed from the {self.words.group}", h("p", kept))
        else:
            self.redirect(self.school.address_of("class", room), status=status)
        return True

    def get(self) -> None:
        room, words = self._meant(), self.words
        knock = room and self.holder(room, room.knocks.values())
        if self._is_known(room, 302):
            return
        if knock and "code" not in self.request.query_arguments:
            self.set_header("Refresh", "2")
            self.page(
                200,
                f"Show this to your {words.keeper}",
                h("b.pp-code", knock.number),
                h("p", "Once they let you in, this page goes on by itself."),
                h("a", "Start again", href="./?code="),
            )
        else:
            is_closed = room and len(self.named) == 1 and room.settings.closed
            self._form(200, f"The {words.group} is closed to newcomers." if is_closed else "")

    def on_connection_close(self) -> None:
        self._has_left = True

    async def post(self) -> None:
        school, peer = self.school, str(self.request.remote_ip)
        network = school.proxy.sender(self.request) if school.proxy else peer
        if self._is_known(self._meant(), 303):  # a second tap on Join
            return
        if not self._code.isascii():
            latin = (
                "The code has only the letters A to Z and digits. Switch your keyboard to those."
            )
            self._form(400, str(Message(latin)))
        elif not await school.guesses.wait_turn(network):
            many = h("p", "That was too many wrong codes. Check the code, and try again.")
            self.page(429, "Please wait a minute", many)
        elif not (room := school.classes.with_code(self._code)):
            school.guesses.count_wrong(network)
            words = self.words
            self._form(403, f"That is not this {words.group}'s code. Look at the {words.screen}.")
        elif not self._has_left:  # or the nickname would be taken, with nobody to get the cookie
            is_forwarded = school.proxy and peer == school.proxy.address
            try:
                self._enter(room, self.get_argument("name", ""), "" if is_forwarded else peer)
            except PropheciesError as error:
                self._form(400, str(error))
            school.hub(room).pass_on()

    def _enter(self, room: Room, name: str, address: str) -> None:
        namesake, words = door.namesake(room, name), self.words
        again = h("a", "Try again", href=f"./?code={room.settings.code}")
        ask = [h("p", f"Please ask your {words.keeper} to let you in."), again]
        if earlier := self.holder(room, room.knocks.values()):
            room.store.remove_knock(earlier.number)
        if namesake and not namesake.removed:
            if self.get_argument("returning", ""):
                self._hand(room, door.knock(room, name, address, namesake), "")
            else:
                taken = f"The nickname {quoted(namesake.name)} is taken. Choose another."
                self._form(400, taken, may_return=True)
        elif room.settings.closed:
            self.page(403, f"The {words.group} is closed", ask)
        elif len(room.pupils) >= self.school.setup.max_pupils:
            self.page(503, f"Sorry, the {words.group} is full", ask)
        elif door.is_doubted(room, address):
            self._hand(room, door.knock(room, name, address), "")
        else:
            self._hand(room, roster.join(room, name, address), "class")

    def _hand(self, room: Room, token: str, page: str) -> None:
        self.keep(seat_cookie(room.settings), token)
        self.redirect(self.school.address_of(page, room), status=303)

    def _ways_back(self) -> Content:
        """One browser can be in several classes."""
        return [
            h(
                "a.pp-btn.pp-text",
                Message("Go back to {group} as {name}", group=name_of(room), name=pupil.name),
                href=self.school.address_of("class", room),
            )
            for room, pupil in self.seats
        ]

    def _form(self, status: int, problem: str, may_return: bool = False) -> None:
        def field(label: str, name: str, **more: object) -> Html:
            """It has no `maxlength`, which would cut a long name without a word."""
            box = h(
                "input.pp-input",
                type="text",
                name=name,
                value=self.get_argument(name, ""),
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
                f"Code on the {self.words.screen}",
                "code",
                inputmode="email",  # a phone then offers Latin letters, in any language
                autocapitalize="characters",
                autofocus=not scanned,
            ),
            field("Your nickname", "name", autofocus=scanned),
            h("button.pp-btn.main.big", "Join"),
            h("button.pp-btn", "That is me, on a new phone", name="returning", value="1")
            if may_return
            else h("p.pp-soft.pp-small", "On a new phone? Type the nickname that you had."),
            method="post",
            action="./",
        )
        self.page(status, f"Join the {self.words.group}", form, self._ways_back())
