"""The parts that the live pages and the exported replay share."""

from collections.abc import Sequence

from prophecies import bundled
from prophecies.core import languages
from prophecies.core.languages import cache_by_language, language, speaking
from prophecies.core.messages import Message, Words, paragraph
from prophecies.drawing.chart_words import for_the_browser
from prophecies.drawing.html import Content, Html, h, joined, marked_up, signal_button
from prophecies.drawing.markdown import prose

SECTIONS = {
    # Translators: the four sections share a phone's top bar, with 26 Latin letters in all at most.
    "learn": Message.within("a section", "Learn"),
    "play": Message.within("a section", "Play"),
    "replay": Message.within("a section", "Replay"),
    "rules": Message.within("a section", "Rules"),
}
FRONT_PAGE = Message("Front page")
ONLY_ENGLISH = Message("The two Prophecy games are only in English.")
GUESSED = Message(
    "This line rests on a guessed deal. Cards with a dashed edge were not noted, but made up."
)
_UNOFFICIAL = Message(
    "This project is unofficial. The card art and the rulings marked as ours are its own."
)

_GLOBE = Html(
    '<svg viewBox="0 0 24 24" aria-hidden="true"><circle cx="12" cy="12" r="10"/>'
    '<ellipse cx="12" cy="12" rx="4.5" ry="10"/><path d="M2 12h20"/></svg>'
)
_ICONS = {
    "first": "M5 5h2v14H5zM19 5v14L8 12z",
    "back2": "M12 5v14L3 12zM21 5v14l-9-7z",
    "back": "M17 5v14L6 12z",
}
_KEYS = {
    " ": Message.within("a key", "Space"),
    "ArrowLeft": Message.within("a key", "Left"),
    "ArrowRight": Message.within("a key", "Right"),
    "PageUp": Message.within("a key", "PageUp"),
    "PageDown": Message.within("a key", "PageDown"),
}
_SHIFTED = Message.within("a key", "Shift+{key}")
_KEYS |= {f"Shift+{name}": _SHIFTED.filled(key=key) for name, key in _KEYS.items()}


def icon(name: str, mirrored: bool = False) -> Html:
    """Draw an arrow. Text arrows would turn into emoji on phones."""
    flip = ' transform="matrix(-1 0 0 1 24 0)"' if mirrored else ""
    return Html(
        f'<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{_ICONS[name]}"{flip}/></svg>'
    )


def language_menu() -> Html:
    """Draw the menu for the end of a bar. A `Session` answers it on any page."""
    wished = languages.passed_over()
    with speaking(wished or language()):
        return _menu(bool(wished))


@cache_by_language
def _menu(is_only_english: bool) -> Html:
    names, own = languages.names(), language()
    choices = (
        h(
            "a",
            h("bdi", name),
            href=f"?lang={code}",
            lang=code,
            aria_current="true" if code == own else None,
            data_act="speak",
            data_arg=code,
        )
        for code, name in names.items()
    )
    origin = Message(
        "The translations are model-written. To correct one, see {file} in the project's source.",
        file=h("bdi", "docs/languages.md", translate="no"),
    )
    label = Message("Language")
    return h(
        "details.pp-languages",
        h("summary", _GLOBE, h("bdi", names.get(own, own)), aria_label=label, title=label),
        h(
            "div",
            is_only_english and h("p.pp-only-english", ONLY_ENGLISH),
            choices,
            h("p", marked_up(origin)),
        ),
        lang=own,
        data_id="languages",
    )


def top_bar(current: str, live: bool, game: str = "") -> Html:
    """Draw the navigation. A live page changes section itself, which saves starting a kernel."""
    return h("header.pp-bar", _sections(current, live, game), language_menu())


