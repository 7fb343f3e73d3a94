"""A served notebook's formulas and attachments, shown as a class shows them."""

import re
from contextlib import suppress
from typing import Any

from prophecies.core.errors import RecordError
from prophecies.drawing.html import Html, h, joined
from prophecies.drawing.markdown import Typesetter
from prophecies.drawing.theme import formula_css
from prophecies.lessons.pictures import Attachments, Gallery
from prophecies.lessons.visibility import visible_html

_ATTACHED = "attached-to-the-cell/"  # Voilà fails on an attachment that it cannot find
_HEADING = re.compile(r'<(h[1-6]) id="[^"]*">(.*?)<a class="anchor-link"[^>]*>[^<]*</a>', re.DOTALL)


def _anchored(heading: re.Match[str]) -> str:
    """An anchor is made of all its heading's words, so a heading that hides some gets none."""
    return heading[0] if visible_html(heading[2]) == heading[2] else f"<{heading[1]}>{heading[2]}"


class Typesetting:
    """Voilà sets the Markdown, with its links and HTML, since the notebook is the user's own."""

    def __init__(self) -> None:
        self.css = formula_css()
        self._setter, self._gallery = Typesetter(), Gallery()
        self._attachments = Attachments()

    def prepare(self, cell: Any) -> None:
        """Take out what Voilà would get wrong. What it makes of the rest goes to `finished`."""
        self._attachments = Attachments(cell.get("attachments"))
        with suppress(RecordError):  # past a class's limit, Voilà is left to itself
            marked = self._setter.marked(self._attachments.lifted(cell.source))
            cell.source = marked.replace("attachment:", _ATTACHED)

    def finished(self, html: str) -> Html:
        def address(found: re.Match[str]) -> str:
            picture = self._attachments.find(found[0].removeprefix(_ATTACHED))
            try:
                return joined(self._gallery.address(picture) if picture else "data:,")
            except RecordError:  # past a class's limit
                return joined(picture and picture.address)

        html = visible_html(_HEADING.sub(_anchored, html))
        html = re.sub(f"(?<=src=[\"']){_ATTACHED}[^\"']*", address, self._setter.typeset(html))
        # Or Voilà's own script would make a formula of "$5 or $10".
        html = html.replace("jp-MarkdownOutput", "jp-MarkdownOutput mathjax_ignore", 1)
        return Html(html.replace(_ATTACHED, "attachment:"))

    def output(self, output: Any) -> None:
        """Set what `Math()` shows, which may use the macros of the Markdown above it."""
        data = output.get("data", {})
        if "text/latex" in data and "text/html" not in data:
            with suppress(RecordError):
                html = self._setter.typeset(joined(self._setter.marked(data["text/latex"])))
                data["text/html"] = str(h("div.mathjax_ignore", html))
