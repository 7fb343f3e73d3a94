"""The Rules page. A translation is the file rules.html beside its language's catalogue."""

from prophecies.core import languages
from prophecies.drawing.html import Html
from prophecies.drawing.theme import game_rulebook


def rulebook() -> Html:
    translated = languages.FOLDER / languages.language() / "rules.html"
    return Html(translated.read_text("utf-8")) if translated.exists() else game_rulebook(__file__)
