"""A running notebook as slides. It is cut by the same `Steps` as a lesson in class."""

import re
from collections.abc import AsyncIterator, Callable, Iterator
from copy import copy
from itertools import pairwise
from typing import Any, TypeAlias

from nbformat import from_dict
from nbformat.v4 import new_markdown_cell, new_output

from prophecies.core.errors import RecordError
from prophecies.drawing.html import Html
from prophecies.drawing.markdown import Typesetter
from prophecies.kit.question import Figure, Question
from prophecies.lessons.markup import step_headings
from prophecies.lessons.steps import Steps
from prophecies.lessons.stored import OUTLINE, WIDGET
from prophecies.lessons.visibility import Reach, is_on_a_served_page, reach

Cells: TypeAlias = Callable[..., AsyncIterator[Any]]

_WORDS = {"text/plain", "text/latex", "text/markdown"}
_SOME = Html("…")  # `Steps` needs to know only that there is something


def in_slides(run: Cells) -> Cells:
    """Cut each cell up as soon as it has run. A piece's metadata names its slide and its place."""

    async def pieces(*arguments: object) -> AsyncIterator[Any]:
        cutter = Cutter()
        async for cell in run(*arguments):
            for piece in cutter.pieces(cell):
                yield piece

    return pieces


def _sections(markdown: str) -> list[tuple[bool, str]]:
    """Split Markdown as it was typed, and say of each part whether it is a step's heading."""
    setter = Typesetter(raw_html=True)
    try:
        tokens = setter.parsed(markdown)
        headings = [tokens[n].map or () for n in step_headings(tokens)]
        lines = re.split(r"\r\n?|\n", setter.marked(markdown))
    except RecordError:  # past a class's limit, so there are no steps to match
        return [(False, markdown)]
    cuts = pairwise([0, *(line for heading in headings for line in heading), len(lines)])
    return [(n % 2 == 1, setter.as_typed("\n".join(lines[a:b]))) for n, (a, b) in enumerate(cuts)]


class Cutter:
    """What a class cannot show begins no step. It joins the slide before it."""

    def __init__(self) -> None:
        self._steps = Steps()

    def _placed(self, cell: Any, place: str, slide: int | None = None) -> Any:
        cell.metadata = from_dict({**cell.metadata, "slide": (slide or self._steps.begun, place)})
        return cell

    def pieces(self, cell: Any) -> Iterator[Any]:
        if not is_on_a_served_page(cell):  # the template must still be asked about it
            yield self._placed(cell, "words")
            return
        if cell.cell_type == "markdown":
            yield from self._markdown(cell.source, cell.get("attachments", {}))
        for output in cell.get("outputs", ()):
            yield from self._output(cell, output)

    def _markdown(self, source: str, attachments: Any) -> Iterator[Any]:
        for is_heading, text in _sections(source):
            if is_heading:
                self._steps.heading(text)
            else:
                self._steps.text(Html(text))
            if text.strip():
                piece = new_markdown_cell(text, attachments=attachments)
                yield self._placed(piece, "title" if is_heading else "words")

    def _output(self, cell: Any, output: Any) -> Iterator[Any]:
        def alone(shown: Any) -> Any:
            piece = copy(cell)
            piece.outputs = [shown]
            return piece

        data, is_in_class = output.get("data", {}), reach(cell) is Reach.EVERYONE
        if is_in_class and OUTLINE in data:
            slide = self._steps.begun
            for own, model_id in self._widgets(data[OUTLINE]):
                view = data | {WIDGET: data[WIDGET] | {"model_id": model_id}}
                slide = own or slide
                yield self._placed(alone(new_output("display_data", view)), "figures", slide)
        elif is_in_class and "text/markdown" in data and data.keys() <= _WORDS:
            yield from self._markdown(data["text/markdown"], {})
        elif output.get("name") != "stderr" and output.get("text", _SOME).strip():
            if is_in_class and WIDGET not in data:
                self._steps.text(_SOME)
            yield self._placed(alone(output), "words" if data.keys() <= _WORDS else "figures")

    def _widgets(self, outline: dict[str, Any]) -> list[tuple[int | None, str]]:
        """Give a widget its slide, if any. A box stays whole unless a step begins within it."""
        if outline["kind"] in ("board", "picture", "question"):
            self._steps.figure(Figure(_SOME, _SOME), outline["game"])
            if outline["kind"] == "question":
                self._steps.question(Question(text=_SOME))
            return [(self._steps.begun, outline["id"])]
        within = [each for child in outline.get("children", ()) for each in self._widgets(child)]
        slides = {slide for slide, _ in within if slide}
        return within if len(slides) > 1 else [(min(slides, default=None), outline["id"])]
