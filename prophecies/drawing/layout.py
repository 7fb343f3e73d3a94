"""The parts that the live pages and the exported replay share."""

from collections.abc import Sequence

from prophecies.drawing.html import Content, Html, h, signal_button
from prophecies.drawing.markdown import prose

SECTIONS = {"learn": "Learn", "play": "Play", "replay": "Replay", "rules": "Rules"}
_UNOFFICIAL = "This project is unofficial. The card art and the rulings marked as ours are its own."
GUESSED = "This line rests on a guessed deal. Cards with a dashed edge were not noted, but made up."

_ICONS = {
    "first": "M5 5h2v14H5zM19 5v14L8 12z",
    "back2": "M12 5v14L3 12zM21 5v14l-9-7z",
    "back": "M17 5v14L6 12z",
}


def icon(name: str, mirrored: bool = False) -> Html:
    """Draw an arrow. Text arrows would turn into emoji on phones."""
    flip = ' transform="matrix(-1 0 0 1 24 0)"' if mirrored else ""
    return Html(
        f'<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{_ICONS[name]}"{flip}/></svg>'
    )


def top_bar(current: str, live: bool, game: str = "") -> Html:
    """Draw the navigation. A live page changes section itself, which saves starting a kernel."""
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
        h("span", "prophecies"),
        href="/",
        aria_label="Front page",
    )
    return h("header.pp-bar", brand, h("nav", links, aria_label="Sections"))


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


def chart_box(slot: str, title: str, look: str = "", **more: object) -> Html:
    """Leave room for a chart, which the browser draws once Vega has loaded."""
    label = f"Chart: {title}"
    return h(
        f"div.pp-chart{look}", data_chart=slot, data_id=slot, role="img", aria_label=label, **more
    )


def chart_panel(slot: str, title: str, **more: object) -> Html:
    return panel(title, chart_box(slot, title, "", **more), look=".pp-charted")


def transport(
    units: Sequence[str],
    step: int,
    last: int,
    label: str,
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
        unit, (back_key, onward_key) = units[stride], keys[stride]
        key = onward_key if onward else back_key
        words = f"{'Next' if onward else 'Previous'} {unit}"
        return signal_button(
            [icon(("back", "back2", "first")[stride], onward), h("small", unit)],
            "onward" if onward else "back",
            stride,
            ".main" if onward and not stride else "",
            aria_label=words,
            title=f"{words} ({key.replace('Arrow', '')})",
            data_key=key,
        )

    strides = range(len(units))
    return h(
        "div.pp-transport",
        h(
            "div.pp-steppers",
            (stepper(n, False) for n in reversed(strides)),
            (stepper(n, True) for n in strides),
        ),
        h(
            "div.pp-scrub",
            h(
                "input",
                type="range",
                min=min(first, last),
                max=last,
                value=step,
                aria_label="Step",
                aria_valuetext=label,
                data_change="seek",
            ),
            signal_button(
                "Pause" if playing else "Autoplay", "autoplay", data_key=" ", title="Space"
            ),
        ),
        h("button", type="button", hidden=True, data_act="seek", data_arg=0, data_key="Home"),
        h("button", type="button", hidden=True, data_act="seek", data_arg=last, data_key="End"),
    )


def viewer_options(names: Sequence[str]) -> dict[str, str]:
    seats = {str(seat): f"As {name}" for seat, name in enumerate(names)}
    return {"all": "All hands open", **seats, "public": "As a spectator"}


def comment_box(comment: str) -> Content:
    return comment and h("div.pp-comment.pp-prose", prose(comment), dir="auto")


def credit(*games: str) -> Html:
    return h("p.pp-soft.pp-small", " ".join([*games, _UNOFFICIAL]))
