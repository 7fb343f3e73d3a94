"""What makes an output worth reading with no kernel: words, a picture, and a lesson's data."""

import json
import os
import sys
from contextlib import suppress
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython
from ipywidgets import Box, HBox, Widget

from prophecies.core.languages import ENGLISH, language
from prophecies.core.messages import Message
from prophecies.core.wishes import speaking_in_notebook
from prophecies.drawing.svg_edits import stacked
from prophecies.lessons import stored
from prophecies.widgets.unseen import is_out_of_sight

ALTAIR_CHART = Message("An Altair chart.")
_RUN_IT = Message("Run this cell to use it.")


class Still(NamedTuple):
    """A widget as a notebook's file keeps it."""

    words: str
    picture: str
    parts: list[stored.Part]


def is_served() -> bool:
    """Under Voilà no output is saved, so pictures would only slow the page."""
    return "VOILA_KERNEL_ID" in os.environ


@lru_cache(8)  # a widget is often shown again unchanged
def _drawn(spec: str) -> str:
    import vl_convert  # it takes 100 MB, so only a notebook that can be saved loads it

    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


def still_chart(about: str, spec: dict[str, Any]) -> Still:
    picture = _drawn(json.dumps(spec))
    if language() != ENGLISH:  # in which Vega describes a chart's parts
        picture = picture.replace("<g ", '<g aria-hidden="true" ', 1)
        picture = picture.replace("<svg ", f'<svg role="img" aria-label="{escape(about)}" ', 1)
    return Still(about, picture, [{"kind": "picture", "about": about, "svg": picture}])


def _is_altair(widget: Widget) -> bool:
    altair = sys.modules.get("altair")
    return altair is not None and isinstance(widget, altair.JupyterChart)


def _hand(widget: Widget) -> str:
    return str(widget.frame["shares"].get("hand", "")) if hasattr(widget, "_for_saving") else ""


def _hands_on_boards(widget: Widget) -> set[str]:
    if isinstance(widget, Box):
        shown = (child for child in widget.children if not is_out_of_sight(child, widget))
        return {hand for child in shown for hand in _hands_on_boards(child)}
    return {_hand(widget)} - {""} if getattr(widget, "_is_board", False) else set()


def _still(widget: Widget, hands: set[str], box: Box | None = None) -> Still:
    """`hands` are in a board's picture, and so need none of their own."""
    if is_out_of_sight(widget, box):
        return Still("", "", [{"kind": "live", "name": f"hidden {type(widget).__name__}"}])
    if isinstance(widget, Box):
        inner = [_still(child, hands, widget) for child in widget.children]
        pictures = [each.picture for each in inner if each.picture]
        return Still(
            "\n".join(each.words for each in inner if each.words),
            stacked(pictures, across=isinstance(widget, HBox)) if pictures else "",
            [part for each in inner for part in each.parts],
        )
    if _is_altair(widget) and widget.spec:
        with suppress(ValueError):  # such as for data at an address: it must still be shown
            config = (widget.embed_options or {}).get("config", {}) | widget.spec.get("config", {})
            return still_chart(str(ALTAIR_CHART), widget.spec | {"config": config})
    own: Still | None = widget._for_saving() if hasattr(widget, "_for_saving") else None
    if own and _hand(widget) in hands - _hands_on_boards(widget):
        return own._replace(picture="")
    return own or Still("", "", [{"kind": "live", "name": type(widget).__name__}])


def _outline(widget: Widget) -> dict[str, Any]:
    """Tell the slides what kind of part a class would have here, and nothing of its content."""
    part: stored.Part = {"kind": "live"}
    if getattr(widget, "_is_chart", False) or _is_altair(widget):
        part = {"kind": "picture"}
    elif hasattr(widget, "_lesson_parts"):
        (part,) = widget._lesson_parts()
    within = widget.children if isinstance(widget, Box) else ()
    return {
        "id": widget.model_id,
        "kind": part["kind"],
        "game": part.get("record", {}).get("game", ""),
        "children": [_outline(w) for w in within if w.comm and not is_out_of_sight(w, widget)],
    }


def _tell_shown(*widgets: Widget) -> None:
    """A box shows what it holds, and whatever it is given later."""
    for widget in widgets:
        if isinstance(widget, Box):
            widget.observe(_tell_new_children, "children")
            _tell_shown(*widget.children)
        elif hasattr(widget, "_note_shown"):
            widget._note_shown()


def _tell_new_children(change: Any) -> None:
    _tell_shown(*change.new)


@speaking_in_notebook()
def bundle(shown: Widget) -> dict[str, Any]:
    _tell_shown(shown)
    if is_served():
        return {stored.OUTLINE: _outline(shown)} if shown.comm else {}
    if not (still := _still(shown, _hands_on_boards(shown))).picture:
        return {}
    return {
        "text/plain": f"{still.words}\n{_RUN_IT}",
        "image/svg+xml": still.picture,
        stored.MIME: stored.packed(still.parts),
    }


def _shown_box(box: Box) -> dict[str, Any] | None:
    is_closed = box.comm is None
    return None if is_closed else box._repr_mimebundle_() | bundle(box)


def save_boxes_too() -> None:
    """A box would otherwise save only its own name, and lose the questions within it."""
    if (shell := get_ipython()) and shell.display_formatter:
        shell.display_formatter.mimebundle_formatter.for_type(Box, _shown_box)
