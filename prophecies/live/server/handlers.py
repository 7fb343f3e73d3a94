"""The server's pages, and who may pass to each. Joining is in joining.py."""

from functools import cache
from pathlib import Path
from urllib.parse import quote

from tornado.web import HTTPError, RequestHandler

from prophecies import catalog
from prophecies.core import wishes
from prophecies.core.languages import cache_by_language
from prophecies.core.messages import Message
from prophecies.drawing.html import Content, Html, document, h
from prophecies.drawing.script_words import words_script
from prophecies.drawing.theme import page_css, page_script
from prophecies.live.server.school import Visit
from prophecies.pages.documents import notice_page
from prophecies.server.keys import cookie_name, same
from prophecies.server.viewers import speaking_to


@cache
def _script(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _key_script() -> Html:
    return h("script", Html(_script("key.js")))


@cache_by_language
def _live_page(is_keyed: bool, title: Message) -> Html:
    script = h("script", Html(page_script() + _script("socket.js")), type="module")
    screen = h("div", id="screen")
    return document(title, page_css(), screen, words_script(), is_keyed and _key_script(), script)


class Notices(Visit):
    def either(self, in_class: Message, in_club: Message) -> Message:
        return in_club if self.school.is_club else in_class

    def live_page(self, is_keyed: bool) -> None:
        with speaking_to(self):
            self.finish(_live_page(is_keyed, self.either(Message("Class"), Message("Club"))))

    def page(self, status: int, title: Message, *content: Content) -> None:
        """Among several classes, a page tells nothing of any, not even its game."""
        classes = self.school.classes
        games = (room.kit.id for room in classes.rooms.values() if not classes.folder)
        self.set_status(status)
        self.finish(notice_page(title, content, game=next(games, catalog.DEFAULT_GAME)))


class Phone(Notices):
    """A pupil's page. It holds nothing until its socket is let in."""

    def get(self) -> None:
        if self.seats:
            self.live_page(False)
        else:
            self.redirect(f"./?{self.request.query}".rstrip("?"))


class Keyed(Notices):
    """The teacher's page, a club's host's, or the projector."""

    def get(self, page: str) -> None:
        self.set_header("Content-Security-Policy", "frame-ancestors 'self'")
        if page == "projector" and self.taught and (code := wishes.in_address(self.request.query)):
            self.school.hub(self.taught).speak_on_wall(code)
        if "key" in self.request.query_arguments:
            self.post(page, status=302)
        elif page == "host" and self.taught:
            self.redirect("projector")
        elif self.taught or (page == "teach" and self.wants_the_list):
            self.live_page(True)
        elif page == "teach" and self.school.classes.folder and self.is_host:
            self.redirect("./teach")  # that class is gone
        else:
            self._refuse()

    def post(self, page: str, status: int = 303) -> None:
        """Swap a key for a cookie, and go on to whatever that key opens."""
        school, key = self.school, self.get_argument("key", "")
        rooms = [room for room in school.classes.rooms.values() if same(key, room.settings.key)]
        if rooms or (key and same(key, school.host_key)):
            self.keep(cookie_name("teacher", key), key)
        elif school.classes.folder or not self.taught:
            self._refuse()
            return
        self.redirect(school.address_of(page, rooms[0]) if rooms else f"./{page}", status=status)

    def _refuse(self) -> None:
        with speaking_to(self):
            if self.get_query_argument("class", "") in self.school.classes.deleted:
                gone = Message("Its names, answers and games are no longer on the server.")
                self.page(410, Message("The class is deleted"), h("p", gone), _key_script())
                return
            how = self.either(
                Message("Open it with the link in the window that started the class."),
                Message("Open it with the link in the window that started the club."),
            )
            whole = Message("If you were sent a link, open all of it.")
            join = self.either(Message("Join as a pupil"), Message("Join as a friend"))
            self.page(
                403,
                self.either(
                    Message("This is the teacher's page"), Message("This is the host's page")
                ),
                h("p", how),
                not self.school.is_club and h("p", whole),
                h("a", join, href="./"),
                _key_script(),
            )


class File(Visit):
    """What a teacher's page has made to download. A ticket is good once, with a teacher's key."""

    def get(self, ticket: str) -> None:
        if not (self.taught or self.is_host) or not (
            file := self.school.downloads.pop(ticket, None)
        ):
            raise HTTPError(404)
        self.set_header("Content-Type", "application/octet-stream")
        self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{quote(file.name)}")
        self.finish(file.content)

    def compute_etag(self) -> None:
        return None


class Alive(Visit):
    """A page asks here before it opens its socket again."""

    def get(self) -> None:
        self.set_status(204)


class AddSlash(RequestHandler):
    def get(self) -> None:
        self.redirect(f"{self.request.path}/?{self.request.query}".rstrip("?"))


class Missing(Notices):
    def prepare(self) -> None:
        with speaking_to(self):
            join = h("a", Message("Join"), href=self.settings["base_url"])
            self.page(404, Message("No such page"), join)
