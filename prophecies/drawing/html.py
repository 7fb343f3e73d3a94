"""HTML in which text stays text: every plain string is escaped, and only `Html` is trusted."""

from collections.abc import Iterable
from html import escape
from typing import Any, Literal, TypeAlias

from prophecies.core.languages import language
from prophecies.core.messages import Message, Words, filled_in
from prophecies.drawing.direction import isolated_in_markup


class Html(str):
    """Markup that is safe to show."""

    # The handlers of the buttons within. They travel with the markup, so that a page answers
    # just what it drew. See pages/framework/controls.py.
    controls: tuple[Any, ...] = ()

    def carrying(self, *controls: object) -> "Html":
        if controls:
            self.controls += controls
        return self


Content: TypeAlias = str | int | Message | Iterable["Content"] | None
Signal: TypeAlias = Literal[
    "pick", "go", "replay", "seek", "jump", "onward", "back", "autoplay", "line"
]
_VOID = {"input", "br", "hr", "meta", "link"}


def _gather(content: Iterable[Content], parts: list[str], controls: list[object]) -> None:
    for item in content:
        if isinstance(item, Html):
            parts.append(item)
            controls += item.controls
        elif isinstance(item, str):
            parts.append(escape(item))
        elif isinstance(item, int):
            parts.append("" if isinstance(item, bool) else str(item))
        elif isinstance(item, Message):
            parts.append(escape(str(item)))
        elif item is not None:
            _gather(item, parts, controls)


def _between(opening: str, content: Iterable[Content], closing: str) -> Html:
    parts = [opening]
    controls: list[object] = []
    _gather(content, parts, controls)
    return Html("".join(parts) + closing).carrying(*controls)


def joined(*content: Content) -> Html:
    """Escape and join. None and False vanish, so that `condition and h(...)` reads well."""
    return _between("", content, "")


def marked_up(message: Message) -> Html:
    """Put a message into words, and keep those of its values that are drawn, at any depth."""
    drawn = {
        name: marked_up(value) if isinstance(value, Message) else joined(value)
        for name, value in message.values.items()
        if not isinstance(value, int | float)
    }
    text = filled_in(escape(message.translated()), {**message.values, **drawn})
    return Html(text).carrying(*(control for each in drawn.values() for control in each.controls))


def h(element: str, *content: Content, **attributes: object) -> Html:
    """Build an element. "div.a.b" gives it classes, and `aria_label` becomes `aria-label`."""
    tag, _, classes = element.partition(".")
    opening = f'{tag} class="{classes.replace(".", " ")}"' if classes else tag
    for name, value in attributes.items():
        if isinstance(value, bool) and name.startswith("aria_"):
            value = str(value).lower()  # here "false" says something else than no attribute
        if value is not None and value is not False:
            opening += f' {name.replace("_", "-")}="{"" if value is True else escape(str(value))}"'
    return Html(f"<{opening}>") if tag in _VOID else _between(f"<{opening}>", content, f"</{tag}>")


def flags(**classes: object) -> str:
    """Return ".a.b" for those classes whose value is true."""
    return "".join(f".{name}" for name, value in classes.items() if value)


def signal_button(
    label: Content, signal: Signal, arg: object = "", look: str = "", **more: object
) -> Html:
    """Build a button for a drawing that does not know which page it will be part of."""
    return h(f"button.pp-btn{look}", label, type="button", data_act=signal, data_arg=arg, **more)


def pick(element: str, choice: str, *content: Content, **more: object) -> Html:
    """Build a part of a board that sends a pick."""
    return h(f"button.{element}", *content, type="button", data_act="pick", data_arg=choice, **more)


def table(header: Iterable[Content], rows: Iterable[Iterable[Content]]) -> Html:
    return h(
        "table.pp-table",
        h("thead", h("tr", (h("th", cell, scope="col") for cell in header))),
        h("tbody", (h("tr", (h("td", cell) for cell in row)) for row in rows)),
    )


def document(title: Words, css: str, *body: Content, head: Content = None) -> Html:
    """Build a whole page that asks for nothing outside itself."""
    above = h(
        "head",
        h("meta", charset="utf-8"),
        h("meta", name="viewport", content="width=device-width, initial-scale=1"),
        h("link", rel="icon", href="data:,"),
        h("title", title),
        h("style", Html(css)),
        head,
    )
    shown = Html(isolated_in_markup(h("body.pp-body", *body)))
    return Html("<!DOCTYPE html>\n" + h("html", above, shown, lang=language()))
