"""A game's exercises on one page, and their answers on the next."""

from prophecies.drawing.html import Html, document, h
from prophecies.drawing.layout import credit
from prophecies.drawing.theme import framed, page_css
from prophecies.kit import AnyKit


def document_for(kit: AnyKit) -> Html:
    exercises = kit.tutorial.worksheet() if kit.tutorial.worksheet else ()
    questions = h("ol.pp-exercises", (h("li", question) for question, _ in exercises))
    answers = h("ol.pp-exercises.key", (h("li", answer) for _, answer in exercises))
    body = framed(
        h("div.pp-sheet.pp-leaf", h("h1", f"{kit.title}: worksheet"), h("p", "Name:"), questions),
        h("div.pp-sheet.pp-leaf", h("h1", "Answer key"), answers, credit(kit.credit)),
    )
    return document(f"{kit.title}: worksheet", page_css() + kit.board.css(), body)
