"""Draw the small font that lets a formula's brackets, roots, sums and bars grow on any device.

A browser stretches them only in a font made for mathematics, and many phones have none.

python -m scripts.draw_brackets
"""

import base64
import io
from collections.abc import Callable, Iterator
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.otlLib.builder import buildMathTable
from fontTools.pens.ttGlyphPen import TTGlyphPen

import prophecies
from prophecies.drawing.formulas import GROWING

SHEET = Path(prophecies.__file__).parent / "drawing" / "web" / "brackets.css"
HEIGHTS = (960, 1200, 1500, 1900, 2400, 3000, 3800, 4800, 6000, 7600, 9600)  # the em is 1000
LARGE = (1000, 1500)  # a sum's height in a line of text, and on a line of its own
WIDTHS = tuple(round(420 * 1.12**n) for n in range(32))
AXIS, RULE = 280, 55
CONSTANTS = {
    "ScriptPercentScaleDown": 72,
    "ScriptScriptPercentScaleDown": 55,
    "DisplayOperatorMinHeight": 1400,
    "AxisHeight": AXIS,
    "AccentBaseHeight": 480,
    **dict.fromkeys(("SubscriptShiftDown", "SuperscriptBottomMin", "SubSuperscriptGapMin"), 200),
    **dict.fromkeys(("SubscriptTopMax", "SuperscriptBottomMaxWithSubscript"), 380),
    **dict.fromkeys(("SuperscriptShiftUp", "SuperscriptShiftUpCramped"), 380),
    **dict.fromkeys(("SuperscriptBaselineDropMax", "SubscriptBaselineDropMin"), 220),
    **dict.fromkeys(("UpperLimitGapMin", "LowerLimitGapMin", "StackGapMin"), 160),
    **dict.fromkeys(("StackTopShiftUp", "FractionNumeratorShiftUp"), 460),
    **dict.fromkeys(("StackBottomShiftDown", "FractionDenominatorShiftDown"), 380),
    **dict.fromkeys(("StackTopDisplayStyleShiftUp", "FractionNumeratorDisplayStyleShiftUp"), 700),
    "StackBottomDisplayStyleShiftDown": 680,
    **dict.fromkeys(("RadicalVerticalGap", "RadicalDisplayStyleVerticalGap"), 230),
    "StackDisplayStyleGapMin": 400,
    "FractionDenominatorDisplayStyleShiftDown": 680,
    **dict.fromkeys(("FractionNumDisplayStyleGapMin", "FractionDenomDisplayStyleGapMin"), 160),
    **dict.fromkeys(("FractionNumeratorGapMin", "FractionDenominatorGapMin"), 80),
    **dict.fromkeys(("FractionRuleThickness", "RadicalRuleThickness", "SpaceAfterScript"), RULE),
    "RadicalExtraAscender": 80,
    **dict.fromkeys(("OverbarVerticalGap", "UnderbarVerticalGap"), 150),
    "RadicalKernAfterDegree": -350,
    "RadicalDegreeBottomRaisePercent": 60,
}

# An outline is made of strokes. The points between a stroke's start and its end only bend it.
Stroke = list[tuple[float, float]]
Shape = Callable[[float, float], list[Stroke]]  # from its width and half its height


def parenthesis(w: float, y: float) -> list[Stroke]:
    outer = [(w - 75, y), (70, y * 0.6), (70, -y * 0.6), (w - 75, -y)]
    return [outer, [(w - 40, -y), (150, -y * 0.55), (150, y * 0.55), (w - 40, y)]]


def _corners(*points: tuple[float, float]) -> list[Stroke]:
    return [[point] for point in points]


def bracket(w: float, y: float) -> list[Stroke]:
    upper = [(175, y - 45), (w - 40, y - 45), (w - 40, y), (110, y)]
    return _corners(*upper, *((x, -up) for x, up in reversed(upper)))


def brace(w: float, y: float) -> list[Stroke]:
    x, bend = w / 2, min(y / 2.5, 260)
    upper = [
        [(w - 30, y), (x - 35, y), (x - 35, y - bend)],
        [(x - 35, bend), (x - 35, 15), (30, 15)],
    ]
    inner = [
        [(60, 0), (x + 35, 30), (x + 35, bend)],
        [(x + 35, y - bend), (x + 35, y - 35), (w - 30, y - 35)],
    ]

    def below(strokes: list[Stroke]) -> list[Stroke]:
        return [[(x, -up) for x, up in reversed(stroke)] for stroke in reversed(strokes)]

    return [*upper, *below(upper), *below(inner), *inner]


def bar(w: float, y: float) -> list[Stroke]:
    return _corners((w / 2 - 28, y), (w / 2 - 28, -y), (w / 2 + 28, -y), (w / 2 + 28, y))


def root(w: float, y: float) -> list[Stroke]:
    hook = min(y, 700) - y
    down = [(w - 45, y), (w / 2, 170 - y), (170, hook + 40), (20, hook - 50), (40, hook - 85)]
    return _corners(
        *down, (100, hook - 50), (w / 2 - 20, -y), (w / 2 + 10, -y), (w, y - RULE), (w, y)
    )


def sigma(w: float, y: float) -> list[Stroke]:
    def arm(up: float, thick: float) -> list[tuple[float, float]]:
        inner = up * (y - thick)
        return [(60, up * y), (w - 110, up * y), (w - 60, up * y * 0.62), (w - 160, inner)]

    middle = [(w * 0.27, y - 55), (w * 0.6, 20), (w * 0.2, 100 - y)]
    return _corners(*arm(1, 55), *middle, *reversed(arm(-1, 100)), (w * 0.46, -30))


