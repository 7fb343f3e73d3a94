"""A TeX formula as MathML, which a browser typesets with no script."""

import re
from html import unescape
from itertools import pairwise
from xml.etree.ElementTree import Element, fromstring

from prophecies.drawing.html import Html, flags, h

LONGEST = 5_000  # characters of one formula, also once its macros are written out
# The signs of our own font. WebKit draws a minus, and a sign that may grow, only from its element's
# first font. So the other signs are told not to begin with ours.
GROWING = frozenset("()[]{}|√∑∏∫⋃⋂‾_⏞⏟")

# The converter passes on whatever \href, \style and \class are given.
_ATTRIBUTES = {
    *("accent", "columnalign", "depth", "display", "displaystyle", "fence", "form", "height"),
    *("largeop", "linethickness", "lspace", "mathcolor", "mathvariant", "maxsize", "minsize"),
    *("movablelimits", "notation", "rspace", "scriptlevel", "stretchy", "width"),
}
_BINOMIAL = "2.047em"  # the converter's height for its brackets, even in a line of text
_OPERATORS = {"±": "±", "~": "∼", "⧵": "∖"}  # which the converter takes for letters
_BARS = {"mover": "‾", "munder": "_"}  # the converter's own do not grow
_PARTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "msubsup": 3}
_IN_A_LINE = {"mfrac": "{}/{}", "msqrt": "√{}", "mroot": "{}^(1/{})", "msup": "{}^{}"}
_IN_A_LINE |= dict.fromkeys(("msub", "munder"), "{}_{}")
_IN_A_LINE |= dict.fromkeys(("msubsup", "munderover"), "{}_{}^{}")
_ACCENTS = {"‾": "\u0304", "_": "\u0332", "^": "\u0302", "~": "\u0303", "→": "\u20d7"}
_NO_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_ALONE = re.compile("[0-9]*|.[\u0302-\u0304\u20d7]?")  # what needs no brackets
_IN_BRACES = r"[^{}]*+"
for _ in range(5):  # deep
    _IN_BRACES = rf"(?:[^{{}}]++|\{{{_IN_BRACES}\}})*+"
# What the converter lacks or misreads, in terms of what it has. Like Jupyter, it numbers no line.
_RESPELLED = [
    (r"\\(begin|end)\{(aligned|align|flalign\*?)\}", r"\\\1{align*}"),
    (r"\\begin\{(aligned|align)at\*?\}\{\d\}", r"\\begin{align*}"),
    (r"\\end\{(aligned|align)at\*?\}", r"\\end{align*}"),
    (r"\\begin\{eqnarray\*?\}", r"\\begin{array}{rcl}"),
    (r"\\begin\{(gather|gathered|multline)\*?\}", r"\\begin{array}{c}"),
    (r"\\end\{(eqnarray|gather|gathered|multline)\*?\}", r"\\end{array}"),
    (r"\\(begin|end)\{(equation|displaymath)\*?\}|\\label\{[^{}]*\}|\\nonumber|\\notag", ""),
    (r"(\\begin\{(?:align\*|split|cases|\w*matrix)\})", r"\1{}"),  # or "[a]" would be its options
    (r"@\{\}", ""),
    # With no braces, an argument is one sign.
    (r"(\\(?:[cdt]?frac|[dt]?binom|sqrt|math(?:bb|bf|cal)))(?:\s*(\d)|\s+([a-zA-Z]))", r"\1{\2\3}"),
    (rf"(\\(?:[cdt]?frac|[dt]?binom)\s*\{{{_IN_BRACES}\}})\s*(\d)", r"\1{\2}"),
    (rf"\\[dt]?binom(?:\s*\{{{_IN_BRACES}\}}){{2}}", r"{\g<0>}"),  # or it is as tall as its line
    (r"(\\operatorname\*?\{\w+)\\,", r"\1"),
    (r"\\mathbb\{1\}", "𝟙"),
    *[(r"(\\text\{[^{}$]*(?<!\\))\$([^$]+)\$", r"\1}\2\\text{")] * 3,
    (r"\\(lim|max|min)_", r"\\\1\\limits_"),
    (r"\\\\\[[\d.]+\w\w\]", r"\\\\"),
]
# The rest of the line after "50%" would be a comment, Python reads "\frac" as a control code, and
# the converter ends a \text at its first closing brace.
_MISREAD = re.compile(r"\d%|[\a\b\f\v]|[^\n\t]\t[a-z]|\\text\w*\{[^{}]*\{")
_DEFINITION = re.compile(
    r"\\(?P<how>(?:re)?newcommand|def|DeclareMathOperator)\*?\s*\{?(?P<name>\\[a-zA-Z]+)\}?"
    rf"(?:\[(?P<count>\d)\]|(?:#(?P<last>\d))*)\s*\{{(?P<body>{_IN_BRACES})\}}"
)
_COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)")
_ARGUMENT = re.compile(rf"\s*(?:\{{({_IN_BRACES})\}}|(\\[a-zA-Z]+|.))")

Macros = dict[str, tuple[int, str]]  # how many arguments each takes, and what it stands for


class Slip(Exception):
    """A formula cannot be typeset."""


