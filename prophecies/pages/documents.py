"""The pages that need no kernel: the front page, the rules, and the sheet to print."""

from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from prophecies import bundled, catalog
from prophecies.core.languages import ENGLISH, language, speaking
from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Content, Html, document, h, marked_up
from prophecies.drawing.layout import (
    FRONT_PAGE,
    ONLY_ENGLISH,
    SECTIONS,
    credit,
    language_menu,
    top_bar,
)
from prophecies.drawing.markdown import phrase
from prophecies.drawing.theme import framed, page_css, web_files
from prophecies.kit import AnyKit
from prophecies.kit.question import Lesson

_DOORS = {
    "learn": Message("Every rule in a quarter of an hour, by doing it on the real table."),
    "play": Message("Against bots, or with friends at one screen. Every move is saved."),
    "replay": Message("Step through a sample, your own game or a club's score sheet."),
}
_PUZZLES = Message("Find the move that wins, and watch why. It goes on where you stopped.")


def _with_menu(title: Words, css: str, body: Html) -> Html:
    """Build a page with the script that its language menu needs."""
    script = h("script", Html(web_files("languages.js", "document.js")), type="module")
    return document(title, page_css() + css, body, head=script)


def front_page(kits: Sequence[AnyKit]) -> Html:
    about = Message("Give every hand its own phone: friends scan a code and open their own tables.")
    how = Message("Start it with {command}.", command=h("code", bundled.command("club --lan")))
    club = h(
        "section.pp-panel", h("h2", Message("Club night")), h("p", about), h("p", marked_up(how))
    )
    return _with_menu(kits[0].title, "".join(each.board.css() for each in kits), front(kits, club))


def lesson_doors(lessons: Mapping[str, Lesson]) -> Content:
    doors = [
        h(
            "a.pp-door",
            h("h3", phrase(lesson.title), lang=lesson.language),
            h("p", Message.counted("{count} step", "{count} steps", len(lesson.steps))),
            href=f"/learn?{urlencode({'lesson': name})}",
        )
        for name, lesson in lessons.items()
    ]
    heading = h("h2", Message("Lessons"))
    return bool(doors) and h("section.pp-stack", heading, h("div.pp-doors", doors))


def front(kits: Sequence[AnyKit], offer: Content, below: Content = None) -> Html:
    """Lead with the first game. After it come this place's own `offer`, and the other games."""
    kit, *others = kits
    doors = [(SECTIONS[name], about, f"/{name}?kind={kit.id}") for name, about in _DOORS.items()]
    if kit.coach:
        doors.append((Message("Puzzles"), _PUZZLES, "/learn?puzzle=0"))
    sections = (
        h("a.pp-door", h("h2", title), h("p", about), href=to) for title, about, to in doors
    )

    def also(other: AnyKit) -> Html:
        links = (
            h(
                "a.pp-btn",
                SECTIONS[section],
                href=f"/{section}?kind={other.id}",
                aria_label=f"{SECTIONS[section]}: {other.title}",
            )
            for section in _DOORS
        )
        about = h("div", other.board.cover()), h("h2", other.title), h("p", other.blurb)
        return h("section.pp-panel.pp-also", about, h("div.pp-row", links))

    body = h(
        "main.pp-front",
        h("div.pp-hero", kit.board.cover(), h("div", h("h1", kit.title), h("p", kit.blurb))),
        h("div.pp-doors", sections),
        offer,
        bool(others) and language() != ENGLISH and h("p.pp-soft.pp-before", ONLY_ENGLISH),
        bool(others) and h("div.pp-two", map(also, others)),
        credit(*(each.credit for each in kits)),
        below,
    )
    return framed(top_bar("", live=False), body)


def onward_page(address: str, head: Content = None) -> Html:
    """Draw what stands for a moment before a browser goes on by itself."""
    return document(Message("Opening"), "", h("a", Message("Go on"), href=address), head=head)


def message_page(title: Words, text: Words) -> Html:
    home = h("p", h("a", FRONT_PAGE, href="/"))
    body = h("main.pp-sheet.narrow", h("h1", title), h("p", text), home)
    return _with_menu(title, "", framed(top_bar("", live=False), body))


def notice_page(title: Words, *content: Content, game: str = catalog.DEFAULT_GAME) -> Html:
    """Draw a page with no bar, for someone who has not been let in."""
    board, panel = catalog.kit_for(game).board, h("div.pp-panel", h("h1", title), content)
    menu = h("header.pp-no-bar", language_menu())
    body = framed(menu, h("main.pp-sheet.narrow", board.cover(), panel))
    return _with_menu(title, board.css(), body)


def rules_summary(kit: AnyKit) -> Sequence[Content]:
    return [
        h("h1", Message("How to play {game}", game=kit.title)),
        h("div.pp-rules", kit.board.rulebook()),
        credit(kit.credit),
    ]


def printable(kit: AnyKit) -> Html:
    """Return a blank score sheet and the rules, a page each."""
    with speaking(language(), kit.is_translated):
        go = h("p.pp-row.pp-screen", h("button.pp-btn.main", Message("Print"), onclick="print()"))
        heading = h("h1", Message("{game}: score sheet", game=kit.title))
        sheet = kit.sheet is not None and h("div.pp-sheet.pp-leaf", go, heading, kit.sheet.blank())
        menu = h("header.pp-no-bar.pp-screen", language_menu())
        body = framed(menu, sheet, h("div.pp-sheet.pp-leaf", rules_summary(kit)))
        title = Message("{game}: score sheet and rules", game=kit.title)
        return _with_menu(title, kit.board.css(), body)


def rules_page(kit: AnyKit) -> Html:
    with speaking(language(), kit.is_translated):
        copy = h("a.pp-btn", Message("A copy to print"), href=f"/sheet?kind={kit.id}")
        sheet = h("main.pp-sheet", rules_summary(kit), h("div.pp-row", copy))
        body = framed(top_bar("rules", live=False, game=kit.id), sheet)
        return _with_menu(f"{SECTIONS['rules']} · {kit.title}", kit.board.css(), body)
