"""The controls that components draw.

A control names its handler, and the markup carries it. So a slip fails the type check, any
component can stand within any other, and the browser can set off only what the page offers.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVarTuple

from prophecies.core.frozen import FrozenDict
from prophecies.core.messages import Words
from prophecies.core.words import parse_count
from prophecies.drawing.html import Content, Html, Signal, h, joined, signal_button
from prophecies.files.formats import READ_ENDINGS
from prophecies.records.limits import check_size

Args = TypeVarTuple("Args")


class Upload(NamedTuple):
    name: str
    size: int
    content: bytes  # empty if the browser kept it back for its size

    def read(self, check: Callable[[int], None] = check_size) -> bytes:
        check(self.size)
        return self.content


class Action(NamedTuple):
    """Something the user did. All of it comes from the browser, and none of it is trusted."""

    name: str
    arg: str = ""
    fields: Mapping[str, str] = FrozenDict()
    uploads: Sequence[Upload] = ()

    def is_for(self, handler: Callable[..., object]) -> bool:
        return self.name == handler.__name__


def picking(taps: Iterable[str]) -> list[Action]:
    """List the actions that tap these parts of a board, for a trail."""
    return [Action("pick", tap) for tap in taps]


class Control(NamedTuple):
    name: str
    arg: str | None  # None: whatever the browser sends
    handler: Callable[..., object]
    run: Callable[[Action], object]


def _wired(element: str, content: Content, control: Control, more: Mapping[str, object]) -> Html:
    drawn = h(element, content, data_act=control.name, data_arg=control.arg or None, **more)
    return drawn if more.get("disabled") else drawn.carrying(control)


def clickable(
    element: str, content: Content, handler: Callable[[*Args], object], *args: *Args, **more: object
) -> Html:
    """Build any element that calls `handler(*args)`."""
    key = " ".join(map(str, args))
    return _wired(
        element, content, Control(handler.__name__, key, handler, lambda _: handler(*args)), more
    )


def button(
    label: Content, handler: Callable[[*Args], object], *args: *Args, look: str = "", **more: object
) -> Html:
    return clickable(f"button.pp-btn{look}", label, handler, *args, type="button", **more)


def form_button(
    label: Content, handler: Callable[[Action], object], look: str = "", **more: object
) -> Html:
    """Build a button whose handler reads the page's fields."""
    control = Control(handler.__name__, "", handler, handler)
    return _wired(f"button.pp-btn{look}", label, control, {"type": "button", **more})


def go_button(label: Content, address: str, look: str = "", **more: object) -> Html:
    return signal_button(label, "go", address, look, **more)


def upload_button(
    label: Words, handler: Callable[[Action], object], look: str = "", **more: object
) -> Html:
    name, more = handler.__name__, {"accept": ",".join(READ_ENDINGS), **more}
    field = h("input.pp-unseen", type="file", data_upload=name, **more)
    return h(f"label.pp-btn{look}", label, field).carrying(Control(name, "", handler, handler))


def select(
    label: Words,
    options: Mapping[str, Words],
    chosen: str,
    handler: Callable[[str], object] | None = None,
    languages: Mapping[str, str | None] | None = None,
    **more: object,
) -> Html:
    """Build a list to choose from. With no handler, give it a `data_field`."""
    items = (
        h("option", text, value=key, selected=key == chosen, lang=(languages or {}).get(key))
        for key, text in options.items()
    )
    if handler is None:
        return h("select.pp-input", items, aria_label=label, **more)
    name = handler.__name__
    drawn = h("select.pp-input", items, aria_label=label, data_change=name, **more)
    return drawn.carrying(
        *(Control(name, key, handler, lambda a: handler(a.arg)) for key in options)
    )


def text_field(label: Words, name: str, text: str, **more: object) -> Html:
    """Build a line to type in. An action brings its text as `fields[name]`."""
    return h("input.pp-input", type="text", value=text, aria_label=label, data_field=name, **more)


def labelled(label: Words, control: Html, look: str = "", **more: object) -> Html:
    return h(f"label.pp-field{look}", label, control, **more)


def on_signal(content: Content, signal: Signal, handler: Callable[[str], object]) -> Html:
    """Answer a signal, such as the picks of a game's board."""
    return joined(content).carrying(Control(signal, None, handler, lambda a: handler(a.arg)))


def on_numbers(content: Content, handlers: Mapping[Signal, Callable[[int], object]]) -> Html:
    """Answer signals that bring a number, such as those that step through a replay."""
    for signal, handler in handlers.items():
        content = on_signal(content, signal, _counting(handler))
    return joined(content)


def _counting(handler: Callable[[int], object]) -> Callable[[str], object]:
    return lambda text: handler(parse_count(text))


class Confirmation:
    """Puts a harmless button before a drastic one. The page calls `forget` at any other action."""

    def __init__(self) -> None:
        self._asked = ""

    def before(self, drastic: Html, label: Words, topic: str, look: str = "") -> Html:
        return drastic if self._asked == topic else button(label, self.confirm, topic, look=look)

    def confirm(self, topic: str) -> None:
        self._asked = topic

    def forget(self) -> None:
        self._asked = ""
