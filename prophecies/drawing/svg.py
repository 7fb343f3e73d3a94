"""Pictures, for wherever there is no style sheet and no script."""

import re
from base64 import b32encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from unicodedata import category, east_asian_width

from prophecies.core.languages import ENGLISH, language
from prophecies.core.messages import Words
from prophecies.drawing.direction import closed, isolated, isolated_in_markup
from prophecies.drawing.theme import SEAT_COLOURS, initials

NIGHT, PANEL, RAISED, FELT, BRASS = "#14112b", "#211d42", "#302a5c", "#174a52", "#b9964a"
INK, SOFT, GOLD, GOOD, PAPER, DARK = (
    "#f3f0ff",
    "#bdb7de",
    "#f2c862",
    "#7fe0a8",
    "#fffaf0",
    "#17122e",
)
MARGIN = 12

_SANS = "Helvetica,Arial,Liberation Sans,sans-serif"
_SERIF = "Times New Roman,Liberation Serif,serif"
_JAPANESE_FONTS = "Hiragino Sans,Yu Gothic,Meiryo,Noto Sans CJK JP,Noto Sans JP,IPAexGothic"
_JAPANESE = re.compile("[\u3000-\u30ff\u4e00-\u9fff\uff00-\uff9f]")
_NEVER_FIRST = (
    "。、，．・：；！？）」』】〕〉》…%％,.:;!?)"
    "ー々ゝゞぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ"
)
_NEVER_LAST = "（「『【〔〈《("
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def japanese_fonts(words: str) -> str | None:
    """Name them if needed. A PNG's renderer would take any font, also one with Chinese forms."""
    return f"{_JAPANESE_FONTS},sans-serif" if _JAPANESE.search(words) else None


def _attributes(attributes: dict[str, object]) -> str:
    def spelled(value: object) -> str:
        return f"{round(value, 2):g}" if isinstance(value, float) else escape(str(value))

    given = ((name, value) for name, value in attributes.items() if value is not None)
    return "".join(f' {name.replace("_", "-")}="{spelled(value)}"' for name, value in given)


def tag(name: str, markup: str = "", /, **attributes: object) -> str:
    """Build an element around markup of our own. It is not escaped."""
    opening = f"<{name}{_attributes(attributes)}"
    return f"{opening}>{markup}</{name}>" if markup else f"{opening}/>"


def box(
    x: float, y: float, width: float, height: float, fill: str, rx: float = 5, **more: object
) -> str:
    return tag(
        "rect", x=x or None, y=y or None, width=width, height=height, rx=rx, fill=fill, **more
    )


def guessed(width: float, height: float) -> str:
    """Build the outline of a card that nobody noted, and that was made up."""
    dashes = {"stroke": "#ff9ff3", "stroke_width": 2.5, "stroke_dasharray": "5 3"}
    return tag("rect", width=width, height=height, rx=5, fill="none", **dashes)


def lettering(words: str, x: float, y: float, size: float, fill: str) -> str:
    """Build bold, centred text that is part of a shape."""
    style = {"font_size": size, "font_weight": 700, "text_anchor": "middle", "fill": fill}
    return tag("text", escape(words), x=x, y=y, font_family=japanese_fonts(words), **style)


def placed(markup: str, x: float, y: float, scale: float, **more: object) -> str:
    return tag("g", markup, transform=_moved(x, y, scale), **more)


def _moved(x: float, y: float, scale: float) -> str:
    return f"translate({round(x, 1):g} {round(y, 1):g})scale({scale:.3g})"


def width_of(words: str, size: float) -> float:
    """Estimate generously, since the reader's font is not known."""

    def ems(letter: str) -> float:
        if category(letter) in ("Mn", "Cf"):
            return 0
        if east_asian_width(letter) in "WF" or letter in "MWmw@%…":
            return 1
        if letter in " .,:;'!|ijlftrI":
            return 0.33
        return 0.57 if letter.isascii() and not letter.isupper() else 0.74

    return size * sum(map(ems, words))


def _longest_start(words: str, size: float, room: float) -> str:
    for length, letter in enumerate(words):
        room -= width_of(letter, size)
        if room < 0:
            return words[: max(length, 1)]
    return words


def fitted(words: str, size: float, room: float) -> str:
    fits = width_of(words, size) <= room
    return words if fits else _longest_start(words, size, room - size).rstrip() + "…"


def wrapped(words: str, size: float, room: float) -> list[str]:
    lines, rest = [], re.sub(r"[^\S\xa0\u202f]+", " ", words).strip()
    while rest:
        end = len(_longest_start(rest, size, room))
        if end < len(rest):
            end = next((n for n in range(end, 0, -1) if _may_part(*rest[n - 1 : n + 1])), end)
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return lines


def _may_part(before: str, after: str) -> bool:
    """Japanese has no spaces, and parts between letters. A number stays with its unit."""
    if after == " ":
        return True
    is_bound = before in _NEVER_LAST or before.isdigit() or after in _NEVER_FIRST
    return bool(_JAPANESE.search(before + after)) and not is_bound and category(after) != "Mn"


