"""A stranger's Markdown, HTML and images, made safe: no script, and no request to any host."""

import base64
import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import nh3
from markdown_it import MarkdownIt

from prophecies.core.errors import quoted
from prophecies.drawing.html import Html, h

IMAGES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")
# No link, since following one would ask another host, and would take a phone out of the class.
_TAGS = {
    *("p", "br", "hr", "div", "span", "blockquote", "pre", "code", "kbd", "img"),
    *("b", "strong", "i", "em", "u", "s", "del", "sub", "sup", "small", "mark"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dl", "dt", "dd", "details", "summary"),
    *("table", "caption", "thead", "tbody", "tr", "th", "td"),
}
_SPANS = {"colspan", "rowspan"}
_ATTRIBUTES = {"img": {"src", "alt", "width"}, "th": _SPANS, "td": _SPANS, "ol": {"start"}}
_INLINE_IMAGE = re.compile(r"data:image/(png|jpeg|gif|svg\+xml);base64,[\w+/=\s]*")
_ACTIVE = re.compile(r"<(script|iframe|object|embed|svg|video|audio|form|canvas)\b", re.IGNORECASE)
_FORMULA = re.compile(r"\$\$|\$[^$\n]{0,200}[\\^_][^$\n]{0,200}\$")


class Cleaned(NamedTuple):
    html: Html
    losses: list[str]  # clauses that name what was taken out


class Section(NamedTuple):
    level: int  # of its heading; 0 for what stands before the first
    title: str
    html: str  # not yet cleaned


def _address(kind: str, data: str) -> str:
    if kind == "image/svg+xml":
        data = base64.b64encode(data.encode()).decode()
    return f"data:{kind};base64,{''.join(data.split())}"


def image(kind: str, data: str, about: str = "") -> Html:
    """Within an <img>, a browser runs no script of an SVG and fetches nothing for it."""
    return h("img.pp-figure", src=_address(kind, data), alt=about)


def needs_script(html: str) -> bool:
    return bool(_ACTIVE.search(html))


def cleaned(html: str, attachments: Mapping[str, tuple[str, str]] | None = None) -> Cleaned:
    """`attachments` gives each of a cell's own images its kind and data."""
    losses = [f"its <{tag}>" for tag in dict.fromkeys(map(str.lower, _ACTIVE.findall(html)))]

    def kept(tag: str, name: str, value: str) -> str | None:
        if name != "src" or _INLINE_IMAGE.fullmatch(value):
            return value
        if found := (attachments or {}).get(value.removeprefix("attachment:")):
            return _address(*found)
        losses.append(f"the image {quoted(value)}, which is not in the notebook")
        return None

    schemes = {"data", "attachment", "http", "https", "file"}  # `kept` has the last word
    safe = nh3.clean(
        html, tags=_TAGS, attributes=_ATTRIBUTES, attribute_filter=kept, url_schemes=schemes
    )
    return Cleaned(Html(safe), losses)


def has_formula(markdown: str) -> bool:
    return bool(_FORMULA.search(markdown))


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def sections(markdown: str) -> list[Section]:
    """Split Markdown at its first and second level headings."""
    parser = _parser()
    tokens = parser.parse(markdown)
    starts = [
        n
        for n, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0 and token.tag in ("h1", "h2")
    ]

    def html(first: int, end: int) -> str:
        return str(parser.renderer.render(tokens[first:end], parser.options, {}))

    ends = [*starts, len(tokens)]
    found = [Section(0, "", html(0, ends[0]))]
    for start, end in zip(starts, ends[1:], strict=True):
        words = (t.content for t in tokens[start + 1].children or () if t.type != "html_inline")
        found.append(Section(int(tokens[start].tag[1]), "".join(words), html(start + 3, end)))
    return found
