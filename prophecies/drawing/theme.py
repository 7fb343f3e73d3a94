"""The look that boards, charts and pages share."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from urllib.parse import quote

from prophecies.core.languages import language
from prophecies.drawing.direction import isolated_in_markup
from prophecies.drawing.html import Content, Html, h

# None is a suit's colour, and each reads on the dark table, on a card and on paper.
SEAT_COLOURS = ("#2fc9cf", "#f7963f", "#b197fc", "#f678b4", "#b5cc4a")
_SHAPES = "●■▲✚◆"  # as in the charts; numbers on cubes would be taken for places

_INK, _GRID = "#d9d5ee", "#37325e"
DARK_CHARTS = {
    "background": "transparent",
    "axis": {
        "labelColor": _INK,
        "titleColor": _INK,
        "gridColor": _GRID,
        "domainColor": _GRID,
        "tickColor": _GRID,
    },
    "legend": {"labelColor": _INK, "titleColor": _INK},
    "text": {"color": _INK},
    "tick": {"color": "#ffffff"},
}


@cache
def web_files(*names: str) -> str:
    """Return style sheets or scripts as one text. Users need no build step and no server."""
    return "\n".join((Path(__file__).with_name("web") / name).read_text("utf-8") for name in names)


def game_css(beside: str) -> str:
    """Return the style sheets in the `assets` folder beside a game's module."""
    files = sorted(Path(beside).with_name("assets").glob("*.css"))
    return "".join(file.read_text("utf-8") for file in files)


def css_image(size: int, shapes: str) -> str:
    """Return SVG shapes on a square grid as a value for a style sheet."""
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {size} {size}'>{shapes}</svg>"
    return f'url("data:image/svg+xml,{quote(svg, safe=" =/:,")}")'


def game_rulebook(beside: str) -> Html:
    return Html((Path(beside).with_name("assets") / "rules.html").read_text("utf-8"))


def page_script() -> str:
    """Return the script that defines `render({model, el})`."""
    parts = "words.js", "languages.js", "paint.js", "controls.js", "charts.js", "keeping.js"
    return web_files(*parts, "page.js")


@cache
def page_css() -> str:
    sheets = web_files("pages.css", "languages.css", "lessons.css", "class.css", "club.css")
    return base_css() + sheets + formula_css()


def formula_css() -> str:
    return web_files("brackets.css", "formulas.css")


def base_css() -> str:
    seats = "".join(f".pp .s{seat}{{--seat:{colour}}}" for seat, colour in enumerate(SEAT_COLOURS))
    return web_files("base.css") + seats


def initials(names: Sequence[str]) -> list[str]:
    """Mark each seat by its first letter, or else a shape: colour is never the only cue."""
    letters = [name.strip()[:1].upper()[:1] for name in names]
    distinct = len(set(letters)) == len(letters)
    return letters if distinct else list(_SHAPES[: len(names)])


def cube(seat: int, mark: str = "", **more: object) -> Html:
    return h(f"i.pp-cube.s{seat}", mark, aria_hidden="true", **more)


def player(seat: int, names: Sequence[str]) -> Html:
    """Show a name beside its cube."""
    return h("span.pp-player", cube(seat, initials(names)[seat]), h("bdi", names[seat]))


def framed(*content: Content) -> Html:
    """Wrap content in the box that styles are scoped to, and that layouts measure."""
    return h("div.pp-root", h("div.pp", *content))


def standalone(css: str, *content: Content) -> Html:
    """Wrap content with its styles, for a notebook's output."""
    shown = Html(isolated_in_markup(h("div.pp-output", *content, lang=language())))
    return h("div", h("style", Html(base_css() + css)), framed(shown))
