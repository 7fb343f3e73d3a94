"""The pages that need no kernel: the front page, the rules, and the sheet to print."""

from collections.abc import Sequence

from prophecies.drawing.html import Content, Html, document, h
from prophecies.drawing.kit import Kit
from prophecies.drawing.layout import UNOFFICIAL, top_bar
from prophecies.drawing.theme import framed, page_css

_DOORS = (
    ("learn", "Learn", "Every rule in about ten minutes, by doing it on the real table."),
    ("play", "Play", "Against bots, or with friends at one screen. Every move is saved."),
    ("replay", "Replay", "Step through a sample, your own game or a club's score sheet."),
)


def front_page(kit: Kit) -> Html:
    doors = (
        h("a.pp-door", h("h2", title), h("p", about), href=f"/{section}")
        for section, title, about in _DOORS
    )
    body = h(
        "main.pp-front",
        h("div.pp-hero", kit.cover(), h("div", h("h1", kit.title), h("p", kit.blurb))),
        h("div.pp-doors", doors),
        credit(kit),
    )
    return document(kit.title, page_css() + kit.css(), framed(top_bar("", live=False), body))


def message_page(title: str, text: str) -> Html:
    body = h(
        "main.pp-sheet.narrow", h("h1", title), h("p", text), h("p", h("a", "Front page", href="/"))
    )
    return document(title, page_css(), framed(top_bar("", live=False), body))


def credit(kit: Kit) -> Html:
    return h("p.pp-soft.pp-small", kit.credit, " ", UNOFFICIAL)


def rules_summary(kit: Kit) -> Sequence[Content]:
    return [h("h1", f"{kit.title}: the rules"), h("div.pp-rules", kit.rulebook()), credit(kit)]


def printable(kit: Kit) -> Html:
    """Return a blank score sheet and the rules, a page each."""
    hint = h("p.pp-row.pp-screen", h("button.pp-btn.main", "Print", onclick="print()"))
    sheet = kit.sheet is not None and h(
        "div.pp-sheet.pp-leaf", hint, h("h1", f"{kit.title}: score sheet"), kit.sheet.blank()
    )
    body = framed(sheet, h("div.pp-sheet.pp-leaf", rules_summary(kit)))
    return document(f"{kit.title}: score sheet and rules", page_css() + kit.css(), body)


def rules_page(kit: Kit) -> Html:
    offer = h("div.pp-row", h("a.pp-btn", "Score sheet and rules to print", href="/sheet"))
    body = framed(top_bar("rules", live=False), h("main.pp-sheet", rules_summary(kit), offer))
    return document(f"Rules · {kit.title}", page_css() + kit.css(), body)
