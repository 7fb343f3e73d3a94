"""Users' Markdown and formulas as safe HTML, in pure Python. Nothing in it runs or fetches."""

import re
import secrets
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from html import unescape
from typing import TYPE_CHECKING, Any

from prophecies.core.errors import RecordError
from prophecies.core.messages import Message, Words
from prophecies.drawing import formulas
from prophecies.drawing.html import Html, flags, h, joined
from prophecies.records import limits

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_OPENING = re.compile(
    r"(?P<formula>\$\$?|\\\\?[(\[]|\\begin\{[a-zA-Z]+\*?\})|(?P<code>`+|<!--)"
    r"|(?P<times>(?<=\d)\*(?=\d))"  # 3*4*5 is a product, and nobody means emphasis by it
    r"|\\.|\]\([^()\n]*\)"  # an escaped sign, or a link's address
)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
# Japanese and Chinese signs, among which no space sets words or emphasis apart.
_UNSPACED = re.compile(
    "[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff]"
)
_FITS_A_PHONE = 30  # characters of TeX
TAG = r"<(?:[^>\"]++|\"[^\"]*+\")*+>"  # as a renderer writes one


def _closing(text: str, opening: str, start: int) -> tuple[int, int] | None:
    """Find what ends the formula, code or comment whose body begins at `start`, if it is one."""
    closing = opening.replace("begin", "end").replace("(", ")").replace("[", "]")
    closing, is_fence = closing.replace("<!--", "-->"), opening.startswith(("```", "<!--"))
    reach = len(text) if is_fence else start + formulas.LONGEST
    end = text.find(closing, start, reach)
    while opening == "$" and end > 0 and text[end - 1] == "\\":
        end = text.find(closing, end + 1, reach)
    body = text[start : max(start, end)]
    if not body.strip() or (_BLANK_LINE.search(body) and not is_fence and body[0] not in "\r\n"):
        return None
    if opening == "$" and _are_prices(
        text[max(0, start - 3) : start - 1], body, text[end + 1 : end + 2]
    ):
        return None
    if opening == "\\[" and not re.search(r"^\s|[=^+]|\\[a-z]{2}", body):
        return None  # Markdown's own way to write a bracket
    return end, end + len(closing)


def _are_prices(before: str, body: str, after: str) -> bool:
    """Tell "$5 or $10", "$5 or $x$", "5 $ or 10 $" and "US$ or A$" from a formula."""
    is_joined = before[-1:].isascii() and before[-1:].isalnum() and body[0] not in "^_"
    follows_amount = is_joined or (before[:1].isdigit() and body[0] in " \n,.;)")
    is_amount = body[0].isdigit() and body[-1].isspace()
    return "\\" not in body and (after.isdigit() or follows_amount or is_amount or body[0] == ")")