def pi(w: float, y: float) -> list[Stroke]:
    leg = [(w * 0.29, y - 55), (w * 0.29, 40 - y), (w * 0.29 + 80, -y), (50, -y)]
    leg += [(w * 0.16, 40 - y), (w * 0.16, y - 40), (50, y)]
    return _corners(*leg, *((w - x, up) for x, up in reversed(leg)))


def integral(w: float, y: float) -> list[Stroke]:
    x = w / 2
    half = [
        [(x - 45, 0), (x + 10, y), (w - 110, y)],
        [(w - 30, y), (w - 30, y - 110), (w - 110, y - 110)],
        [(w - 120, y - 40), (x + 80, y - 40), (x + 45, 0)],
    ]
    return [*half, *([(w - x, -up) for x, up in stroke] for stroke in half)]


def cup(w: float, y: float) -> list[Stroke]:
    def bow(edge: float, bottom: float) -> Stroke:
        return [(edge, -y / 4), (edge, bottom), (w - edge, bottom), (w - edge, -y / 4)]

    left, right = _corners((60, y), (135, y)), _corners((w - 135, y), (w - 60, y))
    return [bow(60, -y)[::-1], *left, bow(135, 75 - y), *right]


def cap(w: float, y: float) -> list[Stroke]:
    return [[(w - x, -up) for x, up in stroke] for stroke in cup(w, y)]


SHAPES: dict[str, tuple[Shape, int]] = {
    "()": (parenthesis, 340),
    "[]": (bracket, 320),
    "{}": (brace, 440),
    "|": (bar, 280),
    "√": (root, 620),
}
# Each has its width as a share of its height.
OPERATORS = {
    "∑": (sigma, 0.9),
    "∏": (pi, 0.9),
    "∫": (integral, 0.5),
    "⋃": (cup, 0.8),
    "⋂": (cap, 0.8),
}
# These lie on their side, each with its thickness, which way it is turned, and its height.
LYING = {
    "‾": (bar, 0, 1, 620),
    "_": (bar, 0, 1, -120),
    "⏞": (brace, 300, -1, 900),
    "⏟": (brace, 300, 1, -400),
}


def outlines() -> Iterator[tuple[str, int, int, list[Stroke]]]:
    """Give each sign in each size: its width, its extent in the way that it grows, its strokes."""

    def upright(strokes: list[Stroke], width: int, is_mirrored: bool = False) -> list[Stroke]:
        return [[(width - x if is_mirrored else x, y + AXIS) for x, y in s] for s in strokes]

    for signs, (shape, least) in SHAPES.items():
        for n, sign in enumerate(signs):
            for size, height in enumerate(HEIGHTS):
                width = least + 35 * min(size, 6)
                yield sign, width, height, upright(shape(width, height / 2), width, n > 0)
    for sign, (shape, share) in OPERATORS.items():
        for height in LARGE:
            width = round(share * height)
            yield sign, width, height, upright(shape(width, height / 2), width)
    for sign, (shape, thickness, turn, level) in LYING.items():
        for width in WIDTHS if shape is bar else WIDTHS[6::2]:
            strokes = shape(thickness, width / 2)
            yield (
                sign,
                width,
                width,
                [[(y + width / 2, level + turn * x) for x, y in s] for s in strokes],
            )


def font() -> bytes:
    glyphs = {name: TTGlyphPen(None).glyph() for name in (".notdef", "space")}
    widths, letters = dict.fromkeys(glyphs, 250), {ord(" "): "space"}
    tall: dict[str, list[tuple[str, int]]] = {}
    wide: dict[str, list[tuple[str, int]]] = {}
    for sign, width, extent, strokes in outlines():
        name, pen = f"u{ord(sign)}.{extent}", TTGlyphPen(None)
        for n, (start, *rest) in enumerate(strokes):
            (pen.lineTo if n else pen.moveTo)(start)
            if rest:
                pen.qCurveTo(*rest)
        pen.closePath()
        glyphs[name], widths[name] = pen.glyph(), width
        first = letters.setdefault(ord(sign), name)
        (wide if sign in LYING else tall).setdefault(first, []).append((name, extent))
    assert set(map(chr, letters)) == {" ", *GROWING}
    built = FontBuilder(1000)
    built.updateHead(created=0, modified=0)
    built.setupGlyphOrder(list(glyphs))
    built.setupCharacterMap(letters)
    built.setupGlyf(glyphs)
    built.setupHorizontalMetrics({name: (widths[name], g.xMin) for name, g in glyphs.items()})
    built.setupHorizontalHeader(ascent=900, descent=-250)
    built.setupNameTable({"familyName": "Prophecies Brackets", "styleName": "Regular"})
    built.setupOS2(sxHeight=480, usWinAscent=900, usWinDescent=250)
    built.setupPost(keepGlyphNames=False)
    # A browser drops a table that says nothing of any glyph, hence the correction of 0.
    buildMathTable(
        built.font, CONSTANTS, {"space": 0}, vertGlyphVariants=tall, horizGlyphVariants=wide
    )
    built.font.flavor, file = "woff", io.BytesIO()
    built.save(file)
    return file.getvalue()


if __name__ == "__main__":
    address = f"data:font/woff;base64,{base64.b64encode(font()).decode()}"
    SHEET.write_text(
        "/* Written by scripts/draw_brackets.py. */\n"
        f'@font-face {{ font-family: "Prophecies Brackets"; src: url("{address}"); }}\n'
    )
