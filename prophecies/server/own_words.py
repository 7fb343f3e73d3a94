"""What our Voilà templates say round a notebook.

A reload would lose the kernel's games, so a page holds these few words in every language.
"""

import json
from pathlib import Path

from prophecies.core.languages import language, names, speaking
from prophecies.core.messages import Message, paragraph
from prophecies.drawing.html import Html, h, joined
from prophecies.drawing.layout import language_menu
from prophecies.drawing.script_words import NO_SERVER, RELOAD, START_AGAIN
from prophecies.drawing.theme import web_files

TRY_AGAIN = Message("Try again")
_WORDS = {
    "loading": Message("Setting the table…"),
    "no start": Message("This page could not start, twice in a row."),
    "failed": Message(
        "The page could not start. The window in which you ran prophecies shows why."
    ),
    "again": TRY_AGAIN,
    "reload": RELOAD,
    "gone": Message(
        "This page has lost its Python process, so its widgets stand still. "
        "A reload keeps your answers."
    ),
    "down": paragraph(NO_SERVER, START_AGAIN, Message("Your answers are kept.")),
    "slides": Message("Slides"),
    "no slides": Message("This notebook shows nothing."),
    "full screen": Message("Full screen"),
    "back": Message("Previous slide"),
    "back keys": Message("Page Up or ←"),
    "next": Message("Next slide"),
    "next keys": Message("Page Down, → or Space"),
}


def _said(code: str) -> dict[str, str]:
    with speaking(code):
        return {"menu": language_menu(), **{key: str(words) for key, words in _WORDS.items()}}


def for_the_head(knows_viewer: bool) -> Html:
    """Where the server knows nothing of the viewer, the script asks their browser."""
    held = {"words": {code: _said(code) for code in names()}, "told": knows_viewer and language()}
    data = json.dumps(held).replace("<", "\\u003c")
    own = (Path(__file__).with_name("template") / "own_words.js").read_text("utf-8")
    script = f"(({{ words, told }}) => {{ {web_files('languages.js')}\n{own} }})({data});"
    return joined(h("style", Html(web_files("languages.css"))), h("script", Html(script)))
