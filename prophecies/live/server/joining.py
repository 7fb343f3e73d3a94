"""The join page. A code finds its class."""

import unicodedata

from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Content, Html, h
from prophecies.live.model import door, roster
from prophecies.live.model.classes import name_of
from prophecies.live.model.room import Room
from prophecies.live.server.handlers import Notices
from prophecies.live.server.school import seat_cookie
from prophecies.server.keys import same
from prophecies.server.viewers import speaking_to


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

    def _waiting(self, room: Room, name: str, words: Words) -> Html:
        """document.js goes on once the join page no longer holds a wait of this name."""
        return h("p", words, data_waits=name, data_onward=self.school.address_of("", room))

    def _is_known(self, room: Room | None, status: int) -> bool:
        """Answer someone who has joined this class before."""
        if not (room and (pupil := self.holder(room, room.everyone.values()))):
            return False
        if pupil.removed:
            title = self.either(
                Message("You were removed from the class"),
                Message("You were removed from the club"),
            )
            kept = self.either(
                Message("Your results are kept. Only your teacher can let you back in."),
                Message("Your results are kept. Only your host can let you back in."),
            )
            self.page(403, title, self._waiting(room, "removed", kept))
        else:
            self.redirect(self.school.address_of("class", room), status=status)
        return True

    def get(self) -> None:
        with speaking_to(self):
            self._greet(self._meant())

    def _greet(self, room: Room | None) -> None:
        knock = room and self.holder(room, room.knocks.values())
        if self._is_known(room, 302):
            return
        if room and knock and "code" not in self.request.query_arguments:
            onward = Message("Once they let you in, this page goes on by itself.")
            self.page(
                200,
                self.either(
                    Message("Show this to your teacher"), Message("Show this to your host")
                ),
                h("b.pp-code", knock.number),
                self._waiting(room, str(knock.number), onward),
                h("a", Message("Start again"), href="./?code="),
            )
        else:
            is_closed = room and len(self.named) == 1 and room.settings.closed
            closed = self.either(
                Message("The class is closed to newcomers."),
                Message("The club is closed to newcomers."),
            )
            self._form(200, closed if is_closed else "")

    def on_connection_close(self) -> None:
        self._has_left = True

    async def post(self) -> None:
        with speaking_to(self):
            room = await self._admit()
        if room:
            self.school.hub(room).pass_on()

    async def _admit(self) -> Room | None:
        """Answer the form, and return the class that it may have changed."""
        school, peer = self.school, str(self.request.remote_ip)
        network = school.proxy.sender(self.request) if school.proxy else peer
        if self._is_known(self._meant(), 303):  # a second tap on Join
            return None
        if not self._code.isascii():
            latin = Message(
                "The code has only the letters A to Z and digits. Switch your keyboard to those."
            )
            self._form(400, latin)
        elif not await school.guesses.wait_turn(network):
            many = h("p", Message("That was too many wrong codes. Check the code, and try again."))
            self.page(429, Message("Please wait a minute"), many)
        elif not (room := school.classes.with_code(self._code)):
            school.guesses.count_wrong(network)
            wrong = self.either(
                Message("That is not this class's code. Look at the projector."),
                Message("That is not this club's code. Look at the host's screen."),
            )
            self._form(403, wrong)
        elif not self._has_left:  # or the nickname would be taken, with nobody to get the cookie
            is_forwarded = school.proxy and peer == school.proxy.address
            try:
                self._enter(room, self.get_argument("name", ""), "" if is_forwarded else peer)
            except PropheciesError as error:
                self._form(400, error.words)
            return room
        return None

    def _enter(self, room: Room, name: str, address: str) -> None:
        namesake = door.namesake(room, name)
        again = h("a", Message("Try again"), href=f"./?code={room.settings.code}")
        whom = self.either(
            Message("Please ask your teacher to let you in."),
            Message("Please ask your host to let you in."),
        )
        ask = [h("p", whom), again]
        if earlier := self.holder(room, room.knocks.values()):
            room.store.remove_knock(earlier.number)
        if namesake and not namesake.removed:
            if self.get_argument("returning", ""):
                self._hand(room, door.knock(room, name, address, namesake), "")
            else:
                taken = Message(
                    "The nickname {name} is taken. Choose another.", name=quoted(namesake.name)
                )
                self._form(400, taken, may_return=True)
        elif room.settings.closed:
            closed = self.either(Message("The class is closed"), Message("The club is closed"))
            self.page(403, closed, ask)
        elif len(room.pupils) >= self.school.setup.max_pupils:
            full = self.either(
                Message("Sorry, the class is full"), Message("Sorry, the club is full")
            )
            self.page(503, full, ask)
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

    def _form(self, status: int, problem: Words, may_return: bool = False) -> None:
        def field(label: Message, name: str, **more: object) -> Html:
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
                self.either(Message("Code on the projector"), Message("Code on the host's screen")),
                "code",
                inputmode="email",  # a phone then offers Latin letters, in any language
                autocapitalize="characters",
                autofocus=not scanned,
            ),
            field(Message("Your nickname"), "name", autofocus=scanned),
            h("button.pp-btn.main.big", Message("Join")),
            h("button.pp-btn", Message("That is me, on a new phone"), name="returning", value="1")
            if may_return
            else h(
                "p.pp-soft.pp-small", Message("On a new phone? Type the nickname that you had.")
            ),
            method="post",
            action="./",
        )
        title = self.either(Message("Join the class"), Message("Join the club"))
        self.page(status, title, form, self._ways_back())
