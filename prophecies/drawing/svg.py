"""Pictures, for wherever there is no style sheet and no script."""

from collections.abc import Sequence
from html import escape
from textwrap import wrap


def note(title: str, paragraphs: Sequence[str]) -> str:
    """Draw a heading and some text on a dark card."""
    rows = [(line, 18, "#f2c862") for line in wrap(title, 54)]
    rows += [(line, 14, "#f3f0ff") for text in paragraphs for line in wrap(text, 72)]
    texts = "".join(
        f'<text x="16" y="{30 + 24 * n}" font-size="{size}" fill="{ink}">{escape(line)}</text>'
        for n, (line, size, ink) in enumerate(rows)
    )
    size = f'width="580" height="{22 + 24 * len(rows)}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
        f'<rect {size} rx="10" fill="#14112b"/>{texts}</svg>'
    )