@cache_by_language
def _sections(current: str, live: bool, game: str) -> Html:
    links = (
        h(
            "a",
            label,
            href=f"/{section}?kind={game}" if game else f"/{section}",
            aria_current="page" if section == current else None,
            data_act="go" if live else None,
            data_arg=section if live else None,
        )
        for section, label in SECTIONS.items()
    )
    brand = h(
        "a.pp-brand",
        h("i", "7", aria_hidden="true"),
        h("span", "prophecies", translate="no"),
        href="/",
        aria_label=FRONT_PAGE,
    )
    return joined(brand, h("nav", links, aria_label=Message("Sections")))


def stage(
    prompt: Content, board: Content, side: Content, below: Content = None, look: str = ""
) -> Html:
    return h(
        f"div.pp-stage{look}",
        h("div.pp-main", h("div.pp-prompt", prompt), h("div", board, data_board=True)),
        h("div.pp-side", side),
        below and h("div.pp-below", below),
    )


def panel(title: Content, *content: Content, look: str = "") -> Html:
    return h(f"section.pp-panel{look}", title and h("h3", title), content)


def fold(name: str, summary: Content, *content: Content) -> Html:
    """Draw a panel that opens at a tap. Whether it is open is the browser's to keep."""
    return h("details.pp-fold", h("summary", summary), content, data_id=name)


def chart_box(slot: str, title: Words, look: str = "", **more: object) -> Html:
    """Leave room for a chart, which the browser draws once Vega has loaded."""
    more |= {"aria_label": Message("Chart: {title}", title=title), "data_words": for_the_browser()}
    return h(f"div.pp-chart{look}", data_chart=slot, data_id=slot, role="img", **more)


def chart_panel(slot: str, title: Words, **more: object) -> Html:
    return panel(title, chart_box(slot, title, "", **more), look=".pp-charted")


def transport(
    strides: Sequence[tuple[Words, Words, Words]],
    step: int,
    last: int,
    label: Words,
    playing: bool,
    first: int = 1,
    is_led: bool = False,
) -> Html:
    """Draw the buttons and the slider that step through a game. A class's page has a clicker."""
    keys = (
        ("ArrowLeft", "ArrowRight"),
        ("Shift+ArrowLeft", "Shift+ArrowRight"),
        ("Shift+PageUp", "Shift+PageDown") if is_led else ("PageUp", "PageDown"),
    )

    def stepper(stride: int, onward: bool) -> Html:
        unit, forth, back = strides[stride]
        key, words = keys[stride][onward], forth if onward else back
        return signal_button(
            [icon(("back", "back2", "first")[stride], onward), h("small", unit)],
            "onward" if onward else "back",
            stride,
            ".main" if onward and not stride else "",
            aria_label=words,
            title=f"{words} ({_KEYS[key]})",
            data_key=key,
        )

    lengths = range(len(strides))
    return h(
        "div.pp-transport",
        h(
            "div.pp-steppers",
            (stepper(n, False) for n in reversed(lengths)),
            (stepper(n, True) for n in lengths),
        ),
        h(
            "div.pp-scrub",
            h(
                "input",
                type="range",
                min=min(first, last),
                max=last,
                value=step,
                aria_label=Message("Step"),
                aria_valuetext=label,
                data_change="seek",
            ),
            signal_button(
                Message("Pause") if playing else Message("Autoplay"),
                "autoplay",
                data_key=" ",
                title=_KEYS[" "],
            ),
        ),
        h("button", type="button", hidden=True, data_act="seek", data_arg=0, data_key="Home"),
        h("button", type="button", hidden=True, data_act="seek", data_arg=last, data_key="End"),
    )


def viewer_options(names: Sequence[str]) -> dict[str, Words]:
    # Translators: whose view of a replay is shown.
    seats = {str(seat): Message("As {name}", name=name) for seat, name in enumerate(names)}
    return {"all": Message("All hands open"), **seats, "public": Message("As a spectator")}


def comment_box(comment: str) -> Content:
    return comment and h("div.pp-comment.pp-prose", prose(str(bundled.said(comment))), dir="auto")


def credit(*games: Words) -> Html:
    return h("p.pp-soft.pp-small", paragraph(*games, _UNOFFICIAL))
