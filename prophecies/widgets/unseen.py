"""Widgets that a pupil is not to see: those in a folded pane, and those of a hidden cell."""

from collections.abc import Iterable, Iterator

from ipywidgets import Accordion, Box, Layout, Output, Stack, Tab, Widget, widget_serialization

from prophecies.lessons.stored import model_ids


def is_out_of_sight(widget: Widget, box: Box | None) -> bool:
    if isinstance(box, Accordion | Tab | Stack):
        opened = box.selected_index
        if opened is None or box.children[opened] is not widget:
            return True
    layout = getattr(widget, "layout", None)
    return isinstance(layout, Layout) and (
        layout.display == "none" or layout.visibility == "hidden"
    )


def _within(ids: Iterable[str]) -> Iterator[Widget]:
    for model_id in ids:
        widget = widget_serialization["from_json"](f"IPY_MODEL_{model_id}", None)
        if isinstance(widget, Widget):  # or it has been closed
            yield widget
        if isinstance(widget, Box):
            yield from _within(child.model_id for child in widget.children if child.comm)
        elif isinstance(widget, Output):
            yield from _within(model_ids(widget.outputs))


def close_unseen(hidden: Iterable[str], shown: Iterable[str]) -> None:
    """Close what hidden cells display, unless another cell displays it too. Both are model ids."""
    for widget in set(_within(hidden)) - set(_within(shown)):
        widget.close()