class Typesetter:
    """Sets the texts of one lesson, which share their macros and their limit.

    As in Jupyter, formulas are taken out before the Markdown is read, and put back afterwards.
    """

    def __init__(self, *, raw_html: bool = False) -> None:
        """With `raw_html`, what `rendered` gives is not yet safe."""
        self.slips: list[str] = []  # formulas that are shown as they were typed
        self._raw_html = raw_html
        self.macros: formulas.Macros = {}
        self._held: list[tuple[str, Html]] = []  # as typed, and as typeset
        self._mark = f"m{secrets.token_hex(6)}x"  # which no text can forge
        self._marks = re.compile(rf"{self._mark}(\d+)x")
        self._pieces = 0

    def spend(self, pieces: int) -> None:
        self._pieces += pieces
        if self._pieces > limits.MAX_MARKUP:
            raise RecordError(
                Message(
                    "Here the lesson passes the limit of {limit:,} pieces of markup, such as tags "
                    "and the cells of tables. Shorten its tables, or split it into two lessons.",
                    limit=limits.MAX_MARKUP,
                )
            )

    def _formula(self, typed: str, tex: str, macros: formulas.Macros, stop: str) -> Html:
        """A `stop` that follows stays with the formula, or it might begin the next line."""
        is_display = not re.match(r"\$[^$]|\\+\(", typed)
        try:
            tex = formulas.written_out(tex, macros)
            self.spend(20 + len(tex))
            drawn = formulas.mathml(tex, is_display)
        except formulas.Slip:
            self.spend(500)
            self.slips.append(typed)
            return joined(h("code.pp-slip", typed), stop)
        look = flags(display=is_display, long=len(tex) > _FITS_A_PHONE)
        return h(f"span.pp-formula{look}", drawn, stop) if drawn else joined(stop)

    def marked(self, text: str, macros: formulas.Macros | None = None) -> str:
        """Put a mark in the place of each formula."""
        macros = self.macros if macros is None else macros
        parts, done, at = [], 0, 0
        while found := _OPENING.search(text, at):
            self.spend(5)
            start, at = found.span()
            drawn = Html("*")
            if not found["times"]:
                if not found.lastgroup or not (closing := _closing(text, found[0], at)):
                    continue
                body, at = text[at : closing[0]], closing[1]
                if found["code"]:
                    continue
                tex = text[start:at] if "begin" in found[0] else body
                if text[text.rfind("\n", 0, start) + 1] == ">":  # within a quotation
                    tex = tex.replace("\n>", "\n")
                stop = text[at] if text.startswith(tuple(".,;:?"), at) else ""
                drawn = self._formula(text[start:at], tex, macros, stop)
                at += len(stop)
            parts += [text[done:start], f"{self._mark}{len(self._held)}x"]
            self._held.append((text[start:at], drawn))
            done = at
        return "".join([*parts, text[done:]])

    def as_typed(self, marked: str) -> str:
        return self._marks.sub(lambda mark: self._held[int(mark[1])][0], marked)

    def typeset(self, safe: str) -> Html:
        """Put the formulas into safe HTML. In code, and within a tag, they stay as typed."""
        if self._mark not in safe:
            return Html(safe)
        parts, in_code = re.split(f"({TAG})", safe), 0

        def put(shown: Callable[[str, Html], str], part: str) -> str:
            return self._marks.sub(lambda mark: shown(*self._held[int(mark[1])]), part)

        for n, part in enumerate(parts):
            in_code += part.startswith(("<code", "<pre")) - part.startswith(("</code", "</pre"))
            is_text = n % 2 == 0 and not in_code
            parts[n] = put((lambda _, drawn: drawn) if is_text else lambda t, _: joined(t), part)
        return Html("".join(parts).replace("<p></p>", ""))  # where macros were only defined

    def plain(self, text: str) -> Html:
        if "$" not in text and "\\" not in text:
            return joined(text)
        self.spend(len(text) // 100)
        return self.typeset(joined(self.marked(text, {})).replace("\\$", "$"))

    def parsed(self, markdown: str) -> "list[Token]":
        tokens = _parser(self._raw_html).parse(self.marked(markdown), {"spend": self.spend})
        # An address that is defined once is written out each time that it is used.
        within = (child for token in tokens for child in token.children or ())
        self.spend(sum(len(str(value)) for each in within for value in each.attrs.values()) // 20)
        return tokens

    def rendered(self, tokens: "Sequence[Token]") -> str:
        parser = _parser(self._raw_html)
        return str(parser.renderer.render(tokens, parser.options, {}))


def _watch_blocks(state: Any, *_: object) -> bool:
    """The parser tries this rule at each block and row. By itself it drops what lies too deep."""
    state.env["spend"](1 + len(state.tokens) - state.env.get("tokens", 0))
    state.env["tokens"] = len(state.tokens)
    if state.level > 2 * limits.MAX_LIST_DEPTH:
        raise RecordError(
            Message(
                "Its lists or quotations pass a lesson's limit of {limit} levels. "
                "Indent them less.",
                limit=limits.MAX_LIST_DEPTH,
            )
        )
    return False


def _watch_text(state: Any, _: bool) -> bool:
    """A bracket costs most, and at two signs the parser may search the rest of the paragraph."""
    sign = state.src[state.pos]
    searched = state.posMax - state.pos if sign in "<&" else 0
    state.env["spend"]((5 if sign in "![" else 1) + searched // 500)
    return False


def _emphasis(state: Any, silent: bool) -> bool:
    """CommonMark wants a space after `**…。**`. Beside Japanese, stars only need to touch text."""
    from markdown_it.rules_inline import emphasis

    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start], state.src[state.pos : state.pos + 1]
    if state.src[start] == "*" and _UNSPACED.search(before + after):
        for star in state.delimiters[start - state.pos :]:
            star.open, star.close = bool(after.strip()), bool(before.strip())
    return True


def _join_lines(state: Any) -> None:
    """A browser would show a space where a line of Japanese was broken."""
    for block in state.tokens:
        shown = [t for t in block.children or () if t.content or t.type == "softbreak"]
        for before, token, after in zip(shown, shown[1:], shown[2:], strict=False):
            ends = before.content[-1:] + after.content[:1]
            if token.type == "softbreak" and _UNSPACED.search(ends):
                token.type = "text"


def _link(renderer: Any, tokens: "Sequence[Token]", n: int, _: object, env: dict[str, str]) -> str:
    """Write an address out. Following it would take a phone out of its class or game."""
    if tokens[n].type == "link_open":
        env["address"] = "" if tokens[n].info == "auto" else str(tokens[n].attrs["href"])
        return ""
    return joined(f" ({env['address']})") if env["address"].startswith("http") else ""


@cache
def _parser(raw_html: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt  # most pages have no Markdown

    depth = 2 * limits.MAX_LIST_DEPTH + 5
    options = {"html": raw_html, "breaks": not raw_html, "maxNesting": depth}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    parser.disable([] if raw_html else ["image", "reference"])
    parser.block.ruler.before("table", "watch", _watch_blocks, {"alt": ["paragraph", "blockquote"]})
    parser.inline.ruler.before("text", "watch", _watch_text)
    parser.inline.ruler.at("emphasis", _emphasis)
    if raw_html:  # a comment keeps its line breaks
        parser.core.ruler.push("join lines", _join_lines)
    parser.add_render_rule("link_open", _link)
    parser.add_render_rule("link_close", _link)
    return parser


@lru_cache(256)
def prose(markdown: str) -> Html:
    """Set a comment. Its line breaks are kept, and HTML in it stays text."""
    setter = Typesetter()
    try:
        return setter.typeset(setter.rendered(setter.parsed(markdown)))
    except RecordError:  # past a limit
        return h("p.pp-text", markdown)


def phrase(words: Words) -> Html:
    """Set the formulas in plain text, such as a question's words. All else stays as typed."""
    return words if isinstance(words, Html) else _phrase(str(words))


def plainly(words: Words) -> str:
    """Set words in one line of plain text, for a list to choose from or a screen reader."""
    html = re.sub(
        "<math.*?</math>",
        lambda m: joined(formulas.in_a_line(m[0])),
        phrase(words),
        flags=re.DOTALL,
    )
    return re.sub(r"\s+(?=[\s.,;:?)])", "", unescape(re.sub(TAG, "", html))).strip()


@lru_cache(1024)
def _phrase(text: str) -> Html:
    try:
        return Typesetter().plain(text)
    except RecordError:  # past a limit
        return joined(text)
