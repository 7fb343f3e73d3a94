"""The pages that need no kernel: the front page, the rules, and the sheet to print."""

from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from prophecies import bundled, catalog
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Html, document, h
from prophecies.drawing.layout import credit, top_bar
from prophecies.drawing.markdown import phrase
from prophecies.drawing.theme import framed, page_css
from prophecies.kit import AnyKit
from prophecies.kit.question import Lesson

_SECTIONS = (
    ("learn", "Learn", "Every rule in a quarter of an hour, by doing it on the real table."),
    ("play", "Play", "Against bots, or with friends at one screen. Every move is saved."),
    ("replay", "Replay", "Step through a sample, your own game or a club's score sheet."),
)
_PUZZLES = "Find the move that wins, and watch why. It goes on where you stopped."


def front_page(kits: Sequence[AnyKit]) -> Html:
    club = h(
        "section.pp-panel",
        h("h2", "Club night"),
        h("p", "Give every hand its own phone: friends scan a code and open their own tables."),
        h("p", "Start it with ", h("code", bundled.command("club --lan")), "."),
    )
    css = page_css() + "".join(each.board.css() for each in kits)
    return document(kits[0].title, css, front(kits, club))


def lesson_doors(lessons: Mapping[str, Lesson]) -> Content:
    doors = [
        h(
            "a.pp-door",
            h("h3", phrase(lesson.title)),
            h("p", counted(len(lesson.steps), "step")),
            href=f"/learn?{urlencode({'lesson': name})}",
        )
        for name, lesson in lessons.items()
    ]
    return bool(doors) and h("section.pp-stack", h("h2", "Lessons"), h("div.pp-doors", doors))


def front(kits: Sequence[AnyKit], offer: Content, below: Content = None) -> Html:
    """Lead with the first game. After it come this place's own `offer`, and the other games."""
    kit, *others = kits
    doors = [(title, about, f"/{section}?kind={kit.id}") for section, title, about in _SECTIONS]
    if kit.coach:
        doors.append(("Puzzles", _PUZZLES, "/learn?puzzle=0"))
    sections = (
        h("a.pp-door", h("h2", title), h("p", about), href=to) for title, about, to in doors
    )

    def also(other: AnyKit) -> Html:
        links = (
            h(
                "a.pp-btn",
                title,
                href=f"/{section}?kind={other.id}",
                aria_label=f"{title}: {other.title}",
            )
            for section, title, _ in _SECTIONS
        )
        return h(
            "section.pp-panel.pp-also",
            h("div", other.board.cover()),
            h("h2", other.title),
            h("p", other.blurb),
            h("div.pp-row", links),
        )

    body = h(
        "main.pp-front",
        h("div.pp-hero", kit.board.cover(), h("div", h("h1", kit.title), h("p", kit.blurb))),
        h("div.pp-doors", sections),
        offer,
        bool(others) and h("div.pp-two", map(also, others)),
        credit(*(each.credit for each in kits)),
        below,
    )
    return framed(top_bar("", live=False), body)


def message_page(title: str, text: str) -> Html:
    body = h(
        "main.pp-sheet.narrow", h("h1", title), h("p", text), h("p", h("a", "Front page", href="/"))
    )
    return document(title, page_css(), framed(top_bar("", live=False), body))


def notice_page(title: str, *content: Content, game: str = catalog.DEFAULT_GAME) -> Html:
    """Draw a page with no bar, for someone who has not been let in."""
    board, panel = catalog.kit_for(game).board, h("div.pp-panel", h("h1", title), content)
    body = framed(h("main.pp-sheet.narrow", board.cover(), panel))
    return document(title, page_css() + board.css(), body)


def rules_summary(kit: AnyKit) -> Sequence[Content]:
    return [
        h("h1", f"How to play {kit.title}"),
        h("div.pp-rules", kit.board.rulebook()),
        credit(kit.credit),
    ]


def printable(kit: AnyKit) -> Html:
    """Return a blank score sheet and the rules, a page each."""
    hint = h("p.pp-row.pp-screen", h("button.pp-btn.main", "Print", onclick="print()"))
    sheet = kit.sheet is not None and h(
        "div.pp-sheet.pp-leaf", hint, h("h1", f"{kit.title}: score sheet"), kit.sheet.blank()
    )
    body = framed(sheet, h("div.pp-sheet.pp-leaf", rules_summary(kit)))
    return document(f"{kit.title}: score sheet and rules", page_css() + kit.board.css(), body)


def rules_page(kit: AnyKit) -> Html:
    offer = h("div.pp-row", h("a.pp-btn", "A copy to print", href=f"/sheet?kind={kit.id}"))
    body = framed(
        top_bar("rules", live=False, game=kit.id), h("main.pp-sheet", rules_summary(kit), offer)
    )
    return document(f"Rules · {kit.title}", page_css() + kit.board.css(), body)
