"""The site's pages, as the browser's Python opens them."""

from functools import cache, partial
from urllib.parse import parse_qsl

from prophecies.core.languages import ENGLISH, language
from prophecies.kit.question import Lesson
from prophecies.pages.context import Context
from prophecies.pages.framework.session import Session
from prophecies.pages.routes import open_page
from prophecies.site import built_lessons
from prophecies.site.host import APP, Visit
from prophecies.site.jobs import Workers


@cache
def _lesson(folder: str, name: str) -> Lesson:
    return built_lessons.loads((APP / folder / name).read_bytes())


def _tutorial(game: str) -> Lesson:
    folder = f"tutorials/{language()}"
    return _lesson(folder if (APP / folder / game).exists() else f"tutorials/{ENGLISH}", game)


def opened(visit: Visit) -> Session:
    context = Context(
        workers=Workers(),
        home=visit.home,
        tutorial=_tutorial,
        lessons={p.name: partial(_lesson, "lessons", p.name) for p in APP.glob("lessons/*")},
        site=visit.site,
        writes_lessons=False,
    )
    section, _, query = visit.address.removeprefix("/").partition("?")
    page = open_page(context, section, dict(parse_qsl(query)))
    return Session(page, partial(open_page, context), visit.home.notices)