def written_out(tex: str, macros: Macros) -> str:
    """Learn a formula's macros, and expand all. The converter's own expansion has no bound."""
    for found in _DEFINITION.finditer(tex):
        is_operator = found["how"] == "DeclareMathOperator"
        body = rf"\operatorname{{{found['body']}}}" if is_operator else found["body"]
        macros[found["name"]] = int(found["count"] or found["last"] or 0), body
    tex, at, room = _DEFINITION.sub("", tex), 0, LONGEST - len(tex)
    while command := _COMMAND.search(tex, at):
        at = command.end()
        if command[0] in ("\\newcommand", "\\def", "\\newenvironment"):
            raise Slip
        if command[0] in macros:
            count, body = macros[command[0]]
            for number in range(1, count + 1):
                given = _ARGUMENT.match(tex, at)
                if not given or len(body) + body.count("#") * len(given[0]) > LONGEST:
                    raise Slip
                body, at = body.replace(f"#{number}", given[1] or given[2] or ""), given.end()
            if (room := room - len(body) - 10) < 0:
                raise Slip
            tex, at = f"{tex[: command.start()]}{body} {tex[at:]}", command.start()
    return tex


def mathml(tex: str, is_display: bool) -> Html:
    from latex2mathml.converter import convert_to_element  # it reads a long table of symbols

    for old, new in _RESPELLED:
        tex = re.sub(old, new, tex)
    if not tex.strip():
        return Html()
    bare = _COMMAND.sub("", tex)
    if bare.count("{") != bare.count("}") or _MISREAD.search(tex) or len(tex) > LONGEST:
        raise Slip
    if "\\\\" in tex and "\\begin" not in tex and "\\substack" not in tex:
        tex = rf"\begin{{array}}{{c}}{tex}\end{{array}}"  # browsers break no line of a formula
    try:
        return _rebuilt(convert_to_element(tex, display="block" if is_display else "inline"))
    except Exception:  # the converter's errors have no common class, and some are Python's own
        raise Slip from None


def _rebuilt(element: Element) -> Html:
    """The converter's own text leaves the HTML in \\text{} unescaped."""
    tag, text = element.tag, unescape(element.text or "")
    if tag == "mo" and text.startswith("\\"):  # as after \Big
        from latex2mathml.symbols_parser import convert_symbol

        text = chr(int(convert_symbol(text) or "", 16))
    is_unknown = tag == "mi" and (element.text == "&" or re.match(r"\\.", text))
    if is_unknown or len(element) != _PARTS.get(tag, len(element)):
        raise Slip
    kept = {name: value for name, value in element.items() if name in _ATTRIBUTES}
    if tag == "mi" and text in _OPERATORS:
        tag, text = "mo", _OPERATORS[text]
    if tag in _BARS and len(element) == 2 and unescape(element[1].text or "") in ("¯", "―"):
        element[1].text, element[1].attrib = _BARS[tag], {"stretchy": "true"}
    if tag == "mi" and len(text) > 1 and text.isalpha():
        tag, kept = "mo", {"lspace": "0.1em", "rspace": "0.15em"}  # or "sin x" would be "sinx"
    if kept.get("minsize") == _BINOMIAL:
        kept = {}
    if text in ("|", "."):
        kept |= {"lspace": "0.05em", "rspace": "0.05em"}
    if tag == "mtext":
        text = re.sub(r"\\([%$&#_{}])", r"\1", text)
    for before, sign in pairwise(element):
        is_sign = unescape(sign.text or "") in ("−", "±")
        if is_sign and unescape(before.text or "") in tuple("([{=,<>≈≤≥"):
            sign.set("form", "prefix")  # which leaves no gap before its number
    if tag == "mtable":
        _rule(element)
    look = flags(ruled=element.get("ruled") == "yes", grows=tag == "mo" and text in GROWING)
    return h(tag + look, text, map(_rebuilt, element), **kept)


def _rule(table: Element) -> None:
    """Mark the rows and cells that a line precedes, since Chromium ignores these attributes."""
    for parent, lines in [(table, "rowlines"), *((row, "columnlines") for row in table)]:
        for line, after in zip(table.get(lines, "").split(), parent[1:], strict=False):
            after.set("ruled", "no" if line == "none" else "yes")


def in_a_line(math: str) -> str:
    """Write what `mathml` gave as plain text, such as (a+b)/2."""
    return _line(fromstring(_NO_XML.sub("", math)))


def _line(element: Element) -> str:
    tag, parts = element.tag, list(map(_line, element))
    if element.get("linethickness") == "0" or tag in ("mtr", "mtable"):
        return ("; " if tag == "mtable" else " ").join(parts)
    if tag in _BARS and parts[1:] and parts[-1] in _ACCENTS:
        return parts[0] + _ACCENTS[parts[-1]]
    if tag in _IN_A_LINE and len(parts) == _IN_A_LINE[tag].count("{"):
        bracketed = (part if _ALONE.fullmatch(part) else f"({part})" for part in parts)
        return f" {_IN_A_LINE[tag].format(*bracketed)} "  # or 2 and 1/2 would be 21/2
    return (element.text or "") + "".join(parts)
