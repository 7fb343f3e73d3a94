"""A stranger's Markdown, HTML and printed text, made safe: no script, and no request."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from html import escape, unescape
from typing import TYPE_CHECKING, NamedTuple

from prophecies.core.errors import RecordError, quoted
from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Html, h
from prophecies.drawing.markdown import TAG, Typesetter
from prophecies.lessons.pictures import Attachments, Gallery, picture_in
from prophecies.lessons.visibility import visible_html
from prophecies.records import limits

if TYPE_CHECKING:
    from markdown_it.token import Token

# No link, since following one would ask another host, and would take a phone out of the class.
_TAGS = {
    *("p", "br", "hr", "div", "span", "blockquote", "pre", "kbd", "img", "center"),
    *("del", "ins", "sub", "sup", "mark", "figure", "figcaption"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dl", "dt", "dd", "details", "summary"),
    *("table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"),
    *("x-b", "x-strong", "x-i", "x-em", "x-u", "x-s", "x-small", "x-code"),
}
_SPANS = {"colspan", "rowspan"}
_ATTRIBUTES = {"img": {"src", "alt", "width"}, "th": _SPANS, "td": _SPANS, "ol": {"start"}}
# An HTML parser opens each of these again in every later paragraph, if it was never closed. So
# they go through it under other names.
_REOPENED = re.compile(
    r"(</?)(a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)(?=[\s/>])", re.IGNORECASE
)
_NEEDS_NO_END = {"p", "br", "hr", "img", "li", "dt", "dd", "tr", "th", "td", "col", "input"}
_ATTRIBUTE = re.compile(r"""[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*"|'[^']*'|[^\s>]*))?+""")
_TAG = re.compile(rf"<(/?)([a-z]\w*+)((?:{_ATTRIBUTE.pattern})*+)")
_NESTING = re.compile(r"<(?!(?:p|br|tr|th|td)[\s>])[a-z]", re.IGNORECASE)
_ACTIVE = re.compile(r"<(script|iframe|object|embed|svg|video|audio|form|canvas)\b", re.IGNORECASE)
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b]*+\x07?|\(?.)")


class Section(NamedTuple):
    level: int  # of its heading; 0 for what stands before the first
    title: str  # plain text, with its formulas as typed
    body: Html


def image(kind: str, data: str, about: Words = "") -> Html:
    """Within an <img>, a browser runs no script of an SVG and fetches nothing for it."""
    picture = picture_in({kind: data})
    return h("img.pp-figure", src=picture and picture.address, alt=about)


def step_headings(tokens: "Sequence[Token]") -> list[int]:
    """Find the headings that begin a step. One within a hidden element begins none."""
    outline = [
        f"\0{n}\0"  # the parser leaves no such code in a text
        if token.type == "heading_open" and token.level == 0 and token.tag in ("h1", "h2")
        else "".join(t.content for t in token.children or [token] if "html" in t.type)
        for n, token in enumerate(tokens)
    ]
    return list(map(int, visible_html("".join(outline)).split("\0")[1::2]))


def _visible_words(within: "Sequence[Token]") -> str:
    html = "".join(
        t.content if "html" in t.type else escape(t.content) or " " * t.type.endswith("break")
        for t in within
    )
    return unescape(re.sub(r"<[^<>]*+>", "", visible_html(html)))


def needs_script(html: str) -> bool:
    """Colab puts scripts and buttons round a table, which is whole without them."""
    return "<table" not in html and bool(_ACTIVE.search(html))


def as_printed(text: str) -> str:
    """Leave what a terminal would: no colour codes, and no line that a later one has replaced."""
    text = _TERMINAL_CODE.sub("", text)
    if "\b" in text:
        kept: list[str] = []
        for letter in text:
            if letter != "\b":
                kept.append(letter)
            elif kept and kept[-1] != "\n":
                kept.pop()
        text = "".join(kept)
    return "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))