class Canvas:
    """A picture in the making. All text lies on top of all shapes.

    A notebook stores many pictures, so each repeated shape and each style of text is written once.
    """

    def __init__(self, width: int, names: Sequence[str] = ()) -> None:
        self.width, self._names, self.marks = width, names, initials(names)
        self._title = ""
        self._shapes: list[str] = []
        self._stamps: dict[str, str] = {}
        self._texts: dict[str, list[str]] = {}

    def add(self, *shapes: str) -> None:
        self._shapes += shapes

    def beneath(self, shape: str) -> None:
        """Slide a panel under what is drawn, once its size is known."""
        self._shapes.insert(0, shape)

    def shared(self, shape: str, **more: object) -> str:
        """Store a shape that may be needed again, and return markup that shows it."""
        if shape not in self._stamps:
            # Named by its content, so that pictures in one page can only share what is the same.
            digest = sha256(shape.encode(errors="replace")).digest()
            self._stamps[shape] = f"p{b32encode(digest).decode()[:7]}"
        return tag("use", "", href=f"#{self._stamps[shape]}", **more)

    def stamp(self, shape: str, x: float, y: float, scale: float = 1) -> None:
        where = {"x": x, "y": y} if scale == 1 else {"transform": _moved(x, y, scale)}
        self.add(self.shared(shape, **where))

    def text(
        self,
        words: object,
        x: float,
        y: float,
        size: float = 13,
        fill: str = INK,
        *,
        anchor: str | None = None,
        bold: bool = False,
        serif: bool = False,
        room: float | None = None,
    ) -> None:
        """Write one line, cut short if it needs more than `room`."""
        line = isolated(str(words), self._names)
        line = closed(line if room is None else fitted(line, size * (1.06 if bold else 1), room))
        style: dict[str, object] = {"font_size": size, "fill": fill, "text_anchor": anchor}
        fonts = japanese_fonts(line) or (_SERIF if serif else None)
        style |= {"font_weight": 700 if bold else None, "font_family": fonts}
        if line:
            self._texts.setdefault(_attributes(style), []).append(
                tag("text", escape(line), x=x, y=y)
            )

    def paragraph(
        self, words: Words, x: float, y: float, room: float, size: float = 13, fill: str = INK
    ) -> float:
        """Write lines below y, and return where they end."""
        for line in wrapped(isolated(str(words), self._names), size, room):
            y += round(size * 1.35)
            self.text(line, x, y - 4, size, fill)
        return y

    def heading(self, title: Words, words: Words = "") -> float:
        """Name the picture, and return where the room below the heading starts."""
        self._title, y = f"{title}: {words}" if words else str(title), 8.0
        room = self.width - 2 * MARGIN
        for line in wrapped(str(title), 18, room):
            y += 22
            self.text(line, MARGIN, y - 4, 18, GOLD, bold=True, serif=True)
        return self.paragraph(words, MARGIN, y, room, 14) + 6

    def felt(self, y: float, height: float) -> None:
        width = self.width - 2 * MARGIN
        self.add(box(MARGIN, y, width, height, FELT, 12, stroke=BRASS, stroke_width=2))

    def cube(self, seat: int, x: float, y: float, size: float = 16) -> None:
        shape = box(0, 0, size, size, SEAT_COLOURS[seat], 3, stroke=DARK, stroke_width=0.6)
        em = max(11, round(size * 0.65))
        self.stamp(
            shape + lettering(self.marks[seat], size / 2, size / 2 + em * 0.36, em, DARK), x, y
        )

    def player(self, seat: int, x: float, y: float, room: float) -> None:
        """Show a name beside its cube, from this top left corner."""
        self.cube(seat, x, y)
        self.text(self._names[seat], x + 21, y + 13, 14, bold=True, room=room - 21)

    def svg(self, height: float, description: Words = "") -> str:
        stamps = "".join(tag("g", shape, id=name) for shape, name in self._stamps.items())
        parts = [
            tag("title", escape(self._title)),
            tag("desc", escape(str(description))) if description else "",
            tag("defs", stamps) if stamps else "",
            box(0, 0, self.width, round(height), NIGHT, 10),
            *self._shapes,
            *(f"<g{style}>{''.join(lines)}</g>" for style, lines in self._texts.items()),
        ]
        drawn = tag(
            "svg",
            "".join(parts),
            xmlns="http://www.w3.org/2000/svg",
            width=self.width,
            height=round(height),
            viewBox=f"0 0 {self.width} {round(height)}",
            style="max-width:100%;height:auto",
            role="img",
            lang=None if language() == ENGLISH else language(),
            font_family=_SANS,
        )
        return _NOT_XML.sub("\ufffd", isolated_in_markup(drawn, self._names))


def note(title: Words, paragraphs: Sequence[Words]) -> str:
    """Draw a heading and some text on a dark card."""
    canvas = Canvas(760)
    y = canvas.heading(title)
    for words in paragraphs:
        y = canvas.paragraph(words, MARGIN, y, canvas.width - 2 * MARGIN, 14) + 4
    return canvas.svg(y + 6)