class Markup:
    """Makes one lesson's texts safe. `lose` is told what is taken out, and what can be done."""

    def __init__(self, lose: Callable[[Message], None]) -> None:
        self.setter, self.gallery, self._lose = Typesetter(raw_html=True), Gallery(), lose

    def sections(self, markdown: str, attachments: Attachments) -> Iterator[Section]:
        """Split Markdown at its first and second level headings."""
        tokens = self.setter.parsed(markdown)
        starts = step_headings(tokens)

        def body(first: int, end: int) -> Html:
            html = self.setter.rendered(tokens[first:end])
            inner = (each for token in tokens[first:end] for each in token.children or [token])
            if any(token.type.startswith("html") for token in inner):
                self._lose_active(html)
                html = self._cleaned(html)
            return self._pictured(self.setter.typeset(html), attachments)

        ends = [*starts, len(tokens)]
        yield Section(0, "", body(0, ends[0]))
        for start, end in zip(starts, ends[1:], strict=True):
            within = tokens[start + 1].children or []
            title = self.setter.as_typed(_visible_words(within)).strip()
            # A title is only words, so a heading with a picture is shown whole as well.
            has_picture = any(t.type == "image" or t.content.startswith("<img") for t in within)
            yield Section(
                int(tokens[start].tag[1]), title, body(start + (1 if has_picture else 3), end)
            )

    def output(self, html: str, attachments: Attachments) -> Html:
        if "colab-df" not in html:
            self._lose_active(html)
        return self._pictured(self._cleaned(html), attachments)

    def _lose_active(self, html: str) -> None:
        for tag in dict.fromkeys(map(str.lower, _ACTIVE.findall(html))):
            lost = Message("Cell {cell}: a class cannot show its {tag}.")
            self._lose(lost.filled(tag=f"<{tag}>"))

    def _cleaned(self, html: str) -> str:
        import nh3  # Pyodide lacks it, and Markdown with no HTML does not need it

        self.setter.spend(html.count("<"))
        unclosed: Counter[str] = Counter()
        for slash, name, attributes in _TAG.findall(html.lower()):
            self.setter.spend(len(_ATTRIBUTE.findall(attributes)) ** 2 // 1000)  # each is compared
            if name not in _NEEDS_NO_END:
                unclosed[name] = max(0, unclosed[name] + (-1 if slash else 1))
            if unclosed[name] > limits.MAX_UNCLOSED or len(unclosed) > limits.MAX_UNCLOSED:
                deep = Message(
                    "It passes a lesson's limit of {limit} HTML tags that are "
                    "open at once. Close each {tag}."
                )
                raise RecordError(deep.filled(limit=limits.MAX_UNCLOSED, tag=f"<{name[:20]}>"))
        # However they seem to be closed, the parser may search all these tags at each other one.
        self.setter.spend(html.count("<") * len(_NESTING.findall(html)) // 1500)
        safe = nh3.clean(
            _REOPENED.sub(r"\1x-\2", visible_html(html)),
            tags=_TAGS,
            attributes=_ATTRIBUTES,
            clean_content_tags={"script", "style", "button", "svg"},
            url_schemes={"attachment", "data", "http", "https", "file"},  # `_pictured` decides
        )
        return re.sub("(</?)x-", r"\1", safe)

    def _pictured(self, safe: str, attachments: Attachments) -> Html:
        def redrawn(tag: re.Match[str]) -> str:
            if not tag[0].startswith("<img"):
                return tag[0]
            given = dict(re.findall(r' (\w+)="([^"]*)"', tag[0]))
            source, about = given.get("src", ""), unescape(given.get("alt", ""))
            if picture := attachments.find(source):
                address = self.gallery.address(picture)
                return h("img", src=address, alt=about, width=given.get("width"))
            self._lose(
                Message(
                    "Cell {cell}: a class cannot show the image {name}, which is not in the "
                    "notebook. Paste it into the cell.",
                    name=quoted(unescape(source)),
                )
            )
            return h("span", about)

        return Html(re.sub(TAG, redrawn, safe) if "<img" in safe else safe)
